// Package mailbox hands news to a receiver on a goroutine of its own, so that a
// receiver that is stuck harms nobody else. It touches nothing but that receiver.
package mailbox

import (
	"sync"
	"time"
)

// capacity is how much news waits for a receiver. Past it the oldest is dropped,
// so each piece must make sense without those before it.
const capacity = 1024

// Mailbox delivers news in order. Its methods are safe for concurrent use.
type Mailbox[T any] struct {
	receive func(T)

	mu      sync.Mutex
	waiting []letter[T]
	// last is closed when the newest letter has been dealt with.
	last       chan struct{}
	delivering bool
	// stuck says that someone has waited in vain, since the receiver was last idle.
	stuck  bool
	closed bool
}

type letter[T any] struct {
	news T
	done chan struct{}
}

// New is a mailbox for a receiver. It runs a goroutine only while it holds news.
func New[T any](receive func(T)) *Mailbox[T] { return &Mailbox[T]{receive: receive} }

// Send adds news, and never waits.
func (m *Mailbox[T]) Send(news T) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return
	}
	if len(m.waiting) == capacity {
		close(m.take().done)
	}
	m.last = make(chan struct{})
	m.waiting = append(m.waiting, letter[T]{news, m.last})
	if !m.delivering {
		m.delivering = true
		go m.deliver()
	}
}

// Wait returns once all that has been sent has been received, or else at the
// deadline. A receiver that has missed one deadline is not waited for again
// until it has caught up.
func (m *Mailbox[T]) Wait(deadline time.Time) {
	m.mu.Lock()
	last, worthWaiting := m.last, m.delivering && !m.stuck
	m.mu.Unlock()
	if !worthWaiting {
		return
	}
	patience := time.NewTimer(time.Until(deadline))
	defer patience.Stop()
	select {
	case <-last:
	case <-patience.C:
		m.mu.Lock()
		defer m.mu.Unlock()
		m.stuck = m.delivering
	}
}

// Close drops what waits, and all that is sent later. It does not interrupt the
// receiver: to be sure that it has returned, Wait afterwards.
func (m *Mailbox[T]) Close() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
}

func (m *Mailbox[T]) deliver() {
	for {
		m.mu.Lock()
		if len(m.waiting) == 0 {
			m.delivering, m.stuck = false, false
			m.mu.Unlock()
			return
		}
		next, closed := m.take(), m.closed
		m.mu.Unlock()
		if !closed {
			m.receive(next.news)
		}
		close(next.done)
	}
}

func (m *Mailbox[T]) take() letter[T] {
	oldest := m.waiting[0]
	m.waiting[0] = letter[T]{} // so that its news can be collected
	m.waiting = m.waiting[1:]
	return oldest
}
