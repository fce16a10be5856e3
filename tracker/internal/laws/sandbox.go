package laws

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// sandbox is a resolver that goes on from one move to the next.
type sandbox struct {
	now resolver
	// ahead is room for a copy in which the next turn has begun.
	ahead  resolver
	picker game.Picker
	// forecaster is shared with the sandboxes that are reset to this one.
	forecaster *forecaster
}

func (s *state) Sandbox(game.Keeper) game.Sandbox {
	b := &sandbox{forecaster: newForecaster(s.deck)}
	b.now.copyOf(s)
	b.now.quiet = true
	return b
}

func (b *sandbox) Reset(to game.Sandbox) {
	from := to.(*sandbox)
	b.now.copyOf(&from.now.state)
	b.forecaster = from.forecaster
}

func (b *sandbox) Keys() []view.Key { return b.now.actions }

// turnActions adds the plays of the next turn, as they are once it has begun.
func (b *sandbox) turnActions(actions []game.Action) []game.Action {
	b.ahead.copyOf(&b.now.state)
	b.ahead.beginTurn()
	return b.ahead.turnActions(actions)
}

func (b *sandbox) Legal(seat int, room []game.Action) []game.Action {
	s, actions := &b.now.state, room[:0]
	if s.over() {
		return actions
	}
	if seat == game.Anyone || seat == s.next() {
		actions = b.turnActions(actions)
	}
	return s.microTurnActions(seat, actions)
}

func (b *sandbox) Play(action game.Action, given []uint8, chooser game.Chooser) bool {
	r := &b.now
	r.progress = progress{ask: b.picker.Asker(given, chooser)}
	var c *card
	if int(action.Index) < len(r.all) {
		c = r.all[action.Index]
	}
	r.dispatch(int(action.Seat), r.actions[action.Index], c)
	r.moveCount++
	return !r.ask.Stopped() && !r.contradicted
}

func (b *sandbox) Reached() int {
	if b.now.reached == nil {
		return -1
	}
	return b.now.reached.id
}

func (b *sandbox) Suppose(chooser game.Chooser) {
	r := &b.now
	for i := range r.effects {
		e := &r.effects[i]
		if e.op != opSecret || e.chosen != nil {
			continue
		}
		r.ask = b.picker.Asker(nil, chooser)
		e.chosen, _ = r.chooseCard(game.Question{Seat: e.on}, func(c *card) *game.Refusal {
			if e.couldBe(e.on, c) {
				return nil
			}
			return game.Barred
		})
	}
	for seat := range r.players {
		r.sighted[seat] = true
	}
}

func (b *sandbox) Next() (actor, owner int) {
	next := b.now.next()
	return next, next
}

func (b *sandbox) Out(seat int) bool { return !b.now.in(seat) }

func (b *sandbox) Winner() (seat int, over bool) { return b.now.outcome.winner, b.now.over() }

func (b *sandbox) Ending() string { return string(b.now.outcome.ending) }

func (b *sandbox) Strength(seat int) int { return b.now.strength(seat) }

// Fingerprint leaves out what no rule reads: how many turns there have been, but
// for the first, and the cards of a last turn that no card asks about.
func (b *sandbox) Fingerprint() uint64 {
	s := &b.now.state
	sum := game.Mix(0, pack(s.rotation, min(s.turns, 1), s.land.id, bit(s.noTerrorist)))
	sum = s.bannedCards.mixInto(sum)
	for _, seat := range s.queue {
		sum = game.Mix(sum, uint64(seat))
	}
	for seat := range s.players {
		sum = s.mixPlayer(sum, &s.players[seat])
	}
	for i := range s.effects {
		sum = s.mixEffect(sum, &s.effects[i])
	}
	return game.Mix(sum, pack(bit(s.over()), s.outcome.winner, 0, 0))
}

func (s *state) mixPlayer(sum uint64, p *player) uint64 {
	flags := bit(p.out)<<1 | bit(s.eachFirstTurns && p.turns > 0)
	for _, is := range p.is {
		flags = flags<<1 | bit(is)
	}
	sum = game.Mix(sum, uint64(p.pools[health])<<32|uint64(p.pools[fatigue]))
	sum = game.Mix(sum, uint64(p.pools[mana])<<32|pack(0, 0, p.skips, flags))
	for _, harm := range p.lastHarm[:len(s.players)] {
		sum = game.Mix(sum, uint64(harm))
	}
	asked := p.lastUsed
	asked.keep(&s.askedAbout)
	return asked.mixInto(p.usedOnce.mixInto(p.immune.mixInto(sum)))
}

func (s *state) mixEffect(sum uint64, e *effect) uint64 {
	amount, left, chosen := e.amount, 0, -1
	switch {
	case e.on == nobody:
		left = e.until - s.turns
	case e.until != 0:
		left = e.until - s.players[e.on].turns
	}
	if e.op == opTimeTravel {
		amount = min(amount, 2) // only turn 1 is special
	}
	if e.chosen != nil {
		chosen = e.chosen.id
	}
	sum = game.Mix(sum, pack(e.step.card.id, slices.Index(e.step.card.steps, e.step), e.holder.id, chosen))
	return e.stuff.mixInto(game.Mix(sum, uint64(amount)<<32|pack(0, 0, e.by<<8|int(uint8(e.on)), left)))
}

// pack puts four small numbers side by side.
func pack(a, b, c, d int) uint64 {
	return uint64(uint16(a))<<48 | uint64(uint16(b))<<32 | uint64(uint16(c))<<16 | uint64(uint16(d))
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
