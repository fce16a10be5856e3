package game

import (
	"slices"

	"gavel/tracker/view"
)

// Sandbox is a position that is played on in place, for search and simulation.
// It runs the very rules that [State.Play] does, but tells no events, words no
// refusals and makes no garbage. It is for one goroutine.
type Sandbox interface {
	// Reset makes it a copy of another sandbox of the same match. It keeps its
	// own keeper.
	Reset(to Sandbox)
	// Keys names each [Action.Index].
	Keys() []view.Key

	// Legal lists what a seat, or Anyone, can begin now. It writes over room.
	Legal(seat int, room []Action) []Action
	// Attacks is the part of Legal that could help to reach an aim. It may list
	// too much, but never too little. Sandboxes that have been reset to one another
	// share what it works out, so they must not call it at the same time.
	Attacks(aim Aim, room []Action) []Action
	// Play makes a move. Its first questions get the given answers, each an index
	// into [Choice.Values], and the rest go to the chooser. If the move is
	// refused, Play reports false, and the sandbox must be reset.
	Play(action Action, given []uint8, chooser Chooser) bool
	// Reached is the index of the card that the last move played or, through
	// another, reached. It is -1 if there is none.
	Reached() int
	// Suppose has the chooser fill in each secret that is not known.
	Suppose(chooser Chooser)

	// Next is who must act, and whose turn that is. They differ while a player
	// answers another's play.
	Next() (actor, owner int)
	// Out reports whether a seat has left the game.
	Out(seat int) bool
	// Winner is view.NoSeat in a draw.
	Winner() (seat int, over bool)
	// Ending is as in [view.Result].
	Ending() string
	// Strength is a rough guess at how well a seat stands. A lead of 100 doubles
	// its odds.
	Strength(seat int) int
	// Fingerprint is alike for positions that play alike, on every machine.
	Fingerprint() uint64
}

// Action is the beginning of a move.
type Action struct {
	Seat  int8
	Role  Role
	Index uint16
}

// Moves names some actions. It writes over room.
func Moves(actions []Action, keys []view.Key, room []Move) []Move {
	moves := slices.Grow(room[:0], len(actions))
	for _, action := range actions {
		moves = append(moves, Move{Seat: int(action.Seat), Action: keys[action.Index]})
	}
	return moves
}

// Role says what kind of move an action is.
type Role uint8

// The roles. Only the first two change how a match stands.
const (
	// OnTurn is a move of the player who must act.
	OnTurn Role = iota
	// Interrupt is a play at any time.
	Interrupt
	// Talk is an interrupt that only offers a contract.
	Talk
	// Waiting serves a skip, which the next play would do anyway.
	Waiting
	// Formality starts the match or gives it up.
	Formality
)

// Aim is to put a player out, or to win, within a run of one's own plays.
type Aim struct {
	Seat int
	// Victim is a seat, or Anyone for all the others.
	Victim int
	// Plays is the most that are left, this one included.
	Plays int
}

// Choice is a question in a sandbox. It holds only during the call.
type Choice struct {
	Kind view.QuestionKind
	Seat int
	// Optional says that the move is whole without an answer.
	Optional bool
	// Talk marks a contract's terms and its signature. The last answer declines.
	Talk bool
	// Values lists the answers, or the suggested ones for a number or a text.
	Values []view.Key
	// Open has the indices of those that can be chosen. It is never empty.
	Open []uint8
}

// Chooser answers a sandbox's questions.
type Chooser interface {
	// Choose returns one of Open, or Unanswered if the question is optional.
	Choose(*Choice) int
}

// Unanswered leaves an optional question open.
const Unanswered = -1

// Mix adds a number to a fingerprint.
func Mix(fingerprint, n uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	fingerprint = (fingerprint ^ n) * golden
	return fingerprint ^ fingerprint>>29 + 1
}
