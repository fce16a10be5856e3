package laws

import (
	"cmp"
	"fmt"
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// effectEvent is an effect as people are told of it, when it arrives and for as
// long as it lasts. It never holds a secret.
type effectEvent struct {
	effect
	// left is how many turns off its last turn is: 0 for the one in progress.
	left int
	// underWay says that a turn of the player it is on has begun.
	underWay bool
}

func (e *effectEvent) Tell(names []phrase.Player) game.Line {
	c := e.chip(names)
	if e.op == opBomb {
		c.label = c.short
	}
	return game.Line{Kind: view.Outcome, Seat: e.on, Text: c.detail, Brief: c.label, Tone: c.tone, Ruling: c.ruling}
}

// chip is a [view.Effect] that is still in its parts.
type chip struct {
	label, short, detail phrase.Phrase
	tone                 view.Tone
	ruling               view.RulingID
}

// lasting adds to the label how long the effect lasts, which a narrow chip leaves out.
func (c chip) lasting(span string) chip {
	c.short, c.label = c.label, phrase.Of("%s: %s", c.label, span)
	return c
}

// turn names the effect's last turn.
func (e *effectEvent) turn() string {
	switch e.left {
	case 0:
		return "this turn"
	case 1:
		return "next turn"
	case 2:
		return "turn after next"
	case 3:
		return "3rd turn from now"
	}
	return fmt.Sprintf("%dth turn from now", e.left)
}

// turnOf is "this turn" or "Bo's next turn".
func (e *effectEvent) turnOf(owner string) string {
	if e.left == 0 {
		return e.turn()
	}
	return owner + " " + e.turn()
}

func (e *effectEvent) chip(names []phrase.Player) chip {
	of := func(tone view.Tone, label phrase.Phrase, format string, parts ...any) chip {
		return chip{label: label, detail: phrase.Of(format, parts...), tone: tone, ruling: e.step.ruling}
	}
	name, n, card := names[e.listedUnder()], e.amount, e.step.card.short
	switch e.op {
	case opTemporaryLaw:
		return of(view.Neutral, phrase.Of("%s is a law %s", e.chosen.short, e.turn()),
			"%s counts as a law during %s", e.chosen.name, e.turnOf("the"))
	case opTimeTravel:
		return of(view.Neutral, phrase.Of("%s is turn %d", words.Capital(e.turn()), n),
			"%s counts as turn %d", words.Capital(e.turnOf("the")), n)
	case opSecret:
		return of(view.Neutral, phrase.Words(words.Count(n, "secret")),
			"%s has %s written down", name, words.Count(n, "secret law"))
	case opBomb:
		return of(view.Bad, phrase.Words("Bomb"),
			"%s has a Bomb, which takes %d health at the end of %s", name, n, e.turnOf("their"),
		).lasting("end of " + e.turn())
	case opOrder:
		return of(view.Warning, phrase.Of("Must play %s", e.step.named.short),
			"%s is ordered to play %s in %s", name, e.step.named.name, e.turnOf("their"))
	case opLater:
		verb, rest := e.step.later.deed()
		tone, moment := view.Warning, map[moment]string{atStart: "start", atEnd: "end"}[e.step.when]
		if e.step.later.op == opGain {
			tone = view.Good
		}
		return of(tone, card, "%s will %s %s at the %s of %s", name, verb, rest, moment, e.turnOf("their"))
	case opLawless:
		return of(view.Bad, phrase.Words("No laws"),
			"%s cannot use laws until the end of %s", name, e.turnOf("their")).lasting(e.span())
	case opPeace:
		return of(view.Warning, card,
			"%s cannot use laws that take health until the end of %s", name, e.turnOf("their")).lasting(e.span())
	case opMark:
		return of(view.Bad, phrase.Of("Next loss ×%d", n+1), "%s's next loss of health is multiplied by %d", name, n+1)
	case opHunting:
		return of(view.Bad, phrase.Of("Hunted +%d", n), "%s's next loss of health is %d higher", name, n)
	case opBleeding:
		return of(view.Warning, phrase.Words("Bleeding"), "%s will miss their next gain of health", name)
	case opAllergy:
		return of(view.Warning, phrase.Of("Allergic %d", n),
			"The next %d health that %s would gain is lost instead", n, name)
	case opSanctuary:
		return of(view.Good, phrase.Of("%s %d", card, n), "%s will ignore %s of health", name, words.Count(n, "loss"))
	case opShield:
		return of(view.Good, phrase.Of("Shield %d", n), "%s is shielded from the next %d health lost", name, n)
	}
	by := names[e.by]
	if n > 1 {
		return of(view.Good, phrase.Of("Protected by %s ×%d", by, n),
			"%s of %s's health will fall on %s instead", words.Count(n, "loss"), name, by)
	}
	return of(view.Good, phrase.Of("Protected by %s", by),
		"%s's next loss of health will fall on %s instead", name, by)
}

// span is how many turns the effect has left.
func (e *effectEvent) span() string {
	if e.underWay {
		return words.Count(e.left+1, "turn")
	}
	return words.Count(e.left, "turn")
}

// told gathers the effects that pass a filter, kind by kind, with like
// ones counted together.
func (s *state) told(wanted func(*effect) bool) []effectEvent {
	var all []effectEvent
	for _, e := range s.effects {
		if !wanted(&e) {
			continue
		}
		told := effectEvent{effect: e, left: e.until - s.turns}
		if e.on != nobody {
			told.left, told.underWay = e.until-s.players[e.on].turns, e.on == s.active
		}
		if e.op == opSecret {
			told.chosen = nil
		}
		i := slices.IndexFunc(all, func(other effectEvent) bool {
			return other.op == e.op && other.on == e.on && (e.op != opProtection || other.by == e.by)
		})
		switch {
		case i >= 0 && (e.op.stacks() || e.op == opSecret):
			all[i].amount = capped(all[i].amount + e.amount)
		case i >= 0 && (e.op == opLawless || e.op == opPeace):
			all[i].left = max(all[i].left, told.left)
		case i >= 0 && e.op == opTimeTravel && all[i].until == e.until:
			all[i] = told
		default:
			all = append(all, told)
		}
	}
	slices.SortStableFunc(all, func(a, b effectEvent) int { return cmp.Compare(a.op, b.op) })
	return all
}

// chips lists all that a player has or is under.
func (s *state) chips(seat int) []chip {
	p, name := &s.players[seat], s.names[seat]
	var chips []chip
	add := func(tone view.Tone, ruling view.RulingID, label phrase.Phrase, format string, parts ...any) {
		chips = append(chips, chip{label: label, detail: phrase.Of(format, parts...), tone: tone, ruling: ruling})
	}
	effects := s.told(func(e *effect) bool { return e.on == seat })
	addEffects := func(wanted func(op) bool) {
		for i := range effects {
			if wanted(effects[i].op) {
				chips = append(chips, effects[i].chip(s.names))
			}
		}
	}
	urgent := func(o op) bool { return opBomb <= o && o <= opPeace }

	addEffects(urgent)
	if p.skips > 0 {
		add(view.Neutral, "3.3", phrase.Of("Skips %d", p.skips), "%s will skip %s", name, words.Count(p.skips, "turn"))
	}
	for status, about := range statuses {
		if p.is[status] {
			label := phrase.Words(words.Capital(about.word))
			add(about.tone, about.ruling, label, "%s %s%s", name, about.is, about.detail)
		}
	}
	addEffects(func(o op) bool { return !urgent(o) })
	if n := s.extraTurns(seat); n > 0 {
		turns := phrase.Words(words.Count(n, "extra turn"))
		add(view.Good, "3.2", turns, "%s has %s to come", name, turns)
	}
	for _, c := range s.cards {
		if p.immune.has(c) {
			add(view.Good, "6.bears", phrase.Of("Immune to %s", c.short), "%s cannot be the target of %s", name, c.name)
		}
		if p.usedOnce.has(c) {
			add(view.Neutral, c.ruling, phrase.Of("%s used", c.short),
				"%s has used %s, which is once a game", name, c.name)
		}
	}
	return chips
}

// showChips words chips. Those with the same label become one, and repeats are counted.
func showChips(chips []chip, v phrase.Voice) []view.Effect {
	var shown []view.Effect
	worded := make([]view.Effect, len(chips))
	for i, c := range chips {
		worded[i] = c.shown(v)
	}
	for i, c := range chips {
		sameLabel := func(other view.Effect) bool { return other.Label == worded[i].Label }
		switch {
		case slices.ContainsFunc(worded[:i], sameLabel):
		case slices.ContainsFunc(worded[i+1:], sameLabel):
			shown = append(shown, c.merged(chips[i:], worded[i:]).shown(v))
		default:
			shown = append(shown, worded[i])
		}
	}
	return shown
}

func (c chip) shown(v phrase.Voice) view.Effect {
	return view.Effect{
		Label: v.Say(c.label), Short: v.Say(c.short), Detail: v.Say(c.detail), Tone: c.tone, Ruling: v.Ruling(c.ruling),
	}
}

// merged stands for all the chips that have the label of the first, which is c.
// worded is the same chips as they are shown.
func (c chip) merged(chips []chip, worded []view.Effect) chip {
	var details []phrase.Phrase
	repeats, told, most := map[view.Effect]int{}, map[string]bool{}, 0
	for i, effect := range worded {
		if effect.Label != worded[0].Label {
			continue
		}
		repeats[effect]++
		most = max(most, repeats[effect])
		if !told[effect.Detail] {
			told[effect.Detail] = true
			details = append(details, chips[i].detail)
		}
	}
	c.detail = phrase.Join(". ", details...)
	if most > 1 {
		c.label = phrase.Of("%d × %s", most, c.label)
	}
	if most > 1 && c.short != nil {
		c.short = phrase.Of("%d × %s", most, c.short)
	}
	return c
}
