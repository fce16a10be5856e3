package room

import (
	"fmt"
	"strconv"

	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/press"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Rewinder takes moves back for an actor, and puts them back. There must be a match.
type Rewinder struct{ *Actor }

// Undo takes back the draft if there is one, else the last move. A seat only asks.
func (a Rewinder) Undo() error {
	if a.Hand().draft != nil {
		return Mover(a).Cancel()
	}
	if a.role != Shared {
		return Voter(a).Ask(press.Undo)
	}
	m := a.room.match
	keep, ok := m.UndoTo()
	if !ok {
		return match.Refusal("There is nothing to undo")
	}
	return a.jump(func(c *match.Change) error {
		c.TakeBack(keep, match.About("Undone", m.Log.Standing[keep]))
		return nil
	})
}

// Redo puts back the move that was last taken back.
func (a Rewinder) Redo() error {
	if a.room.match.Redoable() == nil {
		return match.Refusal("There is nothing to redo")
	}
	return a.jump((*match.Change).Redo)
}

// Rewind goes back to just after the log's entry with this number, or to the start for 0.
func (a Rewinder) Rewind(entry int) error {
	m := a.room.match
	keep, err := m.RewindTo(entry)
	if err != nil {
		return err
	}
	to := phrase.Of("the start")
	if keep > 0 {
		to = phrase.Of("just after: %s", match.Headline(m.Log.Standing[keep-1]))
	}
	return a.jump(func(c *match.Change) error {
		c.TakeBack(keep, match.Says(phrase.Of("Rewound %s, to %s", words.Count(m.Moves()-keep, "move"), to)))
		return nil
	})
}

// PreviewRewind shows what [Rewinder.Rewind] would do.
func (a Rewinder) PreviewRewind(entry int) (view.Rewind, error) {
	m := a.room.match
	keep, err := m.RewindTo(entry)
	if err != nil {
		return view.Rewind{}, err
	}
	preview := view.Rewind{
		Board:   m.After(keep).Board(a.room.Voice()),
		Text:    fmt.Sprintf("This takes back %s. Redo can put each one back.", words.Count(m.Moves()-keep, "move")),
		Confirm: a.step.Choice("Rewind to here", press.Rewind),
	}
	if m.RevealedSince(keep) {
		preview.Text += " Something hidden has been seen since."
	}
	preview.Confirm.Press.Value = view.Key(strconv.Itoa(entry))
	return preview, nil
}

// jump takes the match to another of its positions, past the PIN, and drops the actor's draft.
func (a Rewinder) jump(to func(*match.Change) error) error {
	if err := a.MayReferee(); err != nil {
		return err
	}
	c := a.room.change()
	noteDropped(c, a.hand.draft)
	if err := to(c); err != nil {
		return err
	}
	return a.room.conclude(c, &a.hand)
}
