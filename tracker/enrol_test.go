package tracker_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker"
	"gavel/tracker/view"
)

func sticker(number int) view.Key { return view.Key(fmt.Sprintf("04AB%010d", number)) }

func (s *sitting) enrolment() *view.Enrolment { return s.View().Enrolment }

// stick taps numbered stickers, and checks that each is answered with a sound.
func (s *sitting) stick(sound view.Sound, numbers ...int) {
	s.Helper()
	for _, number := range numbers {
		want := view.Cue{Serial: s.View().Cue.Serial + 1, Sound: sound}
		if s.Tap(tracker.Tap{UIDs: []view.Key{sticker(number)}}); s.View().Cue != want {
			s.Fatalf("sticker %d sounded %v, want %v: %+v", number, s.View().Cue, want, s.enrolment().Answer)
		}
	}
}

func (s *sitting) choose(choice *view.Choice) {
	s.Helper()
	if choice == nil {
		s.Fatal("that is not offered")
	}
	s.must(s.Press(choice.Press))
}

func (s *sitting) item(name string) view.SetItem {
	set := s.enrolment().Set
	return set[slices.IndexFunc(set, func(item view.SetItem) bool { return item.Name == name })]
}

func (s *sitting) guided(game view.GameID) {
	s.Helper()
	s.must(s.OpenEnrolment(game))
	s.choose(s.enrolment().Guide)
}

func (s *sitting) wanted(number int) {
	s.Helper()
	s.equal(fmt.Sprint(s.enrolment().Wanted.Number), fmt.Sprint(number))
}

// stored checks every tag, as "sticker=name" in the stickers' order.
func (s *sitting) stored(want ...string) {
	s.Helper()
	tags, err := s.Data().Tags()
	s.must(err)
	slices.SortFunc(tags, func(a, b view.Tag) int { return strings.Compare(string(a.UID), string(b.UID)) })
	var got []string
	for _, tag := range tags {
		got = append(got, fmt.Sprintf("%s=%s", strings.TrimLeft(string(tag.UID[4:]), "0"), tag.Name))
	}
	s.equal(strings.Join(got, ", "), strings.Join(want, ", "))
}

func TestAWholeSetIsEnrolledInPrintedOrder(t *testing.T) {
	// 68 cards, 8 seats and undo; 24 cards, 32 pieces, 2 seats and undo.
	for game, size := range map[view.GameID]int{view.Laws: 77, view.Stattrition: 59} {
		s := openTable(t, t.TempDir())
		reference, err := s.Data().Options().Reference(game)
		s.must(err)
		var order []view.Key
		for _, card := range reference.Cards {
			order = append(order, slices.Repeat([]view.Key{card.Key}, card.Copies)...)
		}
		for _, pieces := range reference.Pieces {
			order = append(order, slices.Repeat([]view.Key{view.Key(pieces.Value)}, pieces.Count)...)
		}
		for seat := range reference.MaxPlayers {
			order = append(order, view.Key(fmt.Sprint(seat+1)))
		}
		var want []string
		s.guided(game)
		for i, name := range append(order, "") {
			s.wanted(i + 1)
			s.stick(view.Accepted, i+1)
			want = append(want, fmt.Sprintf("%d=%s", i+1, name))
		}
		s.stored(want...)
		if e := s.enrolment(); e.Stage != view.Overview || e.Tagged != size || e.Total != size || e.Guide != nil {
			t.Errorf("%s ends at %s, with %d of %d", game, e.Stage, e.Tagged, e.Total)
		}
	}
}

func TestEnrollingUsesHouseCardsAndDisplayNames(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"house.toml": "game = \"stattrition\"\n[[card]]\nname = \"Nudge\"\ncopies = 2\n" +
			"text = \"Remove 1.\"\nsteps = [{ do = \"remove\", count = 1, place = \"bar\" }]\n",
		"names.csv": "card,name\nSwap Bar 1,Chip Away\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := openTable(t, dir)
	s.guided(view.Stattrition)
	s.equal(s.enrolment().Wanted.Name, "Chip Away")
	s.equal(fmt.Sprint(s.item("Nudge").Copies, s.enrolment().Total), "2 61")
	s.stick(view.Accepted, 1)
	s.stored("1=Swap Bar 1")
}

