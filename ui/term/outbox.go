package term

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"gavel/tracker/words"
)

const (
	// backlog is how much output may wait before the next line of input waits for it.
	backlog = 64 << 10
	// stall is how long a reader may take nothing before play goes on without it.
	stall = 2 * time.Second
	// maxWaiting is how much is kept for a reader that has stalled.
	maxWaiting = 16 << 20
)

// outbox writes the terminal's output from a goroutine of its own, so that a
// pipe that nobody reads cannot stop the table. Standard output and standard
// error share one, which keeps them in order on a screen.
type outbox struct {
	mu      sync.Mutex
	waiting []piece
	// size counts the bytes that are not yet written, and dropped those that never will be.
	size, dropped int
	// written is closed and replaced after each write. lastWrite is when that last
	// happened, or when the writing began.
	written   chan struct{}
	lastWrite time.Time
	// failure is the first error of writing a piece that must arrive.
	failure error
}

type piece struct {
	to   stream
	text []byte
}

// stream is one way into the outbox.
type stream struct {
	outbox *outbox
	file   io.Writer
	// vital says that a program depends on every line.
	vital bool
}

func newOutbox() *outbox { return &outbox{written: make(chan struct{})} }

// Write never waits, and never fails.
func (s stream) Write(text []byte) (int, error) {
	o := s.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case len(text) == 0:
	case o.size+len(text) > maxWaiting:
		o.dropped += len(text)
	default:
		if o.size == 0 {
			o.lastWrite = time.Now()
			go o.write()
		}
		o.size += len(text)
		o.waiting = append(o.waiting, piece{s, slices.Clone(text)})
	}
	return len(text), nil
}

// write runs until nothing waits.
func (o *outbox) write() {
	for more := true; more; {
		o.mu.Lock()
		next := o.waiting[0]
		o.waiting = o.waiting[1:]
		o.mu.Unlock()

		_, err := next.to.file.Write(next.text)

		o.mu.Lock()
		if next.to.vital && o.failure == nil {
			o.failure = err
		}
		o.size -= len(next.text)
		more = o.size > 0
		o.lastWrite = time.Now()
		close(o.written)
		o.written = make(chan struct{})
		o.mu.Unlock()
	}
}

// drain waits until at most size bytes are left to write. It gives up when ctx
// is done, or once the reader has taken nothing for as long as patience.
func (o *outbox) drain(ctx context.Context, size int, patience time.Duration) {
	for {
		o.mu.Lock()
		done, written, left := o.size <= size, o.written, patience-time.Since(o.lastWrite)
		o.mu.Unlock()
		if done || left <= 0 {
			return
		}
		select {
		case <-written:
		case <-time.After(left):
		case <-ctx.Done():
			return
		}
	}
}

// err says what has not been written as it should.
func (o *outbox) err() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.failure == nil && o.dropped > 0 {
		return fmt.Errorf("nothing read the output, so %s of it were dropped; every move is saved",
			words.Count(o.dropped, "byte"))
	}
	return o.failure
}
