package hw

import (
	"sync"
	"time"

	"gavel/hw/internal/nfc"
)

// These trade the time to an arrival against processor time.
const (
	// playPeriod is the time from one scan's start to the next while people are playing.
	playPeriod = 16 * time.Millisecond
	// idleRest is the pause between two scans otherwise. The shortest tap still spans a scan.
	idleRest = 45 * time.Millisecond
	// playLasts outlasts a long think between two moves.
	playLasts = 3 * time.Minute
)

// ExpectTaps says that people are playing, so that the readers scan faster for
// the next few minutes. A tag that comes or goes says the same. It never waits.
func (r *Rack) ExpectTaps() { r.pace.notePlay() }

// pace is how often a rack's readers scan.
type pace struct {
	mu        sync.Mutex
	playUntil time.Time
}

func (p *pace) notePlay() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.playUntil = time.Now().Add(playLasts)
}

// rest is the pause after a scan that took some time.
func (p *pace) rest(took time.Duration, fieldOn bool) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case time.Now().After(p.playUntil):
		return idleRest
	case fieldOn:
		return playPeriod - took
	}
	return nfc.PowerDown
}
