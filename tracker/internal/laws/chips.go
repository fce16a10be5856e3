package laws

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gavel/tracker/view"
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

func (e *effectEvent) Tell(names []view.Key) view.Line {
	chip := e.chip(names)
	if e.op == opBomb {
		chip.Label = "Bomb"
	}
	return view.Line{Kind: view.Outcome, Seat: e.on, Text: chip.Detail, Brief: chip.Label, Tone: chip.Tone, Ruling: chip.Ruling}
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

func (e *effectEvent) chip(names []view.Key) view.Effect {
	chip := func(tone view.Tone, label, format string, args ...any) view.Effect {
		return view.Effect{Label: label, Detail: fmt.Sprintf(format, args...), Tone: tone, Ruling: e.step.ruling}
	}
	name, n, card := string(names[e.listedUnder()]), e.amount, e.step.card.short()
	span := counted(e.left, "turn")
	if e.underWay {
		span = counted(e.left+1, "turn")
	}
	switch e.op {
	case opTemporaryLaw:
		return chip(view.Neutral, e.chosen.short()+" is a law "+e.turn(), "%s counts as a law during %s", e.chosen.key, e.turnOf("the"))
	case opTimeTravel:
		return chip(view.Neutral, fmt.Sprintf("%s is turn %d", capital(e.turn()), n), "%s counts as turn %d", capital(e.turnOf("the")), n)
	case opSecret:
		return chip(view.Neutral, counted(n, "secret"), "%s has %s written down", name, counted(n, "secret law"))
	case opBomb:
		return chip(view.Bad, "Bomb: end of "+e.turn(), "%s has a Bomb, which takes %d health at the end of %s", name, n, e.turnOf("their"))
	case opOrder:
		return chip(view.Warning, "Must play "+e.step.named.short(), "%s is ordered to play %s in %s", name, e.step.named.key, e.turnOf("their"))
	case opLater:
		verb, rest := e.step.later.deed()
		tone, moment := view.Warning, map[moment]string{atStart: "start", atEnd: "end"}[e.step.when]
		if e.step.later.op == opGain {
			tone = view.Good
		}
		return chip(tone, card, "%s will %s %s at the %s of %s", name, verb, rest, moment, e.turnOf("their"))
	case opLawless:
		return chip(view.Bad, "No laws: "+span, "%s cannot use laws until the end of %s", name, e.turnOf("their"))
	case opPeace:
		return chip(view.Warning, card+": "+span, "%s cannot use laws that take health until the end of %s", name, e.turnOf("their"))
	case opMark:
		return chip(view.Bad, fmt.Sprintf("Next loss ×%d", n+1), "%s's next loss of health is multiplied by %d", name, n+1)
	case opHunting:
		return chip(view.Bad, fmt.Sprintf("Hunted +%d", n), "%s's next loss of health is %d higher", name, n)
	case opBleeding:
		return chip(view.Warning, "Bleeding", "%s will miss their next gain of health", name)
	case opAllergy:
		return chip(view.Warning, fmt.Sprintf("Allergic %d", n), "The next %d health that %s would gain is lost instead", n, name)
	case opSanctuary:
		return chip(view.Good, fmt.Sprintf("%s %d", card, n), "%s will ignore %s of health", name, counted(n, "loss"))
	case opShield:
		return chip(view.Good, fmt.Sprintf("Shield %d", n), "%s is shielded from the next %d health lost", name, n)
	}
	by := string(names[e.by])
	if n > 1 {
		return chip(view.Good, fmt.Sprintf("Protected by %s ×%d", by, n), "%s of %s's health will fall on %s instead", counted(n, "loss"), name, by)
	}
	return chip(view.Good, "Protected by "+by, "%s's next loss of health will fall on %s instead", name, by)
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
func (s *state) chips(seat int) []view.Effect {
	p, name := &s.players[seat], s.names[seat]
	var chips []view.Effect
	add := func(tone view.Tone, ruling view.RulingID, label, format string, args ...any) {
		chips = append(chips, view.Effect{Label: label, Detail: fmt.Sprintf(format, args...), Tone: tone, Ruling: ruling})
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
		add(view.Neutral, "3.3", fmt.Sprintf("Skips %d", p.skips), "%s will skip %s", name, counted(p.skips, "turn"))
	}
	for status, words := range statuses {
		if p.is[status] {
			add(words.tone, words.ruling, capital(words.word), "%s %s%s", name, words.is, words.detail)
		}
	}
	addEffects(func(o op) bool { return !urgent(o) })
	if n := s.extraTurns(seat); n > 0 {
		add(view.Good, "3.2", counted(n, "extra turn"), "%s has %s to come", name, counted(n, "extra turn"))
	}
	for _, c := range s.cards {
		if p.immune.has(c) {
			add(view.Good, "6.bears", "Immune to "+c.short(), "%s cannot be the target of %s", name, c.key)
		}
		if p.usedOnce.has(c) {
			add(view.Neutral, c.ruling, c.short()+" used", "%s has used %s, which is once a game", name, c.key)
		}
	}
	return mergeChips(chips)
}

// mergeChips makes one chip of those with the same label, and counts repeats.
func mergeChips(chips []view.Effect) []view.Effect {
	var merged []view.Effect
	repeats := map[view.Effect]int{}
	most := map[string]int{}
	for _, chip := range chips {
		repeats[chip]++
		most[chip.Label] = max(most[chip.Label], repeats[chip])
		if i := slices.IndexFunc(merged, func(other view.Effect) bool { return other.Label == chip.Label }); i < 0 {
			merged = append(merged, chip)
		} else if !strings.Contains(merged[i].Detail, chip.Detail) {
			merged[i].Detail += ". " + chip.Detail
		}
	}
	for i := range merged {
		if n := most[merged[i].Label]; n > 1 {
			merged[i].Label = fmt.Sprintf("%d × %s", n, merged[i].Label)
		}
		if short, _, long := strings.Cut(merged[i].Label, ":"); long {
			merged[i].Short = short
		}
	}
	return merged
}
