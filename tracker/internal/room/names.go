package room

import (
	"gavel/tracker/internal/rename"
	"gavel/tracker/view"
)

// displayNames is the names that cards are shown by.
type displayNames struct {
	*rename.Names
	// readFor is the ID of the match that they were read for, or 0 for none.
	readFor *int64
}

// DisplayNames is the names that cards are shown by, or nil.
func (r *Room) DisplayNames() *rename.Names { return r.names.Names }

// readNames brings the display names up to date when another match has come to the table.
func (r *Room) readNames() {
	m := r.match
	if r.disputed != nil {
		m = r.disputed.match
	}
	var id int64
	if m != nil {
		id = m.Record.ID
	}
	if r.names.readFor == nil || *r.names.readFor != id {
		names, warnings := r.files.DisplayNames()
		r.Announce(view.Warning, warnings...)
		if m != nil {
			names = names.Among(m.Setup.Players)
		}
		r.names = displayNames{names, &id}
	}
	if m != nil {
		m.Names.Shown = r.names.Key
	}
}
