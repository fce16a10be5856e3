package window

import (
	"sync"

	"gavel/ui/touch/internal/screen"
)

// lanes runs the jobs of each lane in order, on a goroutine that lasts as long
// as the lane has any.
type lanes struct {
	mu sync.Mutex
	// jobs wait their turn. The first of each lane is running.
	jobs map[screen.Lane][]func()
}

// add never waits.
func (l *lanes) add(lane screen.Lane, job func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.jobs == nil {
		l.jobs = map[screen.Lane][]func(){}
	}
	l.jobs[lane] = append(l.jobs[lane], job)
	if len(l.jobs[lane]) == 1 {
		go l.run(lane, job)
	}
}

func (l *lanes) run(lane screen.Lane, first func()) {
	for job := first; job != nil; job = l.next(lane) {
		job()
	}
}

// next drops the job that has run, and returns the one after it, or nil.
func (l *lanes) next(lane screen.Lane) func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	rest := l.jobs[lane][1:]
	if len(rest) == 0 {
		delete(l.jobs, lane)
		return nil
	}
	l.jobs[lane] = rest
	return rest[0]
}
