package view

import "time"

// Timer is how a match is timed.
type Timer struct {
	// Limit is the time for one turn. With none, the clock shows time spent.
	Limit time.Duration `json:"limit"`
	// Strict makes the table play for someone who is ten seconds over.
	Strict bool `json:"strict,omitempty"`
}

// Clock is the turn timer. No new view is sent as it ticks: use SpentAt.
type Clock struct {
	// Timer's limit includes any extension of this turn.
	Timer
	// Spent is the time that the turn had taken at the moment At.
	Spent   time.Duration `json:"spent"`
	At      time.Time     `json:"at"`
	Running bool          `json:"running"`
	// StoppedFor says why it is not running: "Paused", "Reader fault".
	StoppedFor string `json:"stoppedFor,omitempty"`
	// Holding says that a player is keeping a timer from running, as an open
	// interrupt does. Held is how long that had lasted in this turn at the moment At.
	Holding bool          `json:"holding,omitempty"`
	Held    time.Duration `json:"held,omitempty"`
}

// HeldAt is how long the clock has been held by now, or 0.
func (c Clock) HeldAt(now time.Time) time.Duration {
	if !c.Holding {
		return 0
	}
	return c.Held + max(now.Sub(c.At), 0)
}

// SpentAt is the time that the turn has taken by now.
func (c Clock) SpentAt(now time.Time) time.Duration {
	if !c.Running {
		return c.Spent
	}
	return c.Spent + max(now.Sub(c.At), 0)
}

// AsOf is the same clock, read at now. Its At is then by the machine's present
// time of day, even if that has been set since.
func (c Clock) AsOf(now time.Time) Clock {
	c.Spent, c.Held, c.At = c.SpentAt(now), c.HeldAt(now), now
	return c
}
