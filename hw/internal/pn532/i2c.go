package pn532

import (
	"fmt"
	"time"

	"periph.io/x/conn/v3/i2c"

	"gavel/hw/internal/nfc"
)

// I2CAddress is fixed in the chip.
const I2CAddress = 0x24

// i2cGap is the least time from the end of one transaction to the start of the
// next. It is libnfc's, the longest that any driver leaves.
const i2cGap = 5 * time.Millisecond

// OverI2C drives a chip on an I2C bus. The gaps make each command cost some
// 18 ms, so it asks for two tags at once: a lone tag then takes one command,
// and not three.
func OverI2C(port i2c.Bus) *Driver {
	// Another driver may only just have let go of the chip.
	return &Driver{link: polled{&i2cBus{port: port, endedAt: time.Now()}}, tagsAtOnce: 2}
}

type i2cBus struct {
	port    i2c.Bus
	endedAt time.Time // of the last transaction
}

// tx tries three times, since a chip that is busy or waking ignores its address.
// A slow failure is a stuck bus, which another try would not mend.
func (b *i2cBus) tx(w, r []byte) error {
	for try := 1; ; try++ {
		time.Sleep(i2cGap - time.Since(b.endedAt))
		start := time.Now()
		err := b.port.Tx(I2CAddress, w, r)
		b.endedAt = time.Now()
		if err == nil {
			return nil
		}
		if try == 3 || time.Since(start) > replyWait {
			return fmt.Errorf("%w (%w)", nfc.ErrNoAnswer, err)
		}
	}
}

func (b *i2cBus) write(raw []byte) error { return b.tx(raw, nil) }

// wake has nothing to add: being addressed wakes the chip.
func (b *i2cBus) wake(raw []byte) error { return b.write(raw) }

// fetch reads the status byte and the frame behind it in one transaction, as
// libnfc does. To ask for the status first would cost another gap.
func (b *i2cBus) fetch(size int) ([]byte, error) {
	raw := make([]byte, 1+size)
	if err := b.tx(nil, raw); err != nil || raw[0]&statusReady == 0 {
		return nil, err
	}
	return raw[1:], nil
}