func TestSkippingGoingBackAndResuming(t *testing.T) {
	s := openTable(t, t.TempDir())
	s.guided(view.Laws)
	set := s.enrolment().Set
	s.stick(view.Accepted, 1, 2)
	skip := s.enrolment().Skip
	s.choose(skip)
	s.choose(skip) // a double touch
	s.stick(view.Accepted, 4)

	for range 4 {
		s.choose(s.enrolment().Previous)
	}
	s.wanted(1)
	s.stick(view.Accepted, 1, 22) // the first keeps its tag, and the second gets another
	s.wanted(3)
	s.stored("1="+set[0].Name, "4="+set[3].Name, "22="+set[1].Name)

	s.reopen()
	s.guided(view.Laws)
	s.wanted(5)
	for number := 5; number <= 77; number++ {
		s.stick(view.Accepted, 100+number)
	}
	s.choose(s.enrolment().Guide)
	s.wanted(3)
}

func TestTagsThatAreRefused(t *testing.T) {
	s := openTable(t, t.TempDir())
	s.guided(view.Stattrition)
	for answer, tap := range map[string]tracker.Tap{
		"a phone or a bank card": {},
		"2 tags at once":         {UIDs: []view.Key{sticker(1), sticker(2)}},
	} {
		s.Tap(tap)
		s.contains(s.enrolment().Answer, answer)
		s.equal(string(s.View().Cue.Sound), "refused")
	}
	s.stick(view.Accepted, 1)
	s.stick(view.Refused, 1) // the same copy again
	if s.enrolment().Reuse != nil {
		t.Error("one tag may stand for two copies")
	}
	s.stick(view.Accepted, 2, 3, 4, 5, 6, 7, 8)
	s.stick(view.Refused, 3)
	s.contains(s.enrolment().Answer, "used already, for Swap Bar 1")
	s.wanted(9)
	s.choose(s.enrolment().Reuse)
	s.wanted(10)
	s.equal(fmt.Sprint(s.item("Swap Bar 1").Tagged, s.item("Swap Bar 2").Tagged), "7 1")
}

func TestReplacingADeadTag(t *testing.T) {
	s := openTable(t, t.TempDir())
	list := fmt.Sprintf("uid,kind,name\n%s,undo,\n%s,card,Swap Bar 2\n%s,card,Swap Bar 2\n", sticker(1), sticker(2),
		sticker(3))
	_, err := s.Data().ImportTags("tags", strings.NewReader(list))
	s.must(err)
	s.must(s.OpenEnrolment(view.Stattrition))
	s.must(s.Press(s.item("Undo token").Pick))
	s.stick(view.Accepted, 4)
	// Either of these two may be the dead one, so neither may be forgotten.
	s.must(s.Press(s.item("Swap Bar 2").Pick))
	s.stick(view.Accepted, 5)
	s.stored("2=Swap Bar 2", "3=Swap Bar 2", "4=", "5=Swap Bar 2")
	s.equal(string(s.enrolment().Stage), "overview")
}

func TestChecking(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Charging")
	s.guided(view.Laws)
	s.stick(view.Accepted, 1, 2)
	s.choose(&s.enrolment().Leave)
	s.stick(view.Accepted, 2, 2)
	e := s.enrolment()
	s.equal(fmt.Sprint(e.Stage, " ", e.Seen, e.Tagged, " ", e.Found.Name), "checking 1 2 "+e.Set[1].Name)
	s.stick(view.Refused, 3)
	s.choose(s.enrolment().Name)
	s.stick(view.Refused, 4)
	s.must(s.Press(s.item("Undo token").Pick))
	s.stick(view.Accepted, 3)
	s.equal(s.enrolment().Answer, "Undo token")
	s.moves("Ann: Law of Charging")

	s.choose(&s.enrolment().Leave)
	s.choose(&s.enrolment().Games[1])
	s.choose(s.enrolment().Forget)
	s.stored("1="+e.Set[0].Name, "2="+e.Set[1].Name)
}

func TestAnUnknownTagIsEnrolledOnTheSpot(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.Tap(tracker.Tap{UIDs: []view.Key{sticker(1)}})
	s.must(s.EnrolTag(s.View().Notice.UnknownTag))
	s.must(s.Press(s.item("Steal").Pick))
	s.noticed("enrolled now")
	s.stick(view.Accepted, 1)
	s.equal(s.match().Draft.Title, "Ann plays Steal")
	if s.EnrolTag(sticker(1)) == nil {
		t.Error("a known tag can be given another meaning in play")
	}
}

