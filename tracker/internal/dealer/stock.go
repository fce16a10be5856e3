package dealer

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// Stock is where every piece and card lies. It is the [game.Keeper] that an
// engine moves them with. A copy is a stock of its own, and costs no garbage.
type Stock struct {
	cards []view.Key
	// supply and deck are in shuffled order, and never change. The first seat
	// takes from their fronts, and the second from their backs.
	supply        []game.Value
	deck          []uint8
	gained, drawn [2]int
	// first is the piece that decides who starts, until it is checked.
	first game.Value

	piles            [2][4]pile
	hands, discarded [2]hand

	// luck decides each seat's lots, and lots counts them.
	luck uint64
	lots [2]uint64

	// moved, if set, notes what a move takes.
	moved *moved
}

// pile is a bar or a pool, oldest piece first.
type pile struct {
	values [game.MaxSlots]game.Value
	n      uint8
	// unseen counts the oldest pieces, which were laid there without a look.
	unseen uint8
}

func (p *pile) index(v game.Value) int { return slices.Index(p.values[:p.n], v) }

func (p *pile) put(v game.Value) {
	p.values[p.n] = v
	p.n++
}

func (p *pile) take(i int) game.Value {
	v := p.values[i]
	copy(p.values[i:], p.values[i+1:p.n])
	p.n--
	if i < int(p.unseen) {
		p.unseen--
	}
	return v
}

// hand counts the copies of each card.
type hand [game.MaxCards]uint8

// moved is what one move has taken.
type moved struct {
	gained, removed, refilled []game.Value
	chosenCard                view.Key
}

// values is the pieces that the move can name. A card that gains and removes
// names only what it removes.
func (m *moved) values() []game.Value {
	if len(m.removed) > 0 {
		return m.removed
	}
	return slices.Concat(m.refilled, m.gained)
}

func (s *Stock) pile(at game.Spot) *pile { return &s.piles[at.Seat][at.Pile] }

// ownEnd is the index of a seat's next draw from a row of things.
func ownEnd(seat, taken, length int) int {
	if seat == 0 {
		return taken
	}
	return length - 1 - taken
}

// below makes a random number one below n. The standard library's own ways to do
// that may change, and a stored match must always get the same deal.
func below(random uint64, n int) int {
	high, _ := bits.Mul64(random, uint64(n))
	return int(high)
}

// lot picks one of a seat's n pieces or cards. Its nth lot always falls alike.
func (s *Stock) lot(seat, n int) int {
	if n == 1 {
		return 0
	}
	s.lots[seat]++
	var source rand.PCG
	source.Seed(s.luck, s.luck*(2*s.lots[seat]+uint64(seat)))
	return below(source.Uint64(), n)
}

// HasPiece reports whether a pile holds a piece of this value.
func (s *Stock) HasPiece(at game.Spot, v game.Value) bool { return s.pile(at).index(v) >= 0 }

// HasCard reports whether a seat holds a card.
func (s *Stock) HasCard(seat, card int) bool { return s.hands[seat][card] > 0 }

// Gain moves the seat's next piece from the supply.
func (s *Stock) Gain(to game.Spot) {
	v := s.supply[ownEnd(to.Seat, s.gained[to.Seat], len(s.supply))]
	s.gained[to.Seat]++
	s.pile(to).put(v)
	if s.moved != nil {
		s.moved.gained = append(s.moved.gained, v)
	}
}

// Pay discards the oldest piece of a value.
func (s *Stock) Pay(from game.Spot, v game.Value) {
	if i := s.pile(from).index(v); i >= 0 {
		s.pile(from).take(i)
	}
}

// Remove discards up to n pieces: a bar's newest, or a pool's by lot.
func (s *Stock) Remove(from game.Spot, n int) {
	for pile := s.pile(from); n > 0 && pile.n > 0; n-- {
		i := int(pile.n) - 1
		if !from.Pile.IsBar() {
			i = s.lot(from.Seat, int(pile.n))
		}
		v := pile.take(i)
		if s.moved != nil {
			s.moved.removed = append(s.moved.removed, v)
		}
	}
}

// Refill moves the oldest piece of a value, or else the oldest of all.
func (s *Stock) Refill(from, to game.Spot, v game.Value) {
	v = s.pile(from).take(max(s.pile(from).index(v), 0))
	s.pile(to).put(v)
	if s.moved != nil {
		s.moved.refilled = append(s.moved.refilled, v)
	}
}

// SwapBars swaps a seat's two bars.
func (s *Stock) SwapBars(seat int) {
	piles := &s.piles[seat]
	piles[game.TopBar], piles[game.BottomBar] = piles[game.BottomBar], piles[game.TopBar]
}

// Draw gives a seat its next n cards.
func (s *Stock) Draw(seat, n int) {
	for range n {
		s.hands[seat][s.deck[ownEnd(seat, s.drawn[seat], len(s.deck))]]++
		s.drawn[seat]++
	}
}

// PlayCard takes a card from a hand.
func (s *Stock) PlayCard(seat, card int) { s.hands[seat][card]-- }

// Discard puts a card away unseen.
func (s *Stock) Discard(seat, card int) {
	if card == game.AnyCard {
		card = s.cardByLot(seat)
	} else if s.moved != nil {
		s.moved.chosenCard = s.cards[card]
	}
	s.hands[seat][card]--
	s.discarded[seat][card]++
}

func (s *Stock) cardByLot(seat int) int {
	copies, held := s.hands[seat][:len(s.cards)], 0
	for _, n := range copies {
		held += int(n)
	}
	card := 0
	for left := s.lot(seat, held); left >= int(copies[card]); card++ {
		left -= int(copies[card])
	}
	return card
}

// Tell adds to what the engine says that a seat knows: its cards, and each of
// its pieces that it has seen.
func (s *Stock) Tell(known view.Known) view.Known {
	known.Rows = slices.Clone(known.Rows)
	for at, pile := range s.piles[known.Seat] {
		slots := slotsOf(known.Rows, game.Pile(at))
		slots.Pieces = slices.Clone(slots.Pieces)
		for i := pile.unseen; i < pile.n; i++ {
			slots.Pieces[i] = game.Faces[pile.values[i]]
		}
	}
	known.Hand, known.Discarded = s.list(&s.hands[known.Seat]), s.list(&s.discarded[known.Seat])
	return known
}

func slotsOf(rows []view.Row, pile game.Pile) *view.Slots {
	row := &rows[pile/2]
	if pile.IsBar() {
		return &row.Bar
	}
	return &row.Pool
}

func (s *Stock) list(h *hand) (cards []view.Key) {
	for card, key := range s.cards {
		for range h[card] {
			cards = append(cards, key)
		}
	}
	return cards
}

// Fingerprint is alike for stocks that differ only in the order of a pile.
func (s *Stock) Fingerprint() (fingerprint uint64) {
	for seat := range s.piles {
		for _, pile := range s.piles[seat] {
			var counts uint64
			for _, v := range pile.values[:pile.n] {
				counts += 1 << (8 * v)
			}
			fingerprint = game.Mix(fingerprint, counts)
		}
		for _, copies := range s.hands[seat][:len(s.cards)] {
			fingerprint = game.Mix(fingerprint, uint64(copies))
		}
	}
	return fingerprint
}
