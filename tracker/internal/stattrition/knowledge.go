package stattrition

import (
	"slices"

	"gavel/tracker/internal/game"
)

// piece is what the table knows of one piece. Unless it is face up, its value
// is a secret.
type piece struct {
	value  value
	faceUp bool
	// tag is set only while the table is sure that this is the tagged piece.
	tag string
}

// shown is the piece's value as far as everyone can see it.
func (p piece) shown() value {
	if p.faceUp {
		return p.value
	}
	return unknown
}

// faceUpX is what the bars start with. No other piece lies face up in a row.
var faceUpX = piece{value: cross, faceUp: true}

// pile is a bar or a pool, oldest piece first.
type pile struct {
	pieces []piece
	// fall is set from a removal that named no piece until the next turn's move.
	fall *fall
}

// fall remembers a removal, so that its pieces can still be named.
type fall struct {
	// suspects are the pieces that left a bar, or all that a pool held.
	suspects []piece
	unnamed  int
	// tags are all that may be on the suspects.
	tags []string
}

func (f *fall) mayHold(tag string) bool { return f != nil && slices.Contains(f.tags, tag) }

// secrets is what the table knows beyond the pieces in the rows.
type secrets struct {
	// buried counts the unnamed discards whose values the table happens to know.
	buried tally
	traces []trace
}

// trace is where a tag may lie. It follows from the moves alone, never from a
// value, so that the meaning of a tap gives nothing away. A tag that may lie
// nowhere is discarded, unless it is the first-turn piece.
type trace struct {
	tag       string
	in        [2]places
	firstTurn bool
}

func (t trace) mayLie(at spot) bool { return t.in[at.seat].has(at.place) }

func (s *state) Public() game.State {
	public := *s
	public.secrets, public.spectator, public.sighted = secrets{}, true, [2]bool{}
	for seat := range public.sides {
		for at := range public.sides[seat].piles {
			pile := &public.sides[seat].piles[at]
			pile.pieces = forgotten(pile.pieces)
			if pile.fall != nil {
				pile.fall = &fall{suspects: forgotten(pile.fall.suspects), unnamed: pile.fall.unnamed}
			}
		}
	}
	if s.pending != nil {
		public.pending = s.pending.withoutNames()
	}
	return &public
}

// forgotten is the pieces as a spectator knows them.
func forgotten(pieces []piece) []piece {
	public := make([]piece, len(pieces))
	for i, p := range pieces {
		if p.faceUp {
			public[i] = faceUpX
		}
	}
	return public
}

// without takes a piece out, in place.
func without(pieces []piece, i int) []piece { return slices.Delete(pieces, i, i+1) }

func (s *state) trace(tag string) (trace, bool) {
	if i := slices.IndexFunc(s.traces, func(t trace) bool { return t.tag == tag }); i >= 0 {
		return s.traces[i], true
	}
	return trace{}, false
}

// record sets where a tag may lie.
func (s *state) record(t trace) {
	if t.tag != "" {
		s.dropTraces(func(old trace) bool { return old.tag == t.tag })
		s.traces = append(s.traces, t)
	}
}

func (s *state) dropTraces(drop func(trace) bool) {
	s.traces = slices.DeleteFunc(slices.Clone(s.traces), drop)
}

// spread notes that any tag that lay in one place may now lie in another.
func (s *state) spread(from, to spot) {
	s.traces = slices.Clone(s.traces)
	for i, t := range s.traces {
		if t.mayLie(from) {
			s.traces[i].in[to.seat] |= to.place.set()
		}
	}
}

// narrow rules out the places where a tag cannot be: it lies where a piece is
// known to carry it, or else only where some piece's tag is not known.
func (s *state) narrow() {
	if len(s.traces) == 0 {
		return
	}
	s.traces = slices.Clone(s.traces)
	for i, t := range s.traces {
		var sure, possible [2]places
		for seat := range s.sides {
			sure[seat] = s.holding(seat, t.tag)
			possible[seat] = t.in[seat] & s.holding(seat, "")
		}
		s.traces[i].in = sure
		if sure == [2]places{} {
			s.traces[i].in = possible
		}
	}
}

// holding lists where a player has a face-down piece with this tag, or with
// none if the tag is empty.
func (s *state) holding(seat int, tag string) places {
	return where(func(at place) bool { return hasTag(s.sides[seat].piles[at].pieces, tag) })
}

func hasTag(pieces []piece, tag string) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool { return p.tag == tag && !p.faceUp })
}

// mayLieFaceDown is false for an X where all of them began face up in the bars.
func (s *state) mayLieFaceDown(v value) bool { return v != cross || s.mixed || s.unseen(cross) > 0 }

// couldBe reports whether a piece that lies at a spot could be the one named.
func (s *state) couldBe(p, named piece, at spot) bool {
	switch {
	case p.value != unknown && p.value != named.value:
		return false
	case named.tag == "" || named.tag == p.tag:
		return true
	case p.tag != "" || hasTag(s.pile(at).pieces, named.tag):
		return false
	}
	t, known := s.trace(named.tag)
	return !known || !p.faceUp && (t.mayLie(at) || s.pile(at).fall.mayHold(named.tag))
}