// Two tables differ only in one piece's value. Nothing may tell them apart
// until the log says that the pieces were shown, and nothing public even then.
func TestEnrolmentHidesThePiecesOfAMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		public := func(s *sitting) string {
			text, err := json.Marshal(s.View())
			s.must(err)
			if strings.Contains(string(text), string(sticker(1))) {
				t.Errorf("the UID is in %s", text)
			}
			return string(text)
		}
		var shown [2][]string
		for i, value := range []string{"Filled piece", "Blank piece"} {
			s := openTable(t, t.TempDir())
			s.enter("game: stattrition", "players: Ann, Bo")
			look := func() {
				screen, err := json.Marshal(s.enrolment())
				s.must(err)
				shown[i] = append(shown[i], public(s)+string(screen))
			}
			s.must(s.EnrolTag(sticker(1)))
			s.must(s.Press(s.item(value).Pick))
			s.logged("enrolled as a piece")
			look()
			s.must(s.OpenEnrolment(view.Laws))
			s.logged("opened for enrolling or checking")
			for _, game := range []int{0, 1} {
				s.choose(&s.enrolment().Games[game])
				s.stick(view.Refused, 1)
				look()
				s.choose(s.enrolment().Guide)
				s.stick(view.Refused, 1)
				look()
				if s.enrolment().Reuse != nil {
					t.Error("a piece in play can be given another meaning")
				}
				s.choose(&s.enrolment().Leave)
			}
			s.choose(s.enrolment().ShowPieces)
			s.logged("showed its value")
			s.stick(view.Accepted, 1)
			s.equal(s.enrolment().Answer, value)
			shown[i] = append(shown[i], public(s))

			s.enter("game: stattrition", "players: Ann, Bo")
			if s.enrolment() != nil {
				t.Error("the pieces stay shown in the next match")
			}
		}
		if !slices.Equal(shown[0], shown[1]) {
			t.Errorf("the value shows:\n%q\n%q", shown[0], shown[1])
		}
	})
}

func TestALookAtThePiecesBehindAMatchsBackIsLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openTable(t, t.TempDir())
		_, err := s.Data().ImportTags("tags", strings.NewReader("uid,kind,name\n"+string(sticker(1))+",piece,blank\n"))
		s.must(err)
		look := func() {
			time.Sleep(time.Minute)
			s.must(s.OpenEnrolment(view.Stattrition))
			s.stick(view.Accepted, 1)
			s.CloseEnrolment()
			time.Sleep(time.Minute)
		}
		entries := func(want int) {
			t.Helper()
			s.equal(fmt.Sprint(s.match().LogLength), fmt.Sprint(want))
		}
		look()
		s.enter("game: stattrition", "players: Ann, Bo")
		entries(0)

		id := s.match().ID
		s.enter("game: Laws and Stuff", "players: Ann, Bo")
		look()
		s.must(s.Resume(id))
		s.logged("showed their values")
		s.reopen()
		entries(1)

		s.enter("Ann: concede")
		look()
		s.choose(s.match().Controls.Undo)
		s.logged("showed their values")
		entries(4)
	})
}

func TestEnrolmentHoldsTheClockAndHeedsThePIN(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sit(t, "timer: 30", "players: Ann, Bo")
		s.must(s.SetPIN("1234"))
		for _, err := range []error{s.OpenEnrolment(""), s.EnrolTag(sticker(1))} {
			if !errors.Is(err, tracker.ErrLocked) {
				t.Fatalf("got %v without the PIN", err)
			}
		}
		s.must(s.Unlock("1234"))
		s.guided("")
		for number := range 5 {
			time.Sleep(time.Minute)
			s.stick(view.Accepted, number)
		}
		clock := s.match().Clock
		s.equal(fmt.Sprint(clock.SpentAt(time.Now()), " ", clock.StoppedFor), "0s Enrolling tags")

		time.Sleep(2*time.Minute + time.Second)
		if v := s.View(); v.Enrolment != nil || !v.Locked || !v.Match.Clock.Running {
			t.Error("the enrolment stays open after the referee has gone")
		}
	})
}

func TestTapsOnlySoundWhileReadersAreTried(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Charging")
	s.TryReaders(true)
	s.stick(view.Accepted, 1)
	s.tap("")
	s.moves("Ann: Law of Charging")
	s.TryReaders(false)
	s.tap("")
	s.moves()
}
