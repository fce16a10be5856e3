package stattrition

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// sandbox is a play that goes on from one move to the next.
type sandbox struct {
	now     play
	picker  game.Picker
	reached int
}

// room holds what a state points to, so that a sandbox need not allocate it.
type room struct {
	pending pending
	plan    [maxSteps]act
	end     ending
}

func (s *state) Sandbox(keeper game.Keeper) game.Sandbox {
	b := &sandbox{now: play{state: *s.Public().(*state)}}
	b.now.own()
	b.now.forgetFalls()
	b.now.room = new(room)
	if keeper != nil {
		b.now.keeper, b.now.dealt = keeper, true
	}
	return b
}

func (b *sandbox) Reset(to game.Sandbox) {
	s, from := &b.now.state, &to.(*sandbox).now.state
	for seat := range s.sides {
		side, theirs := &s.sides[seat], &from.sides[seat]
		side.hand, side.refilled = theirs.hand, theirs.refilled
		for at := range side.piles {
			side.piles[at].pieces = append(side.piles[at].pieces[:0], theirs.piles[at].pieces...)
		}
	}
	copy(s.played, from.played)
	s.counts, s.buried, s.pending, s.end = from.counts, from.buried, nil, nil
	if from.pending != nil {
		waiting := *from.pending
		waiting.plan = append(s.room.plan[:0], waiting.plan...)
		s.wait(waiting)
	}
	if from.end != nil {
		s.setEnd(*from.end)
	}
}

func (b *sandbox) Keys() []view.Key { return b.now.actionKeys }

func (b *sandbox) Legal(seat int, room []game.Action) []game.Action { return b.now.legal(seat, room) }

func (b *sandbox) Attacks(aim game.Aim, room []game.Action) []game.Action {
	return slices.DeleteFunc(b.now.legal(aim.Seat, room), func(a game.Action) bool { return a.Role != game.OnTurn })
}

func (b *sandbox) Play(action game.Action, given []uint8, chooser game.Chooser) bool {
	p, a := &b.now, b.now.actions[action.Index]
	now, actor := p.now()
	if p.barred(a, int(action.Seat), now, actor) != nil {
		return false
	}
	p.progress = progress{ask: b.picker.Asker(given, chooser), seat: int(action.Seat)}
	p.run(a)
	b.reached = -1
	if a.card != nil {
		b.reached = int(action.Index)
	}
	return !p.ask.Stopped() && !p.contradicted
}

func (b *sandbox) Reached() int { return b.reached }

// Suppose has nothing to do: the keeper has all that is hidden.
func (b *sandbox) Suppose(game.Chooser) {}

func (b *sandbox) Next() (actor, owner int) {
	_, actor = b.now.now()
	return actor, b.now.turn.seat
}

func (b *sandbox) Out(int) bool { return false }

func (b *sandbox) Winner() (seat int, over bool) {
	if b.now.end == nil {
		return view.NoSeat, false
	}
	return b.now.end.winner, true
}

func (b *sandbox) Ending() string { return b.now.end.how }

// What things are worth to a player, in the units of [game.Sandbox.Strength]. They
// are guesses. A row is as strong as its bar and the pool that can refill it.
const (
	barWorth     = 22
	poolWorth    = 30
	weakRowWorth = 36
	cardWorth    = 20
	turnWorth    = 30
)

func (b *sandbox) Strength(seat int) int {
	s := &b.now.state
	weakRow := min(s.count(seat, topBar)+s.count(seat, topPool), s.count(seat, bottomBar)+s.count(seat, bottomPool))
	sum := barWorth*s.inBars(seat) + poolWorth*s.inPools(seat) + weakRowWorth*weakRow + cardWorth*s.sides[seat].hand
	if s.turn.seat == seat && s.turn.doing == 0 || s.turn.seat != seat && s.turn.doing != 0 {
		sum += turnWorth
	}
	if s.pending != nil && !s.pending.denied {
		for _, a := range s.pending.plan {
			if a.verb == remove && a.at.seat == seat {
				sum -= (barWorth + weakRowWorth/2) * min(a.count, a.before)
			}
		}
	}
	return sum
}

func (b *sandbox) Fingerprint() (sum uint64) {
	s := &b.now.state
	mix := func(numbers ...int) {
		for _, n := range numbers {
			sum = game.Mix(sum, uint64(n))
		}
	}
	mix(s.supply, s.undrawn, s.setUp, s.passes, s.turn.seat, int(s.turn.doing), s.turn.left)
	mix(s.played...)
	for seat, side := range s.sides {
		mix(side.hand, bit(side.refilled))
		for at, pile := range side.piles {
			mix(s.count(seat, place(at)), countValue(pile.pieces, cross))
		}
	}
	if s.pending != nil {
		mix(s.pending.asked, bit(s.pending.denied))
		for _, a := range s.pending.plan {
			mix(int(a.verb), a.count, a.at.seat, int(a.at.place))
		}
	}
	winner, over := b.Winner()
	mix(winner, bit(over))
	return sum
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
