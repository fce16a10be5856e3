package laws

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

var refereeOffers = []game.Offer{
	refereeOffer(setAction, "Set a pool or status"),
	refereeOffer(setTableAction, "Set the Land or a ban"),
	refereeOffer(addEffectAction, "Add an effect"),
	refereeOffer(removeEffectAction, "Remove an effect"),
	refereeOffer(judgeAction, "Judge a contract"),
	refereeOffer(removePlayerAction, "Remove a player"),
	refereeOffer(drawAction, "Declare a draw"),
}

func refereeOffer(action view.Key, label phrase.Words) game.Offer {
	return game.Offer{Seat: game.Referee, Group: game.RefereeGroup, Action: action, Label: label}
}

// correct makes a referee's move. Each fills in the headline as it learns more.
func (r *resolver) correct(action view.Key) {
	headline := &correctionEvent{seat: nobody, deed: phrase.Words("makes a correction")}
	tell(r, headline)
	switch action {
	case setAction:
		r.setPlayer(headline)
	case setTableAction:
		r.setTable(headline)
	case addEffectAction:
		r.grantEffect(headline)
	case removeEffectAction:
		r.strikeEffect(headline)
	case judgeAction:
		r.judge(headline)
	case removePlayerAction:
		if seat, ok := r.choosePlayer(game.Referee, phrase.Words("Who is removed?"), r.outRefusal); ok {
			headline.seat, headline.deed = seat, phrase.Of("removes %s", r.names[seat])
			r.putOut(seat)
		}
	case drawAction:
		headline.deed = phrase.Words("records a draw")
		r.end(agreedDraw, nobody)
	default:
		r.refuse("referee", "%s is a player's move, not the referee's", words.Quote(action))
	}
	headline.reason = r.ask.Reason()
}

// setting is something that the referee can set, and the way to set it.
type setting struct {
	word view.Key
	set  func()
}

func (r *resolver) chooseSetting(settings []setting, barred func(i int) *game.Refusal) {
	answers := make([]view.Key, len(settings))
	for i, s := range settings {
		answers[i] = s.word
	}
	q := game.Question{Seat: game.Referee, Prompt: phrase.Words("What is set?")}
	label := func(i int) phrase.Phrase { return phrase.Words(words.Capital(string(answers[i]))) }
	if i, ok := r.chooseLabelled(q, answers, label, barred); ok {
		settings[i].set()
	}
}

const maxSetCount = 99 // skips or extra turns

func (r *resolver) setPlayer(headline *correctionEvent) {
	seat, ok := r.choosePlayer(game.Referee, phrase.Words("Whose pool or status?"), nil)
	if !ok {
		return
	}
	headline.seat = seat
	p := &r.players[seat]
	var settings []setting
	count := func(word string, now, most int, set func(int)) {
		settings = append(settings, setting{view.Key(word), func() {
			prompt := phrase.Of("%s's %s: %d. What should it be?", r.names[seat], word, now)
			if n, ok := r.askCount(prompt, now, most); ok {
				headline.deed = phrase.Of("sets %s's %s: %s", r.names[seat], word, phrase.Change(now, n))
				headline.brief = arrow(words.Capital(word), now, n)
				set(n)
			}
		}})
	}
	flag := func(word string, noBar *game.Refusal, set func(bool)) {
		settings = append(settings, setting{view.Key(word), func() {
			if yes, ok := r.askYes(phrase.Of("%s: %s?", r.names[seat], word), noBar); ok {
				headline.deed = phrase.Of(`sets "%s" to %s for %s`, word, yesOrNo(yes), r.names[seat])
				set(yes)
			}
		}})
	}

	count("health", p.pools[health], maxPool, func(n int) { r.setHealth(seat, n) })
	count("fatigue", p.pools[fatigue], maxPool, func(n int) { p.pools[fatigue] = n })
	count("mana", p.pools[mana], maxPool, func(n int) { p.pools[mana] = n })
	count("skips", p.skips, maxSetCount, func(n int) { p.skips = n })
	count("extra turns", r.extraTurns(seat), maxSetCount, func(n int) {
		r.dropExtraTurns(seat)
		r.queue = append(r.queue, slices.Repeat([]int8{int8(seat)}, n)...)
	})
	for s := range statusCount {
		var barred *game.Refusal
		if s == terrorist && r.noTerrorist {
			barred = game.Refuse("6.terrorist", "The Terrorist card is banned: lift the ban first")
		}
		flag(statuses[s].word, barred, func(yes bool) { r.setStatus(seat, s, yes) })
	}
	for _, c := range r.namedBy(opImmune) {
		flag("immune to "+string(c.key), nil, func(yes bool) { p.immune.set(c, yes) })
	}
	for _, c := range r.cards {
		if c.once {
			flag(string(c.key)+" used", nil, func(yes bool) { p.usedOnce.set(c, yes) })
		}
	}
	r.chooseSetting(settings, func(i int) *game.Refusal {
		if p.out && i != int(health) {
			return game.Refuse("referee", "%s is out: set their health first to bring them back", r.names[seat])
		}
		return nil
	})
}

