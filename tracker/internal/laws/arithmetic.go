package laws

import (
	"cmp"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// These events change a number, and tell how it was worked out.

// outcomeLine takes a format and its parts as [phrase.Of] does. brief may be nil.
func outcomeLine(
	seat int, tone view.Tone, ruling view.RulingID, brief phrase.Phrase, format string, parts ...any,
) game.Line {
	text := phrase.Of(format, parts...)
	return game.Line{Kind: view.Outcome, Seat: seat, Tone: tone, Ruling: ruling, Brief: brief, Text: text}
}

// tell is what follows "loses 5 health", if anything, and the ruling behind it.
func (c cause) tell(names []phrase.Player) (phrase.Phrase, view.RulingID) {
	switch c.kind {
	case byEffect:
		return phrase.Of(" to %s", c.card.short), "3.4"
	case byAllergy:
		return phrase.Of(" to %s", c.card.short), "2.gain"
	case byBomb:
		return phrase.Words(" to a Bomb"), "6.bombs"
	case byDemon:
		return phrase.Words(" to the demon"), "3.4"
	case byPenalty:
		return phrase.Of(" for running out of %s", c.pool), "1.2"
	case byProtection:
		return phrase.Of(" in %s's place", names[c.seat]), "2.5"
	case byRevenge:
		return nil, "6.revenge"
	}
	return nil, ""
}

// brief is "Health 20 → 8", or "so health 20 → 8" for a penalty.
func (c cause) brief(p pool, from, to int) phrase.Phrase {
	if c.kind == byPenalty {
		return arrow("so "+p.String(), from, to)
	}
	return arrow(words.Capital(p.String()), from, to)
}

type lossEvent struct {
	seat           int
	why            cause
	base, times    int
	total, had     int
	marks, hunting spent
	sanctuary      spent
	shield         spent
	protection     spent
}

// sum is "5" or "5 + 1 Hunting − 1 Shielding = 5", and the ruling behind it.
func (e *lossEvent) sum() (phrase.Phrase, view.RulingID) {
	sum, ruling := phrase.Of("%d", e.base), view.RulingID("")
	switch {
	case e.times > 1 && e.marks.amount > 0:
		sum = phrase.Of("%s × (%d %s + %d %s − 1)",
			sum, e.times, e.why.card.short, e.marks.amount+1, e.marks.card.short)
		ruling = "2.1"
	case e.times > 1:
		sum, ruling = phrase.Of("%s × %d %s", sum, e.times, e.why.card.short), "6.revenge"
	case e.marks.amount > 0:
		sum, ruling = phrase.Of("%s × %d %s", sum, e.marks.amount+1, e.marks.card.short), "2.1"
	}
	if e.hunting.amount > 0 {
		sum, ruling = phrase.Of("%s + %d %s", sum, e.hunting.amount, e.hunting.card.short), "2"
	}
	if e.shield.amount > 0 {
		sum, ruling = phrase.Of("%s − %d %s", sum, e.shield.amount, e.shield.card.short), "2"
	}
	if ruling != "" {
		sum = phrase.Sum(sum, e.total)
	}
	return sum, ruling
}

func (e *lossEvent) Tell(names []phrase.Player) game.Line {
	name := names[e.seat]
	sum, sumRuling := e.sum()
	why, ruling := e.why.tell(names)
	ruling = cmp.Or(sumRuling, ruling, "2")
	switch {
	case e.sanctuary.amount > 0:
		card := e.sanctuary.card.short
		return outcomeLine(e.seat, view.Good, "2.3", phrase.Of("%s stops it", card),
			"%s would lose %s health%s, but %s stops it", name, sum, why, card)
	case e.protection.amount > 0:
		by := names[e.protection.by]
		return outcomeLine(e.seat, view.Good, "2.5", phrase.Of("Protected by %s", by),
			"%s would lose %s health%s, but is protected by %s", name, sum, why, by)
	case e.total == 0:
		return outcomeLine(e.seat, view.Good, "2.4", phrase.Of("%s stops it", e.shield.card.short),
			"%s loses %s health%s, and stays at %d", name, sum, why, e.had)
	}
	left := max(e.had-e.total, 0)
	return outcomeLine(e.seat, view.Bad, ruling, e.why.brief(health, e.had, left),
		"%s loses %s health%s: %s", name, sum, why, phrase.Change(e.had, left))
}

// drainEvent is a loss of fatigue or mana.
type drainEvent struct {
	seat        int
	pool        pool
	amount, had int
	why         cause
}

func (e drainEvent) Tell(names []phrase.Player) game.Line {
	why, ruling := e.why.tell(names)
	if e.had == 0 {
		return outcomeLine(e.seat, view.Neutral, "1.2", phrase.Of("No %s to lose", e.pool),
			"%s has no %s to lose%s", names[e.seat], e.pool, why)
	}
	left := max(e.had-e.amount, 0)
	return outcomeLine(e.seat, view.Warning, cmp.Or(ruling, "1.2"), e.why.brief(e.pool, e.had, left),
		"%s loses %d %s%s: %s", names[e.seat], e.amount, e.pool, why, phrase.Change(e.had, left))
}

type costEvent struct {
	seat        int
	pool        pool
	amount, had int
}

func (e costEvent) Tell(names []phrase.Player) game.Line {
	left := e.had - e.amount
	return outcomeLine(e.seat, view.Warning, "1.4", arrow(words.Capital(e.pool.String()), e.had, left),
		"%s pays %d %s: %s", names[e.seat], e.amount, e.pool, phrase.Change(e.had, left))
}

type gainEvent struct {
	seat              int
	pool              pool
	amount, had       int
	bleeding, allergy spent
}

func (e *gainEvent) Tell(names []phrase.Player) game.Line {
	name, sum, ruling := names[e.seat], phrase.Of("%d", e.amount), view.RulingID("1.1")
	if e.bleeding.amount > 0 {
		card := e.bleeding.card.short
		return outcomeLine(e.seat, view.Warning, "2.gain", phrase.Of("%s stops the gain", card),
			"%s would gain %s health, but %s stops it", name, sum, card)
	}
	gained := e.amount - e.allergy.amount
	if e.allergy.amount > 0 {
		working := phrase.Of("%s − %d %s", sum, e.allergy.amount, e.allergy.card.short)
		sum, ruling = phrase.Sum(working, gained), "2.gain"
	}
	if gained == 0 {
		return outcomeLine(e.seat, view.Warning, ruling, nil, "%s gains %s health", name, sum)
	}
	now := capped(e.had + gained)
	return outcomeLine(e.seat, view.Good, ruling, arrow(words.Capital(e.pool.String()), e.had, now),
		"%s gains %s %s: %s", name, sum, e.pool, phrase.Change(e.had, now))
}

// swapEvent is one player's half of a swap.
type swapEvent struct{ seat, with, had, now int }

func (e swapEvent) Tell(names []phrase.Player) game.Line {
	tone := view.Good
	if e.now < e.had {
		tone = view.Bad
	} else if e.now == e.had {
		tone = view.Neutral
	}
	return outcomeLine(e.seat, tone, "6.health-swap", arrow("Health", e.had, e.now),
		"%s takes %s's health: %s", names[e.seat], names[e.with], phrase.Change(e.had, e.now))
}

// skipsEvent is skips given, and skippedEvent one served.
type skipsEvent struct{ seat, had, more int }

func (e skipsEvent) Tell(names []phrase.Player) game.Line {
	turns := words.Count(e.more, "turn")
	if e.more == 1 {
		turns = "a turn"
	}
	return outcomeLine(e.seat, view.Warning, "3.3", phrase.Of("Skips %s", turns),
		"%s will skip %s: %s", names[e.seat], turns, arrow("skips", e.had, min(e.had+e.more, maxWaiting)))
}

type skippedEvent struct{ seat, left int }

func (e skippedEvent) Tell(names []phrase.Player) game.Line {
	return game.Line{
		Kind: view.Play, Seat: e.seat, Ruling: "3.3", Brief: arrow("Skips", e.left+1, e.left),
		Text: phrase.Of("%s's turn is skipped: %s", names[e.seat], arrow("skips", e.left+1, e.left)),
	}
}
