package main

import (
	"os"

	"gavel/tracker"
	"gavel/ui/term"
)

type cardsCommand struct {
	Check cardsCheckCommand `cmd:"" help:"${cardsCheckHelp}"`
}

type cardsCheckCommand struct {
	File string `arg:"" optional:"" help:"The card file. With none, those that a new match would use."`
}

func (c *cardsCheckCommand) Run(g *globals) error {
	options := g.options()
	if c.File != "" {
		options = tracker.Options{CardFiles: []string{c.File}}
	}
	changes, err := options.CheckCards()
	if err == nil || len(changes) > 0 {
		term.WriteCardChanges(os.Stdout, changes)
	}
	return err
}
