package bot

import (
	"cmp"
	"slices"

	"gavel/tracker/internal/game"
)

const (
	// interruptMargin is how much better than waiting an interrupt must look.
	interruptMargin = certain / 16
	// waitingShare is the part of its playouts that a seat spends out of turn.
	waitingShare = 8
	// desperate is the chance below which even a run that can be punished is tried.
	desperate = certain / 4
	// escapePlays is how many more of its own plays a seat may need to get safe.
	escapePlays = 2
	// doubts is how many ways to deal the hidden pieces and cards must agree that
	// a play loses.
	doubts = 6
)

// rank sorts the candidates, best first. Unless all are wanted, it stops as soon
// as the first is sure.
func (s *search) rank(all bool) {
	winner, sound := s.seekWin()
	if !sound || all {
		s.playOut()
	}
	if !sound {
		s.avoidLosses()
	}
	if best := s.candidates[0]; sound || winner != nil && (best.losesIn > 0 || best.chance() < desperate) {
		s.promote(winner)
	}
}

func (s *search) promote(c *candidate) {
	i := slices.Index(s.candidates, c)
	copy(s.candidates[1:], s.candidates[:i])
	s.candidates[0] = c
}

// seekWin finds the play that begins the best winning run, if there is one. It is
// sound unless an interrupt could turn the run into a loss.
func (s *search) seekWin() (winner *candidate, sound bool) {
	p := s.newProver(s.waryWorld)
	winner, shortest := s.firstToWin(p, nobody, 1, s.attack)
	if winner == nil {
		return nil, false
	}
	winner.winsIn = shortest
	for _, against := range []opposition{anything, counterattack} {
		p.left = s.tries / 4
		if c, plays := s.firstToWin(p, against, shortest, s.attack); c != nil {
			c.winsIn, c.forced = plays, against == anything
			return c, true
		}
	}
	return winner, false
}

// firstToWin finds the first candidate that begins a shortest winning run.
func (s *search) firstToWin(p *prover, against opposition, least, most int) (*candidate, int) {
	g := goal{s.seat, game.Anyone, against}
	for plays := least; plays <= most && !p.spent(); plays++ {
		wins := func(next *world) bool { return p.goesOn(next, g, plays-1) }
		for _, c := range s.candidates {
			if !c.waits && p.leadsTo(s.root, c.action, c.answers, s.seat, wins) {
				return c, plays
			}
		}
	}
	return nil, 0
}

func (s *search) findWin(most int) Win {
	p := s.newProver(s.waryWorld)
	c, plays := s.firstToWin(p, nobody, 1, most)
	if c == nil {
		return Win{Unsure: p.spent()}
	}
	win := Win{Plays: plays}
	p.left = s.tries
	if forced, _ := s.firstToWin(p, anything, plays, plays); forced != nil {
		win.Forced = true
	}
	win.Unsure = p.spent()
	g := goal{s.seat, game.Anyone, nobody}
	if win.Forced {
		g.against = anything
	}
	p.left = s.tries
	win.Moves = p.line(s.root, g, plays)
	return win
}

// line is one way in which a goal that can be reached is.
func (p *prover) line(from *world, g goal, plays int) (moves []game.Move) {
	w, next := p.newWorld(), p.newWorld()
	for w.reset(from); ; w.reset(next) {
		if _, settled := g.settled(w); settled {
			return moves
		}
		mover, owner := w.Next()
		if mover == g.seat || owner != g.seat {
			mover = g.seat
			plays--
		}
		var answers []uint8
		wins := func(after *world) bool {
			won := p.goesOn(after, g, plays)
			if won { // the last such answers are those that settle the move
				answers = slices.Clone(p.frames[p.depth-1].odometer.answers)
				next.reset(after)
			}
			return won
		}
		actions := w.plays(mover, nil)
		i := slices.IndexFunc(actions, func(action game.Action) bool { return p.leadsTo(w, action, nil, g.seat, wins) })
		if i < 0 {
			return nil
		}
		moves = append(moves, move(w, actions[i], answers))
	}
}

// avoidLosses puts first the best play that leaves nobody a winning run. If every
// play does, it is one whose run the seat could interrupt, or else the slowest.
func (s *search) avoidLosses() {
	if s.defence == 0 {
		return
	}
	d := s.newDefence()
	for _, c := range s.candidates {
		against := nobody
		if c.waits { // it can still cut in later, when it has seen more
			against = anything
		}
		c.losesIn = d.losesIn(c, against)
		if c.losesIn == 0 {
			s.promote(c)
			return
		}
	}
	slowest := slices.MaxFunc(s.candidates, func(a, b *candidate) int { return cmp.Compare(a.losesIn, b.losesIn) })
	d.left, d.escapes = s.tries/4, s.tries/8
	for _, c := range s.candidates {
		if !c.waits && d.losesIn(c, anything) == 0 && !d.spent() {
			s.promote(c)
			return
		}
	}
	if !s.mayWait {
		s.promote(slowest)
	}
}

// defence finds the runs that a play leaves to the others.
type defence struct {
	*prover
	seat, plays int
	// worlds are ways that the hidden things may lie.
	worlds []*world
	// escapes counts the moves that may still be tried in looking for a safe way to
	// end a run of the seat's own.
	escapes int
}

func (s *search) newDefence() *defence {
	d := &defence{prover: s.newProver(s.newWorld), seat: s.seat, plays: s.defence, escapes: s.tries / 4}
	sampler := s.sampler()
	if sampler == nil {
		d.worlds = []*world{s.root}
		return d
	}
	for i := range doubts {
		w := s.newWorld()
		*w.stock = *s.sampler().Sample(s.source(doubting, i))
		d.worlds = append(d.worlds, w)
	}
	return d
}

// losesIn is the length of the run that a play leaves in every world, or 0.
func (d *defence) losesIn(c *candidate, against opposition) (longest int) {
	for _, w := range d.worlds {
		plays := 0
		safe := func(next *world) bool {
			plays = d.danger(next, against, escapePlays)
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

// danger is the length of the shortest run that puts the seat out, or 0. While the
// turn is still the seat's, it is in danger until it finds a safe way to end it.
func (d *defence) danger(w *world, against opposition, escapes int) int {
	if winner, over := w.Winner(); over && winner == d.seat {
		return 0
	} else if over || w.Out(d.seat) {
		return 1
	}
	if plays := d.threat(w, d.seat, d.plays, against); plays > 0 {
		return plays
	}
	if actor, _ := w.Next(); actor != d.seat || escapes > 0 && d.canEscape(w, against, escapes) {
		return 0
	}
	return d.plays
}

func (d *defence) canEscape(w *world, against opposition, escapes int) bool {
	if escapes == escapePlays { // so that a hopeless play cannot use up the others' search
		left := d.left
		d.left = d.escapes
		defer func() { d.left, d.escapes = left, d.left }()
	}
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
