// Package pages keeps the cost of a move from growing with its match.
//
// A match goes to the hub whole, as a file and a log. While a long one is under way, that copy is the base, and a
// table's [Writer] sends only the last page or two of the log. At the hub, a [Set] puts the two together. The match
// goes whole again when its log has doubled, so each entry is sent a fixed number of times. The package is pure.
package pages

import (
	"reflect"
	"slices"
	"strings"

	"gavel/tracker/event/internal/wire"
	"gavel/tracker/view"
)

const (
	// shortLog is the longest log that always goes whole.
	shortLog = 4 * wire.PageSize
	// reach is how far back an undo can go, at the least, and still be sent as pages.
	reach = 2 * wire.PageSize
)

// Writer cuts the pages that follow one base.
type Writer struct {
	// blank is what all the pages share.
	blank wire.Page
	// window is the end of the log as the hub has it. It begins with the page in slot.
	window []view.Entry
	slot   int
	// before counts the standing moves that come before the window.
	before int
	// begun says that the hub has had the pages of the window.
	begun bool
}

// NewWriter follows a match that has been sent whole. base is its summary's LogLength; the file and the log may be a
// move or two ahead of that. It returns nil if the match should go whole next time too.
func NewWriter(match string, base int, file string, log []view.Entry) *Writer {
	if len(log) <= shortLog {
		return nil
	}
	moves := standing(log)
	if len(moves) == 0 {
		return nil
	}
	header := slices.Index(strings.Split(file, "\n"), string(moves[0].Move))
	if header < 0 {
		return nil
	}
	window := slices.Clone(log[len(log)-reach:])
	before := len(moves) - len(standing(window))
	blank := wire.Page{Match: match, Base: base, Header: header, Before: before}
	return &Writer{blank: blank, window: window, before: before}
}

// First is the number of the first entry that [Writer.Cut] needs.
func (w *Writer) First() int { return w.window[0].Number }

// Cut returns the pages that have changed, given the log from [Writer.First] to its end, and how many moves stand in
// the match. It returns false, and the writer is spent, if the match must go whole.
func (w *Writer) Cut(entries []view.Entry, moves int) (changed []wire.Page, ok bool) {
	switch {
	case len(entries) < len(w.window), wire.Last(entries) >= 2*w.blank.Base:
		return nil, false
	case w.before+len(standing(entries)) != moves: // an undo or a redo has reached past the window
		return nil, false
	case reordered(entries):
		return nil, false
	}
	sent := slices.Collect(slices.Chunk(w.window, wire.PageSize))
	for i, part := range slices.Collect(slices.Chunk(entries, wire.PageSize)) {
		if !w.begun || i >= len(sent) || !reflect.DeepEqual(part, sent[i]) {
			page := w.blank
			page.Slot, page.Entries = w.slot+i, part
			changed = append(changed, page)
		}
	}
	w.window, w.begun = entries, true
	for len(w.window) >= reach+wire.PageSize {
		w.before += len(standing(w.window[:wire.PageSize]))
		w.window = w.window[wire.PageSize:]
		w.slot++
	}
	return changed, true
}

// standing is the moves that have not been taken back.
func standing(entries []view.Entry) (moves []view.Entry) {
	for _, e := range entries {
		isMove := e.Kind == view.MoveEntry || e.Kind == view.CorrectionEntry || e.Kind == view.TimeoutEntry
		if isMove && !e.Undone {
			moves = append(moves, e)
		}
	}
	return moves
}

// reordered reports whether the moves may stand in another order than the log's. A timeout spoils no redo, so a redo
// can put an earlier move after it.
func reordered(entries []view.Entry) bool {
	timedOut := false
	for _, e := range entries {
		switch e.Kind {
		case view.TimeoutEntry:
			timedOut = true
		case view.MoveEntry, view.CorrectionEntry:
			timedOut = false
		case view.RedoEntry:
			if timedOut {
				return true
			}
		}
	}
	return false
}
