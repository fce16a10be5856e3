package main

import (
	"context"
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"time"

	"gavel/tracker"
	"gavel/ui/term"
)

type simulateCommand struct {
	Game     string   `help:"laws or stattrition (default: ${default})." default:"laws" placeholder:"G"`
	Games    int      `help:"How many matches (default: ${default})." default:"1000" placeholder:"N"`
	Players  string   `help:"${playersHelp} (default: ${default})." default:"2" placeholder:"N|LEVELS"`
	Seed     uint64   `help:"The same seed gives the same matches (default: ${default})." default:"1" placeholder:"N"`
	Rules    []string `help:"House rules, such as first-turn=each-player,replay-own=no." placeholder:"NAME=VALUE"`
	MaxMoves int      `help:"${maxMovesHelp} (default: ${default})." default:"2000" placeholder:"N"`
	Out      string   `help:"${unfinishedHelp} (default: ${default})." default:"unfinished" placeholder:"DIR"`
	JSON     bool     `help:"Write the report as one JSON object."`
}

func (c *simulateCommand) Run(g *globals) error {
	trial := tracker.Trial{
		Game: c.Game, Games: c.Games, Seed: c.Seed, Rules: c.Rules,
		CardFiles: g.Cards, MaxMoves: c.MaxMoves, Out: c.Out,
	}
	players, err := strconv.Atoi(c.Players)
	trial.Players = players
	if err != nil {
		trial.Levels = strings.Split(c.Players, ",")
	}
	erase := func() {}
	if isTerminal(os.Stderr) {
		trial.Played, erase = term.Progress(os.Stderr, c.Games)
	}
	began := time.Now()
	report, err := tracker.Simulate(context.Background(), trial)
	erase()
	switch {
	case err != nil:
		return err
	case c.JSON:
		return json.NewEncoder(os.Stdout).Encode(report)
	}
	term.WriteSpeed(os.Stderr, report, time.Since(began))
	return term.WriteSimulation(os.Stdout, report)
}
