package laws

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/gametest"
	"gavel/tracker/view"
)

var huntedMatches = flag.Int("hunts", 8, "how many matches to look for winning runs in")

// oddCards is house cards that use the whole vocabulary, in ways that the built-in ones do not.
func oddCards(t testing.TB) string {
	text, err := os.ReadFile("testdata/odd.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheSandboxAgrees(t *testing.T) {
	gametest.SandboxAgrees(t, quick, "", 10)
	gametest.SandboxAgrees(t, quick, oddCards(t), 10)
}

func TestTheSandboxMakesNoGarbage(t *testing.T) { gametest.SandboxMakesNoGarbage(t, position(t, 3)) }

// runner makes random runs of one player's plays. It favours those that go on, and
// aims at the others.
type runner struct {
	*rand.Rand
	seat int
}

func (r *runner) Choose(c *game.Choice) int {
	answer := c.Open[r.IntN(len(c.Open))]
	if c.Kind == view.AskPlayer && int(answer) == r.seat {
		answer = c.Open[r.IntN(len(c.Open))]
	}
	return int(answer)
}

// play makes one of the seat's plays in next, and reports false if it has none.
func (r *runner) play(next, from game.Sandbox, tries int) (game.Action, bool) {
	actions := slices.DeleteFunc(from.Legal(r.seat, nil), func(a game.Action) bool { return a.Role > game.Interrupt })
	for try := 1; len(actions) > 0 && try < 100; try++ {
		action := actions[r.IntN(len(actions))]
		next.Reset(from)
		if next.Play(action, nil, r) && (try >= tries || goesOn(next, r.seat)) {
			return action, true
		}
	}
	return game.Action{}, false
}

func goesOn(box game.Sandbox, seat int) bool {
	if _, over := box.Winner(); over {
		return !box.Out(seat)
	}
	actor, _ := box.Next()
	return actor == seat
}

// Whenever a run puts a player out, each of its plays must have been listed as an attack.
func TestAttacksLeaveOutNoWayToWin(t *testing.T) {
	const longest = 6
	for _, house := range []string{"", oddCards(t)} {
		d, err := quick.Load(Game.BuiltIn, house)
		if err != nil {
			t.Fatal(err)
		}
		var found [longest + 1]int
		for seed := range *huntedMatches {
			r := &runner{Rand: rand.New(rand.NewPCG(uint64(seed), 5))}
			start := d.Start(names[:2+seed%2], nil)
			boxes := make([]game.Sandbox, longest+1)
			for i := range boxes {
				boxes[i] = start.Sandbox(nil)
			}
			for moves := 0; moves < 40 && !boxes[0].(*sandbox).now.over(); moves++ {
				for range 40 {
					r.seat = r.IntN(2 + seed%2)
					found[checkRun(t, r, boxes)]++
				}
				r.seat, _ = boxes[0].Next()
				r.play(boxes[1], boxes[0], 1)
				boxes[0].Reset(boxes[1])
			}
		}
		if slices.Min(found[:]) == 0 {
			t.Errorf("the runs that put someone out, by length: %v", found[1:])
		}
		t.Log(found)
	}
}

// checkRun plays one run from the first sandbox. It returns its length, if it puts
// someone out, or else 0.
func checkRun(t *testing.T, r *runner, boxes []game.Sandbox) int {
	var run []game.Action
	for i := 1; i < len(boxes); i++ {
		action, played := r.play(boxes[i], boxes[i-1], 1+r.IntN(12))
		if !played || boxes[i].Out(r.seat) {
			return 0
		}
		run = append(run, action)
		for victim := range boxes[0].(*sandbox).now.players {
			if !boxes[i].Out(victim) || boxes[0].Out(victim) {
				continue
			}
			for j, action := range run {
				aim := game.Aim{Seat: r.seat, Victim: victim, Plays: i - j}
				if !slices.Contains(boxes[j].Attacks(aim, nil), action) {
					t.Fatalf("%+v leaves out play %d of %v", aim, j+1, game.Moves(run, boxes[0].Keys(), nil))
				}
			}
			return i
		}
	}
	return 0
}
