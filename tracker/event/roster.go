package event

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"gavel/tracker/event/internal/roster"
	"gavel/tracker/internal/textfile"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Roster is the event's players, in alphabetical order.
func (h *Hub) Roster() []view.Key { return slices.Clone(h.currentDesk().Roster) }

// SetRoster replaces the roster with the names in a file, all or none: a list
// with one on each line, or CSV with a column headed "name" or "player", or
// columns for first and last names. Errors open with name.
func (h *Hub) SetRoster(name string, file io.Reader) error {
	names, err := roster.Read(file)
	if err == nil && len(names) == 0 {
		err = errors.New("it holds no names")
	}
	if err == nil {
		err = h.setRoster(names)
	}
	if err != nil {
		return fmt.Errorf("%w; the roster is as it was", textfile.InFile(words.Clip(name), err))
	}
	return nil
}

// ClearRoster leaves the event, and its tables, with no roster.
func (h *Hub) ClearRoster() error { return h.setRoster([]view.Key{}) }

func (h *Hub) setRoster(names []view.Key) error {
	return h.edit(func(d *desk) error {
		d.Roster = names
		return nil
	})
}