// pick takes the named piece out of some that lie in no order, and returns
// the rest, in their place. If none could be it, the move is doomed, but goes on as if one were.
func (p *play) pick(pieces []piece, named piece, at spot) (rest []piece) {
	best, bestScore := 0, 0
	for i, candidate := range pieces {
		score := 0
		switch {
		case named.tag != "" && candidate.tag != named.tag && hasTag(pieces, named.tag),
			!p.couldBe(candidate, named, at):
		case candidate.value == unknown:
			score = 1
		default:
			score = 2 // leaving the unknown one claims less about what stays
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	p.require(bestScore > 0)
	rest = without(pieces, best)
	if named.tag == "" {
		// The value may single out the tag, but then later taps would tell
		// whether the pieces were alike.
		for i := range rest {
			rest[i].tag = ""
		}
	}
	return rest
}

// takeNamed takes the named piece out of a pool.
func (p *play) takeNamed(at spot, named piece) {
	pool := p.pile(at)
	*pool = pile{pieces: p.pick(pool.pieces, named, at)}
}

// takeAny takes n pieces out of a pool without anyone saying which, and
// returns what can be known of each. The table forgets the ones that stay.
func (s *state) takeAny(at spot, n int) (taken piece) {
	pool := s.pile(at)
	held := pool.pieces
	switch {
	case len(held) == 1:
		taken = held[0]
	case n == len(held) && countValue(held, held[0].value) == n:
		taken.value = held[0].value
	}
	clear(held)
	*pool = pile{pieces: held[:len(held)-n]}
	return taken
}

// put lays a piece in a place, as its newest.
func (s *state) put(at spot, p piece) {
	pile := s.pile(at)
	pile.pieces = append(pile.pieces, p)
	if !at.place.isBar() {
		pile.fall = nil
	}
}

// turnUp counts a face-down piece that everyone now sees.
func (p *play) turnUp(v value) {
	p.seen[v]++
	p.reveals = true
	p.require(p.unseen(v) >= p.buried[v])
}

// discardShown adds a piece that has been named to the discards.
func (p *play) discardShown(named piece, wasFaceUp bool) {
	if !wasFaceUp {
		p.turnUp(named.value)
	}
	p.discards[named.value]++
	p.record(trace{tag: named.tag})
}

// dropUnnamed discards n pieces from a place without anyone naming them. Even
// values that the table knows stay out of the public count until someone does.
func (s *state) dropUnnamed(at spot, n int) {
	pile := s.pile(at)
	fallen := pile.fall
	if !s.quiet() {
		fallen = s.fallOf(at, n)
	}
	if at.place.isBar() {
		kept := len(pile.pieces) - n
		for _, p := range pile.pieces[kept:] {
			s.discards[p.shown()]++
			if !p.faceUp {
				s.buried[p.value]++
				s.record(trace{tag: p.tag})
			}
		}
		pile.pieces = pile.pieces[:kept]
	} else {
		s.takeAny(at, n)
		s.discards[unknown] += n
	}
	pile.fall = fallen
}

// fallOf is what a place will remember once n more pieces have left it unnamed. It
// is nil if there is none to name.
func (s *state) fallOf(at spot, n int) *fall {
	pile := s.pile(at)
	held, f := pile.pieces, fall{}
	if pile.fall != nil {
		f = *pile.fall
	}
	for _, t := range s.traces {
		if t.mayLie(at) && (!at.place.isBar() || !hasTag(held[:len(held)-n], t.tag)) {
			f.tags = append(slices.Clip(f.tags), t.tag)
		}
	}
	for _, p := range held[len(held)-n:] {
		if !at.place.isBar() {
			f.unnamed++
		} else if !p.faceUp {
			f.unnamed++
			f.suspects = append(slices.Clip(f.suspects), p)
		}
	}
	if !at.place.isBar() && f.suspects == nil {
		f.suspects = slices.Clone(held)
	}
	if f.unnamed == 0 {
		return nil
	}
	return &f
}

// nameFallen says which piece it was that has just left a place. Once all of
// those from a pool are named, the table knows the ones that stay again.
func (p *play) nameFallen(at spot, named piece) {
	pile := p.pile(at)
	before := pile.fall.suspects
	f := fall{p.pick(slices.Clone(before), named, at), pile.fall.unnamed - 1, pile.fall.tags}
	f.tags = slices.DeleteFunc(slices.Clone(f.tags), func(tag string) bool { return tag == named.tag })
	if at.place.isBar() && countValue(f.suspects, named.value) < countValue(before, named.value) {
		p.buried[named.value]--
	}
	p.discards[unknown]--
	p.discardShown(named, false)
	pile.fall = &f
	if f.unnamed == 0 {
		pile.fall = nil
		if !at.place.isBar() {
			pile.pieces = append(pile.pieces[:0], f.suspects...)
		}
	}
}

func countValue(pieces []piece, v value) (n int) {
	for _, p := range pieces {
		if p.value == v {
			n++
		}
	}
	return n
}

// forgetFalls ends the time in which removed pieces can be named.
func (s *state) forgetFalls() {
	for seat := range s.sides {
		for at := range s.sides[seat].piles {
			s.sides[seat].piles[at].fall = nil
		}
	}
}
