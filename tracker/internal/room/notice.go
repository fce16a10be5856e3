package room

import (
	"errors"
	"slices"
	"strings"

	"gavel/tracker/internal/press"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Notices is what one actor is told that is not a move: a notice, and a sound.
type Notices struct {
	notice *view.Notice
	serial int
	// announced is the paragraphs of a notice that must be read.
	announced []string
	cue       view.Cue
}

// Say puts up a notice. Only bad news replaces one that must be read.
func (n *Notices) Say(notice view.Notice) {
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
	notice := view.Notice{Text: words.Capital(err.Error()), Tone: view.Bad}
	if refusal, ok := errors.AsType[*view.Refusal](err); ok {
		// A reason may open with a player's name, which keeps its spelling.
		notice.Text, notice.Ruling = err.Error(), refusal.Ruling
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
func (n *Notices) announce(tone view.Tone, text string) {
	if slices.Contains(n.announced, text) {
		return
	}
	if n.announced != nil {
		tone = n.notice.Tone
	}
	n.announced = append(n.announced, text)
	dismiss := press.Step(0).Choice("OK", press.Dismiss)
	n.show(view.Notice{Text: strings.Join(n.announced, "\n\n"), Tone: tone, Dismiss: &dismiss})
}

func (n *Notices) show(notice view.Notice) {
	n.serial++
	notice.Serial = n.serial
	n.notice = &notice
}
