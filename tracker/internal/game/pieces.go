package game

import (
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// PieceState is a [State] whose game has tagged pieces.
type PieceState interface {
	// Tapped lists what a tap of a piece can mean, the likeliest first, or else
	// says why it can mean nothing. It is not given the piece's value, and must
	// not depend on any.
	Tapped(tap PieceTap) ([]Use, *Refusal)
}

// PieceTap is a piece's tag on a reader.
type PieceTap struct {
	Tag view.Key
	// Seat is the reader's, or Anyone.
	Seat int
	// Begun is a move that may be waiting for the piece. It has no action if
	// there is none.
	Begun Move
}

// Use is one thing that a tapped piece can be for.
type Use struct {
	// Word picks it from the others, on a button or typed: "Buy".
	Word phrase.Phrase
	// Title says who is doing what: "Ann pays for cards". Brief fits on the
	// button, under the word: "It pays for cards".
	Title, Brief phrase.Phrase
	// Move has the answers that the tap settles. The piece answers its first
	// AskPiece question, and Hidden any later one that is not optional.
	Move Move
}
