package tracker_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker"
	"gavel/tracker/view"
)

// as is the same sitting, seen and played through a new client.
func (s *sitting) as(role tracker.Role) *sitting {
	return &sitting{TB: s.TB, Table: s.Table, Client: s.NewClient(role), dir: s.dir}
}

func (s *sitting) refused(line, want string) {
	s.Helper()
	err := s.Enter(line)
	if err == nil {
		s.Fatalf("%q was taken", line)
	}
	s.contains(err.Error(), want)
}

func (s *sitting) asked(want string) {
	s.Helper()
	if d := s.match().Draft; d == nil || d.Question == nil {
		s.Fatalf("no question, but the draft %+v; want %q", d, want)
	}
	s.contains(s.match().Draft.Question.Prompt, want)
}

func (s *sitting) waitsFor(name string) {
	s.Helper()
	m := s.match()
	if m.Waiting == nil || m.Draft != nil && m.Draft.Question != nil {
		s.Fatalf("waiting: %+v; draft: %+v", m.Waiting, m.Draft)
	}
	s.equal(m.Waiting.Text, "Waiting for "+name)
}

func TestEachClientHasItsOwnDraftAndNotice(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	ann, bo := s.as(tracker.Seat(0)), s.as(tracker.Seat(1))
	ann.touch("Law of Striking")
	if err := bo.Press(bo.button("Law of Pain").Press); err == nil {
		t.Fatal("Bo played in Ann's turn")
	}
	if s.match().Draft != nil || bo.match().Draft != nil || s.View().Notice != nil || ann.View().Notice != nil {
		t.Fatal("a draft or a notice reached another client")
	}
	ann.touch("Bo")
	s.pools("20/10/5 19/10/5")
}

func TestTheFirstToCommitWins(t *testing.T) {
	s := sit(t, "players: Ann, Bo, Cy")
	ann, cy := s.as(tracker.Seat(0)), s.as(tracker.Seat(2))
	s.tap("Law of Striking")
	stale := s.button("Bo").Press
	cy.touch("Law of Contract")
	ann.enter("Ann: Pain")

	s.noticed("Someone else was first, so this is dropped: Ann plays Law of Striking")
	s.noticed("Bo's turn")
	s.must(s.Press(stale))
	s.moves("Ann: Law of Pain")

	// A contract may be offered between any two plays, so that draft goes on.
	cy.touch("Bo")
	cy.enter("truce")
	s.touch("Sign")
	s.moves("Ann: Law of Pain", "Cy: Law of Contract > Bo > truce > signed")
}

func TestADroppedDraftWithACoinIsLogged(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.enter("Double Law", "Luck", "Bo", "tails")
	s.as(tracker.Seat(1)).enter("Bo: Entitlement")
	s.logged("Undone part-way")
}

func TestAQuestionGoesToWhoeverHoldsItsSeat(t *testing.T) {
	s := sit(t, "players: Ann, Bo, Cy")
	ann, bo := s.as(tracker.Seat(0)), s.as(tracker.Seat(1))
	ann.enter("Ann: Contract > Bo > truce")
	ann.waitsFor("Bo")
	s.waitsFor("Bo")
	ann.refused("signed", "has gone to Bo")
	if bo.match().Draft.Cancel.Barred == nil {
		t.Error("Bo may cancel Ann's move")
	}
	bo.enter("signed")
	s.moves("Ann: Law of Contract > Bo > truce > signed")

	// Nobody holds Cy's seat, so the shared screen asks.
	ann.enter("Ann: Contract > Cy > peace")
	s.touch("Decline")
	s.logged("declines")

	// A question comes back to the table when its seat's client goes.
	s.enter("Contract", "Cy", "Bo", "terms")
	s.waitsFor("Bo")
	bo.Client.Close()
	s.touch("Sign")
	bo.refused("Bo: concede", "no seat")
}

func TestASecretIsChosenAndKnownByItsSeatAlone(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	ann, bo := s.as(tracker.Seat(0)), s.as(tracker.Seat(1))
	s.tap("Secret Law")
	s.waitsFor("Ann")
	s.tap("Law of Pain")
	s.noticed("has gone to Ann")
	ann.touch("Law of Striking")
	s.moves("Ann: Secret Law > Law of Striking")
	s.equal(string(ann.View().Own.Secrets[0].Card), "Law of Striking")
	if s.View().Own != nil || bo.View().Own.Secrets != nil {
		t.Error("another client knows the secret")
	}
}

func TestTheTableCanTakeAQuestionOver(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	ann := s.as(tracker.Seat(0))
	s.tap("Secret Law")
	s.must(s.Press(s.match().Waiting.TakeOver.Press))
	s.logged("The table took over a question for Ann")
	if ann.match().Draft != nil {
		t.Error("Ann is still asked")
	}
	s.touch("Law of Pain")

	s.enter("Bo: Contract > Ann > truce > signed")
	s.contains(s.Client.Log(3, 1)[0].Headline(), "The table took over a question for Ann")
}

