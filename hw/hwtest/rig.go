package hwtest

import (
	"sync/atomic"
	"testing"

	"periph.io/x/conn/v3/gpio"

	"gavel/hw"
	"gavel/hw/internal/emu"
	"gavel/hw/internal/rig"
)

// Rig is an emulated Pi with emulated readers wired to it, inside the test's
// own process. It works on the real clock and under testing/synctest.
type Rig struct {
	// Specs is what to pass to the rack's Use.
	Specs []hw.Spec
	// Antennas has one entry for each spec.
	Antennas []*Antenna

	tb      testing.TB
	board   *emu.Board
	readers []rig.Reader
	beeps   atomic.Int64
}

// NewRig wires a chip for each spec, such as "mfrc522:spi:SPI0.0,cs=GPIO5".
func NewRig(tb testing.TB, specs ...string) *Rig {
	tb.Helper()
	r := &Rig{tb: tb, board: emu.NewBoard()}
	for _, text := range specs {
		spec, err := hw.ParseSpec(text)
		if err != nil {
			tb.Fatal(err)
		}
		if spec.Bus == "" {
			tb.Fatalf("reader %q has no chip to wire", spec)
		}
		wiring := rig.Spec{
			Kind: string(spec.Kind), Bus: string(spec.Bus), Port: spec.Port, Select: spec.Select, Reset: spec.Reset,
		}
		reader := rig.Wire(r.board, wiring, rig.Quirks{})
		if spec.Buzzer != "" {
			r.board.WirePin(spec.Buzzer, func(level gpio.Level) {
				if level == gpio.High {
					r.beeps.Add(1)
				}
			})
		}
		r.Specs = append(r.Specs, spec)
		r.readers = append(r.readers, reader)
		r.Antennas = append(r.Antennas, newAntenna(tb, reader.Field))
	}
	return r
}

// NewRack is [hw.NewRack] on the rig. The rack is closed when the test ends.
func (r *Rig) NewRack(h hw.Handler) *hw.Rack {
	rack := hw.NewRackOn(r.board, h)
	r.tb.Cleanup(rack.Close)
	return rack
}

// Beeps counts the times that the specs' buzzers have been switched on.
func (r *Rig) Beeps() int { return int(r.beeps.Load()) }

// Connect pulls the wires off a reader, counted from 0, or puts them back.
func (r *Rig) Connect(reader int, wired bool) { r.readers[reader].Connect(wired) }
