package game

import (
	"errors"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// Refusal is a [view.Refusal] that is still in its parts. Engines share
// refusals, so change only a copy.
type Refusal struct {
	Reason, Brief phrase.Phrase
	Ruling        view.RulingID
}

// Refuse makes a refusal. ruling may be empty, and the rest is as for [phrase.Of].
func Refuse(ruling view.RulingID, format string, parts ...any) *Refusal {
	return &Refusal{Reason: phrase.Of(format, parts...), Ruling: ruling}
}

// Shown words the refusal. It is nil if the refusal is.
func (r *Refusal) Shown(v phrase.Voice) *view.Refusal {
	if r == nil {
		return nil
	}
	return &view.Refusal{Reason: v.Say(r.Reason), Brief: v.Say(r.Brief), Ruling: v.Ruling(r.Ruling)}
}

func (r *Refusal) Error() string { return r.Reason.String() }

// Phrase makes a refusal [phrase.Worded].
func (r *Refusal) Phrase() phrase.Phrase { return r.Reason }

// Unwrap lets callers outside the table find a [view.Refusal].
func (r *Refusal) Unwrap() error { return r.Shown(phrase.Printed) }

// ShowError words an error, and the refusal behind it if there is one.
func ShowError(err error, v phrase.Voice) error {
	switch worded := err.(type) { //nolint:errorlint // a wrapped one is only part of the message
	case *Refusal:
		return worded.Shown(v)
	case phrase.Worded:
		shown := &shownError{v.Say(worded.Phrase()), []error{err}}
		if refusal, ok := errors.AsType[*Refusal](err); ok {
			shown.causes = []error{refusal.Shown(v), err}
		}
		return shown
	}
	return err
}

type shownError struct {
	text   string
	causes []error
}

func (e *shownError) Error() string   { return e.text }
func (e *shownError) Unwrap() []error { return e.causes }
