package hw_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/internal/rig"
)

func TestSimTapsAreQueued(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{"sim"}, func(b *bench) {
		if err := b.rack.Use(b.specs); err != nil {
			b.Fatal(err)
		}
		for _, uid := range []hw.UID{card, card, "nonsense", "deadbeef", phone, "08000001", long} {
			b.rack.Sim().Tap(uid) // before the first scan
		}
		time.Sleep(5 * time.Second)
		b.expect(card, card, token, "foreign", "foreign", long)

		for delay := time.Duration(0); delay < 80*ms; delay += 10 * ms {
			b.rack.Sim().Tap(card)
			time.Sleep(delay)
			b.start()
			b.expect(card)
		}
	})
}

func TestSimLayAndLift(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{"sim,seat=3"}, func(b *bench) {
		b.start()
		sim := b.rack.Sim()
		sim.Lay(card)
		sim.Lay(card)
		time.Sleep(time.Second)
		want := []hw.Arrival{{Reader: "sim,seat=3", Seat: 3, Tags: []hw.UID{card}}}
		if got := b.taken(); !reflect.DeepEqual(got, want) {
			b.Fatalf("got %+v", got)
		}
		sim.Tap(token)
		time.Sleep(time.Second)
		if got := sim.Lying(); !slices.Equal(got, []hw.UID{card}) {
			b.Fatalf("lying: %v", got)
		}
		sim.Tap(card)
		time.Sleep(time.Second)
		b.expect(token, card)

		for i := range 15 { // More than it can read, never lifted, do not choke it.
			uid := hw.UID(fmt.Sprintf("0400000000%04X", i))
			sim.Lay(uid)
			time.Sleep(500 * ms)
			b.expect(uid)
		}
		sim.Tap(token)
		time.Sleep(time.Second)
		b.expect(token)
		b.expectNoComplaint()
	})
}

func TestUseReplacesTheReaders(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{onSPI, "sim"}, func(b *bench) {
		b.start()
		if first := b.history()[0]; !slices.Equal(first, []hw.Health{{Reader: onSPI}, {Reader: "sim"}}) {
			b.Fatalf("at the start: %+v", first)
		}
		sim := b.rack.Sim()
		if b.rack.Use(parse(b, onSPI, onSPI)) == nil || b.rack.Use([]hw.Spec{{Kind: "toaster"}}) == nil {
			b.Fatal("bad readers were taken")
		}
		b.lay(150*ms, card)
		b.expect(card) // The old ones carry on.

		b.specs = parse(b, "sim")
		b.start()
		b.lay(150*ms, token)
		b.expect()
		if b.rack.Sim() != sim || b.Field.On() || b.board.OpenPorts() != 0 {
			b.Fatal("the simulated reader was replaced, or the other was not let go")
		}
		b.specs = nil
		b.start()
		if b.rack.Sim() != nil || len(b.health()) != 0 {
			b.Fatalf("with no readers: %+v", b.health())
		}
		b.rack.Close()
		if b.rack.Use(nil) == nil {
			b.Fatal("a closed rack was used")
		}
	})
}
