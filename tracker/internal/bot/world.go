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
