package main

import (
	"io"
	"os"

	"gavel/ui/term"
)

type replayCommand struct {
	JSON bool   `help:"Write the state after each move as a line of JSON."`
	File string `arg:"" help:"The match file, or - for standard input."`
}

func (c *replayCommand) Run(g *globals) error {
	return withFile(c.File, func(file io.Reader) error {
		return term.Replay(os.Stdout, c.File, file, g.options(), c.JSON)
	})
}
