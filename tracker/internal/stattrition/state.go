package stattrition

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// match is what never changes once the players are seated.
type match struct {
	*deck
	// players has them as answers name them, and names as sentences do.
	players []view.Key
	names   []phrase.Player
	mixed   bool
	// mustAct refuses the other player while this one must act.
	mustAct [2]*game.Refusal
}

// state is a position. A move works on a copy that owns its pieces and played
// counts. Whatever else a slice or a pointer reaches is replaced and never changed.
type state struct {
	*match
	counts
	sides [2]side
	// played counts each card that has been shown.
	played []int
	// pending is a card that may still be denied.
	pending *pending
	end     *ending

	secrets
	// spectator marks a state from which Public has taken all that is hidden.
	spectator bool
	// sighted marks the seat whose own pieces may shape its options, if any.
	sighted [2]bool
	// keeper is told how the pieces and cards move. dealt says that none are real.
	keeper game.Keeper
	dealt  bool
	// room is set in a sandbox.
	room *room
}

// counts is the plain numbers of a position.
type counts struct {
	supply  int
	undrawn int
	// seen counts the pieces that lie face up, wherever they are.
	seen tally
	// discards counts as unknown the pieces that nobody has named.
	discards tally

	// setUp counts the set-up's moves: the check, then a gain each.
	setUp   int
	starter int
	turn    turn
	// passes counts the passes in a row.
	passes int
}

// own gives a copy of a state its own pieces, with room for full piles, and its own
// played counts.
func (s *state) own() {
	slots := make([]piece, 4*(s.barSize+s.poolSize))
	for seat := range s.sides {
		for at := range place(4) {
			pile, size := s.pile(spot{seat, at}), s.size(at)
			pile.pieces, slots = append(slots[:0:size], pile.pieces...), slots[size:]
		}
	}
	s.played = slices.Clone(s.played)
}

// quiet reports whether this is a sandbox, where nothing is told or tapped.
func (s *state) quiet() bool { return s.room != nil }

// wait sets the card that may still be denied.
func (s *state) wait(waiting pending) {
	if s.quiet() {
		s.room.pending, s.pending = waiting, &s.room.pending
	} else {
		s.pending = new(waiting)
	}
}

func (s *state) setEnd(end ending) {
	if s.quiet() {
		s.room.end, s.end = end, &s.room.end
	} else {
		s.end = new(end)
	}
}

const setUpMoves = 3

type side struct {
	piles [4]pile
	hand  int
	// refilled says that the one refill for this card or attack turn is used.
	refilled bool
}

type turn struct {
	seat, serial int
	// doing is attacking or playing, once the turn has begun as one of those.
	doing moment
	// left is how many more attacks or cards the turn may have.
	left int
}

// moment is a set of the kinds of moment in a match. A position is in one.
type moment uint8

const (
	checking moment = 1 << iota
	dealing
	choosing
	attacking
	playing
	answering
	refilling
	closing

	over      moment = 0
	always           = ^over
	afterDeal        = always &^ (checking | dealing)
)

// now says what kind of moment this is, and who must act in it.
func (s *state) now() (moment, int) {
	switch {
	case s.end != nil:
		return over, view.NoSeat
	case s.setUp == 0:
		return checking, 0
	case s.setUp < setUpMoves:
		return dealing, s.turn.seat
	case s.pending != nil:
		return answering, s.pending.asked
	}
	for _, seat := range s.victimFirst() {
		if s.emptyBars(seat) != 0 {
			return refilling, seat
		}
	}
	switch {
	case s.turn.doing != 0:
		return s.turn.doing, s.turn.seat
	case s.supply == 0:
		return closing, s.turn.seat
	}
	return choosing, s.turn.seat
}

func (s *state) victimFirst() [2]int { return [2]int{other(s.turn.seat), s.turn.seat} }

func (s *state) pile(at spot) *pile { return &s.sides[at.seat].piles[at.place] }

func (s *state) count(seat int, at place) int { return len(s.sides[seat].piles[at].pieces) }

func (s *state) inBars(seat int) int  { return s.count(seat, topBar) + s.count(seat, bottomBar) }
func (s *state) inPools(seat int) int { return s.count(seat, topPool) + s.count(seat, bottomPool) }

// where lists the places that pass a test.
func where(test func(place) bool) (found places) {
	for at := range place(4) {
		if test(at) {
			found |= at.set()
		}
	}
	return found
}

func (s *state) occupied(seat int) places {
	return where(func(at place) bool { return s.count(seat, at) > 0 })
}

func (s *state) withRoom(seat int) places {
	return where(func(at place) bool { return s.count(seat, at) < s.size(at) })
}

func (s *state) emptyBars(seat int) places { return bars &^ s.occupied(seat) }

// unseen is how many pieces of a value could still be face down.
func (s *state) unseen(v value) int { return s.pieces[v] - s.seen[v] }

func (s *state) Numbers() view.State {
	numbers := view.State{Supply: new(s.supply)}
	switch _, seat := s.now(); {
	case s.end == nil:
		numbers.Next = new(s.players[seat])
	case s.end.winner == view.NoSeat:
		numbers.Draw = true
	default:
		numbers.Winner = new(s.players[s.end.winner])
	}
	for seat, name := range s.players {
		numbers.Players = append(numbers.Players, view.Player{Name: name, StattritionNumbers: &view.StattritionNumbers{
			Top:    view.RowCount{Bar: s.count(seat, topBar), Pool: s.count(seat, topPool)},
			Bottom: view.RowCount{Bar: s.count(seat, bottomBar), Pool: s.count(seat, bottomPool)},
			Cards:  s.sides[seat].hand,
		}})
	}
	return numbers
}

const settingUp phrase.Words = "Setting up"

func (s *state) Turn() game.Turn {
	t := game.Turn{Serial: s.turn.serial, Seat: s.turn.seat}
	switch now, seat := s.now(); {
	case now == over:
		t.Seat, t.Over = view.NoSeat, true
	case now == checking:
		t.Seat, t.Waiting = view.NoSeat, settingUp
	case now == dealing:
		t.Waiting = settingUp
	case seat != t.Seat:
		t.Waiting = phrase.Of("%s's choice", s.names[seat])
	}
	return t
}
