// Package touchtest runs the window in tests, on a real table and Fyne's software
// canvas. A [Rig] touches targets by their labels, reads the screen and checks its
// layout. Only tests import it.
package touchtest

import (
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"

	"gavel/hw"
	"gavel/tracker"
	"gavel/tracker/event"
	"gavel/tracker/view"
	"gavel/ui/touch/internal/fynehost"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
	"gavel/ui/touch/internal/simreader"
	"gavel/ui/touch/internal/window"
)

// Rig is a window on a real table, with the test's goroutine as its drawing
// thread. Tests that use one cannot run in parallel.
type Rig struct {
	*window.Window
	T       testing.TB
	Canvas  test.WindowlessCanvas
	Surface *fynehost.Surface
	posted  chan func()
}

// Main is the TestMain of a package that uses rigs.
func Main(m *testing.M) {
	test.NewApp()
	m.Run()
}

// New opens an 800 × 480 window on a new table. match is a match file to
// start from, or "".
func New(t testing.TB, match string) *Rig {
	t.Helper()
	table, err := tracker.Open(tracker.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = table.Close() })
	r := NewOn(t, table)
	if match != "" {
		r.Start(match)
	}
	return r
}

// NewOn opens an 800 × 480 window on a table.
func NewOn(t testing.TB, table *tracker.Table) *Rig {
	r := &Rig{T: t, Canvas: software.NewCanvas(), posted: make(chan func(), 1000)}
	r.Window = window.New(window.Options{Table: table}, func(do func()) { r.posted <- do }, func() {})
	r.Canvas.SetPadded(false)
	r.Surface = fynehost.NewSurface(r.Canvas, r.Window)
	r.ShowOn(r.Surface)
	fynehost.NewStage(r.Surface)
	r.resize(kit.DesignWidth, kit.DesignHeight)
	stop := r.Watch()
	t.Cleanup(func() {
		stop()
		r.Settle()
		r.Stop()
	})
	r.Settle()
	return r
}

// Start puts a match file on the table.
func (r *Rig) Start(match string) {
	r.T.Helper()
	if err := r.Table.StartFrom("match", strings.NewReader(match)); err != nil {
		r.T.Fatal(err)
	}
	r.Settle()
}

// Enter gives the table lines of notation, as if from elsewhere.
func (r *Rig) Enter(lines ...string) {
	r.T.Helper()
	for _, line := range lines {
		if err := r.Table.Enter(line); err != nil {
			r.T.Fatalf("%s: %v", line, err)
		}
	}
	r.Settle()
}

func (r *Rig) resize(width, height float32) { r.Canvas.Resize(fyne.NewSize(width, height)) }

// Settle runs the drawing thread until it shows the table as it is, and no work
// is left.
func (r *Rig) Settle() {
	r.Refresh() // the watcher may not have heard yet
	for r.Busy() || len(r.posted) > 0 {
		(<-r.posted)()
	}
}

// TapSticker taps a numbered tag, without a reader's delay.
func (r *Rig) TapSticker(number int) {
	r.Table.Tap(tracker.Tap{UIDs: []view.Key{view.Key(simreader.BlankTag(number))}})
	r.Settle()
}

// LinkToNoHub readies the rig's table for an event. It returns an address at which
// every connection is dropped.
func (r *Rig) LinkToNoHub() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		r.T.Fatal(err)
	}
	link, err := event.Open(r.Table, nil)
	if err != nil {
		r.T.Fatal(err)
	}
	r.Event = link
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
		}
	}()
	r.T.Cleanup(func() { _, _ = link.Close(), listener.Close() })
	return listener.Addr().String()
}

// AtEvent has the table show that it is at an event.
func (r *Rig) AtEvent(e view.Event) {
	r.Table.SetEvent(&e)
	r.Settle()
}

// WithSim gives the table a simulated reader.
func (r *Rig) WithSim() {
	r.Rack = hw.NewRack(hw.Handler{Arrived: func(a hw.Arrival) {
		var tap tracker.Tap
		for _, uid := range a.Tags {
			tap.UIDs = append(tap.UIDs, view.Key(uid))
		}
		r.Table.Tap(tap)
	}})
	r.T.Cleanup(r.Rack.Close)
	if err := r.Rack.Use([]hw.Spec{{Kind: hw.Simulated}}); err != nil {
		r.T.Fatal(err)
	}
	r.Table.SetReaders([]view.Reader{{Name: "sim", OK: true}})
	r.Settle()
}

// ToTable leaves whatever is open, and drops any draft.
func (r *Rig) ToTable() {
	r.Home()
	r.Redraw()
	r.Settle()
	if screen.DraftOf(r.View()) != nil {
		r.Touch("Cancel")
	}
}

// Wait lets time pass on the fake clock, drawing as the window would.
func (r *Rig) Wait(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); r.Settle() {
		time.Sleep(100 * time.Millisecond)
		synctest.Wait()
	}
}

// RunUntilStuck is Settle for a test in a synctest bubble whose work may never
// end. It runs the drawing thread until all else is waiting.
func (r *Rig) RunUntilStuck() {
	synctest.Wait()
	for len(r.posted) > 0 {
		(<-r.posted)()
		synctest.Wait()
	}
}
