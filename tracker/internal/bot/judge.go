package bot

import "math"

// certain is the chance of a sure win. Chances are whole numbers, so that sums of
// them are the same in any order and on any machine.
const certain = 1 << 16

const maxSeats = 8

// chances is each seat's chance of winning.
type chances [maxSeats]int64

// judge guesses chances from how the seats stand.
//
// Among many, a point taken from one rival is worth only a part of a point gained, so
// players who went by their chances alone would shield themselves for ever. The judge
// therefore also credits each seat with what the others have lost since the search began.
type judge struct {
	seats  int
	before [maxSeats]int
	// spite is that credit, in hundredths.
	spite int
}

func newJudge(w *world, seats int, impatient bool) *judge {
	j := &judge{seats: seats}
	in := j.measure(w, &j.before)
	j.spite = 100 * (in - 2) / (in - 1) // which makes the two points equal
	if impatient {
		j.spite += 100
	}
	return j
}

// measure notes the strengths of the seats that are in, and counts them.
func (j *judge) measure(w *world, strengths *[maxSeats]int) (in int) {
	for seat := range j.seats {
		if !w.Out(seat) {
			strengths[seat] = w.Strength(seat)
			in++
		}
	}
	return in
}

func (j *judge) chances(w *world) (guess chances) {
	if winner, over := w.Winner(); over {
		if winner >= 0 {
			guess[winner] = certain
		}
		return guess
	}
	var strengths [maxSeats]int
	j.measure(w, &strengths)
	best, allLost := math.MinInt32, 0
	for seat, strength := range strengths[:j.seats] {
		allLost += j.before[seat] - strength
		if !w.Out(seat) {
			best = max(best, strength)
		}
	}
	var sum int64
	for seat := range j.seats {
		if !w.Out(seat) {
			guess[seat] = odds(best - strengths[seat])
			sum += guess[seat]
		}
	}
	for seat := range j.seats {
		guess[seat] = guess[seat] * certain / sum
		if j.spite > 0 {
			othersLost := allLost - (j.before[seat] - strengths[seat])
			guess[seat] = withLead(guess[seat], othersLost*j.spite/100)
		}
	}
	return guess
}

// withLead is a chance, after its seat has gained so much strength.
func withLead(chance int64, gained int) int64 {
	own, others := chance*odds(max(-gained, 0)), (certain-chance)*odds(max(gained, 0))
	return certain * own / (own + others)
}

// odds halves for each 100 that a seat is behind, and then more slowly, so that a
// player who is far ahead still gains by pressing on.
func odds(behind int) int64 {
	const steep, scale = 300, 1 << 24
	if behind >= steep {
		return (scale >> (steep / 100)) * steep * steep / (int64(behind) * int64(behind))
	}
	whole := int64(scale) >> (behind / 100)
	return whole - whole*int64(behind%100)/200
}
