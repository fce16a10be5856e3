package nfc

import (
	"fmt"
	"slices"
)

// Commands and marks of the tag protocol.
const (
	REQA       = 0x26
	WUPA       = 0x52
	HLTA       = 0x50
	CascadeTag = 0x88
	// SelectAll, as a frame's second byte, says that a whole level follows.
	SelectAll = 0x70
	// ShortFrame is the length of REQA and WUPA, in bits.
	ShortFrame = 7

	SAKMoreLevels = 0x04
	SAKSmartCard  = 0x20
)

// SelectCode opens every frame of a cascade level, counted from 0.
func SelectCode(level int) byte { return byte(0x93 + 2*level) }

// Answer is what an antenna hears after a frame. Silence has no bits.
type Answer struct {
	Bits Bits
	// Collision is the first bit, counted from 1, on which the tags disagreed,
	// or 0. That bit and those after it mean nothing.
	Collision int
	// OrLater says that Collision is only the earliest that it can have been.
	OrLater bool
}

// Transceiver sends a frame to the tags in a field, and listens.
type Transceiver func(frame Bits) (Answer, error)

// List implements [Chip.List] for a chip that leaves the protocol to its driver.
func (send Transceiver) List() ([]Tag, error) {
	next := func() ([]Tag, error) {
		tag, found, err := send.Next()
		if !found {
			return nil, err
		}
		return []Tag{tag}, nil
	}
	return List(1, next, send.Halt)
}

// Next wakes the tags that are not halted, and selects one of them.
func (send Transceiver) Next() (tag Tag, found bool, err error) {
	atqa, err := send(ToBits(REQA)[:ShortFrame])
	switch {
	case err != nil:
		return Tag{}, false, err
	case atqa.Collision != 0: // Tags of different kinds.
	case len(atqa.Bits) == 0:
		return Tag{}, false, nil
	case len(atqa.Bits) != 16:
		return Tag{}, false, fmt.Errorf("%w: an ATQA of %d bits", ErrUnclear, len(atqa.Bits))
	}
	for level := range 3 {
		part, err := send.resolve(level)
		if err != nil {
			return Tag{}, false, err
		}
		tag.SAK, err = send.choose(level, part)
		if err != nil {
			return Tag{}, false, err
		}
		// Only the SAK tells: a UID's last level may itself begin with 88.
		if tag.SAK&SAKMoreLevels == 0 {
			tag.UID = append(tag.UID, part...)
			return tag, true, nil
		}
		tag.UID = append(tag.UID, part[1:]...)
	}
	return Tag{}, false, fmt.Errorf("%w: a UID of more than three levels", ErrUnclear)
}

// Halt silences the selected tag until the field has been off.
func (send Transceiver) Halt() error {
	_, err := send(WithCRC(HLTA, 0))
	return err
}

// resolve finds one tag's four bytes of a cascade level. At each collision it
// follows one branch, so some tag always matches the bits that it sends.
func (send Transceiver) resolve(level int) ([]byte, error) {
	var known Bits
	for len(known) < 32 {
		count := byte((2+len(known)/8)<<4 | len(known)%8)
		answer, err := send(append(ToBits(SelectCode(level), count), known...))
		if err != nil {
			return nil, err
		}
		if answer.Collision == 0 {
			known = append(known, answer.Bits...)
			part := known.Bytes()
			if len(known) != 40 || BCC(part) != part[4] {
				return nil, fmt.Errorf("%w: a UID failed its check", ErrUnclear)
			}
			return part[:4], nil
		}
		if answer.Collision > len(answer.Bits) || len(known)+answer.Collision > 32 {
			return nil, fmt.Errorf("%w: a collision outside the UID", ErrUnclear)
		}
		known = append(known, answer.Bits[:answer.Collision]...)
		// Where the collision may be later, the bit stays as it was heard: that
		// is right if the tags agreed on it, and as good as any if they did not.
		if !answer.OrLater {
			known[len(known)-1] = true
		}
	}
	return known.Bytes(), nil
}

// choose selects the tags that have part at this level, and returns their SAK.
func (send Transceiver) choose(level int, part []byte) (byte, error) {
	answer, err := send(WithCRC(slices.Concat([]byte{SelectCode(level), SelectAll}, part, []byte{BCC(part)})...))
	if err != nil {
		return 0, err
	}
	sak := answer.Bits.Bytes()
	if len(sak) == 0 || answer.Collision != 0 || !slices.Equal(answer.Bits, WithCRC(sak[0])) {
		return 0, fmt.Errorf("%w: no good SAK", ErrUnclear)
	}
	return sak[0], nil
}
