// Package input turns what people do into an actor's deeds: a touch, a tap, or
// a typed line. It decides what each one means, and leaves it to the actor to
// say whether that is allowed.
//
// It touches one actor, and must be called inside the room's Do.
package input

import (
	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/room"
)

// Input takes one client's touches, taps and lines.
type Input struct {
	actor *room.Actor
	mover room.Mover
	room  *room.Room
	// header is a match's header that is being typed.
	header *notation.Header
	// TryingReaders makes taps sound and do nothing else.
	TryingReaders bool
}

// For is the input of an actor.
func For(actor *room.Actor) *Input {
	return &Input{actor: actor, mover: room.Mover{Actor: actor}, room: actor.Room()}
}

// ForgetHeader drops a header that was being typed, as a match has begun some other way.
func (in *Input) ForgetHeader() { in.header = nil }
