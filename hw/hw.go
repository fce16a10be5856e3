// Package hw turns tag readers into arrivals, and signals into sound and light.
// It knows nothing of games.
//
// A [Rack] runs the readers that a list of [Spec] describes. It reports each
// placement of a tag once, however long the tag lies there, and mends failing
// readers by itself. [System] tells what stands in a reader's way.
//
// The package owns the readers' ports and pins, and the speaker. It reads the
// computer's settings and writes no file. It imports neither tracker nor ui.
package hw

import (
	"encoding/hex"
	"fmt"
	"strings"

	"gavel/hw/internal/nfc"
)

// UID is a tag's serial number of 4, 7 or 10 bytes: upper-case hex in wire
// order, with no separators.
type UID string

var uidSeparators = strings.NewReplacer(" ", "", ":", "", "-", "")

// ParseUID reads hex of either case. Spaces, colons and hyphens are ignored.
func ParseUID(text string) (UID, error) {
	raw, err := hex.DecodeString(uidSeparators.Replace(strings.TrimSpace(text)))
	if err != nil || !nfc.ValidUID(raw) {
		return "", fmt.Errorf("%.40q is not a tag's UID, which is 8, 14 or 20 hex digits", text)
	}
	return uidOf(raw), nil
}

func uidOf(raw []byte) UID { return UID(fmt.Sprintf("%X", raw)) }

// bytes is for a UID that is known to be well formed.
func (u UID) bytes() []byte {
	raw, _ := hex.DecodeString(string(u))
	return raw
}

// tracked is [identify] for a tag of which only the UID is known.
func (u UID) tracked() UID { return identify(nfc.Tag{UID: u.bytes()}) }

// Arrival is one placement on a reader.
type Arrival struct {
	// Reader is the reader's [Spec], as text.
	Reader string
	// Seat is the reader's seat, from 1 up, or 0 if it has none.
	Seat int
	// Tags has more than one entry if several tags arrived at once.
	Tags []UID
	// Foreign says that it is a phone or a bank card. Tags is then empty.
	Foreign bool
}

// Health says whether a reader works.
type Health struct {
	// Reader is the reader's [Spec], as text.
	Reader string
	OK     bool
	// Problem gives the cause, and the wires or settings to check. A reader
	// that is still starting is not OK and has no problem.
	Problem string
}

// Handler receives a [Rack]'s news. The functions are called in order, from
// one goroutine. A slow one loses no tap and never stalls scanning. They may
// call the Rack's methods, and either may be nil.
type Handler struct {
	Arrived func(Arrival)
	// Changed gets the health of every reader, whenever any of it changes.
	Changed func([]Health)
}