func TestASeatKeepsToItsOwnMoves(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	ann := s.as(tracker.Seat(0))
	for line, want := range map[string]string{
		"Bo: concede":                         "only make the moves of Ann",
		"Ann: Luck > Bo > heads":              "The table flips the coin",
		"Ann: Contract > Bo > truce > signed": "That question is for Bo",
		"Ann: Secret Law > ?":                 "must say what its secret is",
		"Ann: timeout":                        "done at the table",
		"Ann: start":                          "done at the table",
		"signed":                              "you have no open question",
		"Ann: Striking":                       "needs one more answer",
		"referee: set > Ann > health > 99":    "done at the table",
		"game: stattrition":                   "done at the table",
	} {
		ann.refused(line, want)
	}
	for _, err := range []error{
		ann.Start(view.Setup{Game: view.Laws, Players: []view.Key{"X", "Y"}}),
		ann.SetPIN("1234"), ann.Unlock("1234"), ann.OpenEnrolment(""), ann.Resume(7),
	} {
		if err == nil {
			t.Error("a seat did what only the table may")
		}
	}
	s.as(tracker.Spectator).refused("Ann: Pain", "no seat")
	s.as(tracker.Seat(2)).refused("Ann: Pain", "no seat")
	s.moves()

	ann.enter("Ann: Luck > Bo")
	s.contains(s.export(tracker.WithSecrets), "Ann: Law of Luck > Bo > ")

	s.enter("game: Laws and Stuff", "players: Cy, Ann")
	ann.refused("Cy: Pain", "no seat")
	if ann.View().Own != nil {
		t.Error("a seat's client sees into the next match")
	}
}

func TestAStuckWatcherHarmsNobody(t *testing.T) {
	timed(t, "off", func(s *sitting) {
		free := make(chan struct{})
		var late, prompt []int
		s.Watch(func(v view.View) {
			<-free
			late = append(late, v.Stored)
		})
		s.Watch(func(v view.View) { prompt = append(prompt, v.Stored) })
		began := time.Now()
		s.enter("Ann: Pain", "Bo: Pain", "Ann: Pain")
		s.equal(time.Since(began).String(), "0s")
		close(free)
		synctest.Wait()
		s.equal(fmt.Sprint(late), fmt.Sprint(prompt))
		s.equal(fmt.Sprint(len(late)), "4")
	})
}

func TestEightClientsAtOnceLeaveALogThatReplays(t *testing.T) {
	s := sit(t, "players: Ann, Bo, Cy, Di, Ed, Flo")
	for _, name := range s.View().Players {
		s.enter(fmt.Sprintf("referee: set > %s > health > 500", name.Name))
	}
	clients := []*tracker.Client{s.Client, s.NewClient(tracker.Shared)}
	for seat := range 6 {
		clients = append(clients, s.NewClient(tracker.Seat(seat)))
	}
	var playing sync.WaitGroup
	for i, client := range clients {
		rng := rand.New(rand.NewPCG(14, uint64(i)))
		playing.Go(func() {
			for range 60 {
				if presses := openPresses(client.View().Match, rng); presses != nil {
					_ = client.Press(presses[rng.IntN(len(presses))]) // another client may have been first
				}
			}
		})
	}
	playing.Wait()

	e := &evening{sitting: s}
	e.checkExports()
	want := e.lasting()
	kinds := map[view.EntryKind]int{}
	for _, entry := range s.Client.Log(1, s.match().LogLength) {
		kinds[entry.Kind]++
	}
	if kinds[view.MoveEntry] == 0 || kinds[view.UndoEntry] == 0 {
		t.Fatalf("too little happened: %v", kinds)
	}
	for _, client := range clients {
		s.equal(e.asJSON(client.View().State), e.asJSON(s.View().State))
	}
	s.reopen()
	s.equal(e.lasting(), want)
}

// openPresses is what takes a client's play further, and now and then an undo.
func openPresses(m *view.Match, rng *rand.Rand) (presses []view.Press) {
	choices := slices.Concat(m.Controls.Main, m.Controls.Cards)
	switch d := m.Draft; {
	case d == nil && m.Controls.Undo != nil && rng.IntN(4) == 0:
		choices = []view.Choice{*m.Controls.Undo}
	case d == nil:
	case d.Question != nil:
		choices = d.Question.Options
	case d.Confirm != nil:
		choices = []view.Choice{*d.Confirm}
	default:
		choices = []view.Choice{d.Cancel}
	}
	for _, choice := range choices {
		if choice.Barred == nil {
			presses = append(presses, choice.Press)
		}
	}
	return presses
}
