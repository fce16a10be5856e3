package bot

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gavel/tracker/internal/game"
)

const (
	// interruptMargin is how much better than waiting an interrupt must look.
	interruptMargin = certain / 8
	// waitingShare is the part of its playouts that a seat spends out of turn.
	waitingShare = 8
	// stake is the chance that a long run may stand to lose if it is interrupted. A run
	// of gamblePlays need only be safe from a counterattack.
	stake       = certain / 6
	gamblePlays = 3
	// alarmed is the chance for which a seat cuts in on another's winning run at once.
	// With less, it waits for the last moment, when the other has spent the most.
	alarmed = certain * 3 / 5
	// desperate is the chance below which even a run that can be punished is tried.
	desperate = certain / 4
	// After patience turns a seat, one play in rashOdds is any of the rashChoices that
	// look best at once.
	patience    = 30
	rashOdds    = 3
	rashChoices = 8
)

// rank sorts the candidates, best first. Unless all are wanted, it stops as soon
// as the first is sure.
func (s *search) rank(all bool) {
	winner, sound := s.seekWin()
	if !sound || all {
		d := s.newDefence()
		s.threatened = s.mayWait && d.losesIn(s.candidates[0], d.againstAll) > 0
		s.playOut()
		if !sound {
			s.avoidLosses(d)
		}
	}
	if best := s.candidates[0]; sound || winner != nil && (best.losesIn > 0 || best.chance() < desperate) {
		s.promote(winner)
	} else if !s.mayWait {
		s.breakStandoff()
	}
}

func (s *search) impatient() bool { return s.turns >= patience*s.seats }

// breakStandoff now and then takes a risk in a match that has gone on too long. Careful
// players can otherwise shield and stall each other for ever.
func (s *search) breakStandoff() {
	rng := rand.New(s.source(picking, s.turns))
	if !s.impatient() || rng.IntN(rashOdds) != 0 {
		return
	}
	plays := slices.Clone(s.candidates)
	slices.SortStableFunc(plays, func(a, b *candidate) int { return cmp.Compare(b.looks, a.looks) })
	s.promote(plays[rng.IntN(min(len(plays), rashChoices))])
}

func (s *search) promote(c *candidate) {
	i := slices.Index(s.candidates, c)
	copy(s.candidates[1:], s.candidates[:i])
	s.candidates[0] = c
}

// seekWin finds the play that begins the best winning run, if there is one. It is
// sound if nobody can stop it, or if being stopped would cost little.
func (s *search) seekWin() (winner *candidate, sound bool) {
	p := s.newProver(s.waryWorld)
	winner, shortest := s.firstToWin(p, nobody, 1, s.attack)
	if winner == nil {
		return nil, false
	}
	winner.winsIn = shortest
	p.floor = s.judge.chances(s.root)[s.seat] - stake
	for _, against := range []opposition{anything, setback, counterattack} {
		most := s.attack
		if against == counterattack {
			most = min(most, gamblePlays)
		}
		p.left = s.tries / 8
		if c, plays := s.firstToWin(p, against, shortest, most); c != nil {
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
func (s *search) avoidLosses(d *defence) {
	if s.defence == 0 {
		return
	}
	if safe := d.bestSafe(s.candidates); safe != nil {
		s.promote(safe)
		return
	}
	slowest := slices.MaxFunc(s.candidates, func(a, b *candidate) int { return cmp.Compare(a.losesIn, b.losesIn) })
	d.left, d.escapes = s.tries/8, s.tries/16
	for _, c := range s.candidates {
		if !c.waits && d.losesIn(c, d.againstInterrupts) == 0 && !d.spent() {
			s.promote(c)
			return
		}
	}
	s.promote(slowest)
}
