package hw_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/internal/rig"
)

// arrivalTimes lays fresh tags at each moment of a scan, on the fake clock, and
// returns how long each took to arrive, shortest first.
func (b *bench) arrivalTimes(taps int) (times []time.Duration) {
	for i := range taps {
		b.rack.ExpectTaps()
		time.Sleep(450*ms + time.Duration(i)*1300*time.Microsecond)
		uid, start := hw.UID(fmt.Sprintf("0400000000%04X", i)), time.Now()
		b.lay(0, uid)
		for len(b.taken()) == 0 {
			if time.Since(start) > time.Second {
				b.Fatalf("tap %d was lost", i)
			}
			time.Sleep(ms / 2)
		}
		times = append(times, time.Since(start))
		b.lift(0, uid)
	}
	slices.Sort(times)
	return times
}

// These are the buses' and the air's times alone, which -v shows. The budgets are those of a tag
// to the view, less 5 ms for the table and for sleeps that overrun.
func TestArrivalsInPlayKeepTheirBudget(t *testing.T) {
	budgets := map[string]time.Duration{
		"pn532-spi": 35 * ms, "mfrc522": 35 * ms, "pn532-uart": 45 * ms, "pn532-i2c": 55 * ms,
	}
	for _, setup := range setups {
		onBench(t, rig.Quirks{}, setup.specs, func(b *bench) {
			b.start()
			alone := b.arrivalTimes(100)
			b.lay(time.Second, card)
			b.expect(card)
			beside := b.arrivalTimes(100)
			b.Logf("%s: median %v, 95th percentile %v; beside a card %v", setup.name, alone[49], alone[94], beside[94])
			if budget, ok := budgets[setup.name]; ok && alone[94] > budget {
				b.Errorf("%s: over the budget of %v", setup.name, budget)
			}
		})
	}
}

func TestReadersScanFasterWhilePeoplePlay(t *testing.T) {
	eachReader(t, func(b *bench) {
		expectPace := func(when string, least, most int) {
			b.Helper()
			before := b.rack.Stats()[0].Scans
			time.Sleep(4 * time.Second)
			if rate := (b.rack.Stats()[0].Scans - before) / 4; rate < least || rate > most {
				b.Errorf("%s: %d scans a second, want %d to %d", when, rate, least, most)
			}
		}
		// Ten scans a second catch a tap of 100 ms.
		idle := func(when string) { expectPace(when, 10, 22) }
		playing := func(when string) { expectPace(when, 45, 63) }
		b.start()
		idle("at the start")
		b.rack.ExpectTaps()
		playing("when the table expects taps")
		time.Sleep(170 * time.Second)
		playing("during a long think")
		time.Sleep(5 * time.Second)
		idle("after three minutes")
		b.lay(100*ms, card)
		b.lift(time.Second, card)
		playing("after a tap")
		b.lay(182*time.Second, card)
		expectPace("under a forgotten card", 8, 22)
		b.lift(time.Second, card)
		playing("when that is lifted")
		b.expect(card, card)
	})
}
