package window

import (
	"errors"
	"reflect"
	"sync"
	"time"

	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/ui/touch/internal/admin"
	"gavel/ui/touch/internal/screen"
)

// playLane has the presses, and whatever must keep its order among them.
const playLane screen.Lane = "play"

// client is the window's [screen.Table]: the bridge between the drawing thread
// and all that may wait.
type client struct {
	table    *tracker.Table
	window   *Window
	dispatch func(func())
	lanes    lanes
	inbox    inbox

	// The rest belongs to the drawing thread.
	view      view.View
	reference view.Reference
	timeUpAt  time.Time
	// unfinished counts the work whose results have not come back.
	unfinished int
}

func (c *client) View() *view.View           { return &c.view }
func (c *client) Reference() *view.Reference { return &c.reference }

// Busy reports whether any work has yet to come back.
func (c *client) Busy() bool { return c.unfinished > 0 }

// Post runs do on the drawing thread, with the latest view that has been
// fetched, and redraws. Any goroutine may call it.
func (c *client) Post(do func()) {
	c.dispatch(func() {
		if v, fresh := c.inbox.take(); fresh {
			c.window.Show(v)
		}
		do()
		c.window.Redraw()
	})
}

func (c *client) Ask(work screen.Work, done func()) { c.AskIn(playLane, work, done) }

func (c *client) AskIn(lane screen.Lane, work screen.Work, done func()) {
	c.unfinished++
	c.lanes.add(lane, func() {
		err := work(c.table)
		// The watcher may not have heard yet, and done must see what the work did.
		c.inbox.fetch(c.table)
		c.Post(func() {
			c.unfinished--
			switch {
			case errors.Is(err, tracker.ErrLocked):
				c.window.Open(admin.Unlock(func() { c.AskIn(lane, work, done) }))
			case err != nil:
				c.window.Open(screen.ProblemDialog(err))
			case done != nil:
				done()
			}
		})
	})
}

func (c *client) Press(press view.Press) {
	c.Ask(func(table *tracker.Table) error {
		if err := table.Press(press); errors.Is(err, tracker.ErrLocked) {
			return err
		}
		return nil
	}, nil)
}

// Choose says here why a choice is barred, and does not leave that to the table,
// whose notices are public: the choice may be a secret one.
func (c *client) Choose(choice view.Choice) {
	if choice.Barred != nil {
		c.window.Open(screen.RefusalDialog(choice))
		return
	}
	c.Press(choice.Press)
}

func (c *client) fetchReference() {
	var reference view.Reference
	c.Ask(func(table *tracker.Table) error {
		reference, _ = table.Reference() // with no match there is none
		return nil
	}, func() { c.reference = reference })
}

// Watch shows the table's view, and follows it until stop is called.
func (c *client) Watch() (stop func()) {
	c.Refresh()
	// The table waits a little for its watchers, so this one only gives a sign.
	changed, stopped := make(chan struct{}, 1), make(chan struct{})
	go func() {
		for {
			select {
			case <-changed:
				c.Refresh()
			case <-stopped:
				return
			}
		}
	}()
	cue := c.table.View().Cue
	unwatch := c.table.Watch(func(v view.View) {
		// Views are skipped when they come fast, but this cue must not be.
		if v.Cue != cue && v.Cue.Sound == view.TimeUp {
			now := time.Now()
			c.Post(func() { c.timeUpAt = now })
		}
		cue = v.Cue
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	return func() {
		unwatch()
		c.window.follower.Stop()
		close(stopped)
	}
}

// Refresh has the table's view shown, if it has changed. It waits for the table,
// so once the window is up it is not for the drawing thread.
func (c *client) Refresh() { c.inbox.fetchNews(c.table, func() { c.Post(func() {}) }) }

// inbox holds the one view that waits for the drawing thread: Fyne's queue has
// no bound. Views come in only by asking the table, one asker at a time, so an
// older one never follows a newer.
type inbox struct {
	fetching sync.Mutex
	// mu is never held while the table is asked, so the drawing thread may take it.
	mu     sync.Mutex
	latest view.View
	fresh  bool
}

// fetch leaves the table's view to be taken.
func (in *inbox) fetch(table *tracker.Table) {
	in.fetching.Lock()
	defer in.fetching.Unlock()
	in.put(table.View())
}

// fetchNews is fetch for a view that differs from the last. It then calls
// announce, unless an earlier view is still to be taken.
func (in *inbox) fetchNews(table *tracker.Table, announce func()) {
	in.fetching.Lock()
	defer in.fetching.Unlock()
	v := table.View()
	if reflect.DeepEqual(v, in.latest) {
		return
	}
	if announced := in.put(v); !announced {
		announce()
	}
}

func (in *inbox) put(v view.View) (wasFresh bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	wasFresh = in.fresh
	in.latest, in.fresh = v, true
	return wasFresh
}

func (in *inbox) take() (v view.View, fresh bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	fresh = in.fresh
	in.fresh = false
	return in.latest, fresh
}
