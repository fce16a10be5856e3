package game

import "gavel/tracker/view"

// Dealable is a [State] whose pieces and cards a dealer can keep, in place of
// the players.
type Dealable interface {
	State
	// Layout is what everyone can see of the pieces and cards.
	Layout() Layout
	// PlayDealt tries a move by what the keeper holds, and has the keeper move
	// the pieces and cards, even if the move then stops. It asks nothing that the
	// keeper decides: which piece is checked or gained, or which are removed. It
	// does ask which card is discarded. With a nil keeper, anything may be held.
	PlayDealt(Move, Keeper) Result
}

// Keeper holds the pieces and the cards of a dealt match. A card is its index
// in [Layout.Cards].
type Keeper interface {
	HasPiece(at Spot, v Value) bool
	HasCard(seat, card int) bool

	// Gain moves a piece from the supply.
	Gain(to Spot)
	// Pay discards a piece that its owner has chosen.
	Pay(from Spot, v Value)
	// Remove discards up to n pieces: a bar's newest, or any of a pool's.
	Remove(from Spot, n int)
	// Refill moves a piece from a pool into a bar. Unknown moves the oldest.
	Refill(from, to Spot, v Value)
	SwapBars(seat int)

	Draw(seat, n int)
	PlayCard(seat, card int)
	// Discard puts a card away unseen. AnyCard takes one by lot.
	Discard(seat, card int)
}

// The most pieces in a pile, and the most kinds of card, that a keeper holds.
const (
	MaxSlots = 8
	MaxCards = 60
)

// Allow is the move that lets a waiting card act.
const Allow view.Key = "allow"

// AnyCard stands for a card that nobody has chosen.
const AnyCard = -1

// Value is what is printed on a piece.
type Value uint8

// The values.
const (
	Unknown Value = iota
	Filled
	Blank
	Cross
)

// Faces gives each value's face.
var Faces = [...]view.Face{Unknown: view.FaceDown, Filled: view.Filled, Blank: view.Blank, Cross: view.Cross}

// Pile is one of a player's bars or pools.
type Pile uint8

// The piles, row by row.
const (
	TopBar Pile = iota
	TopPool
	BottomBar
	BottomPool
)

// IsBar reports whether the pile is a bar.
func (p Pile) IsBar() bool { return p == TopBar || p == BottomBar }

// Spot is a pile on one player's side.
type Spot struct {
	Seat int
	Pile Pile
}

// Layout is the pieces and cards as a spectator knows them.
type Layout struct {
	// Piles has each seat's piles, oldest piece first. Face-down ones are Unknown.
	Piles  [2][4][]Value
	Supply int
	// Unseen counts, by value, the pieces that have not been shown.
	Unseen [4]int
	// Checking says that the piece that decides who starts is still in the supply.
	Checking bool

	Cards []view.Key
	// Unplayed counts the copies of each card that have not been shown.
	Unplayed []int
	Hands    [2]int
	Deck     int
}
