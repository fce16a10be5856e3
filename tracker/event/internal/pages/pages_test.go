package pages

import (
	"fmt"
	"testing"

	"gavel/tracker/view"
)

// A redo after a timeout puts a move behind a later one, which pages cannot say.
func TestARedoAfterATimeoutGoesWhole(t *testing.T) {
	var log []view.Entry
	file := "game: Laws and Stuff\n"
	add := func(kind view.EntryKind) {
		log = append(log, view.Entry{Number: len(log) + 1, Kind: kind, Move: view.Key(fmt.Sprint("move ", len(log)))})
	}
	for i := range 100 {
		add(view.MoveEntry)
		file += string(log[i].Move) + "\n"
	}
	for kind, want := range map[view.EntryKind]bool{view.NoteEntry: true, view.TimeoutEntry: false} {
		log = log[:100]
		w := NewWriter("match", len(log), file, log)
		add(view.UndoEntry)
		add(kind)
		add(view.RedoEntry)
		if _, ok := w.Cut(log[w.First()-1:], len(standing(log))); ok != want {
			t.Errorf("with a %s before the redo, whether pages will do is %t", kind, ok)
		}
	}
}
