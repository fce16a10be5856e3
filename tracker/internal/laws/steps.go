package laws

// run carries out one instruction of a card.
func (r *resolver) run(s *step, a *activation) {
	switch s.op {
	case opShare:
		for i := range r.players {
			seat := r.clockwise(a.user, i)
			r.loseHealth(seat, a.shares[seat], 1, cause{kind: byCard})
		}
	case opCopyLand:
		r.copyLand(a)
	case opRepeat:
		r.repeat(a, s.n)
	case opChangeLand:
		r.setLand(a.chosen)
	case opBanCard:
		r.banCard(s.named, true)
	case opBanTerrorist:
		r.banTerrorist(true)
	case opCoin:
		r.flipCoin(a)
	case opTemporaryLaw, opTimeTravel:
		r.addEffect(s, a, nobody)
	case opChoice:
		a.answer = "" // a player who is out chooses neither
		fallthrough
	default:
		r.runOnSubject(s, a)
	}
}

// clockwise is the ith seat from the one after the user, so the user's is last.
func (r *resolver) clockwise(user, i int) int { return (user + 1 + i) % len(r.players) }

func (r *resolver) runOnSubject(s *step, a *activation) {
	switch s.who {
	case you:
		r.runOn(s, a, a.user)
	case target:
		r.runOn(s, a, a.target)
	default:
		for i := range r.players {
			if seat := r.clockwise(a.user, i); seat != a.user || s.who == everyone {
				r.runOn(s, a, seat)
			}
		}
	}
}

func (r *resolver) runOn(s *step, a *activation, seat int) {
	needsUser := s.op == opSwap || s.op == opContract || s.op == opProtection
	if r.halted() || !r.in(seat) || needsUser && !r.in(a.user) {
		return
	}
	switch s.op {
	case opLose, opLoseAll, opGain, opSkip:
		r.change(s, seat, cause{kind: byCard})
	case opRevenge:
		r.loseHealth(seat, int(r.players[seat].lastHarm[a.user]), s.n, cause{kind: byRevenge, card: a.card})
	case opExtraTurn:
		r.addExtraTurn(seat)
	case opBecome, opCease:
		r.setStatus(seat, s.status, s.op == opBecome)
	case opImmune:
		r.players[seat].immune.add(s.named)
		tell(r, immunityEvent{seat, s.named})
	case opSwap:
		r.swapHealth(a.user, seat)
	case opClearBombs:
		if n := r.removeEffects(func(e *effect) bool { return e.op == opBomb && e.on == seat }); n > 0 {
			tell(r, defusedEvent{seat, n})
		}
	case opContract:
		r.offerContract(a.user, seat)
	case opChoice:
		r.choose(s, a, seat)
	case opWin:
		r.end(winningCard, seat)
	default:
		r.addEffect(s, a, seat)
	}
}

// change runs one of the steps that can also wait for a later turn.
func (r *resolver) change(s *step, seat int, why cause) {
	p := &r.players[seat]
	switch s.op {
	case opLose:
		r.lose(seat, s.pool, s.n, why)
	case opLoseAll:
		r.lose(seat, s.pool, p.pools[s.pool], why)
	case opGain:
		r.gain(seat, s.pool, s.n)
	default:
		tell(r, skipsEvent{seat, p.skips, s.n})
		p.skips = min(p.skips+s.n, maxWaiting)
	}
}

func (r *resolver) addExtraTurn(seat int) {
	if len(r.queue) >= maxWaiting {
		tell(r, limitEvent{seat, "extra turns"})
		return
	}
	r.queue = append(r.queue, int8(seat))
	tell(r, extraTurnEvent{seat, seat == r.active})
}

func (r *resolver) setStatus(seat int, status status, is bool) {
	if is && status == terrorist && r.noTerrorist {
		tell(r, banEvent{banned: true, already: true})
		return
	}
	if holder := r.holderOf(status); is && statuses[status].sole && holder != nobody && holder != seat {
		r.setStatus(holder, status, false)
	}
	p := &r.players[seat]
	tell(r, statusEvent{seat, status, p.is[status], is})
	p.is[status] = is
}

func (r *resolver) setLand(c *card) {
	r.land = c
	tell(r, landEvent{c})
}

func (r *resolver) banCard(c *card, banned bool) {
	tell(r, banEvent{c, banned, r.bannedCards.has(c) == banned})
	r.bannedCards.set(c, banned)
}

func (r *resolver) banTerrorist(banned bool) {
	tell(r, banEvent{nil, banned, r.noTerrorist == banned})
	r.noTerrorist = banned
	if holder := r.holderOf(terrorist); banned && holder != nobody {
		r.setStatus(holder, terrorist, false)
	}
}

// addEffect leaves a lasting step's effect on a player, or on the next turn.
func (r *resolver) addEffect(s *step, a *activation, on int) {
	e := effect{op: s.op, step: s, holder: a.holder(), by: a.user, on: on, amount: s.unit()}
	switch {
	case on == nobody:
		e.until, e.chosen = r.turns+1, a.chosen
		if s.op == opTimeTravel {
			e.amount = a.number
		}
	case s.op == opSecret:
		e.stuff, e.written = r.standing(on).temporaryLaws, a.asked
	case !s.op.stacks():
		e.until = r.players[on].turns + s.turns
	}
	told := effectEvent{effect: e, left: s.turns}
	if s.op == opSecret {
		e.chosen = a.chosen // after the event's copy, which must not know it
	}
	switch twin := r.twinOf(&e); {
	case twin != nil:
		twin.amount = capped(twin.amount + e.amount)
	case len(r.effects) >= maxWaiting:
		tell(r, limitEvent{on, "effects"})
		return
	default:
		r.effects = append(r.effects, e)
	}
	if !r.quiet {
		r.record(new(told))
	}
}

// unit is the amount of the effect that one use of the step leaves.
func (s *step) unit() int {
	if s.op == opMark {
		return s.n - 1 // multipliers stack by what they add to ×1
	}
	return s.n
}

// twinOf finds an effect that e can be added to without changing the order in
// which anything is spent. This keeps a long match's field small.
func (r *resolver) twinOf(e *effect) *effect {
	for i := len(r.effects) - 1; i >= 0 && e.op.stacks(); i-- {
		if newest := &r.effects[i]; newest.op == e.op && newest.on == e.on {
			if newest.step == e.step && newest.holder == e.holder && newest.by == e.by {
				return newest
			}
			break
		}
	}
	return nil
}

// removeEffects takes effects off the field, and counts them.
func (r *resolver) removeEffects(gone func(*effect) bool) int {
	kept := 0
	for i := range r.effects {
		if !gone(&r.effects[i]) {
			r.effects[kept] = r.effects[i]
			kept++
		}
	}
	removed := len(r.effects) - kept
	r.effects = r.effects[:kept]
	return removed
}
