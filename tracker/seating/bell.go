package seating

import "sync"

// bell tells listeners that there is something new to look at. It never waits
// for one, and news that comes in a rush is one signal.
type bell struct {
	mu sync.Mutex
	// listeners has for each the guest that it follows, or nil for the status alone.
	listeners map[chan struct{}]*Guest
}

func (b *bell) listen(g *Guest) (changed <-chan struct{}, stop func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.listeners == nil {
		b.listeners = map[chan struct{}]*Guest{}
	}
	listener := make(chan struct{}, 1)
	b.listeners[listener] = g
	return listener, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.listeners, listener)
	}
}

func (b *bell) ring(concerns func(*Guest) bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for listener, g := range b.listeners {
		if concerns(g) {
			signal(listener)
		}
	}
}

func everyone(*Guest) bool { return true }

func signal(listener chan<- struct{}) {
	select {
	case listener <- struct{}{}:
	default:
	}
}
