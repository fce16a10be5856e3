package stattrition

import (
	"cmp"
	"slices"
	"strconv"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// The players' actions, as a match file spells them.
const (
	checkKey   view.Key = "check"
	gainKey    view.Key = "gain"
	attackKey  view.Key = "attack"
	buyKey     view.Key = "buy"
	allowKey   view.Key = game.Allow
	refillKey  view.Key = "refill"
	doneKey    view.Key = "done"
	discardKey view.Key = "discard"
	passKey    view.Key = "pass"
	concedeKey view.Key = game.Concede
	// payKey is to buy with an X whose tag was read.
	payKey view.Key = "pay"
	// showKey names a piece that has just been removed.
	showKey view.Key = "show"
)

var playerActions = []*action{
	{
		key: checkKey, label: phrase.Words("Check a piece"), when: checking, play: (*play).check,
		untimely: game.Refuse(setUpRuling, "It has already been decided who starts"),
	},
	{
		key: gainKey, label: phrase.Words("Gain"), when: dealing | choosing,
		play: (*play).gain, barred: (*state).gainBarred,
	},
	{
		key: attackKey, label: phrase.Words("Attack"), when: choosing | attacking,
		play: (*play).attack, barred: (*state).attackBarred,
	},
	{
		key: buyKey, label: phrase.Words("Buy"), when: choosing,
		play: (*play).buy, barred: (*state).buyBarred,
	},
	{
		key: allowKey, label: phrase.Words("Allow"), when: answering,
		play: (*play).allow, untimely: notAnswer,
	},
	{
		key: refillKey, label: phrase.Words("Refill"), when: refilling, play: (*play).refill,
		untimely: game.Refuse(refillRuling, "A bar can be refilled only when it has just been emptied"),
	},
	{
		key: doneKey, label: phrase.Words("Done"), when: attacking | playing, play: (*play).done,
		untimely: game.Refuse(turnRuling,
			"Done ends a turn after one attack or one card, and this turn has had neither"),
	},
	{
		key: discardKey, label: phrase.Words("Discard"), when: closing, play: (*play).discard,
		untimely: game.Refuse(endRuling, "Cards are discarded only once the supply is empty"),
	},
	{
		key: passKey, label: phrase.Words("Pass"), when: choosing,
		play: (*play).pass, barred: (*state).passBarred,
	},
	{
		key: concedeKey, label: phrase.Words("Concede"), when: always,
		byEither: true, play: (*play).concede,
	},
	{key: payKey, when: choosing, byTap: true, play: (*play).pay, barred: (*state).buyBarred},
	{key: showKey, when: afterDeal, byEither: true, byTap: true, play: (*play).show},
}

func (p *play) check() {
	named, ok := p.askChecked()
	if !ok {
		return
	}
	if named.value == unknown {
		tell(p, checked{seat: p.seat})
		return
	}
	p.starter = p.seat
	if named.value != filled {
		p.starter = other(p.seat)
	}
	p.supply--
	p.setUp, p.turn.seat = 1, p.starter
	p.turnUp(named.value)
	p.record(trace{tag: named.tag, firstTurn: true})
	tell(p, checked{p.seat, named.value})
	tell(p, starts{p.starter})
}

func (s *state) gainBarred(seat int) *game.Refusal { return unless(s.withRoom(seat) != 0, noRoom) }

func (p *play) gain() {
	at, ok := p.askPlace(phrase.Words("Where does the new piece go?"), func(at place) *game.Refusal {
		if p.setUp < setUpMoves && at.isBar() {
			return dealtToPool
		}
		return unless(p.withRoom(p.seat).has(at), isFull[at])
	})
	if !ok {
		return
	}
	gained, _ := p.askSecret(phrase.Words("What is its value?"), true)
	_, inPlay := p.trace(gained.tag)
	// Otherwise values are counted only when shown: a refusal now would tell on
	// the piece, and on those that others hold.
	p.require(!inPlay && p.mayLieFaceDown(gained.value))
	tell(p, acted{p.seat, gainKey})
	p.takeFromSupply(at, gained)
	if p.setUp < setUpMoves {
		p.setUp++
		p.nextTurn()
		return
	}
	p.wholeTurn()
}

func (p *play) takeFromSupply(at spot, gained piece) {
	p.keeper.Gain(at.dealt())
	p.supply--
	p.put(at, gained)
	p.record(trace{tag: gained.tag})
	tell(p, grew{at, p.count(at.seat, at.place), p.supply})
	tell(p, chore{at, "Put a supply piece face down in %s"})
}

// plainAttack is an attack, told as a card would be.
var plainAttack = &card{
	pay: true, steps: []step{{verb: remove, count: 1, who: opponent, places: anywhere, inPaidRow: true}},
}

func (s *state) attackBarred(seat int) *game.Refusal { return s.aimBarred(plainAttack, seat) }

func (p *play) attack() {
	if plan, ok := p.aim(plainAttack); ok {
		p.carryOn(attacking)
		p.carryOut(plan, &namer{})
	}
}

func (s *state) payBarred(seat int, at place) *game.Refusal {
	pieces := s.sides[seat].piles[at].pieces
	switch {
	case s.mixed && at.isBar():
		return payFromPool
	case s.mixed:
		return cmp.Or(unless(len(pieces) > 0, isEmpty[at]), unless(s.mayHold(spot{seat, at}, cross), notInPool))
	case !at.isBar():
		return payFromBar
	case !slices.Contains(pieces, faceUpX):
		return holdsNoX[at]
	}
	return unless(len(pieces) > 1, wouldEmpty[at])
}

func (s *state) canPayFrom(seat int) places {
	return where(func(at place) bool { return s.payBarred(seat, at) == nil })
}

func (s *state) buyBarred(seat int) *game.Refusal {
	switch {
	case s.undrawn == 0:
		return deckEmpty
	case s.mixed:
		return cmp.Or(unless(s.inPools(seat) > 0, noPoolPiece), s.showable(cross),
			unless(s.canPayFrom(seat) != 0, notInPool))
	}
	return unless(s.canPayFrom(seat) != 0, noXToPay)
}

func (p *play) askPayment() (spot, bool) {
	return p.askPlace(phrase.Words("Where is the X that pays?"), func(at place) *game.Refusal {
		return p.payBarred(p.seat, at)
	})
}

func (p *play) buy() {
	if at, ok := p.askPayment(); ok {
		p.buyWith(at, piece{value: cross})
	}
}

func (p *play) pay() {
	if at, ok := p.askPayment(); ok {
		named, _ := p.askSecret(phrase.Words("What is its value?"), false)
		p.require(named.value == cross || named.value == unknown)
		p.buyWith(at, piece{value: cross, tag: named.tag})
	}
}

func (p *play) buyWith(at spot, x piece) {
	pile := p.pile(at)
	before := len(pile.pieces)
	p.keeper.Pay(at.dealt(), game.Cross)
	if p.mixed {
		p.takeNamed(at, x)
	} else {
		p.require(p.couldBe(faceUpX, x, at))
		pile.pieces = without(pile.pieces, slices.Index(pile.pieces, faceUpX))
	}
	p.discardShown(x, !p.mixed)
	tell(p, acted{p.seat, buyKey})
	tell(p, paid{at, cross, before})
	tell(p, chore{at, "Discard an X from %s, face up"})
	p.draw(p.seat, p.bought)
	p.wholeTurn()
}

func (p *play) draw(seat, n int) {
	n = min(n, p.undrawn)
	p.keeper.Draw(seat, n)
	p.undrawn -= n
	p.sides[seat].hand += n
	tell(p, drew{seat, n, p.sides[seat].hand})
	if n > 0 {
		tell(p, cardChore{seat, n, "%s takes %s from the deck"})
	}
}

func (p *play) refill() {
	r := p.emptyBars(p.seat).first().row()
	bar, pool := spot{p.seat, r.bar()}, spot{p.seat, r.pool()}
	held := p.count(p.seat, pool.place)
	n, ok := p.askRefill(min(held, p.barSize))
	if !ok {
		return
	}
	p.spread(pool, bar)
	unnamed := n
	for i := range n {
		// A piece that cannot be named comes after those that can.
		if named, ok := p.askRefilled(pool, i == 0); ok && named.value != unknown && unnamed == n-i {
			p.require(p.mayLieFaceDown(named.value))
			p.keeper.Refill(pool.dealt(), bar.dealt(), game.Value(named.value))
			p.takeNamed(pool, named)
			p.put(bar, named)
			p.record(trace{tag: named.tag})
			unnamed--
		}
	}
	if unnamed > 0 {
		moved := p.takeAny(pool, unnamed)
		for range unnamed {
			p.keeper.Refill(pool.dealt(), bar.dealt(), game.Unknown)
			p.put(bar, moved)
		}
	}
	p.sides[p.seat].refilled = true
	tell(p, refilled{bar, n, held})
	tell(p, chore{bar, "Slide the pieces from the pool into %s, still face down"})
}

var refillOptions = func() (options []game.Option) {
	for n := range maxSlots {
		options = append(options, game.Option{Value: view.Key(strconv.Itoa(n + 1))})
	}
	return options
}()

func (p *play) askRefill(most int) (int, bool) {
	q := game.Question{
		Kind: view.AskNumber, Seat: p.seat, Prompt: phrase.Words("How many pieces move from the pool into the bar?"),
		Min: 1, Max: most, Options: refillOptions[:most:most],
	}
	answer, ok := p.ask.Take(q)
	n, err := strconv.Atoi(string(answer))
	if ok && (err != nil || n < 1 || n > most) {
		p.ask.Refuse(game.Refuse(refillRuling, "This refill moves at least 1 piece and at most %d", most))
	}
	return n, !p.ask.Stopped()
}

func (p *play) done() {
	tell(p, acted{p.seat, doneKey})
	p.nextTurn()
}

func (p *play) discard() {
	tell(p, acted{p.seat, discardKey})
	p.loseCards(p.seat, 1, p.askDiscard())
	p.wholeTurn()
}

func (p *play) loseCards(seat, n, card int) {
	n = min(n, p.sides[seat].hand)
	for range n {
		p.keeper.Discard(seat, card)
	}
	p.sides[seat].hand -= n
	tell(p, shed{seat, n, p.sides[seat].hand})
	if n > 0 {
		tell(p, cardChore{seat, n, "%s puts %s with the used cards"})
	}
}

// passBarred lets a player pass only if, for all that the others know, their
// pool pieces and their cards could be useless.
func (s *state) passBarred(seat int) *game.Refusal {
	if s.gainBarred(seat) == nil || s.buyBarred(seat) == nil || s.inPools(seat) > s.unseen(cross) {
		return cannotPass
	}
	useless := 0
	for _, c := range s.cards {
		if c.denies || c.pay || s.aimBarred(c, seat) != nil {
			useless += c.Copies - s.played[c.index]
		}
	}
	return unless(s.sides[seat].hand <= useless && !s.hasHiddenPlay(seat), cannotPass)
}

func (p *play) pass() {
	for _, r := range []row{top, bottom} {
		pool := p.sides[p.seat].piles[r.pool()].pieces
		p.require(countValue(pool, filled)+countValue(pool, blank) == 0)
	}
	passes := p.passes + 1
	tell(p, acted{p.seat, passKey})
	p.wholeTurn()
	p.passes = passes
}

func (p *play) concede() {
	tell(p, acted{p.seat, concedeKey})
	p.finish(ending{winner: other(p.seat), how: conceded})
}

func (p *play) show() {
	at, _ := p.askPlace(phrase.Words("Where was the piece?"), func(at place) *game.Refusal {
		return unless(p.sides[p.seat].piles[at].fall != nil, noFall)
	})
	named, ok := p.askPiece(game.Question{Prompt: phrase.Words("What is its value?")}, p.showable)
	if !ok {
		return
	}
	if named.value != unknown {
		p.nameFallen(at, named)
	}
	tell(p, shown{at, named.value})
}
