package stattrition

import (
	"cmp"
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

type card struct {
	view.Card
	name  phrase.Phrase
	index int
	// pay says that a filled or blank pool piece is discarded first.
	pay bool
	// denies marks a reaction, which has no other steps.
	denies bool
	steps  []step
	// allPlayed refuses one copy too many.
	allPlayed *game.Refusal
}

// step is one thing that a card does.
type step struct {
	verb  verb
	count int
	who   who
	// places is where a removal or a gain may happen.
	places    places
	inPaidRow bool
}

type verb int

const (
	remove verb = iota
	gain
	swap
	draw
	shedCards
	deny
)

type who int

const (
	opponent who = iota
	self
	chosen
)

// pending is a card that the other player may still deny.
type pending struct {
	card *card
	plan []act
	// names are the removed pieces, if the card's move gave them.
	names  []piece
	asked  int
	denied bool
}

func (w pending) withoutNames() *pending {
	w.names = nil
	return &w
}

func (c *card) action() *action {
	a := &action{key: c.Key, label: c.name, card: c, barred: c.barred, play: c.play, when: choosing | playing | closing}
	if c.denies {
		a.when, a.untimely = answering, game.Refuse(denyRuling, "%s is played only in answer to a card", c.name)
	}
	return a
}

func (c *card) barred(s *state, seat int) *game.Refusal {
	if s.sides[seat].hand > 0 && !s.keeper.HasCard(seat, c.index) {
		return notInHand
	}
	refused := cmp.Or(unless(s.sides[seat].hand > 0, noCards), unless(s.played[c.index] < c.Copies, c.allPlayed))
	if refused != nil || c.denies {
		return refused
	}
	return s.aimBarred(c, seat)
}

func (c *card) play(p *play) {
	p.card, p.reveals = c.Key, true
	p.sides[p.seat].hand--
	p.keeper.PlayCard(p.seat, c.index)
	if c.denies {
		p.lay(c)
		answered := *p.pending
		answered.asked, answered.denied = other(p.seat), !answered.denied
		p.pending = &answered
		p.tell(cardPlayed{p.seat, c})
		return
	}
	plan, ok := p.aim(c)
	if !ok {
		return
	}
	p.lay(c)
	p.carryOn(playing)
	p.sides[0].refilled, p.sides[1].refilled = false, false
	if p.sides[other(p.seat)].hand == 0 {
		p.carryOut(plan, p.askRemoved())
		return
	}
	p.pending = &pending{card: c, plan: plan, asked: other(p.seat)}
	for _, a := range plan {
		p.tell(threat{a})
		if a.verb != remove {
			continue
		}
		// Nothing has been turned over yet, so the names are kept unchecked.
		for range min(a.count, a.before) {
			if named, ok := p.askSecret(removedPrompt, len(p.pending.names) == 0); ok {
				p.pending.names = append(p.pending.names, named)
			}
		}
	}
}

// lay counts a card that everyone has now seen.
func (p *play) lay(c *card) {
	p.played = slices.Clone(p.played)
	p.played[c.index]++
}

func (p *play) allow() {
	p.tell(acted{p.seat, allowKey})
	p.resolve()
}

// resolve ends the chain of Denies, if any, on the pending card.
func (p *play) resolve() {
	waiting := p.pending
	p.pending = nil
	if waiting.denied {
		p.tell(cancelled{p.turn.seat, waiting.card})
		return
	}
	names := waiting.names
	p.carryOut(waiting.plan, func(barred func(value) *game.Refusal) (piece, bool) {
		if len(names) == 0 || names[0].value == unknown {
			return piece{}, false
		}
		named := names[0]
		names = names[1:]
		p.require(barred(named.value) == nil)
		return named, true
	})
}

const removedPrompt phrase.Words = "What is the value of the piece that is removed?"

// namer gives the next removed piece, if the move names it.
type namer func(barred func(value) *game.Refusal) (piece, bool)

// askRemoved names removed pieces from the move's last answers: all or none.
func (p *play) askRemoved() namer {
	first := true
	return func(barred func(value) *game.Refusal) (piece, bool) {
		if p.dealt {
			return piece{}, false
		}
		named, ok := p.askValue(game.Question{Prompt: removedPrompt, Optional: first}, barred)
		first = false
		return named, ok && named.value != unknown
	}
}

func (p *play) carryOut(plan []act, name namer) {
	for _, a := range plan {
		switch a.verb {
		case remove:
			p.remove(a.at, a.count, name)
		case gain:
			if p.supply == 0 || !p.withRoom(a.at.seat).has(a.at.place) {
				p.tell(fizzled{a})
				continue
			}
			p.takeFromSupply(a.at, piece{})
		case swap:
			p.swapBars(a.at.seat)
		case draw:
			p.draw(a.at.seat, a.count)
		case shedCards:
			p.loseCards(a.at.seat, a.count, game.AnyCard)
		}
	}
}

// remove discards up to n pieces from a place.
func (p *play) remove(at spot, n int, name namer) {
	p.keeper.Remove(at.dealt(), n)
	pile := p.pile(at)
	event := removed{at: at, asked: n, before: len(pile.pieces)}
	for left := min(n, event.before); left > 0; left-- {
		last := len(pile.pieces) - 1
		newest := pile.pieces[last]
		named, ok := name(func(v value) *game.Refusal {
			if newest.faceUp {
				return unless(v == cross, newestIsX)
			}
			return p.showable(v)
		})
		if !ok {
			p.dropUnnamed(at, left)
			break
		}
		if at.place.isBar() {
			p.require(p.couldBe(newest, named, at))
			pile.pieces = pile.pieces[:last]
			p.record(trace{tag: newest.tag})
		} else {
			p.takeNamed(at, named)
		}
		p.discardShown(named, newest.faceUp)
		event.named[named.value]++
	}
	p.tell(event)
	if event.before > 0 {
		p.tell(removalChore{at, min(n, event.before)})
	}
}

func (p *play) swapBars(seat int) {
	p.keeper.SwapBars(seat)
	piles := &p.sides[seat].piles
	piles[topBar], piles[bottomBar] = piles[bottomBar], piles[topBar]
	p.traces = slices.Clone(p.traces)
	for i := range p.traces {
		if in := &p.traces[i].in[seat]; (*in & bars).count() == 1 {
			*in ^= bars
		}
	}
	p.tell(swapped{seat, p.count(seat, topBar), p.count(seat, bottomBar)})
	p.tell(chore{spot{seat, topBar}, "Swap the pieces of %s with those of the bottom bar, keeping their order"})
}
