package touchtest

import (
	"context"
	"fmt"
	"slices"

	"gavel/hw"
	"gavel/hw/hwtest"
	"gavel/tracker"
	"gavel/tracker/view"
)

// EmulatedReaders stands in for the program's own choosing of readers.
type EmulatedReaders struct {
	rack   *hw.Rack
	Chosen string
}

// ForThisRun implements the Chooser of package readers.
func (*EmulatedReaders) ForThisRun() bool { return false }

// Candidates implements the Chooser of package readers.
func (*EmulatedReaders) Candidates() []hw.Candidate {
	// A computer with no devices has the manual's wirings, and they have findings.
	all := hw.System{Root: "none"}.Candidates()
	all[0].Findings, all[1].Findings = nil, nil
	return slices.Insert(all, 3, hw.Candidate{
		Label: "PN532 on ttyUSB0", Spec: hw.Spec{Kind: hw.PN532, Bus: hw.UART, Port: "/dev/ttyUSB0"},
	})
}

// Choose implements the Chooser of package readers.
func (e *EmulatedReaders) Choose(specs []hw.Spec) error {
	e.Chosen = fmt.Sprint(specs)
	return e.rack.Use(specs)
}

// Examine implements the Chooser of package readers.
func (*EmulatedReaders) Examine(context.Context) []view.Check {
	return []view.Check{
		{Topic: "Gavel", Text: "v1.0.0 (linux/arm64); Raspberry Pi 4 Model B Rev 1.5"},
		{
			Topic: "Storage", Tone: view.Good,
			Text: "/var/lib/gavel can be written, and its database is whole, with 77 tags.",
		},
		{
			Topic: "Audio", Tone: view.Warning, Text: "There is no sound card, so Gavel is silent.",
			Remedy: "Plug in a USB speaker, or wire a buzzer.",
		},
		{
			Topic: "Reader pn532:i2c:I2C1", Tone: view.Bad, Text: "I2C is not enabled: there is no /dev/i2c-1.",
			Remedy: "Run `sudo raspi-config nonint do_i2c 0`, and restart.",
		},
	}
}

// WithReaders gives the table a rack on emulated chips, and uses some readers.
func (r *Rig) WithReaders(chips *hwtest.Rig, use ...string) *EmulatedReaders {
	if chips == nil {
		chips = hwtest.NewRig(r.T)
	}
	r.Rack = chips.NewRack(hw.Handler{
		Arrived: func(a hw.Arrival) { r.Table.Tap(tracker.Tap{UIDs: []view.Key{view.Key(a.Tags[0])}}) },
		Changed: func(health []hw.Health) {
			var readers []view.Reader
			for _, h := range health {
				readers = append(readers, view.Reader{Name: view.Key(h.Reader), OK: h.OK, Problem: h.Problem})
			}
			r.Table.SetReaders(readers)
		},
	})
	var specs []hw.Spec
	for _, text := range use {
		spec, err := hw.ParseSpec(text)
		if err != nil {
			r.T.Fatal(err)
		}
		specs = append(specs, spec)
	}
	if err := r.Rack.Use(specs); err != nil {
		r.T.Fatal(err)
	}
	readers := &EmulatedReaders{rack: r.Rack}
	r.Readers = readers
	return readers
}
