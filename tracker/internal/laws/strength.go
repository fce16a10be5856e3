package laws

// What things are worth to a player, in the units of [game.Sandbox.Strength].
// They are guesses, and they price steps, never cards.
const (
	healthWorth = 16
	turnWorth   = 36
)

// A pool is worth less by the point as it grows. Its last point is a burden, since
// losing it brings a penalty. Mana is dear, being slow to come by.
var (
	fatigueWorths = []int{-30, -45, 0, 26, 44, 60, 76, 91, 105, 118, 130, 141, 151, 160, 168, 176, 180}
	manaWorths    = []int{0, 0, 20, 66, 82, 112, 134, 148, 162, 172, 182}
)

var statusWorths = [statusCount]int{terrorist: -4, demon: -20, ruler: 4, thief: -60, bear: 2}

func poolWorth(p pool, have int) int {
	const plenty, most = 30, 100
	switch p {
	case fatigue:
		return fatigueWorths[min(have, len(fatigueWorths)-1)]
	case mana:
		return manaWorths[min(have, len(manaWorths)-1)]
	}
	return healthWorth * (min(have, plenty) + min(have, most)) / 2
}

func (s *state) strength(seat int) int {
	const mostTurns = 5
	p := &s.players[seat]
	sum := poolWorth(health, p.pools[health]) + poolWorth(fatigue, p.pools[fatigue]) + poolWorth(mana, p.pools[mana])
	sum += turnWorth * (min(s.extraTurns(seat), mostTurns) - min(p.skips, mostTurns))
	if s.firstIn(s.rotation) == seat {
		sum += turnWorth / 2
	}
	for status, is := range p.is {
		if is {
			sum += statusWorths[status]
		}
	}
	for i := range s.effects {
		switch e := &s.effects[i]; {
		case e.op == opProtection && e.by == seat && e.on != seat:
			sum -= healthWorth * min(e.amount, 3)
		case e.on == seat:
			sum += e.worth(p)
		}
	}
	return sum
}

// worth is what an effect is worth to the player that it is on.
func (e *effect) worth(p *player) int {
	const most = 20
	amount := min(e.amount, most) * healthWorth
	switch e.op {
	case opSecret:
		return secretWorth(e.chosen)
	case opBomb:
		return -amount / 2 // it can be answered, at a price
	case opLater:
		return e.step.later.worth(p)
	case opOrder:
		return -turnWorth
	case opLawless, opPeace:
		return -healthWorth / 2
	case opMark:
		return -2 * amount
	case opSanctuary:
		return amount * 5 / 4 // any small loss spends it
	case opHunting:
		return -amount * 3 / 4
	case opShield:
		return amount * 7 / 8
	case opProtection:
		return amount * bit(e.by != e.on)
	}
	return 0
}

// worth is what a step that has been put off is worth to the player it waits for.
func (s *step) worth(p *player) int {
	have := p.pools[s.pool]
	left := 0
	switch s.op {
	case opSkip:
		return -turnWorth * s.n
	case opGain:
		left = have + s.n
	case opLose:
		left = max(have-s.n, 0)
	}
	change := poolWorth(s.pool, left) - poolWorth(s.pool, have)
	if s.pool == fatigue && have > 0 && left == 0 {
		change -= healthWorth * fatiguePenalty
	}
	return change
}

// secretWorth is a play out of turn, and more if the law takes health. c may be nil.
func secretWorth(c *card) int {
	const unknownHarm, mostHarm = 2, 4
	if c == nil {
		return healthWorth + healthWorth/2*unknownHarm
	}
	harm := 0
	for _, s := range c.steps {
		if s.op == opLose && s.pool == health && s.who != you {
			harm += s.n
		}
	}
	return healthWorth + healthWorth/2*min(harm, mostHarm)
}
