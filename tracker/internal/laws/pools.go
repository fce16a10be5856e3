package laws

// What emptying a pool costs (ruling 1.2).
const (
	fatiguePenalty = 12 // health
	manaPenalty    = 6  // fatigue
)

// cause is where a loss comes from.
type cause struct {
	kind causeKind
	card *card // of byRevenge, byEffect and byAllergy
	pool pool  // that byPenalty is for
	seat int   // whom byProtection protects
}

type causeKind uint8

const (
	byCard causeKind = iota // the only kind that can be avenged
	byRevenge
	byEffect
	byBomb
	byDemon
	byPenalty
	byAllergy
	byProtection
)

func capped(n int) int { return min(n, maxPool) }

// pay subtracts all of a cost together, and then gives its penalties (ruling 1.4).
func (r *resolver) pay(seat int, c *card) {
	have := &r.players[seat].pools
	for p, amount := range c.cost {
		if amount > 0 {
			tell(r, costEvent{seat, pool(p), amount, have[p]})
			have[p] -= amount
		}
	}
	if have[health] == 0 {
		r.putOut(seat)
	}
	left := *have
	for p := fatigue; p <= mana && !r.noCostPenalty; p++ {
		if c.cost[p] > 0 && left[p] == 0 {
			r.penalise(seat, p)
		}
	}
}

func (r *resolver) penalise(seat int, emptied pool) {
	if why := (cause{kind: byPenalty, pool: emptied}); emptied == fatigue {
		r.lose(seat, health, fatiguePenalty, why)
	} else {
		r.lose(seat, fatigue, manaPenalty, why)
	}
}

func (r *resolver) lose(seat int, p pool, amount int, why cause) {
	if p == health {
		r.loseHealth(seat, amount, 1, why)
		return
	}
	if r.over() || !r.in(seat) {
		return
	}
	have := &r.players[seat].pools[p]
	had := *have
	*have = max(had-amount, 0)
	tell(r, drainEvent{seat, p, amount, had, why})
	if had > 0 && *have == 0 {
		r.penalise(seat, p)
	}
}

// loseHealth is one loss (ruling 2), multiplied by times.
func (r *resolver) loseHealth(seat, amount, times int, why cause) {
	for amount > 0 && !r.over() && r.in(seat) {
		p := &r.players[seat]
		loss := lossEvent{seat: seat, why: why, base: amount, times: times, had: p.pools[health]}
		loss.marks = r.spend(seat, opMark, maxPool)
		loss.hunting = r.spend(seat, opHunting, maxPool)
		amount = int(min(int64(amount)*int64(times+loss.marks.amount)+int64(loss.hunting.amount), maxPool))
		loss.sanctuary = r.spend(seat, opSanctuary, 1)
		if loss.sanctuary.amount == 0 {
			loss.shield = r.spend(seat, opShield, amount)
			amount -= loss.shield.amount
			if amount > 0 {
				loss.protection = r.spend(seat, opProtection, 1)
			}
		}
		loss.total = amount
		if !r.quiet {
			r.record(new(loss))
		}

		switch {
		case loss.sanctuary.amount > 0:
			return
		case loss.protection.amount > 0:
			seat, times, why = loss.protection.by, 1, cause{kind: byProtection, seat: seat}
			continue
		}
		lost := min(amount, loss.had)
		p.pools[health] -= lost
		if why.kind == byCard {
			r.harm[seat] = int32(capped(int(r.harm[seat]) + lost))
		}
		if p.pools[health] == 0 {
			r.putOut(seat)
		}
		return
	}
}

func (r *resolver) gain(seat int, p pool, amount int) {
	have := &r.players[seat].pools[p]
	gain := gainEvent{seat: seat, pool: p, amount: amount, had: *have}
	if p == health {
		gain.bleeding = r.spend(seat, opBleeding, maxPool)
	}
	if p == health && gain.bleeding.amount == 0 {
		gain.allergy = r.spend(seat, opAllergy, amount)
	}
	if !r.quiet {
		r.record(new(gain))
	}
	if gain.bleeding.amount > 0 {
		return
	}
	*have = capped(*have + amount - gain.allergy.amount)
	r.loseHealth(seat, gain.allergy.amount, 1, cause{kind: byAllergy, card: gain.allergy.card})
}

func (r *resolver) swapHealth(one, other int) {
	a, b := &r.players[one].pools[health], &r.players[other].pools[health]
	tell(r, swapEvent{one, other, *a, *b})
	if one != other {
		tell(r, swapEvent{other, one, *b, *a})
	}
	*a, *b = *b, *a
}

// spent is how much of one kind of effect a loss or a gain used, and the card
// and player behind the oldest of it.
type spent struct {
	amount int
	card   *card
	by     int
}

// spend uses up to limit of a player's effects of one kind, oldest first.
func (r *resolver) spend(seat int, op op, limit int) (used spent) {
	for i := range r.effects {
		if e := &r.effects[i]; e.op == op && e.on == seat && used.amount < limit {
			if used.card == nil {
				used.card, used.by = e.step.card, e.by
			}
			taken := min(e.amount, limit-used.amount)
			e.amount -= taken
			used.amount += taken
		}
	}
	if used.amount > 0 {
		r.removeEffects(func(e *effect) bool { return e.amount == 0 })
	}
	return used
}
