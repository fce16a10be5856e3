package tracker

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/match"
	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/store"
	"gavel/tracker/internal/textfile"
)

// startedMark begins the first line of a match that [Data.CopyOut] wrote. It is a
// comment to everything but an import, which knows the match again by it.
const startedMark = "# started "

// arrival is what an import did with a match.
type arrival string

const (
	arrivedNew     arrival = "added"
	arrivedFurther arrival = "brought up to date"
	arrivedKnown   arrival = "already here"
)

// ImportMatch adds a match file to the history, unless it is there already, and
// says which. The match on the table stays as it is. name is for errors.
func (d *Data) ImportMatch(name string, file io.Reader) (report string, err error) {
	in, err := d.importer()
	if err != nil {
		return "", err
	}
	id, what, err := in.add(name, file)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s: %s, as match %d", name, what, id), nil
}

// importer reads once what many imports need.
type importer struct {
	data   *Data
	games  []game.Game
	stored []store.Summary
}

func (d *Data) importer() (*importer, error) {
	stored, err := d.store.Summaries(0, -1)
	withHouseCards, _ := d.games() // a match that needs a wrong file says so itself
	return &importer{d, withHouseCards, stored}, err
}

func (in *importer) add(name string, file io.Reader) (id int64, what arrival, err error) {
	defer func() { err = textfile.InFile(name, err) }()
	text, err := textfile.Read(file, notation.Limits)
	if err != nil {
		return 0, "", err
	}
	setup, moves, err := in.data.readMatch(text, in.games)
	if err != nil {
		return 0, "", err
	}
	m, err := match.New(setup)
	if err != nil {
		return 0, "", err
	}
	c, err := m.ChangeBy(moves)
	if err != nil {
		return 0, "", err
	}
	firstLine, _, _ := strings.Cut(text, "\n")
	started, err := time.Parse(startedMark+time.RFC3339, strings.TrimSpace(firstLine))
	dated := err == nil
	if dated {
		m.Record.Started = started
	}
	if id, what, err = in.merge(c, moves, dated); id != 0 || err != nil {
		return id, what, err
	}
	record := c.Record()
	if err := in.data.store.Add(&record, c.Entries); err != nil {
		return 0, "", err
	}
	in.stored = append(in.stored, record.Summary)
	return record.ID, arrivedNew, nil
}

// readMatch reads a match file. One that carries no cards was played with the
// built-in ones, unless it names others or the user says otherwise.
func (d *Data) readMatch(text string, withHouseCards []game.Game) (game.Setup, []game.Move, error) {
	setup, moves, err := readMoves(text, games)
	if err != nil || len(d.options.CardFiles) > 0 {
		return readMoves(text, withHouseCards)
	}
	return setup, moves, nil
}

func readMoves(text string, games []game.Game) (setup game.Setup, moves []game.Move, err error) {
	read, err := notation.Read(strings.NewReader(text), games, func(_ *notation.Match, step notation.Step) {
		moves = append(moves, step.Move)
	})
	if err != nil {
		return setup, nil, err
	}
	return read.Setup, moves, nil
}

// merge finds the stored match that an incoming one is a copy of, or returns 0.
// Copies are compared without their secrets, which a file may lack. With the same
// starting time, one may be further on than the other.
func (in *importer) merge(incoming *match.Change, moves []game.Move, dated bool) (int64, arrival, error) {
	record := incoming.Match.Record
	setup, err := match.SetupOf(record, games)
	if err != nil {
		return 0, "", err
	}
	theirs := matchText(setup, incoming.Entries, nil)
	var behind int64
	for _, s := range in.stored {
		if !slices.Equal(s.Players, record.Players) || dated && !s.Started.Equal(record.Started) || !dated && s.Moves != len(moves) {
			continue
		}
		_, log, setup, err := in.data.read(s.ID)
		if err != nil {
			return 0, "", err
		}
		switch ours := matchText(setup, log.Standing, nil); {
		case strings.HasPrefix(ours, theirs):
			return s.ID, arrivedKnown, nil
		case strings.HasPrefix(theirs, ours):
			behind = s.ID
		}
	}
	if behind == 0 {
		return 0, "", nil
	}
	return in.extend(behind, moves)
}

// extend plays a stored match on to the end of moves, or returns 0 if they do not fit it.
func (in *importer) extend(id int64, moves []game.Move) (int64, arrival, error) {
	if current, err := in.data.store.Current(); err != nil {
		return 0, "", err
	} else if current == id {
		return 0, "", fmt.Errorf("it has more moves of match %d, which is on the table; start another match, and bring it in again", id)
	}
	m, difference, err := match.Load(in.data.store, id, games)
	if err != nil || difference != "" {
		return 0, "", err
	}
	c, refused := m.ChangeBy(moves[min(m.Moves(), len(moves)):])
	if refused != nil {
		return 0, "", nil // the two differ in a secret
	}
	record := c.Record()
	return id, arrivedFurther, in.data.store.Save(&record, c.Entries)
}
