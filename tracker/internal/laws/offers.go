package laws

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// ahead returns a copy in which the next turn has begun. Release it when done.
func (s *state) ahead() *resolver {
	r := s.resolver()
	r.beginTurn()
	return r
}

// Forced is the strict timer's card (the timer ruling), or a pass.
func (s *state) Forced() game.Move {
	if s.over() {
		return game.Move{Seat: nobody, Action: passAction}
	}
	r := s.ahead()
	defer r.release()
	move := game.Move{Seat: r.active, Action: passAction}
	if r.cutShort() {
		return move
	}
	st := r.standing(r.active)
	if order := st.order(); order != nil {
		move.Action = order.named.key
	} else if st.mayPlay(s.timeout) {
		move.Action = s.timeout.key
	} else if c := st.firstPlayable(); c != nil {
		move.Action = c.key
	}
	return move
}

func (s *state) mustPass() bool { return s.Forced().Action == passAction }

// skipWaits reports whether a skip in the way falls on someone who could cut in
// once it is served.
func (s *state) skipWaits() bool {
	for seat, skipped := range s.turnOrder() {
		if !skipped {
			break
		}
		st := s.standing(seat)
		cutsIn := func(c *card) bool { return c.givesTurn && st.bar(c, route{}).why == open }
		if s.has(seat, opSecret) || slices.ContainsFunc(s.anyTime, cutsIn) {
			return true
		}
	}
	return false
}

func (s *state) Turn() game.Turn {
	if s.over() {
		return game.Turn{Serial: s.serial, Seat: nobody, Over: true}
	}
	turn := game.Turn{Serial: s.serial, Seat: s.next()}
	if s.skipWaits() {
		turn.Waiting = phrase.Of("%s's skip", s.names[s.coming()])
	} else if s.mustPass() {
		turn.Waiting = phrase.Of("%s must pass", s.names[turn.Seat])
	}
	return turn
}

func (s *state) Offers() []game.Offer {
	if s.over() {
		return nil
	}
	var offers []game.Offer
	add := func(group game.Group, seat int, action view.Key, label phrase.Phrase) {
		offers = append(offers, game.Offer{Seat: seat, Action: action, Label: label, Group: group})
	}
	next := s.next()
	if coming := s.coming(); s.skipWaits() {
		add(game.MainGroup, coming, skipAction, phrase.Of("Skip %s", s.names[coming]))
	}
	if s.mustPass() {
		add(game.MainGroup, next, passAction, phrase.Of("%s passes", s.names[next]))
	}
	for _, c := range s.cards {
		if c.anyTime {
			add(game.CardGroup, game.Anyone, c.key, c.name)
			add(game.InterruptGroup, game.Anyone, c.key, c.name)
		} else if c.pile != view.MiscPile {
			add(game.CardGroup, next, c.key, c.name)
		}
	}
	add(game.InterruptGroup, game.Anyone, revealAction, phrase.Words("Reveal a secret"))
	add(game.InterruptGroup, game.Anyone, breachAction, phrase.Words("Record a breach"))
	offers[len(offers)-1].OwnLabel = phrase.Words("I broke a contract, and am out")
	add(game.InterruptGroup, game.Anyone, concedeAction, phrase.Words("Concede"))
	add(game.InterruptGroup, game.Referee, drawAction, phrase.Words("Agree a draw"))
	return append(offers, refereeOffers...)
}
