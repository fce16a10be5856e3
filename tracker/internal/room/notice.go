package room

import (
	"errors"
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/press"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Notice is a [view.Notice] that is still in its parts.
type Notice struct {
	Text       phrase.Phrase
	Tone       view.Tone
	Ruling     view.RulingID
	UnknownTag view.Key
	// isError says that Text is an error's, which begins without a capital.
	isError bool
}

// Notices is what one actor is told that is not a move: a notice, and a sound.
type Notices struct {
	notice *Notice
	serial int
	// announced is the paragraphs of a notice that must be read.
	announced []phrase.Phrase
	cue       view.Cue
}

// Say puts up a notice. Only bad news replaces one that must be read.
func (n *Notices) Say(notice Notice) {
	if n.announced == nil || notice.Tone == view.Bad {
		n.announced = nil
		n.show(notice)
	}
}

// Refuse shows an error as a notice, and returns it. It may be nil.
func (n *Notices) Refuse(err error) error {
	if err == nil {
		return nil
	}
	notice := Notice{Text: phrase.OfError(err), Tone: view.Bad, isError: true}
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		// A reason may open with a player's name, which keeps its spelling.
		notice.Ruling, notice.isError = refusal.Ruling, false
	}
	n.Say(notice)
	return err
}

// Dismiss takes the notice down.
func (n *Notices) Dismiss() { n.notice, n.announced = nil, nil }

// DismissUnlessUrgent takes the notice down, unless it must be read.
func (n *Notices) DismissUnlessUrgent() {
	if n.announced == nil {
		n.notice = nil
	}
}

// Sound gives the speaker, the buzzer and the LED a cue.
func (n *Notices) Sound(sound view.Sound) {
	n.cue = view.Cue{Serial: n.cue.Serial + 1, Sound: sound}
}

// announce puts up a notice that must be read, below any other such.
func (n *Notices) announce(tone view.Tone, text phrase.Phrase) {
	if slices.ContainsFunc(n.announced, func(told phrase.Phrase) bool { return told.String() == text.String() }) {
		return
	}
	if n.announced != nil {
		tone = n.notice.Tone
	}
	n.announced = append(n.announced, text)
	n.show(Notice{Text: phrase.Join("\n\n", n.announced...), Tone: tone})
}

func (n *Notices) show(notice Notice) {
	n.serial++
	n.notice = &notice
}

// shown words the notice that is up, or is nil.
func (n *Notices) shown(v phrase.Voice) *view.Notice {
	if n.notice == nil {
		return nil
	}
	shown := &view.Notice{
		Serial: n.serial, Text: v.Say(n.notice.Text), Tone: n.notice.Tone,
		Ruling: v.Ruling(n.notice.Ruling), UnknownTag: n.notice.UnknownTag,
	}
	if n.notice.isError {
		shown.Text = words.Capital(shown.Text)
	}
	if n.announced != nil {
		shown.Dismiss = new(press.Step(0).Choice("OK", press.Dismiss))
	}
	return shown
}
