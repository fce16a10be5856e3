// Package emu emulates what surrounds a reader chip: the tags in its field,
// and a computer's buses and pins. Both keep the real bus and air times, on the
// real clock or a fake one. It touches no device, and runs no goroutine.
package emu

import (
	"bytes"
	"cmp"
	"slices"
	"sync"
	"time"

	"gavel/hw/internal/nfc"
)

const (
	bitTime    = 9440 * time.Nanosecond // at 106 kbit/s
	turnaround = 90 * time.Microsecond
)

// AirTime is how long a frame of so many bits takes, with its parity bits and
// the pause before the other side may speak.
func AirTime(bits int) time.Duration { return time.Duration(bits+bits/8+2)*bitTime + turnaround }

// TagQuirks are the facts about tags that no source confirmed. The zero value
// has tags that are as slow as the drivers allow for.
type TagQuirks struct {
	// PowerUp and PowerDown replace [nfc.PowerUp] and [nfc.PowerDown].
	PowerUp, PowerDown time.Duration
	// LoserRests makes a tag leave the ready state as soon as an anticollision
	// frame does not match it.
	LoserRests bool
}

// Field is the space above one antenna. It is safe for concurrent use.
type Field struct {
	Quirks TagQuirks

	mu       sync.Mutex
	tags     []*tag
	on       bool
	offAt    time.Time
	noise    int
	powerUps uint32
	silences int
}

// Lay puts a tag into the field, unless it is there: an NTAG, or by the look of
// its UID a MIFARE Classic or a phone. The UID must be valid.
func (f *Field) Lay(uid []byte) {
	switch {
	case nfc.RandomUID(uid):
		f.LayWithSAK(uid, nfc.SAKSmartCard)
	case len(uid) == 4:
		f.LayWithSAK(uid, 0x08)
	default:
		f.LayWithSAK(uid, 0x00)
	}
}

// LayWithSAK is Lay for a tag of any kind.
func (f *Field) LayWithSAK(uid []byte, sak byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.find(uid) == nil {
		t := &tag{laidAs: slices.Clone(uid), uid: slices.Clone(uid), sak: sak}
		f.powerUp(t, time.Now())
		f.tags = append(f.tags, t)
	}
}

// Lift takes a tag away, if it is there.
func (f *Field) Lift(uid []byte) {
	f.mu.Lock()
	defer f.mu.Unlock()
	lifted := f.find(uid)
	f.tags = slices.DeleteFunc(f.tags, func(t *tag) bool { return t == lifted })
}

// DropOut makes a lying tag sleep through its next few power-ups.
func (f *Field) DropOut(uid []byte, scans int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if t := f.find(uid); t != nil {
		t.deafScans = scans
	}
}

// Garble spoils a bit in each of the next few answers that carry a check.
func (f *Field) Garble(answers int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.noise = answers
}

// Reads is how often a lying tag has been selected and then halted.
func (f *Field) Reads(uid []byte) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	if t := f.find(uid); t != nil {
		return t.halts
	}
	return 0
}

// Silences counts the requests that no tag answered. Every scan ends with some.
func (f *Field) Silences() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.silences
}

// On says whether the antenna is on.
func (f *Field) On() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.on
}

// Switch turns the antenna on or off at the given moment. Tags keep their
// state across a gap that is too short.
func (f *Field) Switch(at time.Time, on bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if on == f.on {
		return
	}
	f.on = on
	if !on {
		f.offAt = at
		return
	}
	if at.Sub(f.offAt) < cmp.Or(f.Quirks.PowerDown, nfc.PowerDown) {
		return
	}
	for _, t := range f.tags {
		f.powerUp(t, at)
	}
}

// Exchange sends a frame at the given moment, and returns what the antenna
// hears. From a collision on, that is the OR of the tags' bits.
func (f *Field) Exchange(at time.Time, frame nfc.Bits) nfc.Answer {
	f.mu.Lock()
	defer f.mu.Unlock()
	var heard nfc.Answer
	if !f.on {
		return heard
	}
	for _, t := range f.tags {
		if t.deaf || at.Before(t.awakeAt) {
			continue
		}
		for i, bit := range t.hear(frame, f.Quirks.LoserRests) {
			if i == len(heard.Bits) {
				heard.Bits = append(heard.Bits, bit)
			} else if bit != heard.Bits[i] {
				heard.Bits[i] = true
				heard.Collision = min(cmp.Or(heard.Collision, i+1), i+1)
			}
		}
	}
	switch {
	case len(heard.Bits) == 0 && len(frame) == nfc.ShortFrame:
		f.silences++
	case len(heard.Bits) > 16 && f.noise > 0:
		f.noise--
		heard.Bits[11] = !heard.Bits[11]
	}
	return heard
}

func (f *Field) powerUp(t *tag, at time.Time) {
	t.awakeAt = at.Add(cmp.Or(f.Quirks.PowerUp, nfc.PowerUp))
	t.state = idle
	t.deaf = t.deafScans > 0
	t.deafScans = max(t.deafScans-1, 0)
	if nfc.RandomUID(t.uid) {
		f.powerUps++
		scrambled := f.powerUps * 2654435761
		t.uid[1], t.uid[2], t.uid[3] = byte(scrambled>>24), byte(scrambled>>16), byte(scrambled>>8)
	}
}

func (f *Field) find(uid []byte) *tag {
	for _, t := range f.tags {
		if bytes.Equal(t.laidAs, uid) {
			return t
		}
	}
	return nil
}
