package phones

import (
	"reflect"
	"sync"
	"time"

	"gavel/tracker/seating"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
)

// lookEvery is how often the address is looked up: a network may come or go.
const lookEvery = 5 * time.Second

// Follower keeps the drawing thread's picture of the phones up to date.
type Follower struct {
	// post runs a function on the drawing thread, and redraws.
	post func(func())

	// The rest belongs to the drawing thread.
	followed *seating.Seating
	stop     func()
	latest   *screen.Phones
}

// NewFollower follows nothing until [Follower.Latest] is asked.
func NewFollower(post func(func())) *Follower { return &Follower{post: post, stop: func() {}} }

// Latest is nil while phones are off, and if there is no switch. It never waits.
func (f *Follower) Latest(from Switch) *screen.Phones {
	if from == nil {
		return nil
	}
	if seats := from.Seating(); seats != f.followed {
		f.Stop()
		f.followed, f.latest = seats, nil
		if seats != nil {
			f.latest = &screen.Phones{Status: seats.Status()}
			quit := make(chan struct{})
			f.stop = sync.OnceFunc(func() { close(quit) })
			go f.follow(from, seats, quit)
		}
	}
	return f.latest
}

// Stop ends the following.
func (f *Follower) Stop() { f.stop() }

func (f *Follower) follow(from Switch, seats *seating.Seating, quit <-chan struct{}) {
	changed, stop := seats.Watch()
	defer stop()
	var shown *screen.Phones
	for {
		if now := look(from, seats); !reflect.DeepEqual(now, shown) {
			shown = now
			f.post(func() {
				if f.followed == seats {
					f.latest = now
				}
			})
		}
		select {
		case <-changed:
		case <-time.After(lookEvery):
		case <-quit:
			return
		}
	}
}

func look(from Switch, seats *seating.Seating) *screen.Phones {
	phones := &screen.Phones{Status: seats.Status(), URLs: from.URLs()}
	if screen.Reachable(phones.URLs) {
		phones.QR, _ = kit.QRCode(phones.Link(phones.URLs[0])) // a link too long for one can still be typed
	}
	return phones
}
