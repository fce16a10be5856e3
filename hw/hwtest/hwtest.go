// Package hwtest stands emulated readers under Gavel's real drivers, for the
// tests and benchmarks of other packages. The emulators keep the chips' bus
// and air times.
//
// A [Rig] is inside the test's own process, and a [Serial] is a pseudo-terminal
// for another process to open. Neither touches a real bus or pin.
package hwtest

import (
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
)

const (
	// patience bounds every wait. Only a broken test comes near it.
	patience = time.Minute
	// awayTime is how long a tag stays away between two taps.
	awayTime      = 400 * time.Millisecond
	phoneAwayTime = 1100 * time.Millisecond
	// quietPolls is enough unanswered requests for a reader to have settled,
	// or to have missed a tag. A PN532 makes three in each scan.
	quietPolls = 15
)

// Antenna is the place above one emulated reader. Its methods fail the test on
// a malformed UID or an endless wait, so call them from the test's goroutine.
type Antenna struct {
	tb       testing.TB
	field    *emu.Field
	liftedAt map[hw.UID]time.Time
}

func newAntenna(tb testing.TB, field *emu.Field) *Antenna {
	return &Antenna{tb: tb, field: field, liftedAt: map[hw.UID]time.Time{}}
}

// Lay puts a tag on the reader, and returns at once. A UID of 4 bytes that
// begins with 08 is a phone.
func (a *Antenna) Lay(uid hw.UID) { a.field.Lay(a.bytes(uid)) }

// Lift takes a tag off the reader, and returns at once.
func (a *Antenna) Lift(uid hw.UID) {
	a.field.Lift(a.bytes(uid))
	a.liftedAt[uid] = time.Now()
}

// WaitScanning returns once a driver has made enough further scans for the
// next tag to be an arrival, and not something that lay there at the start.
func (a *Antenna) WaitScanning() {
	a.tb.Helper()
	from := a.field.Silences()
	a.await("the driver to scan", func() bool { return a.field.Silences() >= from+quietPolls })
}

// Tap makes one arrival. It waits until the driver is scanning and has seen
// this tag leave, lays the tag until the driver has read it, and lifts it.
func (a *Antenna) Tap(uid hw.UID) {
	a.tb.Helper()
	if a.field.Reads(a.bytes(uid)) > 0 {
		a.Lift(uid)
	}
	if liftedAt, ok := a.liftedAt[uid]; ok {
		away := awayTime
		if nfc.RandomUID(a.bytes(uid)) {
			away = phoneAwayTime
		}
		time.Sleep(away - time.Since(liftedAt))
	}
	a.WaitScanning()
	a.Lay(uid)
	a.await("the driver to read "+string(uid), func() bool { return a.field.Reads(a.bytes(uid)) > 1 })
	a.Lift(uid)
}

func (a *Antenna) await(what string, done func() bool) {
	a.tb.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			a.tb.Fatalf("waited %v for %s", patience, what)
		}
	}
}

func (a *Antenna) bytes(uid hw.UID) []byte {
	a.tb.Helper()
	uid, err := hw.ParseUID(string(uid))
	if err != nil {
		a.tb.Fatal(err)
	}
	return emu.FromHex(string(uid))
}
