package tracker

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"gavel/tracker/internal/bot"
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/simulate"
	"gavel/tracker/view"
)

// maxSimulatedMoves keeps an unfinished match's file small enough to replay.
const maxSimulatedMoves = 50_000

// Trial says what [Simulate] plays.
type Trial struct {
	// Game is a game's ID or title.
	Game    string
	Games   int
	Players int
	// Levels, if set, takes the place of Players: a computer player for each seat,
	// which is random, greedy, easy, normal or hard. They take each seat in turn.
	Levels []string
	Seed   uint64
	// Rules holds house rules, each as name=value.
	Rules     []string
	CardFiles []string
	// MaxMoves is when a match is given up, and written to a file in Out.
	MaxMoves int
	Out      string
	// Played, if set, is called after each match, from any goroutine.
	Played func()
}

// Simulate plays seeded matches on all cores, by random legal play or among
// computer players.
func Simulate(ctx context.Context, trial Trial) (view.Simulation, error) {
	var levels []bot.Level
	for _, typed := range trial.Levels {
		level, err := bot.ParseLevel(typed, bot.AllLevels)
		if err != nil {
			return view.Simulation{}, err
		}
		levels = append(levels, level)
		trial.Players = len(levels)
	}
	setup, err := trial.setup()
	switch {
	case err != nil:
		return view.Simulation{}, err
	case trial.Games < 1:
		return view.Simulation{}, fmt.Errorf("the number of games must be at least 1, not %d", trial.Games)
	case trial.MaxMoves < 1 || trial.MaxMoves > maxSimulatedMoves:
		return view.Simulation{}, fmt.Errorf("the most moves in a match must be from 1 to %d, not %d",
			maxSimulatedMoves, trial.MaxMoves)
	}
	return simulate.Run(ctx, simulate.Plan{
		Setup: setup, Games: trial.Games, Seed: trial.Seed, Levels: levels, MaxMoves: trial.MaxMoves,
		Workers: runtime.GOMAXPROCS(0), Played: trial.Played,
		Unfinished: func(match int, text string) (string, error) {
			path := filepath.Join(trial.Out, fmt.Sprintf("%s-seed%d-%d.match", setup.Game.ID, trial.Seed, match))
			err := os.MkdirAll(filepath.Dir(path), 0o755)
			if err == nil {
				err = os.WriteFile(path, []byte(text), 0o644)
			}
			if err != nil {
				return "", fmt.Errorf("match %d did not end, and cannot be written out: %w", match, err)
			}
			return path, nil
		},
	})
}

func (trial Trial) setup() (game.Setup, error) {
	withCards, problems := Options{CardFiles: trial.CardFiles}.games()
	g, err := game.Named(trial.Game, withCards)
	err = errors.Join(append(problems, err)...)
	if err != nil {
		return game.Setup{}, err
	}
	if len(trial.CardFiles) > 0 && g.House == "" {
		return game.Setup{}, fmt.Errorf("%s holds no cards for %s", strings.Join(trial.CardFiles, ", "), g.Title)
	}
	setup := game.Setup{Game: g, House: g.House, Rules: map[view.Key]view.Key{}}
	for _, rule := range trial.Rules {
		typedName, typedValue, ok := strings.Cut(rule, "=")
		if !ok {
			return setup, fmt.Errorf("a house rule is written name=value, not %q", rule)
		}
		name, value, err := g.HouseRule(typedName, typedValue)
		if err != nil {
			return setup, err
		}
		setup.Rules[name] = value
	}
	if err := g.CheckPlayerCount(trial.Players); err != nil {
		return setup, err
	}
	for seat := range trial.Players {
		setup.Players = append(setup.Players, view.Key(fmt.Sprint("Seat ", seat+1)))
	}
	return setup, nil
}
