// Package rig wires emulated chips to an emulated board, as reader specs describe.
// It is for tests alone, and touches no device.
package rig

import (
	"periph.io/x/conn/v3/gpio"

	"gavel/hw/internal/emu"
	"gavel/hw/internal/mfrc522"
	"gavel/hw/internal/pn532"
)

// Quirks holds a setting for every fact that is unconfirmed.
type Quirks struct {
	Tags    emu.TagQuirks
	PN532   pn532.Quirks
	MFRC522 mfrc522.Quirks
}

// Chip is what can be done to either emulated chip.
type Chip interface {
	Reset()
	ResetPin(gpio.Level)
	Connect(wired bool)
	Garble(answers int)
	Overheat(hot bool)
}

// Reader is one emulated chip and its field.
type Reader struct {
	Chip
	Field *emu.Field
}

// Spec is a wired reader, in the words of a reader spec.
type Spec struct{ Kind, Bus, Port, Select, Reset string }

// Wire adds the chip of a PN532's or an MFRC522's spec to a board.
func Wire(board *emu.Board, spec Spec, quirks Quirks) Reader {
	r := Reader{Field: &emu.Field{Quirks: quirks.Tags}}
	if spec.Kind == "mfrc522" {
		chip := mfrc522.NewEmulator(r.Field, quirks.MFRC522)
		board.WireSPI(spec.Port, spec.Select, chip)
		r.Chip = chip
	} else {
		chip := pn532.NewEmulator(r.Field, quirks.PN532)
		switch spec.Bus {
		case "spi":
			board.WireSPI(spec.Port, spec.Select, chip.SPI())
		case "i2c":
			board.WireI2C(spec.Port, pn532.I2CAddress, chip.I2C())
		case "uart":
			board.WireSerial(spec.Port, chip.UART())
		}
		r.Chip = chip
	}
	if spec.Reset != "" {
		board.WirePin(spec.Reset, r.ResetPin)
	}
	return r
}