func (r *resolver) setHealth(seat, n int) {
	p := &r.players[seat]
	p.pools[health] = n
	if n == 0 && !p.out {
		r.putOut(seat)
	} else if n > 0 && p.out {
		p.out = false
		tell(r, returnEvent{seat})
	}
}

func (r *resolver) setTable(headline *correctionEvent) {
	settings := []setting{{"land", func() {
		q := game.Question{Seat: game.Referee, Prompt: phrase.Words("Which card does the Land act as?")}
		c, ok := r.chooseCard(q, func(c *card) *game.Refusal {
			switch {
			case c.pile == view.MiscPile:
				return r.word(bar{why: neverPlayed, card: c})
			case c.does(opCopyLand):
				return r.word(bar{why: copiesItself, card: c})
			}
			return nil
		})
		if ok {
			headline.deed = phrase.Words("sets the Land's card")
			r.setLand(c)
		}
	}}}
	ban := func(name string, set func(bool)) {
		settings = append(settings, setting{view.Key(strings.TrimPrefix(name, "the ") + " banned"), func() {
			if yes, ok := r.askYes(phrase.Of("Is %s banned?", name), nil); ok {
				headline.deed = phrase.Of("lifts the ban on %s", name)
				if yes {
					headline.deed = phrase.Of("bans %s", name)
				}
				set(yes)
			}
		}})
	}
	ban("the Terrorist card", r.banTerrorist)
	for _, c := range r.namedBy(opBanCard) {
		ban(string(c.key), func(yes bool) { r.banCard(c, yes) })
	}
	r.chooseSetting(settings, nil)
}

// namedBy lists the cards that the deck's steps of one kind name.
func (d *deck) namedBy(op op) (named []*card) {
	for _, c := range d.cards {
		for _, s := range c.steps {
			if s.op == op && !slices.Contains(named, s.named) {
				named = append(named, s.named)
			}
		}
	}
	return named
}

// askCount asks for a number, and suggests those around the present one.
func (r *resolver) askCount(prompt phrase.Phrase, now, most int) (int, bool) {
	q := game.Question{Seat: game.Referee, Prompt: prompt, Max: most}
	for n := max(now-3, 0); n <= min(now+3, most); n++ {
		if n != now {
			q.Options = append(q.Options, game.Option{Value: view.Key(strconv.Itoa(n))})
		}
	}
	return r.ask.Number(q)
}

func (r *resolver) askYes(prompt phrase.Phrase, yesBarred *game.Refusal) (yes, ok bool) {
	q := game.Question{Kind: view.AskWord, Seat: game.Referee, Prompt: prompt}
	i, ok := r.ask.Choose(q, []view.Key{"yes", "no"}, func(i int) *game.Refusal {
		return []*game.Refusal{yesBarred, nil}[i]
	})
	return i == 0, ok
}

// grantEffect leaves a card's lasting effects on a player, as if it had just
// been played, and does nothing else of that card.
func (r *resolver) grantEffect(headline *correctionEvent) {
	on, ok := r.choosePlayer(game.Referee, phrase.Words("Who gets the effect?"), r.outRefusal)
	if !ok {
		return
	}
	q := game.Question{Seat: game.Referee, Prompt: phrase.Words("Which card's effect?")}
	c, ok := r.chooseCard(q, func(c *card) *game.Refusal {
		if !c.stays {
			return game.Refuse("5", "%s leaves no effect on the field", c.name)
		}
		return nil
	})
	if !ok {
		return
	}
	a := activation{card: c, user: on, target: on}
	if slices.ContainsFunc(c.steps, func(s *step) bool { return s.op.lasts() && s.who != you }) {
		a.user, ok = r.choosePlayer(game.Referee, phrase.Words("Who played it?"), r.outRefusal)
		if !ok {
			return
		}
	}
	if c.asks != nil && c.asks.op.lasts() && !r.askOpening(&a, game.Referee) {
		return
	}
	headline.seat, headline.deed = on, phrase.Of("gives %s the effect of %s", r.names[on], c.name)
	for _, s := range c.steps {
		if s.op == opTemporaryLaw || s.op == opTimeTravel {
			r.addEffect(s, &a, nobody)
		} else if s.op.lasts() {
			r.addEffect(s, &a, on)
		}
	}
}

