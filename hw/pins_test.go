package hw_test

import (
	"slices"
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"

	"gavel/hw"
	"gavel/hw/internal/rig"
)

func (b *bench) expectHeld(pins ...string) {
	b.Helper()
	if got := b.board.HeldPins(); !slices.Equal(got, pins) {
		b.Fatalf("%v are held, want %v", got, pins)
	}
}

func TestAPinThatWasBusyIsAskedForAgain(t *testing.T) {
	for _, option := range []string{",reset=GPIO25", ",cs=GPIO25"} {
		onBench(t, rig.Quirks{}, []string{onSPI + option}, func(b *bench) {
			b.board.SetBusy("GPIO25", true)
			b.start()
			b.expectProblem("GPIO25", "busy")
			b.board.SetBusy("GPIO25", false)
			time.Sleep(3 * time.Second)
			b.expectOK()
		})
	}
	onBench(t, rig.Quirks{}, []string{onSPI + ",buzzer=GPIO23"}, func(b *bench) {
		var levels []gpio.Level
		b.board.WirePin("GPIO23", func(level gpio.Level) { levels = append(levels, level) })
		b.board.SetBusy("GPIO23", true)
		b.start()
		expectFindings(b, b.rack.Stats()[0].Findings, "GPIO23")
		b.board.SetBusy("GPIO23", false)
		b.rack.Signal(hw.Accepted)
		time.Sleep(time.Second)
		expectFindings(b, b.rack.Stats()[0].Findings)
		if !slices.Equal(levels, []gpio.Level{gpio.High, gpio.Low}) {
			b.Errorf("the buzzer went %v", levels)
		}
	})
}

func TestPinsAreReleasedWithTheirReader(t *testing.T) {
	first, second := onSPI+",cs=GPIO5,reset=GPIO25,led=GPIO24", rc522+",cs=GPIO6"
	onBench(t, rig.Quirks{}, []string{first, second}, func(b *bench) {
		b.board.WirePin("GPIO24", func(gpio.Level) {})
		b.start()
		b.expectHeld("GPIO24", "GPIO25", "GPIO5", "GPIO6")

		// Between a failing reader's tries, the other keeps its select high.
		b.Connect(false)
		for range 100 {
			time.Sleep(50 * ms)
			if !slices.Contains(b.board.HeldPins(), "GPIO5") {
				b.Fatal("a select was left to float")
			}
		}
		b.Connect(true)

		b.specs = b.specs[1:]
		b.start()
		b.expectHeld("GPIO6")
		expectFindings(b, b.probe(first).Findings)
		b.expectHeld("GPIO6")
		b.specs = nil
		b.start()
		b.expectHeld()
	})
}
