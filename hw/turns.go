package hw

import (
	"context"
	"sync"
	"time"

	"gavel/hw/internal/bus"
)

const (
	// longestTurn is how long a stuck reader can keep the others waiting.
	longestTurn = 250 * time.Millisecond
	// lateSwitch is how late a field may come on before the turn passes. It
	// outlasts another chip's wake-up, which holds their bus.
	lateSwitch = 20 * time.Millisecond
)

// turns lets one field be on at a time, since antennas that are near each
// other interfere.
type turns struct {
	// The reader at the head of the queue holds next while it waits for current.
	next, current bus.Lock
}

func newTurns() *turns { return &turns{next: bus.NewLock(), current: bus.NewLock()} }

// turn is one reader's time with its field on. A nil turn is that of a reader
// whose field is the only one.
type turn struct {
	release func()
	overdue *time.Timer
}

// begin waits for a turn, which the caller ends. An urgent one jumps the queue.
// It returns nil if ctx ends first.
func (t *turns) begin(ctx context.Context, urgent bool) *turn {
	if !urgent {
		if !take(ctx, t.next) {
			return nil
		}
		defer t.next.Unlock()
	}
	if !take(ctx, t.current) {
		return nil
	}
	release := sync.OnceFunc(t.current.Unlock)
	return &turn{release: release, overdue: time.AfterFunc(longestTurn, release)}
}

// limit passes the turn on if it lasts for so much longer.
func (t *turn) limit(left time.Duration) {
	if t != nil {
		t.overdue.Reset(left)
	}
}

func (t *turn) end() {
	t.overdue.Stop()
	t.release()
}

// take says whether it got the lock before ctx ended.
func take(ctx context.Context, lock bus.Lock) bool {
	select {
	case lock <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}
