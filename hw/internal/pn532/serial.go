package pn532

import (
	"errors"
	"slices"
	"time"

	"gavel/hw/internal/bus"
	"gavel/hw/internal/nfc"
)

const (
	serialWakeByte = 0x55
	// adapterDelay allows for a USB adapter, which may sit on bytes for 16 ms.
	adapterDelay = 35 * time.Millisecond
	// openingDelay is nfcpy's allowance for a USB adapter on a Pi, whose first
	// data it has seen come a second late.
	openingDelay = 1500 * time.Millisecond
)

// OverSerial drives a chip on a serial port.
func OverSerial(port bus.Serial) *Driver {
	return &Driver{
		link:         &serialLink{port: port},
		tagsAtOnce:   1,
		lineTime:     2 * time.Millisecond,
		openingDelay: openingDelay,
	}
}

type serialLink struct {
	port     bus.Serial
	unparsed []byte
	buffer   [maxFrame]byte
}

// wake opens with two wake bytes, and fourteen zeros that give the chip time.
func (s *serialLink) wake(raw []byte) error {
	return s.write(slices.Concat([]byte{serialWakeByte, serialWakeByte}, make([]byte, 14), raw))
}

// write first drops old input, which cannot be the answer to what it sends.
func (s *serialLink) write(raw []byte) error {
	if err := s.drain(); err != nil {
		return err
	}
	_, err := s.port.Write(raw)
	return err
}

func (s *serialLink) read(_ int, wait time.Duration) (frame, error) {
	deadline := time.Now().Add(wait + adapterDelay)
	// More than a frame's worth of bytes without a frame is noise, which could
	// go on for ever.
	for received := 0; received <= 2*maxFrame; {
		f, rest, err := parse(s.unparsed)
		s.unparsed = rest
		if !errors.Is(err, errIncomplete) {
			return f, err
		}
		if err := s.port.SetReadTimeout(max(time.Until(deadline), 0)); err != nil {
			return frame{}, err
		}
		n, err := s.port.Read(s.buffer[:])
		if err != nil {
			return frame{}, err
		}
		if n == 0 {
			if received <= 1 { // One byte is the end of the frame before.
				return frame{}, nfc.ErrNoAnswer
			}
			break
		}
		received += n
		s.unparsed = append(s.unparsed, s.buffer[:n]...)
	}
	return frame{}, errIncomplete
}

func (s *serialLink) drain() error {
	s.unparsed = nil
	return s.port.ResetInputBuffer()
}
