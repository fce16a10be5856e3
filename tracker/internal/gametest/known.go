package gametest

import (
	"reflect"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// SeatTwins plays each random match twice: once with all its secrets, and once
// with only one seat's. That seat must know the same in both, and be asked the
// same questions. So nothing that the others hide can reach it.
func SeatTwins(t *testing.T, g game.Game, house string, matches int) {
	differed := 0
	for seed := range matches {
		m := newRandomMatch(t, g, house, uint64(seed))
		seat, twin := m.rng.IntN(len(m.setup.Players)), m.state
		for moves := 0; moves < maxMoves && !m.state.Turn().Over; moves++ {
			move, result := m.secretiveMove()
			if result.Next == nil {
				continue
			}
			if move.Seat != seat {
				move = result.Public
			}
			m.state, twin = result.Next, game.Play(twin, move).Next
			// A reveal may show which of two cards on the field it frees.
			if twin == nil || !reflect.DeepEqual(twin.Numbers(), m.state.Numbers()) {
				break
			}
			checkSameToSeat(t, m.state, twin, seat)
			other := (seat + 1) % len(m.setup.Players)
			if !reflect.DeepEqual(m.state.Known(other, phrase.Printed), twin.Known(other, phrase.Printed)) {
				differed++
			}
		}
	}
	if differed < matches {
		t.Errorf("the twins differed in only %d positions, which proves little", differed)
	}
}

// secretiveMove is a random move, which hides something whenever it can.
func (m *randomMatch) secretiveMove() (game.Move, game.Result) {
	move := m.pick(nil)
	for _, legal := range m.state.Legal(nil) {
		q := game.Play(m.state, legal).Question
		if q != nil && q.Secret && m.rng.IntN(4) == 0 {
			move = legal
		}
	}
	for {
		result := game.Play(m.state, move)
		// A card's optional answers name the other player's pieces, not one's own.
		if result.Question == nil || result.Question.Optional && (result.Card != "" || !result.Question.Secret) {
			return move, result
		}
		move = move.With(game.RandomAnswer(result.Question, m.rng))
	}
}

func checkSameToSeat(t *testing.T, one, other game.State, seat int) {
	t.Helper()
	same := func(what string, a, b any) {
		if !reflect.DeepEqual(a, b) {
			t.Fatalf("%s of seat %d depends on what the others hide:\n%+v\n%+v", what, seat, a, b)
		}
	}
	same("the knowledge", one.Known(seat, phrase.Printed), other.Known(seat, phrase.Printed))
	one, other = one.SeenBy(seat), other.SeenBy(seat)
	same("the legal moves", one.Legal(nil), other.Legal(nil))
	for _, move := range one.Legal(nil) {
		if q := game.Play(one, move).Question; q != nil && q.Kind != view.AskPlayer {
			same("a question", q, game.Play(other, move).Question)
		}
	}
}
