package laws

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

var bySecret = route{asLaw: true}

// reveal plays a written secret. Until the move is whole it goes by public
// knowledge alone, so that no question gives the secret away.
func (r *resolver) reveal(seat int) {
	if !r.mayReveal(seat) {
		r.ask.Refuse(r.whyNoReveal(seat))
		return
	}
	q := game.Question{Seat: seat, Prompt: phrase.Words("Which law was written down?")}
	c, ok := r.chooseCard(q, func(c *card) *game.Refusal { return r.explain(r.revealBar(seat, c), c) })
	if !ok {
		return
	}
	r.removeSecret(seat, c)
	headline := &playEvent{seat: seat, card: c, revealed: true}
	r.tell(headline)
	r.activate(c, seat, bySecret, headline)
}

func (s *state) Contradiction(seat int) *game.Refusal {
	if seat == game.Referee {
		return game.Refuse("6.secret-law", "That does not fit the secrets that are written down")
	}
	return game.Refuse("6.secret-law", "That is not a secret that %s can reveal", s.names[seat])
}

// couldBe reports whether the effect is a player's secret that, for all anyone
// else knows, is this card.
func (e *effect) couldBe(seat int, c *card) bool {
	return e.op == opSecret && e.on == seat && (c.pile == view.LawPile || e.stuff.has(c))
}

// barAs judges c as the secret at one index, which is off the field by then.
func (s *state) barAs(index int, c *card) bar {
	st := s.standingWithout(s.effects[index].on, index)
	return st.bar(c, bySecret)
}

func (s *state) revealBar(seat int, c *card) bar {
	b := bar{why: notWritable, card: c, seat: seat}
	for i := 0; i < len(s.effects) && b.why != open; i++ {
		switch {
		case !s.effects[i].couldBe(seat, c):
		case !s.knownNotWritten(i, c):
			b = s.barAs(i, c)
		case b.why == notWritable:
			b.why = notWritten
		}
	}
	return b
}

func (s *state) mayReveal(seat int) bool {
	if !s.has(seat, opSecret) {
		return false
	}
	st := s.standing(seat)
	return st.lawBan() == open && slices.ContainsFunc(s.cards, func(c *card) bool {
		return s.revealBar(seat, c).why == open
	})
}

func (s *state) whyNoReveal(seat int) *game.Refusal {
	switch st := s.standing(seat); {
	case !s.has(seat, opSecret):
		return game.Refuse("6.secret-law", "%s has no secret written down", s.names[seat])
	case st.lawBan() != open:
		return s.word(bar{why: st.lawBan(), seat: seat})
	}
	return game.Refuse("6.secret-law", "No law that %s could have written is playable now", s.names[seat])
}

// removeSecret takes off the oldest secret known to be c, or else the oldest
// unknown one that could be. Failing both, the move contradicts what was
// written, and goes on with any that the others might take for c.
func (r *resolver) removeSecret(seat int, c *card) {
	find := func(fits func(i int) bool) int {
		for i := range r.effects {
			if r.effects[i].couldBe(seat, c) && fits(i) {
				return i
			}
		}
		return -1
	}
	playable := func(i int) bool { return r.barAs(i, c).why == open }
	i := find(func(i int) bool { return r.effects[i].chosen == c })
	if i < 0 || !playable(i) {
		i = find(func(i int) bool { return r.effects[i].chosen == nil && playable(i) })
	}
	if i < 0 {
		i, r.contradicted = find(playable), true
	}
	r.disclosed = &game.Disclosure{Place: r.effects[i].written, Was: c.key}
	stuff := r.effects[i].stuff
	r.effects = slices.Delete(r.effects, i, i+1)

	// The others cannot tell which secret went, so any that might have been
	// this one may now be whatever this one might have been.
	for i := range r.effects {
		if e := &r.effects[i]; e.couldBe(seat, c) {
			e.stuff.addAll(stuff)
		}
	}
}
