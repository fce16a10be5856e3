package bot

import (
	"slices"

	"gavel/tracker/internal/game"
)

const (
	// escapePlays is how many more of its own plays a seat may need to get safe.
	escapePlays = 2
	// doubts is how many ways to deal the hidden pieces and cards must agree that
	// a play loses.
	doubts = 6
)

// defence finds the runs that a play leaves to the others.
type defence struct {
	*prover
	effort
	seat int
	// worlds are ways that the hidden things may lie.
	worlds []*world
	// escapes and looksFar count the moves that may still be tried in looking for a safe
	// way to end a run of the seat's own, and for the others' long runs.
	escapes, looksFar int
	actions           []game.Action
}

func (s *search) newDefence() *defence {
	d := &defence{
		prover: s.newProver(s.newWorld), effort: s.effort, seat: s.seat, escapes: s.tries / 8, looksFar: s.tries / 4,
	}
	sampler := s.sampler()
	if sampler == nil { // a secret may be any law
		d.worlds = []*world{s.newWorld()}
		return d
	}
	for i := range doubts {
		w := s.newWorld()
		*w.stock = *sampler.Sample(s.source(doubting, i))
		d.worlds = append(d.worlds, w)
	}
	return d
}

// bestSafe is the first candidate that leaves no short run, and if possible no long one
// that the seat could only watch. It is nil if they all leave a short one.
func (d *defence) bestSafe(candidates []*candidate) (best *candidate) {
	for _, c := range candidates {
		if c.waits { // it can still cut in later, when it has seen more
			c.losesIn = d.losesIn(c, d.againstInterrupts)
		} else {
			c.losesIn = d.losesIn(c, d.againstAll)
		}
		if c.losesIn > 0 {
			continue
		}
		if c.waits || d.foresight == 0 {
			return c
		}
		d.spending(&d.looksFar, func() { c.losesIn = d.losesIn(c, d.farOff) })
		switch {
		case d.looksFar <= 0 && best != nil:
			return best
		case c.losesIn == 0:
			return c
		case best == nil || c.losesIn > best.losesIn:
			best = c
		}
	}
	return best
}

// spending runs a search on an allowance of its own, so that it cannot use up the others'.
func (d *defence) spending(allowance *int, search func()) {
	left := d.left
	d.left = *allowance
	search()
	d.left, *allowance = left, d.left
}

// losesIn is the length of the run that a play leaves in every world, or 0.
func (d *defence) losesIn(c *candidate, danger func(*world) int) (longest int) {
	for _, w := range d.worlds {
		plays := 0
		safe := func(next *world) bool {
			plays = danger(next)
			return plays == 0
		}
		if c.waits {
			safe(w)
		} else {
			d.leadsTo(w, c.action, c.answers, d.seat, safe)
		}
		if plays == 0 {
			return 0
		}
		longest = max(longest, plays)
	}
	return longest
}

// againstAll counts every short run, and againstInterrupts only those that the seat
// could not stop by cutting in.
func (d *defence) againstAll(w *world) int        { return d.danger(w, nobody, escapePlays) }
func (d *defence) againstInterrupts(w *world) int { return d.danger(w, anything, escapePlays) }

// farOff counts the long runs, when the seat has no interrupt to meet them with.
func (d *defence) farOff(w *world) int {
	if _, over := w.Winner(); over {
		return 0
	}
	d.actions = w.Legal(d.seat, d.actions)
	if slices.ContainsFunc(d.actions, func(a game.Action) bool { return a.Role == game.Interrupt }) {
		return 0
	}
	return d.threat(w, d.seat, d.foresight, nobody)
}

// danger is the length of the shortest run that puts the seat out, or 0. While the
// turn is still the seat's, it is in danger until it finds a safe way to end it.
func (d *defence) danger(w *world, against opposition, escapes int) int {
	switch winner, over := w.Winner(); {
	case over && winner == d.seat:
		return 0
	case over || w.Out(d.seat):
		return 1
	}
	if plays := d.threat(w, d.seat, d.defence, against); plays > 0 {
		return plays
	}
	if actor, _ := w.Next(); actor != d.seat {
		return 0
	}
	escaped := false
	if escapes == escapePlays {
		d.spending(&d.escapes, func() { escaped = d.canEscape(w, against, escapes) })
	} else {
		escaped = d.canEscape(w, against, escapes)
	}
	if escaped {
		return 0
	}
	return d.defence
}

func (d *defence) canEscape(w *world, against opposition, escapes int) bool {
	f := d.push()
	defer d.pop()
	f.actions = w.plays(d.seat, f.actions)
	for more := range escapes {
		safe := func(next *world) bool { return d.danger(next, against, more) == 0 && !d.spent() }
		for _, action := range f.actions {
			if d.leadsTo(w, action, nil, d.seat, safe) {
				return true
			}
		}
	}
	return false
}
