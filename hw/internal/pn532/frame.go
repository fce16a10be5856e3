package pn532

import (
	"bytes"
	"fmt"

	"gavel/hw/internal/nfc"
)

// The first byte of a frame's data.
const (
	toChip     = 0xD4
	fromChip   = 0xD5
	badCommand = 0x7F
)

const (
	maxData  = 265
	maxFrame = maxData + 10
)

type frameKind int

const (
	dataFrame frameKind = iota
	ackFrame
	nackFrame
)

// frame is one message between host and chip.
type frame struct {
	kind frameKind
	// data starts with toChip, fromChip or badCommand, and is never empty.
	data []byte
}

var (
	ack  = []byte{0x00, 0x00, 0xFF, 0x00, 0xFF, 0x00}
	nack = []byte{0x00, 0x00, 0xFF, 0xFF, 0x00, 0x00}

	errIncomplete = fmt.Errorf("%w: half a frame", nfc.ErrGarbled)
	errChecksum   = fmt.Errorf("%w: bad checksum", nfc.ErrGarbled)
)

func sum(data []byte) (total byte) {
	for _, b := range data {
		total += b
	}
	return total
}

// encode frames data, in the extended form if it must.
func encode(data []byte) []byte {
	out := append(make([]byte, 0, len(data)+10), 0x00, 0x00, 0xFF)
	length := []byte{byte(len(data))}
	if len(data) > 255 {
		out = append(out, 0xFF, 0xFF)
		length = []byte{byte(len(data) >> 8), byte(len(data))}
	}
	out = append(append(out, length...), -sum(length))
	return append(append(out, data...), -sum(data), 0x00)
}

// parse finds the first frame in a stream, after padding of any length. rest
// is what to parse next: after errIncomplete, once more has been added to it.
func parse(stream []byte) (f frame, rest []byte, err error) {
	start := bytes.Index(stream, []byte{0x00, 0xFF})
	if start < 0 {
		return frame{}, stream[max(len(stream)-1, 0):], errIncomplete
	}
	whole, body := stream[start:], stream[start+2:]
	if len(body) < 2 {
		return frame{}, whole, errIncomplete
	}
	// These three marks all fail the length's check, so they come before it.
	header, length := body[:2], int(body[0])
	switch [2]byte(body) {
	case [2]byte{0x00, 0xFF}:
		return frame{kind: ackFrame}, body[2:], nil
	case [2]byte{0xFF, 0x00}:
		return frame{kind: nackFrame}, body[2:], nil
	case [2]byte{0xFF, 0xFF}:
		body = body[2:]
		if len(body) < 3 {
			return frame{}, whole, errIncomplete
		}
		header, length = body[:3], int(body[0])<<8|int(body[1])
	}
	if sum(header) != 0 || length == 0 || length > maxData {
		return frame{}, whole[2:], errChecksum
	}
	body = body[len(header):]
	if len(body) <= length {
		return frame{}, whole, errIncomplete
	}
	if sum(body[:length+1]) != 0 {
		return frame{}, body[length+1:], errChecksum
	}
	return frame{data: bytes.Clone(body[:length])}, body[length+1:], nil
}
