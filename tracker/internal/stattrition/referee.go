package stattrition

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

const drawKey = game.Draw

// corrections are the referee's moves.
var corrections = []*action{
	{key: "move piece", label: phrase.Words("Move a piece"), when: afterDeal, play: (*play).movePiece},
	{key: "set hand", label: phrase.Words("Set a hand's size"), when: afterDeal, play: (*play).setHand},
	{
		key: "give turn", label: phrase.Words("Give the turn to a player"),
		when: afterDeal &^ (answering | refilling), play: (*play).setTurn,
	},
	{key: "remove player", label: phrase.Words("Remove a player"), when: always, play: (*play).removePlayer},
	{key: drawKey, label: phrase.Words("Declare a draw"), when: always, play: (*play).declareDraw},
}

// Beside the players' places, a piece can lie in these.
const (
	theSupply place = bottomPool + 1 + iota
	theDiscards
)

var (
	siteKeys = slices.Concat(placeKeys, []view.Key{"supply", "discards"})

	nothingThere = game.Refuse(refereeRuling, "There is no such piece there")
	noRoomThere  = game.Refuse(refereeRuling, "There is no room there")
	sameSite     = game.Refuse(refereeRuling, "The piece is there already")
)

func (at spot) offBoard() bool { return at.place >= theSupply }

// askSite asks for the supply, the discards, or a place and then its owner.
func (p *play) askSite(prompt phrase.Phrase, barred func(spot) *game.Refusal) (spot, bool) {
	q := game.Question{Kind: view.AskWord, Seat: p.seat, Prompt: prompt}
	i, ok := p.ask.Choose(q, siteKeys, func(i int) *game.Refusal {
		if at := (spot{1, place(i)}); !at.offBoard() && barred(at) == nil {
			return nil
		}
		return barred(spot{0, place(i)})
	})
	at := spot{0, place(i)}
	if ok && !at.offBoard() {
		at.seat, ok = p.askPlayer(phrase.Of("Whose %s?", at.place), func(seat int) *game.Refusal {
			return barred(spot{seat, at.place})
		})
	}
	return at, ok
}

func (s *state) holds(at spot) int {
	switch at.place {
	case theSupply:
		return s.supply
	case theDiscards:
		return s.discards.total()
	}
	return s.count(at.seat, at.place)
}

func (p *play) movePiece() {
	from, ok := p.askSite(phrase.Words("Where is the piece now?"), func(at spot) *game.Refusal {
		return unless(p.holds(at) > 0, nothingThere)
	})
	if !ok {
		return
	}
	moved, ok := p.lift(from)
	if !ok {
		return
	}
	to, ok := p.askSite(phrase.Words("Where should it be?"), func(at spot) *game.Refusal {
		if at == from {
			return sameSite
		}
		return unless(at.offBoard() || p.withRoom(at.seat).has(at.place), noRoomThere)
	})
	if !ok {
		return
	}
	tell(p, pieceMoved{from, to, moved.shown(), p.ask.Reason()})
	p.setDown(moved, from, to)
	p.forgetFalls()
	if p.pending != nil {
		p.pending = p.pending.withoutNames()
	}
	tell(p, recounted{from, p.holds(from) + 1, p.holds(from)})
	tell(p, recounted{to, p.holds(to) - 1, p.holds(to)})
}

// lift takes a piece from a site, asking which where they can be told apart.
func (p *play) lift(from spot) (piece, bool) {
	switch {
	case from.place == theSupply:
		p.supply--
		return piece{}, true
	case from.place == theDiscards:
		return p.liftDiscard()
	case !from.place.isBar():
		return p.takeAny(from, 1), true
	}
	pile := p.pile(from)
	which := [...]int{len(pile.pieces) - 1, slices.Index(pile.pieces, faceUpX)}
	q := game.Question{Kind: view.AskWord, Seat: p.seat, Prompt: phrase.Words("Its newest piece, or a face-up X?")}
	i, ok := p.ask.Choose(q, []view.Key{"newest", cross.key()}, func(i int) *game.Refusal {
		return unless(which[i] >= 0, nothingThere)
	})
	if !ok {
		return piece{}, false
	}
	moved := pile.pieces[which[i]]
	pile.pieces = without(pile.pieces, which[i])
	return moved, true
}

