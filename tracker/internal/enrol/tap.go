package enrol

import (
	"errors"
	"fmt"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// Tap answers a tap in the open enrolment, and reports whether it was taken.
func (d *Desk) Tap(uids []view.Key) (taken bool) {
	e := d.open
	if e.stage == view.Naming {
		e.answer, e.tone = phrase.Words("First say what the unknown tag is, or go back"), view.Warning
		return false
	}
	d.step++
	e.outcome = outcome{}
	if e.stage == view.Overview {
		e.beginChecking()
	}
	err := e.take(uids)
	if err != nil {
		e.fail(err)
	}
	return err == nil
}

func (e *enrolment) beginChecking() {
	e.stage = view.Checking
	e.seen = map[view.Key]thing{}
}

func (e *enrolment) take(uids []view.Key) error {
	tag, err := e.desk.Identify(uids)
	uid, unknown := errors.AsType[UnknownTag](err)
	switch {
	case unknown && e.stage == view.Guiding:
		return e.giveTag(view.Key(uid))
	case unknown:
		e.unknown = view.Key(uid)
		return err
	case err != nil:
		return err
	case tag.Kind == view.PieceTag && e.hidesPieces():
		return errors.New("that is a piece: its value stays hidden while the match is under way")
	}
	if err := e.recordLook(tag); err != nil {
		return err
	}
	if e.stage == view.Checking {
		e.check(tag)
		return nil
	}
	return e.keepTag(tag)
}

func (e *enrolment) check(tag view.Tag) {
	e.found = thingOf(tag)
	e.seen[tag.UID] = e.found
	e.answer, e.tone = e.found.title(), view.Good
	if !e.set.holds(e.found) {
		e.answer, e.tone = phrase.Of("%s, which is not of this set", e.found.title()), view.Warning
	}
}

// keepTag moves on if a tag that is known already is the wanted thing's.
func (e *enrolment) keepTag(tag view.Tag) error {
	wanted := e.set[e.at]
	switch {
	case thingOf(tag) != wanted.thing:
		e.used, e.usedFor = tag.UID, thingOf(tag)
		return phrase.Errorf("that tag is used already, for %s", thingOf(tag).title())
	case wanted.uid == "" || wanted.sure && wanted.uid != tag.UID:
		return phrase.Errorf("that one is enrolled already: tap another %s", wanted.title())
	}
	e.answer, e.tone = phrase.Of("%s keeps its tag", wanted.title()), view.Good
	e.moveOn()
	return nil
}

// giveTag stores a tag as the wanted thing's, and moves on. The tag that it
// replaces is forgotten only if it cannot be that of another copy.
func (e *enrolment) giveTag(uid view.Key) error {
	wanted := &e.set[e.at]
	answer := phrase.Of("Enrolled: %s", wanted.title())
	var forget []view.Key
	if wanted.sure {
		forget = []view.Key{wanted.uid}
		answer = phrase.Of("%s. Its old tag is forgotten", answer)
	} else if wanted.uid != "" {
		answer = phrase.Of("%s. Its old tags are kept: a dead one does no harm", answer)
	}
	if err := e.desk.store.SaveTags([]view.Tag{wanted.tag(uid)}, forget...); err != nil {
		return fmt.Errorf("that tag was not saved: %w", err)
	}
	wanted.uid, wanted.sure = uid, true
	e.seen[uid] = wanted.thing
	e.answer, e.tone = answer, view.Good
	err := e.fillSet()
	e.moveOn()
	return err
}
