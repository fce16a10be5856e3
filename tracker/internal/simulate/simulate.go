// Package simulate plays seeded matches of any game by random legal play.
package simulate

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// Plan says what to simulate.
type Plan struct {
	Setup game.Setup
	Games int
	Seed  uint64
	// MaxMoves is when a match is given up as one that does not end.
	MaxMoves int
	// Workers changes how long it takes, and nothing else.
	Workers int
	// Unfinished is given the match file of a match that did not end, and
	// returns its name. Matches count from 1. Workers call it at any time.
	Unfinished func(match int, text string) (name string, err error)
	// Played, if set, is called after each match, also by any worker.
	Played func()
}

// Run plays the plan's matches. Each has its own random numbers, drawn from the
// seed and its number, and the results are only ever added up, so it does not
// matter who plays which.
func Run(ctx context.Context, plan Plan) (view.Simulation, error) {
	deck, start, err := plan.Setup.Begin()
	if err != nil {
		return view.Simulation{}, err
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	known := newActions(plan.Setup.Game, deck, start)

	var begun atomic.Int64
	var workers sync.WaitGroup
	tallies := make([]*tally, plan.Workers)
	for i := range tallies {
		tallies[i] = newTally(len(plan.Setup.Players), len(known.cards))
		p := &player{plan: plan, actions: known, start: start, tally: tallies[i]}
		workers.Go(func() {
			for match := begun.Add(1); match <= int64(plan.Games) && ctx.Err() == nil; match = begun.Add(1) {
				if err := p.playMatch(int(match)); err != nil {
					fail(err)
				}
				if plan.Played != nil {
					plan.Played()
				}
			}
		})
	}
	workers.Wait()
	if err := context.Cause(ctx); err != nil {
		return view.Simulation{}, err
	}
	for _, other := range tallies[1:] {
		tallies[0].add(other)
	}
	return tallies[0].report(plan, known.cards), nil
}

// tally is what one worker has seen.
type tally struct {
	moves      int
	lengths    map[int]int // how many finished matches had each length
	wins       []int
	endings    map[string]int
	cards      []view.CardUse
	playable   []bool
	unfinished map[int]string
}

func newTally(players, cards int) *tally {
	return &tally{
		lengths: map[int]int{}, wins: make([]int, players), endings: map[string]int{},
		cards: make([]view.CardUse, cards), playable: make([]bool, cards), unfinished: map[int]string{},
	}
}

func (t *tally) add(other *tally) {
	t.moves += other.moves
	for length, n := range other.lengths {
		t.lengths[length] += n
	}
	for seat, n := range other.wins {
		t.wins[seat] += n
	}
	for ending, n := range other.endings {
		t.endings[ending] += n
	}
	for i, use := range other.cards {
		t.cards[i].Plays += use.Plays
		t.cards[i].Users += use.Users
		t.cards[i].Wins += use.Wins
		t.playable[i] = t.playable[i] || other.playable[i]
	}
	maps.Copy(t.unfinished, other.unfinished)
}

func (t *tally) report(plan Plan, cards []view.Key) view.Simulation {
	report := view.Simulation{
		Game: plan.Setup.Game.ID, Players: len(t.wins), Seed: plan.Seed, Games: plan.Games, Moves: t.moves,
		Length: summarise(t.lengths), Wins: t.wins, Endings: t.endings, Cards: t.cards,
		NeverPlayable: []view.Key{}, Unfinished: []string{},
	}
	for i, name := range cards {
		report.Cards[i].Name = name
		if !t.playable[i] && t.cards[i].Plays == 0 {
			report.NeverPlayable = append(report.NeverPlayable, name)
		}
	}
	for _, match := range slices.Sorted(maps.Keys(t.unfinished)) {
		report.Unfinished = append(report.Unfinished, t.unfinished[match])
	}
	return report
}

func summarise(counts map[int]int) view.MatchLength {
	lengths := slices.Sorted(maps.Keys(counts))
	if len(lengths) == 0 {
		return view.MatchLength{}
	}
	matches, moves := 0, 0
	for length, n := range counts {
		matches, moves = matches+n, moves+length*n
	}
	summary := view.MatchLength{
		Shortest: lengths[0], Mean: float64(moves) / float64(matches), Longest: lengths[len(lengths)-1],
	}
	for i, seen := 0, 0; seen*2 < matches; i++ {
		summary.Median, seen = lengths[i], seen+counts[lengths[i]]
	}
	return summary
}
