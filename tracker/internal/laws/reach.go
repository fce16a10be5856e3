package laws

import (
	"slices"

	"gavel/tracker/internal/game"
)

// reach is the most that one use of a card can do to another player. The exact
// search skips the cards that cannot reach far enough, so it may be too large, but
// never too small.
type reach struct {
	// loss is by pool. heals is health, which an allergy turns into loss.
	loss           pools
	heals, revenge int
	// wild says that its steps work together in ways that these sums miss.
	wild bool
	// goesOn says that it can give its user the next play as well.
	goesOn bool
}

func (r reach) hurts() bool { return r.loss != pools{} || r.heals+r.revenge > 0 }

func (c *card) calls() bool { return c.does(opCopyLand) || c.does(opRepeat) }

func (c *card) deriveReach() {
	r, amplifies := &c.reach, false
	for _, s := range c.steps {
		switch {
		case s.op == opWin:
			r.wild = true
		case s.op == opExtraTurn, s.op == opSecret:
			r.goesOn = true
		case s.op == opShare:
			r.loss[health] += s.n
		case s.op == opSwap:
			amplifies = true
		case s.op == opRevenge:
			r.revenge += s.n
		case s.who == you:
		case s.op == opLose:
			r.loss[s.pool] += s.n
		case s.op == opLoseAll:
			r.loss[s.pool] = maxPool
		case s.op == opGain && s.pool == health:
			r.heals += s.n
		case s.op == opSkip:
			r.goesOn = true
		case s.op == opGain, s.op == opMark, s.op == opHunting, s.op == opAllergy:
			amplifies = true // a pool that is refilled can give its penalty again
		}
	}
	r.wild = r.wild || amplifies && r.hurts() || c.calls() && (amplifies || r.hurts())
}

// prey is a player, and what makes their losses larger.
type prey struct {
	pools
	// marks and hunting are as in a loss. grudge is the harm that can be avenged.
	marks, hunting, grudge int
	allergic               bool
}

func (s *state) prey(seat, hunter int) prey {
	p := prey{pools: s.players[seat].pools, grudge: int(s.players[seat].lastHarm[hunter])}
	for i := range s.effects {
		switch e := &s.effects[i]; {
		case e.on != seat:
		case e.op == opMark:
			p.marks = capped(p.marks + e.amount)
		case e.op == opHunting:
			p.hunting = capped(p.hunting + e.amount)
		case e.op == opAllergy:
			p.allergic = true
		}
	}
	return p
}

// mayFall reports whether so many uses of a card could put the player out.
func (p *prey) mayFall(r *reach, uses int64) bool {
	if r.wild {
		return true
	}
	lost := uses * (int64(r.loss[health]) + int64(r.revenge)*int64(p.grudge))
	if p.allergic {
		lost += uses * int64(r.heals)
	}
	drained := uses * int64(r.loss[fatigue])
	if p.pools[mana] > 0 && uses*int64(r.loss[mana]) >= int64(p.pools[mana]) {
		drained += manaPenalty
	}
	if p.pools[fatigue] > 0 && drained >= int64(p.pools[fatigue]) {
		lost += fatiguePenalty
	}
	return lost > 0 && min(lost, maxPool)*int64(1+p.marks)+int64(p.hunting) >= int64(p.pools[health])
}

// hunt judges which cards could serve in the last two plays of a run.
type hunt struct {
	standing
	prey []prey
	// last says that the card must put all the prey out. Before that, it will do
	// to put one out, or to go on.
	last bool
}

func (h *hunt) mayServe(c *card, via route, uses int64) bool {
	switch {
	case c.reach.goesOn && !h.last, h.mayFinish(&c.reach, uses):
		return true
	case c.does(opCopyLand):
		return !via.inCopy && h.mayServe(h.land, via.copied(c), uses)
	case c.does(opRepeat) && !via.inRepeat:
		via, uses = via.repeated(false), uses*int64(c.asks.n)
		return slices.ContainsFunc(h.reaching, func(law *card) bool { return h.isLaw(law) && h.mayServe(law, via, uses) })
	}
	return false
}

func (h *hunt) mayFinish(r *reach, uses int64) bool {
	for i := range h.prey {
		if h.prey[i].mayFall(r, uses) != h.last {
			return !h.last
		}
	}
	return h.last
}

func (b *sandbox) Attacks(aim game.Aim, room []game.Action) []game.Action {
	s, actions := &b.now.state, room[:0]
	if aim.Seat == s.next() {
		r := b.begin()
		actions = r.turnActions(r.serving(aim), actions)
	}
	onTurn := len(actions)
	actions = s.interrupts(aim.Seat, actions)
	kept := actions[:onTurn]
	for _, action := range actions[onTurn:] {
		isCard := int(action.Index) < len(s.all)
		if action.Role == game.Interrupt && (aim.Plays > 1 || !isCard || s.mayHurt(s.all[action.Index])) {
			kept = append(kept, action)
		}
	}
	return kept
}

// mayHurt is false only if playing the card now can take nobody else's health.
func (s *state) mayHurt(c *card) bool { return c.mayHurt() || s.anyProtects() }

func (c *card) mayHurt() bool { return c.reach.hurts() || c.reach.wild || c.calls() }

// anyProtects reports whether a player's own loss could become another's.
func (s *state) anyProtects() bool {
	for i := range s.effects {
		if e := &s.effects[i]; e.op == opProtection && e.by != e.on {
			return true
		}
	}
	return false
}

// serving lists the cards that could serve an aim, in the turn that has begun.
func (r *resolver) serving(aim game.Aim) (cards cardSet) {
	switch {
	case aim.Plays > 2 || r.cutShort() || r.anyProtects():
		return r.turnCards
	case aim.Plays == 2 && (r.next() == aim.Seat || r.has(aim.Seat, opSecret) || r.hurtsAnyTime):
		return r.turnCards // the last play does not depend on this one's going on
	}
	var room [maxPlayers]prey
	h := hunt{standing: r.standing(aim.Seat), prey: room[:0], last: aim.Plays == 1}
	for seat := range r.players {
		if seat != aim.Seat && r.in(seat) && (!h.last || aim.Victim == game.Anyone || aim.Victim == seat) {
			h.prey = append(h.prey, r.prey(seat, aim.Seat))
		}
	}
	if len(h.prey) == 0 {
		return r.turnCards
	}
	for _, c := range r.reaching {
		if !c.anyTime && r.players[aim.Seat].canPay(c) && h.mayServe(c, route{}, 1) {
			cards.add(c)
		}
	}
	return cards
}
