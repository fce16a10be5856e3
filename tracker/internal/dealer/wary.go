package dealer

import "gavel/tracker/internal/game"

// Wary is the worst case for one seat, for a search that must prove a win. The
// seat holds only what it is sure of, and the other whatever the seat has not
// seen.
type Wary struct {
	Stock
	seat int
}

// Wary is the worst case for the seat whose knowledge the sampler has.
func (s *Sampler) Wary(seat int) *Wary {
	w := &Wary{s.known, seat}
	for _, card := range s.cards {
		w.hands[1-seat][card]++
	}
	return w
}

// HasPiece is true of any value that the other player may hold.
func (w *Wary) HasPiece(at game.Spot, v game.Value) bool {
	return at.Seat != w.seat || w.Stock.HasPiece(at, v)
}

// Gain moves a piece that nobody can count on.
func (w *Wary) Gain(to game.Spot) { w.pile(to).put(game.Unknown) }

// Pay discards a piece of the value, or else any.
func (w *Wary) Pay(from game.Spot, v game.Value) { w.pile(from).take(max(w.pile(from).index(v), 0)) }

// Remove leaves it unknown which of a pool's pieces stay.
func (w *Wary) Remove(from game.Spot, n int) {
	w.Stock.Remove(from, n)
	if !from.Pile.IsBar() {
		clear(w.pile(from).values[:])
	}
}

// Draw gives no card that can be counted on.
func (w *Wary) Draw(_, _ int) {}

// Discard by lot leaves the seat sure of no card, and the other with any.
func (w *Wary) Discard(seat, card int) {
	switch {
	case card != game.AnyCard:
		w.Stock.Discard(seat, card)
	case seat == w.seat:
		w.hands[seat] = hand{}
	}
}
