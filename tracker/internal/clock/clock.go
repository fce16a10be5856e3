// Package clock owns the turn timer while it runs: it adds the time that passes
// to a match's clock, says what is due next, and measures how long players keep
// the clock from running.
//
// It is told the time, and why the clock stands still. It sets no alarm and
// writes no log: its caller does both. It is not safe for concurrent use.
package clock

import (
	"time"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/store"
	"gavel/tracker/view"
)

const (
	warningTime = 5 * time.Second
	// strictGrace is the overtime after which a strict timer plays.
	strictGrace = 10 * time.Second
	// freeHold is how long players may hold the clock in a turn before that is logged.
	freeHold = 5 * time.Second
)

// Stop is why the clock stands still. Its zero value lets the clock run.
type Stop struct {
	Reason phrase.Phrase
	// Held says that a player has stopped it at will, as by opening an interrupt.
	Held bool
}

// Event is something that falls due as time passes.
type Event int

// The events.
const (
	Nothing Event = iota
	FiveSeconds
	TimeUp
	// ForcedPlay is the strict timer's.
	ForcedPlay
	// LongHold says that a hold should now be logged.
	LongHold
)

// Hold is a time for which players have kept the clock from running.
type Hold struct {
	Reason phrase.Phrase
	Length time.Duration
}

// Watch runs a match's clock.
type Watch struct {
	// at is when the clock was last brought up to date.
	at   time.Time
	stop Stop
	// hold adds up this turn's holds, since the last that was logged to its end.
	// Many short ones are as good as a long one.
	hold Hold
	// holdLogged says that the log tells of the hold, but not yet of its length.
	holdLogged bool
}

// At is the time of the latest [Watch.CatchUp].
func (w *Watch) At() time.Time { return w.at }

// Running reports whether the turn's time is passing.
func (w *Watch) Running() bool { return w.stop.Reason == nil }

// CatchUp adds the time since it was last called to the clock, or to the hold.
// With no match, clock is nil.
func (w *Watch) CatchUp(clock *store.Clock, now time.Time) {
	passed := now.Sub(w.at)
	switch {
	case clock == nil || w.at.IsZero():
	case w.Running():
		clock.Spent += passed
	case w.stop.Held:
		w.hold.Length += passed
	}
	w.at = now
}

// Set stops the clock, or lets it run.
func (w *Watch) Set(stop Stop) {
	w.stop = stop
	if stop.Held && !w.holdLogged {
		w.hold.Reason = stop.Reason
	}
}

// Next is the next thing that falls due, if nothing changes, and how soon.
func (w *Watch) Next(clock store.Clock, timer view.Timer) (Event, time.Duration) {
	left := timer.Limit + clock.Extra - clock.Spent
	switch {
	case timer.Limit == 0: // then a hold gains nobody anything
	case w.stop.Held && !w.holdLogged:
		return LongHold, freeHold - w.hold.Length
	case !w.Running():
	case !clock.TimedOut && left > warningTime:
		return FiveSeconds, left - warningTime
	case !clock.TimedOut:
		return TimeUp, left
	case timer.Strict:
		return ForcedPlay, left + strictGrace
	}
	return Nothing, 0
}

// Hold is this turn's holds, since the last whose length was logged.
func (w *Watch) Hold() Hold { return w.hold }

// LogHold remembers that the log tells of the hold, and is owed its length.
func (w *Watch) LogHold() { w.holdLogged = true }

// LoggedHold is the hold whose length is owed to the log, if there is one.
func (w *Watch) LoggedHold() (Hold, bool) { return w.hold, w.holdLogged }

// Held reports whether a player is holding the clock now.
func (w *Watch) Held() bool { return w.stop.Held }

// ForgetHold starts the count of holds afresh.
func (w *Watch) ForgetHold() { w.hold, w.holdLogged = Hold{}, false }

// Show is the clock as screens draw it.
func (w *Watch) Show(clock store.Clock, timer view.Timer, v phrase.Voice) view.Clock {
	shown := view.Clock{
		Timer: timer, Spent: clock.Spent, At: w.at, Running: w.Running(), StoppedFor: v.Say(w.stop.Reason),
	}
	if timer.Limit == 0 {
		return shown
	}
	shown.Limit += clock.Extra
	if w.stop.Held {
		shown.Holding, shown.Held = true, w.hold.Length
	}
	return shown
}
