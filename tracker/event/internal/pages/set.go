package pages

import (
	"slices"
	"strings"

	"gavel/tracker/event/internal/wire"
	"gavel/tracker/view"
)

// Set is the pages of one match that a hub has, by slot. Some may be left over from an earlier base.
type Set map[int]wire.Page

// Tail is what the pages that follow a base say of the match.
type Tail struct {
	entries []view.Entry
	page    wire.Page
}

// After joins the pages of a base. It returns false if they do not yet go beyond it.
func (s Set) After(base int) (tail Tail, ok bool) {
	for slot := 0; ; slot++ {
		page, found := s[slot]
		if !found || page.Base != base || slot > 0 && page.Entries[0].Number != wire.Last(tail.entries)+1 {
			return tail, wire.Last(tail.entries) > base
		}
		tail.entries, tail.page = append(tail.entries, page.Entries...), page
	}
}

// Summary brings the base's summary up to date.
func (t Tail) Summary(base view.Summary) view.Summary {
	base.Moves, base.LogLength = t.page.Before+len(standing(t.entries)), wire.Last(t.entries)
	return base
}

// Log brings the base's log up to date.
func (t Tail) Log(base []view.Entry) []view.Entry {
	if wire.Last(base) > wire.Last(t.entries) {
		return base // the next base is on its way
	}
	overlap := slices.IndexFunc(base, func(e view.Entry) bool { return e.Number == t.entries[0].Number })
	log := slices.Concat(base[:max(overlap, 0)], t.entries)
	return log[max(len(log)-wire.MaxLog, 0):]
}

// File brings the base's file up to date.
func (t Tail) File(base string) string {
	lines := slices.Collect(strings.Lines(base))
	keep := t.page.Header + t.page.Before
	if keep > len(lines) {
		return base
	}
	lines = lines[:keep]
	for _, move := range standing(t.entries) {
		lines = append(lines, string(move.Move)+"\n")
	}
	return strings.Join(lines, "")
}
