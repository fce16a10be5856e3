package emu

import (
	"slices"
	"time"

	"gavel/hw/internal/nfc"
)

type tagState int

const (
	idle tagState = iota
	ready
	active
	halted
)

// tag is the state machine of ISO 14443-3 type A. It has no memory to read,
// since Gavel knows a tag by its UID alone.
type tag struct {
	laidAs []byte // names the tag, even while a phone shows another UID
	uid    []byte
	sak    byte

	awakeAt time.Time
	state   tagState
	resting tagState // idle or halted: where anything unexpected sends it
	level   int

	deafScans int  // coming power-ups that it will sleep through
	deaf      bool // for this power-up
	halts     int
}

// ATQA is a tag's answer to a request, as sent. Its top bits give the UID's size.
func ATQA(uid []byte) []byte { return []byte{byte(len(uid)/3-1)<<6 | 0x04, 0} }

// part returns the 40 bits of the current cascade level.
func (t *tag) part() (bits nfc.Bits, last bool) {
	part := t.uid[3*t.level:]
	last = len(part) == 4
	if !last {
		part = []byte{nfc.CascadeTag, part[0], part[1], part[2]}
	}
	return append(nfc.ToBits(part...), nfc.ToBits(nfc.BCC(part))...), last
}

// hear takes a frame and returns the tag's answer, if any.
func (t *tag) hear(frame nfc.Bits, loserRests bool) nfc.Bits {
	data := frame.Bytes()
	switch t.state {
	case idle, halted:
		if len(frame) == nfc.ShortFrame && (data[0] == nfc.WUPA || data[0] == nfc.REQA && t.state == idle) {
			t.resting, t.state, t.level = t.state, ready, 0
			return nfc.ToBits(ATQA(t.uid)...)
		}
		return nil
	case ready:
		if len(frame) < 16 || data[0] != nfc.SelectCode(t.level) {
			break
		}
		part, last := t.part()
		if slices.Equal(frame, nfc.WithCRC(append([]byte{data[0], nfc.SelectAll}, part.Bytes()...)...)) {
			if last {
				t.state = active
				return nfc.WithCRC(t.sak)
			}
			t.level++
			return nfc.WithCRC(nfc.SAKMoreLevels)
		}
		known := frame[16:]
		if len(known) >= len(part) || int(data[1]) != (2+len(known)/8)<<4|len(known)%8 {
			break
		}
		if slices.Equal(known, part[:len(known)]) {
			return part[len(known):]
		}
		if !loserRests {
			return nil
		}
	case active:
		if slices.Equal(frame, nfc.WithCRC(nfc.HLTA, 0)) {
			t.state = halted
			t.halts++
			return nil
		}
	}
	// This includes REQA, which is why naive polling sees a tag every second time.
	t.state = t.resting
	return nil
}
