package game

import (
	"slices"
	"sync"
)

// KeepingDecks is the game with a Load that keeps its last few decks. A deck
// never changes, and loading one takes longer than playing a whole match with it.
func (g Game) KeepingDecks() Game {
	const most = 4
	type loaded struct {
		base, house string
		deck        Deck
	}
	var mu sync.Mutex
	var kept []loaded // the newest first
	load := g.Load
	g.Load = func(base, house string) (Deck, error) {
		mu.Lock()
		defer mu.Unlock()
		if at := slices.IndexFunc(kept, func(l loaded) bool { return l.base == base && l.house == house }); at >= 0 {
			return kept[at].deck, nil
		}
		deck, err := load(base, house)
		if err == nil {
			kept = slices.Insert(kept[:min(len(kept), most-1)], 0, loaded{base, house, deck})
		}
		return deck, err
	}
	return g
}
