package laws

import (
	"iter"
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

const nobody = view.NoSeat

var startingPools = pools{health: 20, fatigue: 10, mana: 5}

// The rules set no maximum. These are far beyond real play, and keep house
// cards from overflowing a number or filling the memory.
const (
	maxPool    = 999_999_999
	maxWaiting = 1000 // effects, contracts, extra turns, and one player's skips
)

// setup is what a match never changes.
type setup struct {
	*deck
	// seats has the players as answers name them, and names as sentences do.
	seats []view.Key
	names []phrase.Player
	// waived is the conditions that the house rules waive.
	waived []*condition

	noCostPenalty, noReplay, eachFirstTurns bool
}

// state is a micro-turn. Only a resolver's copy is ever changed.
type state struct {
	*setup
	players   []player
	effects   []effect   // oldest first
	queue     []int8     // extra and immediate turns, the front last
	contracts []contract // a resolver has no copy of these, so it replaces them whole

	rotation  int // the next turn in seat order is this seat's, or the next that is in
	turns     int // how many have been begun
	active    int // whose turn is in progress; nobody in a micro-turn
	serial    int
	signed    int // how many contracts
	moveCount int

	land        *card
	bannedCards cardSet
	noTerrorist bool

	outcome outcome

	// sighted marks the seats whose secrets may shape their options. In the
	// table's own state there is none.
	sighted [maxPlayers]bool
	// quiet marks a sandbox, where nothing is told or worded.
	quiet bool
}

type player struct {
	pools pools
	skips int
	turns int // how many they have begun
	is    [statusCount]bool
	out   bool

	immune   cardSet
	usedOnce cardSet // the once-a-game cards that they have used

	lastUsed cardSet
	lastHarm [maxPlayers]int32 // what each seat may avenge of their last turn
}

func (p *player) canPay(c *card) bool {
	return p.pools[health] >= c.cost[health] && p.pools[fatigue] >= c.cost[fatigue] && p.pools[mana] >= c.cost[mana]
}

// effect is what a lasting step has left on the field.
type effect struct {
	op     op
	step   *step
	holder *card // the real card that lies on the field for it
	by     int
	on     int // nobody, if it is on the next turn itself
	amount int
	// until is the turn that it lasts to the end of, counted in the turns of
	// the player that it is on, or in everyone's.
	until int
	// chosen is a temporary law, or a secret. An unknown secret has none.
	chosen *card
	// stuff is what a secret might be besides a law. This much is public.
	stuff cardSet
	// written is the answer that gave a secret.
	written game.Place
}

type contract struct {
	number  int
	parties [2]int
	terms   view.Key
}

func (c contract) view() view.Contract {
	return view.Contract{Number: c.number, Parties: c.parties, Terms: c.terms}
}

func (c contract) binds(seat int) bool { return c.parties[0] == seat || c.parties[1] == seat }

// outcome is how a match ended. It is also the event that says so.
type outcome struct {
	ending ending // "" while the match goes on
	winner int
}

type ending string

const (
	lastIn      ending = "last player in"
	winningCard ending = "winning card"
	agreedDraw  ending = "draw"
)

func (s *state) over() bool { return s.outcome.ending != "" }

func (s *state) in(seat int) bool { return !s.players[seat].out }

func (s *state) playersIn() int {
	n := 0
	for seat := range s.players {
		if s.in(seat) {
			n++
		}
	}
	return n
}

// firstIn is the first seat that is in, clockwise from this one.
func (s *state) firstIn(seat int) int {
	for !s.in(seat % len(s.players)) {
		seat++
	}
	return seat % len(s.players)
}

// coming is whose turn is coming, even if it will be skipped.
func (s *state) coming() int {
	if n := len(s.queue); n > 0 {
		return int(s.queue[n-1])
	}
	return s.firstIn(s.rotation)
}

// turnOrder yields each turn to come, without end, and whether it is skipped.
func (s *state) turnOrder() iter.Seq2[int, bool] {
	return func(yield func(int, bool) bool) {
		var served [maxPlayers]int
		for queued, rotation := len(s.queue), s.rotation; ; {
			var seat int
			if queued > 0 {
				queued--
				seat = int(s.queue[queued])
			} else {
				seat = s.firstIn(rotation)
				rotation = seat + 1
			}
			served[seat]++
			if !yield(seat, served[seat] <= s.players[seat].skips) {
				return
			}
		}
	}
}

// next is who takes the next turn once the skips in the way are served.
func (s *state) next() int {
	for seat, skipped := range s.turnOrder() {
		if !skipped {
			return seat
		}
	}
	return nobody
}

func (s *state) extraTurns(seat int) int {
	n := 0
	for _, queued := range s.queue {
		if int(queued) == seat {
			n++
		}
	}
	return n
}

// has reports whether a player is under an effect of this kind.
func (s *state) has(seat int, op op) bool {
	for i := range s.effects {
		if s.effects[i].op == op && s.effects[i].on == seat {
			return true
		}
	}
	return false
}

// appliesNow reports whether the turn in progress is the effect's last one,
// which is the only one in which an order or an effect on a turn applies.
func (s *state) appliesNow(e *effect) bool {
	if e.on == nobody {
		return s.active != nobody && e.until == s.turns
	}
	return s.active == e.on && e.until == s.players[e.on].turns
}

// holderOf is who has a status that only one player can have.
func (s *state) holderOf(status status) int {
	for seat := range s.players {
		if s.players[seat].is[status] {
			return seat
		}
	}
	return nobody
}

func (s *state) Public() game.State {
	if !slices.ContainsFunc(s.effects, func(e effect) bool { return e.op == opSecret && e.chosen != nil }) {
		return s
	}
	public := *s
	public.sighted = [maxPlayers]bool{}
	public.effects = slices.Clone(s.effects)
	for i := range public.effects {
		if public.effects[i].op == opSecret {
			public.effects[i].chosen = nil
		}
	}
	return &public
}

func (s *state) Numbers() view.State {
	numbers := view.State{
		Field: []view.Key{}, Players: make([]view.Player, len(s.players)), Draw: s.outcome.ending == agreedDraw,
	}
	pools := make([]view.LawsNumbers, len(s.players))
	for seat := range s.players {
		p := &s.players[seat]
		pools[seat] = view.LawsNumbers{Pools: p.pools.view(), Skips: p.skips, Out: p.out}
		numbers.Players[seat] = view.Player{Name: s.seats[seat], LawsNumbers: &pools[seat]}
	}
	for i := range s.effects {
		if key := s.effects[i].holder.key; !slices.Contains(numbers.Field, key) {
			numbers.Field = append(numbers.Field, key)
		}
	}
	slices.Sort(numbers.Field) // their age would tell which of two secrets has gone
	if !s.over() {
		numbers.Next = new(s.seats[s.next()])
	} else if s.outcome.winner != nobody {
		numbers.Winner = new(s.seats[s.outcome.winner])
	}
	return numbers
}
