package laws

import (
	"fmt"

	"gavel/tracker/view"
)

// bar is why something cannot be done. It is put into words only when asked,
// because listing the legal moves makes dozens and reads none.
type bar struct {
	why  reason
	card *card
	seat int
	need *condition
}

type reason uint8

const (
	open reason = iota
	bannedByHouse
	bannedInPlay
	neverPlayed
	nested
	locked
	lockedByOwn
	isThief
	underLawlessness
	underPeace
	unmet
	tooCostly
	noTarget
	noChoice
	isOut
	isImmune
	notLaw
	notStuff
	copiesItself
	notWritable
	notWritten
)

func refusal(ruling view.RulingID, format string, args ...any) *view.Refusal {
	return &view.Refusal{Reason: fmt.Sprintf(format, args...), Ruling: ruling}
}

// explain words a bar on card c, which may lie with the card that c copies. It
// returns nil if there is no bar.
func (s *state) explain(b bar, c *card) *view.Refusal {
	if b.why == open {
		return nil
	}
	r := s.word(b)
	r.Brief = s.brief(b)
	if b.card != c {
		r.Reason = fmt.Sprintf("%s acts as %s. %s", c.key, b.card.key, r.Reason)
	}
	return r
}

// brief is a bar in a few words, which name neither the card nor a player.
func (s *state) brief(b bar) string {
	switch c := b.card; b.why {
	case bannedByHouse, bannedInPlay:
		return "Banned"
	case neverPlayed:
		return "Held, never played"
	case nested, copiesItself:
		return "Not inside itself"
	case locked, lockedByOwn:
		return "Out on the field"
	case isThief:
		return "No laws for a thief"
	case underLawlessness:
		return "Under " + s.sourceOf(b.seat, opLawless).short()
	case underPeace:
		return "Under " + s.sourceOf(b.seat, opPeace).short()
	case unmet:
		return b.need.brief()
	case tooCostly:
		p := s.shortOf(b.seat, c)
		return fmt.Sprintf("Needs %d %s", c.cost[p], p)
	case noTarget:
		if len(c.targetNeeds) == 1 && c.targetNeeds[0].test == harmedYou {
			return c.targetNeeds[0].brief()
		}
		return "Nobody to target"
	case noChoice:
		return "No card to choose"
	case isOut:
		return "Out"
	case isImmune:
		return "Immune"
	case notStuff:
		return "Not Stuff"
	case notWritten:
		return "Not written down"
	}
	return "Not a law"
}

// brief says in a few words that a condition is not met.
func (need *condition) brief() string {
	switch need.test {
	case hasStatus:
		if need.status == demon {
			return "Needs a demon"
		}
		return "Only for " + statuses[need.status].noun
	case lacksStatus:
		return "Not for " + statuses[need.status].noun
	case hasAtLeast:
		return fmt.Sprintf("Needs %d %s", need.n, need.pool)
	case hasAtMost:
		return fmt.Sprintf("Needs %d %s or less", need.n, need.pool)
	case usedLastTurn:
		return "Only after " + need.named.short()
	case harmedYou:
		return "Nothing to avenge"
	case isAnother:
		return "Not yourself"
	case isUnused:
		return "Once a game"
	}
	return "First turn only"
}

// shortOf is the first pool from which a player cannot pay for a card.
func (s *state) shortOf(seat int, c *card) pool {
	p := health
	for s.players[seat].pools[p] >= c.cost[p] {
		p++
	}
	return p
}

