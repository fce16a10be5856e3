package gametest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// SandboxAgrees plays random matches in a sandbox and through State.Play side by side.
// Both must list the same moves, ask the same questions and reach the same positions.
func SandboxAgrees(t *testing.T, g game.Game, house string, matches int) {
	for seed := range matches {
		m := newRandomMatch(t, g, house, uint64(seed))
		box, before := m.state.Sandbox(nil), m.state.Sandbox(nil)
		for moves := 0; moves < maxMoves && !m.state.Turn().Over; moves++ {
			actions := box.Legal(game.Anyone, nil)
			m.checkLegal(box, actions)
			action := actions[m.rng.IntN(len(actions))]
			if action.Role == game.Formality && m.rng.IntN(20) > 0 {
				continue
			}
			before.Reset(box)
			c := &comparer{randomMatch: m, move: game.Move{Seat: int(action.Seat), Action: box.Keys()[action.Index]}}
			played := box.Play(action, nil, c)
			next := m.state.Play(c.move).Next
			if played != (next != nil) {
				t.Fatalf("seed %d: the sandbox takes %v: %t, and the engine does not agree", seed, c.move, played)
			}
			if !played && action.Role != game.Interrupt {
				t.Fatalf("seed %d: %v is refused, and no guess at a secret", seed, c.move)
			}
			if !played {
				box.Reset(before)
				continue
			}
			m.state = next
			if box.Fingerprint() != next.Sandbox(nil).Fingerprint() {
				t.Fatalf("seed %d: after %v the sandbox has another position", seed, c.move)
			}
		}
		winner, over := box.Winner()
		result := m.state.Board(phrase.Printed).Result
		if over != (result != nil) || over && (winner != result.Winner || box.Ending() != result.Ending) {
			t.Fatalf("seed %d: the sandbox has the winner %d, and the engine the result %+v", seed, winner, result)
		}
	}
}

// checkLegal tries every action of every seat on the engine itself.
func (m *randomMatch) checkLegal(box game.Sandbox, actions []game.Action) {
	for _, offer := range m.state.Offers() {
		for seat := range m.setup.Players {
			if offer.Seat == game.Referee {
				break
			}
			move := game.Move{Seat: seat, Action: offer.Action}
			isMove := func(a game.Action) bool { return int(a.Seat) == seat && box.Keys()[a.Index] == move.Action }
			tried := m.state.Play(move)
			if listed := slices.ContainsFunc(actions, isMove); listed != (tried.Refusal == nil || tried.Contradicts) {
				m.Fatalf("%v: listed by the sandbox: %t; refusal: %v", move, listed, tried.Refusal)
			}
		}
	}
}

// comparer answers at random, and checks each question against the engine's.
type comparer struct {
	*randomMatch
	move game.Move
}

func (c *comparer) Choose(choice *game.Choice) int {
	q := c.state.Play(c.move).Question
	var got, want []view.Key
	for _, i := range choice.Open {
		got = append(got, choice.Values[i])
	}
	for _, option := range q.Options {
		if option.Barred == nil {
			want = append(want, option.Value)
		}
	}
	if !slices.Equal(got, want) || choice.Seat != q.Seat || choice.Kind != q.Kind || choice.Optional != q.Optional {
		c.Fatalf("after %v the sandbox asks %+v, and the engine %+v", c.move, choice, q)
	}
	if choice.Optional {
		return game.Unanswered
	}
	answer := choice.Open[c.rng.IntN(len(choice.Open))]
	c.move = c.move.With(choice.Values[answer])
	return int(answer)
}

// SandboxMakesNoGarbage plays the same random matches twice, the second time in room
// that the first has made.
func SandboxMakesNoGarbage(t *testing.T, start game.State) {
	from, box := start.Sandbox(nil), start.Sandbox(nil)
	var source rand.PCG
	chooser := &anyAnswer{rand.New(&source)}
	var actions []game.Action
	allocations := testing.AllocsPerRun(1, func() {
		source.Seed(1, 2)
		box.Reset(from)
		for range 20_000 {
			// A signed contract is kept, and no search signs one.
			actions = box.Legal(game.Anyone, actions)
			actions = slices.DeleteFunc(actions, func(a game.Action) bool { return a.Role >= game.Talk })
			if len(actions) == 0 || !box.Play(actions[chooser.IntN(len(actions))], nil, chooser) {
				box.Reset(from)
			}
			box.Fingerprint()
		}
	})
	if allocations > 0 {
		t.Errorf("20,000 moves make %.0f allocations", allocations)
	}
}

type anyAnswer struct{ *rand.Rand }

func (a *anyAnswer) Choose(c *game.Choice) int {
	if c.Optional {
		return game.Unanswered
	}
	if c.Talk {
		return int(c.Open[len(c.Open)-1])
	}
	return int(c.Open[a.IntN(len(c.Open))])
}
