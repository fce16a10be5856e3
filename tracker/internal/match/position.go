package match

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// Position is a state, and what the table needs to know of the moves that led to it.
type Position struct {
	State game.State
	// Card is the latest card played, by the last move or an earlier one.
	Card view.Key
	// coins counts the coins of this turn so far.
	coins int
	// reveals says that the last move showed something that was hidden.
	reveals bool
}

// Public is the position as a spectator knows it.
func (p Position) Public() Position {
	p.State = p.State.Public()
	return p
}

func (p Position) after(move game.Move, result game.Result) Position {
	next := Position{State: result.Next, Card: result.Card, reveals: result.Reveals}
	// Most moves have no coin, and Turn is not free: a long match resumes through here.
	if coins := p.coins + result.Coins; coins > 0 && p.State.Turn().Serial == next.State.Turn().Serial {
		next.coins = coins
	}
	if move.Seat == game.Referee || move.Action == game.Timeout {
		next.Card = p.Card
	}
	return next
}

// Offers is the game's buttons and the clock's.
func (p Position) Offers() []game.Offer { return append(p.State.Offers(), game.ClockOffers...) }

// ActorOf is who an action is offered to. One that is not offered is tried for
// the player whose turn it is, so that the engine says why not.
func (p Position) ActorOf(action view.Key) int {
	offers := p.Offers()
	if at := slices.IndexFunc(offers, func(o game.Offer) bool { return o.Action == action }); at >= 0 {
		return offers[at].Seat
	}
	return max(p.State.Turn().Seat, 0)
}
