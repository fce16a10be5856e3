package laws

import (
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// activation is one use of a card, with the answers given so far.
type activation struct {
	card     *card
	user     int
	via      route
	headline *playEvent

	target int
	shares [maxPlayers]int
	chosen *card
	asked  game.Place // of chosen
	number int
	answer view.Key // to the latest coin or choice
}

// holder is the real card that stays on the field for this activation.
func (a *activation) holder() *card {
	if a.via.holder != nil {
		return a.via.holder
	}
	return a.card
}

// activate runs a playable card: questions, cost, then steps (ruling 4).
func (r *resolver) activate(c *card, user int, via route, headline *playEvent) {
	a := activation{card: c, user: user, via: via, headline: headline, target: nobody}
	r.reached = c
	if c.targeted {
		q := game.Question{Kind: view.AskPlayer, Seat: user, Prompt: c.prompt, StopsClock: c.offersContract()}
		seat, ok := r.ask.Choose(q, r.seats, func(seat int) *game.Refusal {
			return r.explain(r.targetBar(c, user, seat), c)
		})
		if !ok {
			return
		}
		a.target, headline.targets[seat] = seat, true
	}
	if c.asks != nil && !r.askOpening(&a, user) {
		return
	}
	r.used.add(c)
	r.pay(user, c)
	if !r.in(user) {
		return
	}
	for _, s := range c.steps {
		if r.halted() {
			return
		}
		if r.allowed(s, &a) {
			r.run(s, &a)
		}
	}
	if c.once {
		r.players[user].usedOnce.add(c)
	}
}

func (r *resolver) allowed(s *step, a *activation) bool {
	switch {
	case s.guard == nil:
		return true
	case s.guard.test == wasAnswered:
		return a.answer == s.guard.words[0]
	}
	return r.holds(s.guard, a.card, a.user, a.target)
}

var turnNumbers = []game.Option{{Value: "1"}, {Value: "2"}, {Value: "3"}, {Value: "10"}}

// askOpening asks for the card's split, card or number.
func (r *resolver) askOpening(a *activation, asked int) (ok bool) {
	s, q := a.card.asks, game.Question{Seat: asked}
	switch s.op {
	case opCopyLand:
		return true
	case opShare:
		return r.askShares(a)
	case opTimeTravel:
		q.Prompt = phrase.Words("Which number does the next turn get?")
		q.Help = phrase.Words("Only turn 1 is special: cards for the first turn can be played in it.")
		q.Min, q.Max, q.Options = 1, maxPool, turnNumbers
		a.number, ok = r.ask.Number(q)
		return ok
	case opChangeLand:
		q.Prompt = phrase.Words("Which law does the Land act as from now on?")
	case opRepeat:
		q.Prompt = r.prompt(func() phrase.Phrase { return phrase.Of("Which law is used %s?", times(s.n)) })
	case opTemporaryLaw:
		q.Prompt = phrase.Words("Which Stuff is a law during the next turn?")
	case opSecret:
		q.Prompt, q.Secret = phrase.Words("Which law is written down?"), true
	}
	st := r.standing(a.user)
	a.asked = game.Place{Move: r.moveCount, Answer: r.ask.Taken()}
	a.chosen, ok = r.chooseCard(q, func(c *card) *game.Refusal {
		return r.explain(st.choiceBar(s.op, c, a.via), c)
	})
	if s.op == opRepeat {
		a.headline.choosing = a.chosen
	}
	return ok
}

func (r *resolver) askShares(a *activation) bool {
	points := a.card.asks.n
	for point := range points {
		prompt := r.prompt(func() phrase.Phrase { return phrase.Of("Who loses point %d of %d?", point+1, points) })
		seat, ok := r.choosePlayer(a.user, prompt, r.outRefusal)
		if !ok {
			return false
		}
		a.shares[seat]++
		a.headline.targets[seat] = true
	}
	return true
}

// copyLand activates the Land's card, read afresh, in the name of a's card.
func (r *resolver) copyLand(a *activation) {
	if via := a.via.copied(a.card); r.stillPlayable(r.land, a.user, via) {
		a.headline.as = r.land
		r.activate(r.land, a.user, via, a.headline)
	}
}

func (r *resolver) repeat(a *activation, n int) {
	for i := 0; i < n && !r.halted(); i++ {
		if via := a.via.repeated(i > 0); r.stillPlayable(a.chosen, a.user, via) {
			r.activate(a.chosen, a.user, via, r.announce(playEvent{seat: a.user, card: a.chosen, repeat: i + 1}))
		}
	}
}

// stillPlayable reports whether an inner activation can go ahead, and tells
// why it is lost if not.
func (r *resolver) stillPlayable(c *card, user int, via route) bool {
	why := r.outRefusal(user)
	if why == nil {
		st := r.standing(user)
		why = r.explain(st.bar(c, via), c)
	}
	if why != nil {
		tell(r, lostEvent{user, c, why.Reason})
	}
	return why == nil
}

func (r *resolver) flipCoin(a *activation) {
	q := game.Question{Kind: view.AskCoin, Seat: a.user, Prompt: phrase.Words("Heads or tails?")}
	if i, ok := r.ask.Choose(q, coinSides, nil); ok {
		a.answer = coinSides[i]
		tell(r, coinEvent{a.answer})
	}
}

func (r *resolver) choose(s *step, a *activation, seat int) {
	q := game.Question{Seat: seat}
	q.Prompt = r.prompt(func() phrase.Phrase { return phrase.Of("Which does %s choose?", r.names[seat]) })
	label := func(i int) phrase.Phrase { return phrase.Words(words.Capital(s.choice(i))) }
	if i, ok := r.chooseLabelled(q, s.words, label, nil); ok {
		a.answer = s.words[i]
		tell(r, choiceEvent{seat, s, i})
	}
}

// choice says what choosing a word leads to: "lose 3 health".
func (s *step) choice(i int) string {
	var deeds []string
	for _, then := range s.card.steps {
		if then.guard == nil || then.guard.test != wasAnswered || then.guard.words[0] != s.words[i] {
			continue
		}
		if then.who != s.who || !then.op.canWait() {
			return string(s.words[i])
		}
		verb, rest := then.deed()
		deeds = append(deeds, verb+" "+rest)
	}
	if len(deeds) == 0 {
		return string(s.words[i])
	}
	return strings.Join(deeds, ", ")
}
