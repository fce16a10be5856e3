package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"

	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

type matchesCommand struct {
	List   matchesList   `cmd:"" help:"List the stored matches, newest first."`
	Export matchesExport `cmd:"" help:"Write a stored match as a match file."`
	Import matchesImport `cmd:"" help:"Add match files to the history, each only once. The match on the table stays."`
}

type matchesList struct{}

func (matchesList) Run(g *globals) error {
	return g.withData(tracker.ReadData, func(data *tracker.Data) error {
		matches, err := data.Matches(0, -1)
		if err != nil && matches == nil {
			return err
		}
		columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(columns, "ID\tSTARTED\tGAME\tMOVES\tRESULT\tPLAYERS")
		for _, m := range matches {
			var players []string
			for _, name := range m.Players {
				players = append(players, string(name))
			}
			fmt.Fprintf(columns, "%d\t%s\t%s\t%d\t%s\t%s\n",
				m.ID, m.Started.Format("2006-01-02 15:04"), m.Title, m.Moves, outcome(m), strings.Join(players, ", "))
		}
		return errors.Join(columns.Flush(), err)
	})
}

func outcome(m view.Summary) string {
	switch {
	case m.Result == nil:
		return "unfinished"
	case m.Result.Winner == view.NoSeat:
		return "draw"
	}
	return string(m.Players[m.Result.Winner]) + " won"
}

type matchesExport struct {
	Secrets bool   `help:"Include the secrets of a match that is under way." xor:"secrets"`
	Public  bool   `help:"Leave out what was never shown, even once the match is over." xor:"secrets"`
	ID      string `arg:"" help:"The match's ID, or last for the newest."`
}

func (c *matchesExport) Run(g *globals) error {
	secrets := tracker.SecretsOnceOver
	if c.Secrets {
		secrets = tracker.WithSecrets
	} else if c.Public {
		secrets = tracker.WithoutSecrets
	}
	return g.withData(tracker.ReadData, func(data *tracker.Data) error {
		id, err := matchID(data, c.ID)
		if err != nil {
			return err
		}
		return data.ExportStamped(os.Stdout, id, secrets)
	})
}

type matchesImport struct {
	Files []string `arg:"" name:"file" help:"The match files, or - for standard input."`
}

func (c *matchesImport) Run(g *globals) error {
	return g.withData(tracker.OpenData, func(data *tracker.Data) (problems error) {
		for _, name := range c.Files {
			problems = errors.Join(problems, withFile(name, func(file io.Reader) error {
				report, err := data.ImportMatch(name, file)
				if err == nil {
					fmt.Println(report)
				}
				return err
			}))
		}
		return problems
	})
}

func matchID(data *tracker.Data, typed string) (int64, error) {
	if !strings.EqualFold(typed, "last") {
		id, err := strconv.ParseInt(typed, 10, 64)
		if err != nil {
			return 0, fmt.Errorf("%s is not a match's ID: give a number from gavel matches list, or last",
				words.Quote(typed))
		}
		return id, nil
	}
	newest, err := data.Matches(0, 1)
	if err != nil {
		return 0, err // the newest that can be read may not be the last
	}
	if len(newest) == 0 {
		return 0, errors.New("there is no match yet in " + data.Options().Dir)
	}
	return newest[0].ID, nil
}