func (s *state) word(b bar) *view.Refusal {
	c, name := b.card, s.names[b.seat]
	switch b.why {
	case bannedByHouse:
		return refusal("house", "%s is banned by this match's house cards", c.key)
	case bannedInPlay:
		return refusal("6.no-explosives", "%s has been banned for the rest of the game", c.key)
	case neverPlayed:
		return refusal(c.ruling, "The %s card is held, never played", c.key)
	case nested:
		return refusal("6.nesting", "%s cannot be played inside its own activation, or that of a card like it", c.key)
	case locked:
		return refusal("5", "%s holds %s on the field", s.names[s.lockedBy(c, b.seat)], c.key)
	case lockedByOwn:
		return refusal("9", "%s already holds %s on the field, and the house rule is replay-own=no", name, c.key)
	case isThief:
		return refusal("6.thief", "%s is a thief, and cannot use laws", name)
	case underLawlessness:
		return refusal("5.bans", "%s is under %s, and cannot use laws", name, s.sourceOf(b.seat, opLawless).short())
	case underPeace:
		return refusal("4.peace", "%s is under %s, and %s takes health", name, s.sourceOf(b.seat, opPeace).short(), c.key)
	case unmet:
		return s.wordUnmet(b)
	case tooCostly:
		p, have := s.shortOf(b.seat, c), s.players[b.seat].pools
		return refusal("1.4", "%s has %d %s and %s costs %d", name, have[p], p, c.key, c.cost[p])
	case noTarget:
		return s.wordNoTarget(b)
	case noChoice:
		return refusal(c.asks.ruling, "There is no card that %s could choose for %s", name, c.key)
	case isOut:
		return s.outRefusal(b.seat)
	case isImmune:
		return refusal(c.ruling, "%s is immune to %s", name, c.key)
	case notLaw:
		return &view.Refusal{Reason: c.name() + " does not count as a law now", Ruling: "6.temporary-law"}
	case notWritten:
		return refusal("6.secret-law", "%s has not written %s down", name, c.key)
	case notStuff:
		return &view.Refusal{Reason: c.name() + " is not Stuff", Ruling: "6.temporary-law"}
	case copiesItself:
		return refusal("6.law-changing", "%s cannot be made to act as itself", c.key)
	default:
		return &view.Refusal{Reason: c.name() + " was not a law when the secret was written", Ruling: "6.secret-law"}
	}
}

// outRefusal is nil for a player who is in.
func (s *state) outRefusal(seat int) *view.Refusal {
	if s.in(seat) {
		return nil
	}
	return &view.Refusal{Reason: string(s.names[seat]) + " is out", Ruling: "7.2"}
}

func (s *state) wordUnmet(b bar) *view.Refusal {
	need, c, name := b.need, b.card, s.names[b.seat]
	have := s.players[b.seat].pools[need.pool]
	var fact string
	switch need.test {
	case hasStatus:
		fact = fmt.Sprintf("%s %s, which %s needs", name, statuses[need.status].isNot, c.key)
		if need.status != demon {
			fact = fmt.Sprintf("%s needs %s, and %s %s", c.key, statuses[need.status].noun, name, statuses[need.status].isNot)
		}
	case lacksStatus:
		fact = fmt.Sprintf("%s %s, which rules out %s", name, statuses[need.status].is, c.key)
	case hasAtLeast:
		fact = fmt.Sprintf("%s has %d %s and %s needs at least %d", name, have, need.pool, c.key, need.n)
	case hasAtMost:
		fact = fmt.Sprintf("%s has %d %s and %s needs at most %d", name, have, need.pool, c.key, need.n)
	case usedLastTurn:
		fact = fmt.Sprintf("%s did not use %s in their last turn", name, need.named.key)
	case harmedYou:
		fact = fmt.Sprintf("%s's last turn left nothing to avenge", name)
	case isAnother:
		fact = fmt.Sprintf("%s needs a player other than %s", c.key, name)
	case isUnused:
		fact = fmt.Sprintf("%s has already used %s, which is once a game", name, c.key)
	default:
		fact = fmt.Sprintf("%s is only for the first turn", c.key)
	}
	if c.ruling == "4" && need.ruling != "" {
		return &view.Refusal{Reason: fact, Ruling: need.ruling}
	}
	return &view.Refusal{Reason: fact, Ruling: c.ruling}
}

func (s *state) wordNoTarget(b bar) *view.Refusal {
	c := b.card
	lack := "nobody meets its conditions"
	if len(c.targetNeeds) == 1 {
		switch need := c.targetNeeds[0]; need.test {
		case hasStatus:
			lack = "nobody " + statuses[need.status].is
		case usedLastTurn:
			lack = "nobody used " + need.named.name() + " in their last turn"
		case harmedYou:
			lack = fmt.Sprintf("nobody's last turn left %s anything to avenge", s.names[b.seat])
		}
	}
	for seat := range s.players {
		if s.targetBar(c, b.seat, seat).why == isImmune {
			lack += ", leaving aside the immune"
			break
		}
	}
	return refusal(c.ruling, "%s has no target: %s", c.key, lack)
}

// lockedBy is another player who holds a card on the field.
func (s *state) lockedBy(c *card, seat int) int {
	for i := range s.effects {
		if e := &s.effects[i]; e.holder == c && e.by != seat {
			return e.by
		}
	}
	return seat
}

// sourceOf is the card behind a player's oldest effect of one kind.
func (s *state) sourceOf(seat int, op op) *card {
	for i := range s.effects {
		if e := &s.effects[i]; e.op == op && e.on == seat {
			return e.step.card
		}
	}
	return nil
}
