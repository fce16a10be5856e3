package pn532

import (
	"time"

	"gavel/hw/internal/nfc"
)

// polledBus is a bus on which the chip cannot speak first: SPI or I2C.
type polledBus interface {
	write(raw []byte) error
	wake(raw []byte) error
	// fetch reads the frame that the chip has for us, or returns nil if it has
	// none. What does not fit into size is lost.
	fetch(size int) ([]byte, error)
}

// polled makes a link of such a bus.
type polled struct{ polledBus }

func (p polled) read(size int, wait time.Duration) (frame, error) {
	start := time.Now()
	for {
		// The clock is read before the chip, so that a stall of this program
		// never counts as the chip's silence.
		waited := time.Since(start)
		raw, err := p.fetch(size)
		if err != nil {
			return frame{}, err
		}
		if raw != nil {
			f, _, err := parse(raw)
			return f, err
		}
		if waited >= wait {
			return frame{}, nfc.ErrNoAnswer
		}
		time.Sleep(max(time.Millisecond, min(waited/4, wait-waited)))
	}
}

func (p polled) drain() error {
	// At most an ACK and a reply are waiting.
	for _, size := range []int{ackSize, replySize + 2*targetSize} {
		if raw, err := p.fetch(size); raw == nil {
			return err
		}
	}
	return nil
}
