package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// Entry is one item of a match's log.
type Entry struct {
	Number int
	Kind   view.EntryKind
	// Count is how many moves an undo or a redo covers.
	Count int
	Move  game.Move
	// Public is the move in notation, without its secrets.
	Public view.Key
	// Turn is the serial of the turn that follows a move.
	Turn int
	// These stay JSON until they are needed: resuming reads few of them.
	Lines         JSON[[]view.Line]
	Numbers       JSON[view.State]
	Before, After JSON[Clock]
	// Extra is empty for most entries.
	Extra JSON[Extra]

	// Undone is not stored. It follows from later entries.
	Undone bool
}

// Extra is what an entry has to say beyond its lines. It is stored as JSON under
// the entry's checksum, so a field can be added without a new format.
type Extra struct {
	// Note says what a note is about.
	Note NoteKind `json:"note,omitempty"`
	// Seat is whom it concerns, if anyone.
	Seat *int `json:"seat,omitempty"`
	// Lasted is how long it went on.
	Lasted time.Duration `json:"lasted,omitempty"`
}

// NoteKind says what a note is about. Whoever writes a kind of note names it.
type NoteKind string

// JSON is a value in its stored form.
type JSON[T any] string

// Encode stores a value of one of this package's plain types.
func Encode[T any](value T) JSON[T] {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // only channels, functions and cycles fail
	}
	return JSON[T](text)
}

// Decode returns the value. What cannot be read of it is left zero.
func (j JSON[T]) Decode() (value T) {
	_ = json.Unmarshal([]byte(j), &value)
	return value
}

// IsMove reports whether the entry is a move, which an undo can take back.
func (e *Entry) IsMove() bool {
	return e.Kind == view.MoveEntry || e.Kind == view.CorrectionEntry || e.Kind == view.TimeoutEntry
}

// Shown is the entry as everyone may see it.
func (e *Entry) Shown() view.Entry {
	return view.Entry{Number: e.Number, Kind: e.Kind, Move: e.Public, Lines: e.Lines.Decode(), Undone: e.Undone}
}

// Journal is a match's log, and what it adds up to.
type Journal struct {
	Entries []*Entry
	// Standing is the match: the moves that have not been taken back.
	Standing []*Entry
	// Redoable is the moves that can be put back, the next one last.
	Redoable []*Entry
}

// Add appends an entry that fits.
func (j *Journal) Add(e *Entry) {
	j.Entries = append(j.Entries, e)
	switch e.Kind {
	case view.UndoEntry:
		shift(&j.Standing, &j.Redoable, e.Count, true)
	case view.RedoEntry:
		shift(&j.Redoable, &j.Standing, e.Count, false)
	case view.MoveEntry, view.CorrectionEntry:
		j.Standing, j.Redoable = append(j.Standing, e), nil
	case view.TimeoutEntry:
		// Nobody chose this move, so it does not spoil a redo. It stands in for
		// any that a redo would have brought back to the same turn.
		j.Standing = append(j.Standing, e)
		for n := len(j.Redoable); n > 0 && j.Redoable[n-1].Kind == view.TimeoutEntry; n-- {
			j.Redoable = j.Redoable[:n-1]
		}
	}
}

func shift(from, to *[]*Entry, count int, undone bool) {
	for range count {
		last := len(*from) - 1
		(*from)[last].Undone = undone
		*from, *to = (*from)[:last], append(*to, (*from)[last])
	}
}

func (j *Journal) fits(e *Entry) bool {
	switch e.Kind {
	case view.UndoEntry:
		return 0 <= e.Count && e.Count <= len(j.Standing)
	case view.RedoEntry:
		return 0 <= e.Count && e.Count <= len(j.Redoable)
	}
	return e.IsMove() || e.Kind == view.NoteEntry
}

// sound is the journal up to its first entry with a garbled value.
func (j Journal) sound() (whole Journal) {
	for _, e := range j.Entries {
		if !json.Valid([]byte(e.Lines)) || e.IsMove() && !json.Valid([]byte(e.Numbers)) {
			break
		}
		whole.Add(e)
	}
	return whole
}

// Journal reads a match's log. With an error, it returns what came before it.
func (s *Store) Journal(id int64) (journal Journal, err error) {
	// Read first: a running table can only make the log longer than this.
	var written int
	if err := s.each(func(rows *sql.Rows) error { return rows.Scan(&written) }, `SELECT entries FROM matches WHERE id = ?`, id); err != nil {
		return journal, err
	}
	err = s.each(func(rows *sql.Rows) error {
		var e Entry
		var move, kind, public, lines, numbers, before, after string
		if err := rows.Scan(&e.Number, &kind, &e.Count, &move, &public, &lines, &numbers, &e.Turn, &before, &after); err != nil {
			return err
		}
		e.Kind, e.Public, e.Lines, e.Numbers = view.EntryKind(kind), view.Key(public), JSON[[]view.Line](lines), JSON[view.State](numbers)
		e.Before, e.After = JSON[Clock](before), JSON[Clock](after)
		if e.Number != len(journal.Entries)+1 || !journal.fits(&e) {
			return errors.New("an entry of the log is missing")
		}
		if e.IsMove() {
			if err := json.Unmarshal([]byte(move), &e.Move); err != nil {
				return err
			}
		}
		journal.Add(&e)
		return nil
	}, `SELECT number, kind, count, move, public, lines, numbers, turn, before, after FROM entries WHERE match_id = ? ORDER BY number`, id)
	if err == nil && len(journal.Entries) < written {
		err = s.explain(fmt.Errorf("%w: the end of the log is missing", errUnreadable))
	}
	return journal, err
}

func insertEntries(tx *sql.Tx, id int64, entries []*Entry) error {
	for _, e := range entries {
		var move JSON[game.Move]
		if e.IsMove() {
			move = Encode(e.Move)
		}
		if _, err := tx.Exec(`INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			id, e.Number, e.Kind, e.Count, move, e.Public, e.Lines, e.Numbers, e.Turn, e.Before, e.After); err != nil {
			return fmt.Errorf("entry %d: %w", e.Number, err)
		}
	}
	return nil
}