// liftDiscard takes a discard. They lie face up, so the referee can name even
// one that the table was never told about.
func (p *play) liftDiscard() (piece, bool) {
	q := game.Question{Kind: view.AskWord, Seat: p.seat, Prompt: phrase.Words("Which piece?")}
	i, ok := p.ask.Choose(q, valueKeys, func(i int) *game.Refusal {
		return unless(p.discards[values[i]] > 0 || p.discards[unknown] > 0 && p.unseen(values[i]) > 0, nothingThere)
	})
	if !ok {
		return piece{}, false
	}
	v := values[i]
	if p.discards[v] > 0 {
		p.discards[v]--
	} else {
		p.discards[unknown]--
		p.seen[v]++
	}
	// Any of the discarded tags may now turn up again.
	p.buried = tally{}
	p.dropTraces(func(t trace) bool { return !t.firstTurn && p.holding(0, t.tag)|p.holding(1, t.tag) == 0 })
	return piece{value: v, faceUp: true}, true
}

func (p *play) setDown(moved piece, from, to spot) {
	if to.place == theDiscards {
		p.discards[moved.shown()]++
		p.record(trace{tag: moved.tag})
		return
	}
	if moved.faceUp && (moved != faceUpX || p.mixed || to.offBoard() || !to.place.isBar()) {
		moved.faceUp = false
		p.seen[moved.value]--
	}
	if to.place == theSupply {
		p.supply++
		p.dropTraces(func(t trace) bool {
			return !from.offBoard() && t.mayLie(from) && !hasTag(p.pile(from).pieces, t.tag)
		})
		return
	}
	if !from.offBoard() {
		p.spread(from, to)
	}
	p.put(to, moved)
}

func (p *play) setHand() {
	seat, ok := p.askPlayer(phrase.Words("Whose hand?"), nil)
	if !ok {
		return
	}
	before := p.sides[seat].hand
	q := game.Question{
		Seat: p.seat, Prompt: phrase.Words("How many cards should it hold?"),
		Help: phrase.Words("They come from the deck, or go back to it."), Max: before + p.undrawn,
	}
	n, ok := p.ask.Number(q)
	if !ok {
		return
	}
	p.sides[seat].hand, p.undrawn = n, p.undrawn+before-n
	tell(p, handSet{seat, before, n, p.ask.Reason()})
}

func (p *play) setTurn() {
	if seat, ok := p.askPlayer(phrase.Words("Whose turn should it be?"), nil); ok {
		tell(p, ruled{seat, "The referee gives a fresh turn to %s", p.ask.Reason()})
		p.giveTurn(seat)
	}
}

func (p *play) removePlayer() {
	if seat, ok := p.askPlayer(phrase.Words("Who leaves the match?"), nil); ok {
		tell(p, ruled{seat, "The referee removes %s from the match", p.ask.Reason()})
		p.finish(ending{winner: other(seat), how: putOut})
	}
}

func (p *play) declareDraw() {
	tell(p, ruled{view.NoSeat, "A draw is declared", p.ask.Reason()})
	p.finish(ending{winner: view.NoSeat, how: drawn})
}

// ruled is a correction that needs no numbers. format takes the seat's name.
type ruled struct {
	seat   int
	format string
	reason view.Key
}

func (e ruled) Tell(players []phrase.Player) game.Line {
	var text phrase.Phrase = phrase.Words(e.format)
	if e.seat != view.NoSeat {
		text = phrase.Of(e.format, players[e.seat])
	}
	return headline(e.seat, refereeRuling, "%s%s", text, game.Because(e.reason))
}

type handSet struct {
	seat, before, after int
	reason              view.Key
}

func (e handSet) Tell(players []phrase.Player) game.Line {
	cards := phrase.Change(e.before, e.after)
	line := headline(e.seat, refereeRuling,
		"The referee sets %s's hand: %s%s", players[e.seat], cards, game.Because(e.reason))
	line.Brief = phrase.Of("Cards %s", cards)
	return line
}

type pieceMoved struct {
	from, to spot
	// value is unknown unless the piece lay face up.
	value  value
	reason view.Key
}

func (e pieceMoved) Tell(players []phrase.Player) game.Line {
	return headline(view.NoSeat, refereeRuling, "The referee moves %s from %s to %s%s",
		e.value.aPiece(), e.from.name(players), e.to.name(players), game.Because(e.reason))
}

type recounted struct {
	at            spot
	before, after int
}

func (e recounted) Tell(players []phrase.Player) game.Line {
	line := game.Line{
		Kind: view.Outcome, Seat: e.at.seat, Ruling: refereeRuling, Brief: change(e.at.place, e.before, e.after),
		Text: phrase.Of("Pieces in %s: %s", e.at.name(players), phrase.Change(e.before, e.after)),
	}
	if e.at.offBoard() {
		line.Seat = view.NoSeat
	}
	return line
}
