// Package trace writes down what passes between a driver and its chip, for a bug
// report. It stands between the driver and a [bus.Host], and changes nothing that
// passes. It keeps tags' UIDs out: what a UID means may be a game's secret.
package trace

import (
	"fmt"
	"strings"
	"sync"
	"time"
)

const (
	// maxSteps bounds the trace of a line that is full of noise.
	maxSteps = 400
	// shownOfARead is a status byte and 12 more. That holds all that a chip says
	// while it starts, and ends before the UID in a reply left by another program.
	shownOfARead = 13
)

// Trace is a list of timed steps. It is safe for concurrent use.
type Trace struct {
	mu      sync.Mutex
	began   time.Time
	steps   []step
	dropped int
	// hiding is set while the bytes may hold a UID.
	hiding bool
}

type step struct {
	at             time.Duration
	what           string
	sent, received []byte
	// unshown is how many more bytes were received.
	unshown int
	err     error
	hidden  bool
}

// New starts a trace's clock.
func New() *Trace { return &Trace{began: time.Now()} }

// Note adds a remark.
func (t *Trace) Note(format string, args ...any) { t.add(step{what: fmt.Sprintf(format, args...)}) }

// Guard runs something that may pass a tag's UID. Of its transfers only the times
// and sizes are shown, unless it returns that no tag can have answered.
func (t *Trace) Guard(run func() (noTag bool)) {
	t.mu.Lock()
	t.hiding = true
	from := len(t.steps)
	t.mu.Unlock()

	noTag := run()

	t.mu.Lock()
	defer t.mu.Unlock()
	t.hiding = false
	for i := from; noTag && i < len(t.steps); i++ {
		t.steps[i].hidden = false
	}
}

func (t *Trace) add(s step) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.steps) == maxSteps {
		t.dropped++
		return
	}
	s.at, s.hidden = time.Since(t.began), t.hiding
	t.steps = append(t.steps, s)
}

// String gives a line for each step, with the time at which it ended. A step that
// repeats the one before is only counted.
func (t *Trace) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	var out strings.Builder
	for rest := t.steps; len(rest) > 0; {
		text, count := rest[0].String(), 1
		for count < len(rest) && rest[count].String() == text {
			count++
		}
		fmt.Fprintf(&out, "%7.1f ms  %s", milliseconds(rest[0].at), text)
		if count > 1 {
			fmt.Fprintf(&out, "  (%d times, until %.1f ms)", count, milliseconds(rest[count-1].at))
		}
		out.WriteByte('\n')
		rest = rest[count:]
	}
	if t.dropped > 0 {
		fmt.Fprintf(&out, "and %d steps more\n", t.dropped)
	}
	return out.String()
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (s step) String() string {
	var parts []string
	if s.what != "" {
		parts = append(parts, s.what)
	}
	if len(s.sent) > 0 {
		parts = append(parts, "> "+s.show(s.sent, 0))
	}
	if len(s.received) > 0 {
		parts = append(parts, "< "+s.show(s.received, s.unshown))
	}
	if s.err != nil {
		parts = append(parts, "failed: "+s.err.Error())
	}
	return strings.Join(parts, "  ")
}

func (s step) show(data []byte, unshown int) string {
	switch {
	case s.hidden:
		return fmt.Sprintf("[%d hidden]", len(data)+unshown)
	case unshown > 0:
		return fmt.Sprintf("% X [%d more]", data, unshown)
	}
	return fmt.Sprintf("% X", data)
}
