package main

import (
	"context"
	"fmt"
	"io"

	"gavel/tracker"
)

type suggestCommand struct {
	Player string `help:"Whose move, which may be an interrupt or none (default: who must act)." placeholder:"NAME"`
	Level  string `help:"easy, normal or hard (default: ${default})." default:"hard" placeholder:"LEVEL"`
	Seed   uint64 `help:"The same seed gives the same move (default: ${default})." default:"1" placeholder:"N"`
	File   string `arg:"" help:"The match file, or - for standard input."`
}

func (c *suggestCommand) Run(g *globals) error {
	return withFile(c.File, func(file io.Reader) error {
		ask := tracker.Suggestion{Player: c.Player, Level: c.Level, Seed: c.Seed}
		line, err := tracker.Suggest(context.Background(), c.File, file, g.options(), ask)
		if err == nil && line != "" {
			_, err = fmt.Println(line)
		}
		return err
	})
}
