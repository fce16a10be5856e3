// Package enrol owns what tags mean: it looks a tapped tag up, makes up the
// practice tags, and guides people through giving tags to a game's set.
//
// It may touch the store's tags and settings, and reach the match only through
// [Table]. What it shows can name a piece's value, so none of it goes into a
// public notice. It is not safe for concurrent use.
package enrol

import (
	"cmp"
	"errors"

	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/press"
	"gavel/tracker/view"
)

// Store keeps tags and settings.
type Store interface {
	Tag(uid view.Key) (*view.Tag, error)
	Tags() ([]view.Tag, error)
	SaveTags(tags []view.Tag, forget ...view.Key) error
	Setting(name string) (string, error)
	SetSetting(name, value string) error
}

// Table is what an enrolment needs of the table.
type Table interface {
	// Match is the match on the table, or nil.
	Match() *match.Match
	// Games lists the games, and SetOf is the set that a new match of one would use.
	Games() []view.Game
	SetOf(id view.GameID) (view.Reference, error)
	// PiecesInPlay reports whether a match with hidden pieces is under way.
	PiecesInPlay() bool
	// NoteAmongPieces then tells the players, in the log, of something that could
	// be used to learn or change what is hidden.
	NoteAmongPieces(text phrase.Words) error
}

// Desk is where one client's tags are looked up and enrolled.
type Desk struct {
	store Store
	table Table
	// open takes the taps, if it is not nil.
	open *enrolment
	// step is the desk's own, not the match's.
	step press.Step
}

// NewDesk is a desk with no enrolment open.
func NewDesk(store Store, table Table) *Desk { return &Desk{store: store, table: table} }

// UnknownTag is the error for a tag that means nothing. It does not say its UID:
// a piece's would tell that piece from the rest.
type UnknownTag view.Key

func (UnknownTag) Error() string { return "that tag is not enrolled" }

// Identify says what the one tag of a tap means.
func (d *Desk) Identify(uids []view.Key) (view.Tag, error) {
	if len(uids) == 0 {
		return view.Tag{}, match.Refusal("That is a phone or a bank card, not a game tag")
	}
	if len(uids) > 1 {
		return view.Tag{}, match.Refusal("%d tags at once: lift them, and lay one", len(uids))
	}
	tag, err := d.store.Tag(uids[0])
	if err != nil {
		return view.Tag{}, err
	}
	if tag != nil {
		return *tag, nil
	}
	for _, tag := range PracticeTags(d.table.Match()) {
		if tag.UID == uids[0] {
			return tag, nil
		}
	}
	return view.Tag{}, UnknownTag(uids[0])
}

// Open begins the enrolment of a game's set: with no game the match's, or the first.
func (d *Desk) Open(id view.GameID) error {
	e := &enrolment{desk: d, match: d.table.Match()}
	if id == "" && e.match != nil {
		id = e.match.Setup.Game.ID
	}
	if err := e.chooseSet(cmp.Or(id, d.table.Games()[0].ID)); err != nil {
		return err
	}
	err := d.table.NoteAmongPieces("The tags were opened for enrolling or checking, without the pieces")
	if err != nil {
		return err
	}
	d.open = e
	d.step++
	return nil
}

// OpenFor begins an enrolment that only asks what one unknown tag is. With no
// match, it may be of any game.
func (d *Desk) OpenFor(uid view.Key) error {
	if _, err := d.Identify([]view.Key{uid}); !errors.Is(err, UnknownTag(uid)) {
		return cmp.Or(err, errors.New("that tag is enrolled already"))
	}
	e := &enrolment{desk: d, match: d.table.Match(), stage: view.Naming, onTheSpot: true}
	e.unknown = uid
	if e.match != nil {
		e.reference, e.set = e.match.Reference, newTagSet(e.match.Reference)
	} else if err := e.chooseSet(d.table.Games()[0].ID); err != nil {
		return err
	}
	d.open = e
	d.step++
	return nil
}

// IsOpen reports whether an enrolment takes the taps.
func (d *Desk) IsOpen() bool { return d.open != nil }

// Close ends the enrolment. Each tag was stored as it was tapped.
func (d *Desk) Close() { d.open = nil }

// CloseIfStale sees that what was allowed for one match is not left open for another.
func (d *Desk) CloseIfStale() {
	if d.open != nil && d.open.match != d.table.Match() {
		d.open = nil
	}
}
