package hw

import (
	"slices"
	"sync"

	"gavel/hw/internal/bus"
	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
	"gavel/hw/internal/pn532"
)

// simPile is how many tags can lie on the simulated reader, and leave room for a tap.
const simPile = nfc.MaxTags - 2

// Sim is the field of an emulated PN532, which the real driver reads over an
// emulated SPI bus. Its methods never wait, are safe for concurrent use, and
// ignore a UID that [ParseUID] would refuse. A UID of 4 bytes that begins with
// 08 is a phone.
type Sim struct {
	field  emu.Field
	wiring wiring

	mu      sync.Mutex
	lying   []UID
	taps    []UID
	tapping bool // the first of taps is in the field
}

func newSim() *Sim {
	s, board := &Sim{}, emu.NewBoard()
	s.wiring = wiring{spec: Spec{Kind: PN532, Bus: SPI, Port: "SPI0.0"}, host: board, spi: bus.NewLock()}
	board.WireSPI(s.wiring.spec.Port, "", pn532.NewEmulator(&s.field, pn532.Quirks{}).SPI())
	return s
}

// Lay puts a tag on the reader and leaves it there. An eleventh pushes the
// first one off.
func (s *Sim) Lay(uid UID) {
	s.with(uid, func(uid UID) {
		if slices.Contains(s.lying, uid) {
			return
		}
		if len(s.lying) == simPile {
			s.lift(s.lying[0])
		}
		s.lying = append(s.lying, uid)
		s.field.Lay(uid.bytes())
	})
}

// Lift takes a tag off the reader.
func (s *Sim) Lift(uid UID) { s.with(uid, s.lift) }

// Lying lists the tags that have been laid and not lifted, oldest first.
func (s *Sim) Lying() []UID {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.lying)
}

// Tap lays a tag, leaves it until it has been seen, and lifts it. Taps are
// queued, and each is an arrival of its own: it waits until the reader has
// started, and has seen that tag leave. A tag that lay there is lifted first.
func (s *Sim) Tap(uid UID) { s.with(uid, func(uid UID) { s.taps = append(s.taps, uid) }) }

func (s *Sim) with(uid UID, change func(UID)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if parsed, err := ParseUID(string(uid)); err == nil {
		change(parsed)
	}
}

func (s *Sim) lift(uid UID) {
	s.lying = slices.DeleteFunc(s.lying, func(other UID) bool { return other == uid })
	if !s.tapping || s.taps[0] != uid {
		s.field.Lift(uid.bytes())
	}
}

// restart takes back the tap that is under way. A reader that is starting
// would think that it had always lain there.
func (s *Sim) restart() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tapping {
		s.tapping = false
		s.lift(s.taps[0])
	}
}

// scanned moves the taps on after a scan, given which tags count as present.
func (s *Sim) scanned(present func(UID) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tapping && present(s.taps[0].tracked()) {
		if !slices.Contains(s.lying, s.taps[0]) {
			s.field.Lift(s.taps[0].bytes())
		}
		s.taps, s.tapping = s.taps[1:], false
	}
	if s.tapping || len(s.taps) == 0 {
		return
	}
	// All phones look alike, so any that lies there must leave as well.
	next := s.taps[0].tracked()
	for _, uid := range slices.Clone(s.lying) {
		if uid.tracked() == next {
			s.lift(uid)
		}
	}
	s.tapping = !present(next)
	if s.tapping {
		s.field.Lay(s.taps[0].bytes())
	}
}
