package hw_test

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/internal/rig"
)

var soakTaps = flag.Int("taps", 50, "how many taps TestFaultyTaps makes on each setup")

// TestFaultyTaps makes seeded taps on a fake clock, three in four with a fault.
// Each comes 400 ms after the last was lifted, lies on a working reader for
// 150 ms, and must arrive exactly once. For the full run:
//
//	go test ./hw -run FaultyTaps -v -taps 10000
func TestFaultyTaps(t *testing.T) {
	const lying, away = 150 * ms, 400 * ms
	for _, setup := range setups {
		t.Run(setup.name, func(t *testing.T) {
			t.Parallel()
			onBench(t, rig.Quirks{}, setup.specs, func(b *bench) {
				b.start()
				random := rand.New(rand.NewPCG(5, 2))
				// within does something at a random moment of a span, and waits the span out.
				within := func(span time.Duration, do func()) {
					at := time.Duration(random.Int64N(int64(span)))
					time.Sleep(at)
					do()
					time.Sleep(span - at)
				}
				// A chip that has been reset works again once it polls again.
				working := func() {}
				reset := func() {
					b.Reset()
					field, polls := b.Field, b.Field.Silences()
					working = func() {
						for field.Silences() == polls {
							time.Sleep(ms)
						}
					}
				}
				garble := func() { b.Garble(1 + random.IntN(2)) }
				noise := func() { b.Field.Garble(1) }
				nothing := func() {}

				lost, doubled, fault := 0, 0, 0
				for range *soakTaps {
					// The same tag on the same reader is the hard case, so that is the usual one.
					if random.IntN(4) == 0 {
						b.Reader = b.readers[random.IntN(len(b.readers))]
					}
					uid := []hw.UID{card, card, card, token, long}[random.IntN(5)]
					whileLying, afterwards, whileAway := nothing, nothing, nothing
					before := fault
					fault = random.IntN(8)
					switch fault {
					case 0:
						whileLying = garble
					case 1:
						whileLying = noise
					case 2:
						afterwards = func() { b.Field.DropOut(raw(uid), 1+random.IntN(2)); time.Sleep(away) }
					case 3:
						afterwards = func() { reset(); working(); time.Sleep(lying) }
					case 4:
						whileAway = garble
					case 5:
						whileAway = reset
					}
					working()
					b.lay(0, uid)
					within(lying, whileLying)
					afterwards()
					b.lift(0, uid)
					within(away, whileAway)

					got := b.taken()
					for _, a := range got {
						if len(a.Tags) != 1 || a.Tags[0] != uid {
							b.Fatalf("%s arrived as %+v", uid, a)
						}
					}
					if len(got) != 1 {
						b.Logf("%d arrivals with fault %d, after a tap with fault %d", len(got), fault, before)
					}
					lost, doubled = lost+max(1-len(got), 0), doubled+max(len(got)-1, 0)
				}
				b.Logf("%s, %d taps: %d lost, %d doubled", setup.name, *soakTaps, lost, doubled)
				// A round of eight PN532s takes most of 150 ms, so a tap that short can
				// end before a spoilt scan has been made up for.
				allowed := 0
				if setup.name == "8-pn532" {
					allowed = *soakTaps / 1000
				}
				if lost > allowed || doubled > 0 {
					b.Fail()
				}
				b.expectNoComplaint()
			})
		})
	}
}
