package enrol

import (
	"time"

	"gavel/tracker/view"
)

// lookSetting is when an enrolment last named a piece with no match in play.
const lookSetting = "pieces looked at"

// recordLook remembers that a piece is about to be named. Its match may only
// have been put aside, or have ended by a move that can be undone.
func (e *enrolment) recordLook(tag view.Tag) error {
	if tag.Kind != view.PieceTag || e.desk.table.PiecesInPlay() || e.lookRecorded {
		return nil
	}
	err := e.desk.store.SetSetting(lookSetting, time.Now().Format(time.RFC3339Nano))
	e.lookRecorded = err == nil
	return err
}

// LastLook is when pieces last showed their values with no match in play, or
// the zero time. A match that began before then should be told.
func LastLook(store Store) time.Time {
	setting, _ := store.Setting(lookSetting) // play goes on without it
	at, _ := time.Parse(time.RFC3339Nano, setting)
	return at
}
