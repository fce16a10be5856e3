package laws

import (
	"slices"
	"sync"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// resolver plays one move on its own copy of a state.
type resolver struct {
	state
	progress
	// unheard takes the place of a headline when nobody is told.
	unheard playEvent
}

// progress is how far a move has got.
type progress struct {
	ask    game.Asker
	events []game.Event
	// opening says that what happens now comes before the turn's play.
	opening bool

	// What the turn in progress will leave as its player's last turn.
	used cardSet
	harm [maxPlayers]int32

	played       *card // taken from its pile for this move
	reached      *card
	disclosed    game.Disclosure
	contradicted bool // the move names a secret that was not written
}

// Most tries end at a question or a refusal, so their copies are reused.
var resolvers = sync.Pool{New: func() any { return new(resolver) }}

// resolver returns a working copy of the state. Release it when done.
func (s *state) resolver() *resolver {
	r := resolvers.Get().(*resolver)
	r.copyOf(s)
	r.progress = progress{}
	return r
}

// copyOf makes the resolver's state a copy of s, in the room that it has.
func (r *resolver) copyOf(s *state) {
	players, effects, queue := r.players, r.effects, r.queue
	r.state = *s
	r.players, r.effects, r.queue = refill(players, s.players), refill(effects, s.effects), refill(queue, s.queue)
}

func refill[T any](room, with []T) []T { return append(room[:0], with...) }

func (r *resolver) release() { resolvers.Put(r) }

// snapshot returns the working copy as a state of its own. The table keeps
// every state, so it shares what has not changed with the one before.
func (r *resolver) snapshot(before *state) *state {
	next := r.state
	next.players = keep(r.players, before.players)
	next.effects = keep(r.effects, before.effects)
	next.queue = keep(r.queue, before.queue)
	return &next
}

func keep[T comparable](now, before []T) []T {
	if slices.Equal(now, before) {
		return before
	}
	return append([]T(nil), now...)
}

// halted reports whether nothing more can happen in this move.
func (r *resolver) halted() bool { return r.over() || r.ask.Stopped() }

// tell is generic so that an event that nobody is told is never put on the heap.
func tell[E game.Event](r *resolver, event E) {
	if !r.quiet {
		r.record(event)
	}
}

// announce tells a play, and returns the line so that its answers can be added.
func (r *resolver) announce(play playEvent) *playEvent {
	if r.quiet {
		return &r.unheard
	}
	line := new(play)
	r.record(line)
	return line
}

// prompt words a question only if someone will read it.
func (r *resolver) prompt(word func() phrase.Phrase) phrase.Phrase {
	if r.quiet {
		return nil
	}
	return word()
}

func (r *resolver) record(event game.Event) {
	if r.opening {
		event = openingEvent{event}
	}
	if r.events == nil {
		r.events = make([]game.Event, 0, 6)
	}
	r.events = append(r.events, event)
}

func (r *resolver) refuse(ruling view.RulingID, format string, parts ...any) {
	r.ask.Refuse(game.Refuse(ruling, format, parts...))
}

func (s *state) Play(move game.Move) game.Result {
	r := s.resolver()
	defer r.release()
	r.ask = game.NewAsker(move)
	r.dispatch(move.Seat, move.Action, r.byKey[move.Action])

	var next game.State
	if !r.ask.Stopped() {
		r.chores(s)
		r.moveCount++
		if r.startsFreshTurn(s) {
			r.serial++
		}
		next = r.snapshot(s)
	}
	result := r.ask.Result(next, r.events)
	switch {
	case result.Refusal != nil:
		if result.Refusal.Ruling == "" { // an answer that is missing from the options, or one too many
			result.Refusal.Ruling = "4"
		}
		return result
	case r.contradicted && result.Next != nil:
		return game.Result{Contradicts: true, Refusal: s.Contradiction(move.Seat)}
	}
	if r.reached != nil {
		result.Card = r.reached.key
	}
	if r.disclosed.Was != "" {
		result.Reveals, result.Discloses = true, new(r.disclosed)
	}
	return result
}

// startsFreshTurn reports whether the move gives someone a fresh turn's time.
func (r *resolver) startsFreshTurn(before *state) bool {
	if r.over() || r.turns != before.turns {
		return true
	}
	next := r.next()
	return next != before.next() || r.extraTurns(next) > before.extraTurns(next)
}

// dispatch makes a move. c is its card, if it is one.
func (r *resolver) dispatch(seat int, action view.Key, c *card) {
	switch {
	case r.over():
		r.refuse("7.1", "The match is over: %s", r.outcome.Tell(r.names).Text)
	case seat == game.Referee:
		r.correct(action)
	case seat < 0 || seat >= len(r.players):
		r.refuse("3.1", "Nobody sits in seat %d", seat+1)
	case !r.in(seat):
		r.ask.Refuse(r.outRefusal(seat))
	case c != nil && c.anyTime:
		r.play(seat, c)
	case c != nil:
		r.takeTurn(seat, c)
	default:
		r.act(seat, action)
	}
}

// act makes a player's move that is not a card.
func (r *resolver) act(seat int, action view.Key) {
	switch action {
	case startAction:
		if r.moveCount > 0 {
			r.refuse("3.1", "The starter can be chosen only as the first move")
			return
		}
		r.rotation = seat
		tell(r, moveEvent{seat, "%s starts", "3.1"})
	case passAction:
		r.pass(seat)
	case skipAction:
		r.skip(seat)
	case revealAction:
		r.reveal(seat)
	case breachAction:
		r.breach(seat)
	case concedeAction:
		tell(r, moveEvent{seat, "%s concedes", "7.2"})
		r.putOut(seat)
	default:
		for _, offer := range refereeOffers {
			if offer.Action == action {
				r.refuse("referee", `Only the referee can make the move "%s"`, action)
			}
		}
		r.refuse("4", "%s is not a card or a move in Laws and Stuff", phrase.Quoted(action))
	}
}

// choosePlayer asks for a seat. barred says why one cannot be chosen.
func (r *resolver) choosePlayer(asked int, prompt phrase.Phrase, barred func(seat int) *game.Refusal) (int, bool) {
	return r.ask.Choose(game.Question{Kind: view.AskPlayer, Seat: asked, Prompt: prompt}, r.seats, barred)
}

// chooseCard asks for a card. It returns nil for a secret that is not known.
func (r *resolver) chooseCard(q game.Question, barred func(*card) *game.Refusal) (*card, bool) {
	q.Kind = view.AskCard
	i, ok := r.ask.Choose(q, r.keys, func(i int) *game.Refusal { return barred(r.cards[i]) })
	if !ok || i < 0 {
		return nil, ok
	}
	return r.cards[i], true
}

// chooseLabelled asks for one of some words, whose buttons say more than they do.
func (r *resolver) chooseLabelled(
	q game.Question, answers []view.Key, label func(i int) phrase.Phrase, barred func(i int) *game.Refusal,
) (int, bool) {
	q.Kind = view.AskWord
	i, ok := r.ask.Choose(q, answers, barred)
	r.ask.Label(label)
	return i, ok
}
