package event

import (
	"errors"
	"fmt"
	"time"

	"gavel/tracker/view"
)

const (
	maxRoundNumber = 999
	maxRoundLength = 24 * time.Hour
)

var errRoundLength = fmt.Errorf("a round lasts from 1 minute to %.0f hours", maxRoundLength.Hours())

// StartRound sets the round clock going, from its full length.
func (h *Hub) StartRound(number int, length time.Duration) error {
	if number < 1 || number > maxRoundNumber {
		return fmt.Errorf("rounds are numbered from 1 to %d", maxRoundNumber)
	}
	if length < time.Minute || length > maxRoundLength {
		return errRoundLength
	}
	return h.edit(func(d *desk) error {
		clock := view.Clock{Timer: view.Timer{Limit: length}, At: time.Now(), Running: true}
		d.Round = &view.Round{Number: number, Clock: clock}
		return nil
	})
}

// PauseRound stops the round clock, or with false lets it run on.
func (h *Hub) PauseRound(paused bool) error {
	return h.editClock(func(c *view.Clock) error {
		c.Running, c.StoppedFor = !paused, ""
		if paused {
			c.StoppedFor = "Paused"
		}
		return nil
	})
}

// ExtendRound makes the round longer, or shorter by a negative time.
func (h *Hub) ExtendRound(by time.Duration) error {
	return h.editClock(func(c *view.Clock) error {
		c.Limit += by
		if c.Limit < time.Minute || c.Limit > maxRoundLength {
			return errRoundLength
		}
		return nil
	})
}

// EndRound takes the round clock off every screen.
func (h *Hub) EndRound() error {
	return h.edit(func(d *desk) error {
		d.Round = nil
		return nil
	})
}

func (h *Hub) editClock(change func(*view.Clock) error) error {
	return h.edit(func(d *desk) error {
		if d.Round == nil {
			return errors.New("no round has been started")
		}
		return change(&d.Round.Clock)
	})
}
