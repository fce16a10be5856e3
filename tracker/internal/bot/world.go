package bot

import (
	"gavel/tracker/internal/dealer"
	"gavel/tracker/internal/game"
)

// world is a sandbox, with the pieces and cards if its game has any.
type world struct {
	game.Sandbox
	stock *dealer.Stock
}

func (w *world) reset(to *world) {
	w.Reset(to.Sandbox)
	if w.stock != nil {
		*w.stock = *to.stock
	}
}

func (w *world) fingerprint() uint64 {
	if w.stock == nil {
		return w.Fingerprint()
	}
	return game.Mix(w.Fingerprint(), w.stock.Fingerprint())
}

// plays lists the seat's moves that change how the match stands.
func (w *world) plays(seat int, room []game.Action) []game.Action {
	legal := w.Legal(seat, room)
	kept := legal[:0]
	for _, action := range legal {
		if action.Role <= game.Interrupt {
			kept = append(kept, action)
		}
	}
	return kept
}

// certain is the chance of a sure win. Chances are whole numbers, so that sums of
// them are the same in any order and on any machine.
const certain = 1 << 16

const maxSeats = 8

// chances is each seat's chance of winning.
type chances [maxSeats]int64

// judge guesses the chances from how the seats stand.
func (w *world) judge(seats int) (guess chances) {
	if winner, over := w.Winner(); over {
		for seat := range seats {
			if seat == winner {
				guess[seat] = certain
			} else if winner < 0 && !w.Out(seat) {
				guess[seat] = certain / int64(seats)
			}
		}
		return guess
	}
	var strengths [maxSeats]int
	best := -1 << 30
	for seat := range seats {
		if !w.Out(seat) {
			strengths[seat] = w.Strength(seat)
			best = max(best, strengths[seat])
		}
	}
	var sum int64
	for seat := range seats {
		if !w.Out(seat) {
			guess[seat] = odds(best - strengths[seat])
			sum += guess[seat]
		}
	}
	for seat := range seats {
		guess[seat] = guess[seat] * certain / sum
	}
	return guess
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
