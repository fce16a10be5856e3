//go:build unix

package hw_test

import (
	"fmt"
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/hwtest"
)

// These run on the real clock, on emulators that keep the bus and air times:
//
//	make bench-readers

func startRig(b *testing.B, specs []string, h hw.Handler) (*hwtest.Rig, *hw.Rack) {
	rig := hwtest.NewRig(b, specs...)
	rack := rig.NewRack(h)
	if err := rack.Use(rig.Specs); err != nil {
		b.Fatal(err)
	}
	for _, antenna := range rig.Antennas {
		antenna.WaitScanning()
	}
	return rig, rack
}

// BenchmarkArrivalBesideACard times a 7-byte tag from entering the field to the
// handler, while another rests on the reader. cmd/gavel times the plain case,
// all the way to the view.
func BenchmarkArrivalBesideACard(b *testing.B) {
	for _, setup := range setups[:4] {
		b.Run(setup.name, func(b *testing.B) { timeArrivals(b, setup.specs) })
	}
}

func timeArrivals(b *testing.B, specs []string) {
	arrived := make(chan time.Time, 1)
	rig, _ := startRig(b, specs, hw.Handler{Arrived: func(hw.Arrival) { arrived <- time.Now() }})
	rig.Antennas[0].Lay(card)
	<-arrived
	antenna, timer := rig.Antennas[0], hwtest.NewTapTimer()
	random := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		timer.Pause()
		uid := hw.UID(fmt.Sprintf("04%012X", random.Int64N(1<<48)))
		start := time.Now()
		antenna.Lay(uid)
		select {
		case at := <-arrived:
			timer.Add(at.Sub(start))
		case <-time.After(10 * time.Second):
			b.Fatal("a tap was lost")
		}
		antenna.Lift(uid)
	}
	timer.Report(b)
}

// BenchmarkIdle gives the share of one core that the whole process takes while
// nobody plays, the emulator's work included. Each round is a second.
func BenchmarkIdle(b *testing.B) {
	for _, setup := range setups {
		b.Run(setup.name, func(b *testing.B) {
			startRig(b, setup.specs, hw.Handler{})
			reportProcessorShare(b)
		})
	}
}

// BenchmarkInPlay is BenchmarkIdle for readers that expect a tap.
func BenchmarkInPlay(b *testing.B) {
	for _, setup := range setups {
		b.Run(setup.name, func(b *testing.B) {
			_, rack := startRig(b, setup.specs, hw.Handler{})
			rack.ExpectTaps()
			reportProcessorShare(b)
		})
	}
}

func reportProcessorShare(b *testing.B) {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before, start := used(), time.Now()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*float64(used()-before)/float64(time.Since(start)), "%-of-a-core")
}
