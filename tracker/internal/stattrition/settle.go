package stattrition

import (
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// wholeTurn ends a turn that is one move.
func (p *play) wholeTurn() {
	p.forgetFalls()
	p.passes = 0
	p.nextTurn()
}

// carryOn counts one of a turn's two attacks or cards.
func (p *play) carryOn(doing moment) {
	if p.turn.doing == 0 {
		p.forgetFalls()
		p.turn.doing, p.turn.left, p.passes = doing, 2, 0
	}
	p.turn.left--
}

func (s *state) nextTurn() { s.giveTurn(other(s.turn.seat)) }

func (s *state) giveTurn(seat int) {
	s.turn = turn{seat: seat, serial: s.turn.serial + 1}
	s.sides[0].refilled, s.sides[1].refilled = false, false
}

// settle does all that follows from a move by itself, up to the next choice.
func (p *play) settle() {
	for {
		switch now, seat := p.now(); {
		case now == answering && p.sides[seat].hand == 0:
			p.resolve()
		case now == refilling:
			p.judgeEmptyBars(seat)
			return
		case now == attacking && (p.turn.left == 0 || p.inPools(seat) == 0),
			now == playing && (p.turn.left == 0 || p.sides[seat].hand == 0):
			p.nextTurn()
		case now == choosing && p.passes == 2, now == closing && p.sides[0].hand+p.sides[1].hand == 0:
			p.finish(p.finalCount())
		case now == closing && p.sides[seat].hand == 0:
			tell(p, passedOver{seat})
			p.nextTurn()
		default:
			return
		}
	}
}

// judgeEmptyBars ends the match if a player's empty bar cannot be refilled.
func (p *play) judgeEmptyBars(seat int) {
	empty := p.emptyBars(seat)
	end := ending{winner: other(seat), how: barEmptied, bar: empty.first()}
	switch {
	case empty == bars:
		end.why = "and so is the other, with only one refill"
	case p.sides[seat].refilled:
		end.why = "and the one refill has been used"
	case p.count(seat, end.bar.row().pool()) == 0:
		end.why = "and so is the pool beside it"
	default:
		tell(p, mustRefill{spot{seat, end.bar}})
		return
	}
	p.finish(end)
}

func (s *state) finalCount() ending {
	end := ending{winner: s.starter, how: countedBars, counts: [2]int{s.inBars(0), s.inBars(1)}}
	if end.counts[0] == end.counts[1] {
		end.how, end.counts = countedAll, [2]int{s.inBars(0) + s.inPools(0), s.inBars(1) + s.inPools(1)}
	}
	switch {
	case end.counts[0] > end.counts[1]:
		end.winner = 0
	case end.counts[0] < end.counts[1]:
		end.winner = 1
	default:
		end.how = startedFirst
	}
	return end
}

func (p *play) finish(end ending) {
	p.setEnd(end)
	p.pending = nil
	tell(p, end)
}

// ending is how a match ended.
type ending struct {
	winner int
	how    string
	// bar is the loser's empty one, and why says why it stays empty.
	bar place
	why phrase.Words
	// counts are each player's pieces, in the count that decided.
	counts [2]int
}

// The kinds of ending.
const (
	barEmptied   = "bar emptied"
	countedBars  = "most in bars"
	countedAll   = "most in bars and pools"
	startedFirst = "first-turn piece"
	conceded     = "conceded"
	putOut       = "player removed"
	drawn        = "draw"
)

func (e ending) Tell(players []phrase.Player) game.Line {
	why, ruling := e.reason(players)
	if e.how == drawn {
		return game.Line{Kind: view.Outcome, Seat: view.NoSeat, Text: why, Ruling: ruling}
	}
	return outcome(e.winner, ruling, phrase.Words("Wins"), view.Good, "%s wins: %s", players[e.winner], why)
}

// reason is why the match ended so, and the ruling behind it.
func (e ending) reason(players []phrase.Player) (phrase.Phrase, view.RulingID) {
	if e.how == drawn {
		return phrase.Words("The match is a draw"), refereeRuling
	}
	loser, won, lost := players[other(e.winner)], e.counts[e.winner], e.counts[other(e.winner)]
	switch e.how {
	case barEmptied:
		return phrase.Of("%s's %s is empty, %s", loser, e.bar, e.why), refillRuling
	case countedBars:
		return phrase.Of("%d pieces in bars against %d", won, lost), endRuling
	case countedAll:
		return phrase.Of("level in bars, and %d pieces in bars and pools against %d", won, lost), endRuling
	case startedFirst:
		return phrase.Of("level in bars, and at %d in bars and pools, so the first-turn piece decides", won), endRuling
	case conceded:
		return phrase.Of("%s has conceded", loser), refereeRuling
	}
	return phrase.Of("the referee has removed %s", loser), refereeRuling
}