// listedUnder is the player that an effect is shown with.
func (e *effect) listedUnder() int {
	if e.on == nobody {
		return e.by
	}
	return e.on
}

// continues reports whether the effect at an index is a further step of the
// same play as the one before it, as Respite's second loss is.
func (s *state) continues(i int) bool {
	if i <= 0 || i >= len(s.effects) {
		return false
	}
	e, before := &s.effects[i], &s.effects[i-1]
	steps := e.step.card.steps
	return e.op == opLater && before.op == opLater && e.on == before.on && e.until == before.until &&
		e.step.card == before.step.card && slices.Index(steps, e.step) > slices.Index(steps, before.step)
}

// strikeEffect removes what one play of a card left on a player.
func (r *resolver) strikeEffect(headline *correctionEvent) {
	if len(r.effects) == 0 {
		r.refuse("5", "There is no effect on the field")
		return
	}
	seat, ok := r.choosePlayer(game.Referee, phrase.Words("Whose effect?"), func(seat int) *game.Refusal {
		if !slices.ContainsFunc(r.effects, func(e effect) bool { return e.listedUnder() == seat }) {
			return game.Refuse("5", "%s has no effect from the field", r.names[seat])
		}
		return nil
	})
	if !ok {
		return
	}
	var indexes []int
	var answers []view.Key
	seen := map[*card]int{}
	for i := range r.effects {
		if e := &r.effects[i]; e.listedUnder() == seat && !r.continues(i) {
			word := e.step.card.key
			seen[e.step.card]++
			if seen[e.step.card] > 1 {
				word += view.Key(fmt.Sprintf(" (%d)", seen[e.step.card]))
			}
			indexes, answers = append(indexes, i), append(answers, word)
		}
	}
	label := func(i int) phrase.Phrase {
		return phrase.Of("%s, played by %s", answers[i], r.names[r.effects[indexes[i]].by])
	}
	q := game.Question{Seat: game.Referee, Prompt: phrase.Words("Which effect is removed?")}
	choice, ok := r.chooseLabelled(q, answers, label, nil)
	if !ok {
		return
	}
	i := indexes[choice]
	e := &r.effects[i]
	headline.seat, headline.deed = seat, phrase.Of("removes the effect of %s from %s", e.step.card.name, r.names[seat])
	headline.brief = phrase.Of("%s removed", e.step.card.short)
	if e.op.stacks() && e.amount > e.step.unit() {
		e.amount -= e.step.unit()
		return
	}
	end := i + 1
	for r.continues(end) {
		end++
	}
	r.effects = slices.Delete(r.effects, i, end)
}

var verdicts = []view.Key{"breached", "void"}

func (r *resolver) judge(headline *correctionEvent) {
	if len(r.contracts) == 0 {
		r.refuse("6.contract", "No contract is in force")
		return
	}
	anyContract := func(contract) *game.Refusal { return nil }
	c, ok := r.chooseContract(game.Referee, phrase.Words("Which contract?"), anyContract)
	if !ok {
		return
	}
	q := game.Question{Kind: view.AskWord, Seat: game.Referee, Prompt: phrase.Words("Was it breached, or is it void?")}
	i, ok := r.ask.Choose(q, verdicts, nil)
	if !ok {
		return
	}
	if verdicts[i] == "void" {
		headline.deed = phrase.Of("rules contract %d void", c.number)
		r.endContracts(func(other contract) bool { return other.number == c.number })
		return
	}
	barred := func(seat int) *game.Refusal { return r.partyRefusal(c, seat) }
	if seat, ok := r.choosePlayer(game.Referee, phrase.Words("Who broke it?"), barred); ok {
		headline.seat, headline.deed = seat, phrase.Of("rules that %s broke contract %d", r.names[seat], c.number)
		r.putOut(seat)
	}
}
