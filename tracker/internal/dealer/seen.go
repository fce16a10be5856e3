package dealer

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// Public is the position on which anyone may draft a move.
func (d Deal) Public(state game.State) game.State {
	if !d.Dealt() {
		return state.Public()
	}
	return seen{state.Public().(game.Dealable), d, view.NoSeat}
}

// SeenBy is the position on which a seat drafts. For that seat's own moves, what
// it does not hold is barred.
func (d Deal) SeenBy(state game.State, seat int) game.State {
	if !d.Dealt() {
		return state.SeenBy(seat)
	}
	return seen{state.Public().(game.Dealable), d, seat}
}

// seen is a dealt position as one seat knows it, or as nobody in particular does.
type seen struct {
	game.Dealable
	deal Deal
	seat int
}

func (s seen) Play(move game.Move) game.Result {
	if s.seat == view.NoSeat || move.Seat != s.seat {
		return s.PlayDealt(move, nil)
	}
	stock := *s.deal.stock
	return s.PlayDealt(move, &stock)
}

func (s seen) Legal(room []game.Move) []game.Move {
	return slices.DeleteFunc(s.Dealable.Legal(room), func(move game.Move) bool { return s.Play(move).Refusal != nil })
}

func (s seen) Public() game.State { return seen{s.Dealable, s.deal, view.NoSeat} }

func (s seen) SeenBy(seat int) game.State {
	if seat != s.seat {
		return s.Public()
	}
	return s
}

func (s seen) Known(seat int, v phrase.Voice) view.Known {
	if seat != s.seat {
		return s.Dealable.Known(seat, v)
	}
	return s.deal.Known(s.Dealable, seat, v)
}

// Automatic is the next move, if everyone can see that it needs no decision: the
// check, or a refill from a pool of one. Pass it to [Deal.Play].
//
// It goes by public knowledge alone. A player who holds no Deny is still asked to
// allow, and one who holds only an X to say done, since not being asked would
// show what they hold.
func (d Deal) Automatic(state game.State) (game.Move, bool) {
	if !d.Dealt() {
		return game.Move{}, false
	}
	public := d.Public(state)
	moves := playable(public)
	if len(moves) != 1 && (len(moves) == 0 || d.stock.first == game.Unknown) {
		return game.Move{}, false
	}
	for move := moves[0]; ; {
		result := public.Play(move)
		if result.Next != nil {
			return move, result.Question == nil || usesUp(public, result.Next, move.Seat)
		}
		open := slices.DeleteFunc(result.Question.Options, func(o game.Option) bool { return o.Barred != nil })
		if len(open) != 1 {
			return game.Move{}, false
		}
		move = move.With(open[0].Value)
	}
}

// playable lists the legal moves, but for giving up.
func playable(state game.State) []game.Move {
	return slices.DeleteFunc(state.Legal(nil), func(move game.Move) bool { return move.Action == game.Concede })
}

// usesUp reports whether a move empties the seat's hand or one of its piles.
// Then there is nothing to choose among the cards or pieces that it takes.
func usesUp(from, to game.State, seat int) bool {
	before, after := from.(game.Dealable).Layout(), to.(game.Dealable).Layout()
	for pile, pieces := range before.Piles[seat] {
		if len(pieces) > 0 && len(after.Piles[seat][pile]) == 0 {
			return true
		}
	}
	return before.Hands[seat] > 0 && after.Hands[seat] == 0
}

// Forced is the move that a strict timer makes. In a dealt match it is whole, and
// takes only what the player holds.
func (d Deal) Forced(state game.State) game.Move {
	forced := state.Forced()
	if !d.Dealt() || state.Turn().Over {
		return forced
	}
	own := d.SeenBy(state, forced.Seat)
	for _, move := range append([]game.Move{forced}, playable(own)...) {
		if whole, result := game.Complete(own, move, game.FirstAnswer); result.Next != nil {
			return whole
		}
	}
	return forced
}
