package stattrition

import (
	"slices"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// action is a kind of move.
type action struct {
	key   view.Key
	label phrase.Phrase
	when  moment
	// untimely refuses it on an ordinary turn, if it is not for one.
	untimely *game.Refusal
	// byEither lets a player do it who is not the one to act.
	byEither bool
	// byTap keeps it out of the legal moves: it only reports a tapped piece.
	byTap bool
	// barred, if set, says why it cannot begin although its moment has come.
	barred func(s *state, seat int) *game.Refusal
	play   func(*play)
	// card is set if the action is to play one.
	card *card
}

// play is one move being tried, on its own copy of the state.
type play struct {
	state
	progress
}

// progress is how far a move has got.
type progress struct {
	ask    game.Asker
	seat   int
	events []game.Event

	card    view.Key
	reveals bool
	// contradicted is noted when the move misstates something hidden, and acted
	// on only once the move is whole.
	contradicted bool
	// sealed says that a tapped piece's value steers the move. A reason for
	// refusing it could then give that value away.
	sealed bool
	// unshown counts the last answers, which an export leaves out.
	unshown int
	// pointing is set while the open question is about places.
	pointing pointing
}

func (s *state) Play(move game.Move) game.Result {
	a, refused := s.begin(move)
	if refused != nil {
		return game.Result{Refusal: refused}
	}
	p := &play{*s, progress{ask: game.NewAsker(move), seat: move.Seat}}
	p.own()
	p.run(a)
	result := p.ask.Result(nil, p.events)
	switch {
	case result.Refusal != nil && (!p.sealed || result.Refusal.Ruling == ""):
		return result
	case result.Refusal != nil, p.contradicted && !p.ask.Stopped():
		return game.Result{Refusal: contradiction, Contradicts: true}
	case !p.ask.Stopped():
		result.Next = new(p.state)
	}
	for i, keeps := range p.pointing.keeps {
		option := &result.Question.Options[i]
		option.Target = (keeps & p.pointing.among).target(p.pointing.seat)
		option.Target.Exact = option.Target != view.Target{} && slices.Contains(placeKeys, option.Value)
	}
	result.Card, result.Reveals = p.card, p.reveals
	result.Public.Answers = result.Public.Answers[:len(result.Public.Answers)-p.unshown]
	if a.key == payKey {
		result.Public.Action = buyKey
	}
	return result
}

func (p *play) run(a *action) {
	a.play(p)
	if !p.ask.Stopped() {
		p.settle()
		p.narrow()
	}
}

func (*state) Contradiction(int) *game.Refusal { return contradiction }

// begin finds a move's action, or says why the move cannot begin.
func (s *state) begin(move game.Move) (*action, *game.Refusal) {
	now, actor := s.now()
	if a := s.action(move.Action); a != nil {
		if move.Seat != 0 && move.Seat != 1 {
			return nil, playersOnly
		}
		return a, s.barred(a, move.Seat, now, actor)
	}
	if a := findAction(corrections, move.Action); a != nil {
		if move.Seat != game.Referee {
			return nil, refereeOnly
		}
		return a, s.barred(a, move.Seat, now, move.Seat)
	}
	return nil, game.Refuse(turnRuling, "There is no card or action %s", phrase.Quoted(move.Action))
}

// barred says, from public knowledge, why a seat cannot begin an action.
func (s *state) barred(a *action, seat int, now moment, actor int) *game.Refusal {
	switch {
	case now == over:
		return matchOver
	case seat != actor && !a.byEither && now != checking:
		return s.mustAct[actor]
	case a.when&now == 0 && (now == choosing || now == closing) && a.untimely != nil:
		return a.untimely
	case a.when&now == 0:
		return outOfTime[now]
	case a.barred != nil:
		return a.barred(s, seat)
	}
	return nil
}

// tell is generic so that an event that nobody is told is never put on the heap.
func tell[E game.Event](p *play, event E) {
	if !p.quiet() {
		p.events = append(p.events, event)
	}
}

// require notes whether the move agrees with something hidden.
func (p *play) require(agrees bool) { p.contradicted = p.contradicted || !agrees }

// pointing says which of a player's places each answer to a question means.
type pointing struct {
	keeps []places
	among places
	seat  int
}

// choose asks a question whose answers point at places.
func (p *play) choose(
	prompt phrase.Phrase, keys []view.Key, means pointing, barred func(i int) *game.Refusal,
) (int, bool) {
	i, ok := p.ask.Choose(game.Question{Kind: view.AskWord, Seat: p.seat, Prompt: prompt}, keys, barred)
	if !ok {
		p.pointing = means
	}
	return i, ok
}

// askPlace asks the mover for one of their own places.
func (p *play) askPlace(prompt phrase.Phrase, barred func(place) *game.Refusal) (spot, bool) {
	means := pointing{placeMenu.keeps, anywhere, p.seat}
	i, ok := p.choose(prompt, placeKeys, means, func(i int) *game.Refusal { return barred(place(i)) })
	return spot{p.seat, place(i)}, ok
}

func (p *play) askPlayer(prompt phrase.Phrase, barred func(seat int) *game.Refusal) (int, bool) {
	return p.ask.Choose(game.Question{Kind: view.AskPlayer, Seat: p.seat, Prompt: prompt}, p.players, barred)
}

// askPiece is askValue for a piece whose value steers the move.
func (p *play) askPiece(q game.Question, barred func(value) *game.Refusal) (piece, bool) {
	named, ok := p.askValue(q, barred)
	p.sealed = p.sealed || named.tag != "" && !q.Secret
	return named, ok
}

// askValue asks for a piece's value, which may carry its tag. The value is
// unknown if the answer is Hidden, which only a secret question or a
// spectator's state takes.
func (p *play) askValue(q game.Question, barred func(value) *game.Refusal) (piece, bool) {
	q.Kind, q.Seat = view.AskPiece, p.seat
	if p.quiet() {
		i, ok := p.ask.Choose(q, valueKeys, func(i int) *game.Refusal { return barred(values[i]) })
		if !ok {
			return piece{}, false
		}
		return piece{value: values[i]}, true
	}
	q.Options = make([]game.Option, len(values))
	for i, v := range values {
		q.Options[i] = game.Option{Value: v.key(), Barred: barred(v)}
	}
	answer, ok := p.ask.Take(q)
	if !ok {
		return piece{}, false
	}
	if q.Secret {
		p.unshown++
	}
	if answer == game.Hidden && (q.Secret || p.spectator) {
		return piece{}, true
	}
	word, tag, tagged := strings.Cut(string(answer), "@")
	i := slices.IndexFunc(values, func(v value) bool { return v.key() == view.Key(word) })
	if tagged && p.dealt {
		p.ask.Refuse(nothingReal)
	}
	if i < 0 || tagged && tag == "" {
		p.ask.Refuse(notAPiece)
		return piece{}, false
	}
	if tagged && !q.Secret {
		p.ask.Publish(view.Key(word))
	}
	p.ask.Refuse(q.Options[i].Barred)
	return piece{value: values[i], tag: tag}, !p.ask.Stopped()
}

// askSecret asks for the value of a piece that stays face down.
func (p *play) askSecret(prompt phrase.Phrase, optional bool) (piece, bool) {
	if p.dealt {
		return piece{}, false
	}
	q := game.Question{Prompt: prompt, Secret: true, Optional: optional}
	return p.askPiece(q, func(value) *game.Refusal { return nil })
}

// showable bars a value of which the set has no more to show.
func (s *state) showable(v value) *game.Refusal { return unless(s.unseen(v) > 0, allSeen[v]) }
