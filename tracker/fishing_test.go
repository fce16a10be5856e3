package tracker_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/cryptotest"

	"gavel/tracker/internal/notation"
	"gavel/tracker/view"
)

// reply is all that the typist of a line learns.
type reply struct {
	err    error
	logged bool
}

// probe types a line, and takes it back if it was played.
func (s *sitting) probe(line string) reply {
	before := s.View()
	err := s.Enter(line)
	r := reply{err, s.match().LogLength > before.Match.LogLength}
	if s.View().Stored != before.Stored {
		s.must(s.Press(s.match().Controls.Undo.Press))
	}
	return r
}

// fishing tries lines on twin matches.
type fishing struct {
	*testing.T
	twins   [2]*sitting
	answers []string
	// refusals gathers those that were logged.
	refusals map[string]bool
}

// try tries a line, and each longer one up to spare answers past a whole move.
func (f fishing) try(line string, spare int) {
	a, b := f.twins[0].probe(line), f.twins[1].probe(line)
	if a.logged != b.logged || !a.logged && fmt.Sprint(a.err) != fmt.Sprint(b.err) {
		f.Fatalf("%q tells the twins apart unseen:\n%+v\n%+v", line, a, b)
	}
	for _, r := range []reply{a, b} {
		if r.logged && r.err != nil {
			f.refusals[r.err.Error()] = true
		}
	}
	if a.logged {
		spare--
	}
	if spare >= 0 && (a.logged || errors.Is(a.err, notation.ErrIncomplete)) {
		for _, answer := range f.answers {
			f.try(line+" > "+answer, spare)
		}
	}
}

func TestAnyLineGetsTheSameReplyFromTwinsOrIsLogged(t *testing.T) {
	pieces := []string{"top pool", "filled", "blank", "x", "bar", "?", "filled@04A1B2C3"}
	for name, c := range map[string]struct {
		// match has a place for each of a twin's hidden things.
		match   string
		hidden  [2][]any
		begins  []string
		answers []string
	}{
		"a written law": {
			"game: Laws and Stuff\nplayers: Ann, Bo\nAnn: Secret Law > %s\n",
			[2][]any{{"Striking"}, {"Luck"}},
			[]string{"Ann: reveal", "Bo: reveal", "Bo: Secret Law"},
			[]string{"Striking", "Luck", "Pain", "Sanctuary", "Ann", "Bo", "heads", "?"},
		},
		"pieces in pools": {
			"game: stattrition\nplayers: Ann, Bo\nAnn: check > filled\n" +
				"Ann: gain > top pool > %s@04A1B2C3\nBo: gain > top pool > %s@04A1B2C4\n",
			[2][]any{{"filled", "blank"}, {"blank", "filled"}},
			[]string{"Ann: attack", "Ann: buy", "Ann: pay", "Ann: show", "Ann: refill"},
			pieces,
		},
		"a piece in a bar": {
			"game: stattrition\nplayers: Ann, Bo\nAnn: check > filled\nAnn: gain > top pool > %s\n" +
				"Bo: gain > bottom pool\nAnn: gain > top pool > filled\nBo: buy > top bar\n" +
				"Ann: gain > bottom pool\nBo: gain > top bar > %s\n",
			[2][]any{{"filled", "filled"}, {"blank", "blank"}},
			[]string{"Ann: attack", "Ann: ×2 Turn"},
			pieces,
		},
	} {
		t.Run(name, func(t *testing.T) {
			var twins [2]*sitting
			for i := range twins {
				twins[i] = openTable(t, t.TempDir())
				twins[i].must(twins[i].StartFrom(name, strings.NewReader(fmt.Sprintf(c.match, c.hidden[i]...))))
			}
			f := fishing{t, twins, c.answers, map[string]bool{}}
			for _, line := range c.begins {
				f.try(line, 2)
			}
			if len(f.refusals) != 1 {
				t.Errorf("want the one neutral refusal, got %v", f.refusals)
			}
		})
	}
}

// flip plays Law of Luck for the player whose turn it is, and says how the coin fell.
func (s *sitting) flip() view.Key {
	s.Helper()
	s.enter("Luck", "Ann")
	s.touch("Flip it for me")
	move := s.match().Recent[len(s.match().Recent)-1].Move
	return move[len(move)-len("heads"):]
}

func TestACoinIsFixedForItsTurnOnly(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 11) // the match's private seed
	s := sit(t, "players: Ann, Bo", "referee: set > Ann > health > 900")
	var coins []view.Key
	for turn := range 16 {
		coins = append(coins, s.flip())
		s.touch("Undo Law of Luck")
		s.equal(string(s.flip()), string(coins[turn]))
		s.touch("Undo Law of Luck")
		s.enter("Charging")
		s.touch("Play")
	}
	// No coin stands, so each was the match's first.
	if len(slices.Compact(coins)) == 1 {
		t.Error("an undone coin tells how every later turn's falls")
	}
}

func TestLeavingAMatchLogsAFlippedDraft(t *testing.T) {
	for name, leave := range map[string]func(*sitting) error{
		"resume": func(s *sitting) error { return s.Resume(1) },
		"start":  func(s *sitting) error { return s.Start(view.Setup{Game: view.Laws, Players: []view.Key{"X", "Y"}}) },
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t, "players: Cy, Di", "game: Laws and Stuff", "players: Ann, Bo", "Double Law", "Luck", "Bo")
			s.touch("Flip it for me")
			s.must(leave(s))
			s.must(s.Resume(2))
			s.logged("Undone part-way")
		})
	}
}
