package emu

import (
	"errors"
	"time"

	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"
)

// I2CByte is nine clocks at a Pi's usual 100 kHz.
const I2CByte = 90 * time.Microsecond

// ErrNotAcknowledged is what a transfer to an absent chip gives.
var ErrNotAcknowledged = errors.New("i2c: remote I/O error")

// I2CDevice is a chip's side of an I2C bus.
type I2CDevice interface {
	// Transfer is one transaction, which either writes or reads. It blocks for
	// as long as the chip holds the clock low.
	Transfer(w, r []byte) error
}

// WireI2C hangs a chip on a bus.
func (b *Board) WireI2C(port string, address uint16, device I2CDevice) {
	b.wire(port).i2c[address] = device
}

type i2cBus struct{ *handle }

// OpenI2C implements [bus.Host].
func (b *Board) OpenI2C(port string) (i2c.BusCloser, error) {
	h, err := b.open(port)
	if err != nil {
		return nil, err
	}
	return i2cBus{h}, nil
}

// SetSpeed fails as on a Pi, where only config.txt sets it.
func (i2cBus) SetSpeed(physic.Frequency) error { return errors.ErrUnsupported }

func (b i2cBus) Tx(address uint16, w, r []byte) error {
	if len(w)+len(r) == 0 {
		return nil
	}
	if len(w) != 0 && len(r) != 0 {
		return errors.New("i2c: the emulated chips take no repeated start")
	}
	// A chip has a write when it ends, and decides on a read when it begins.
	if err := b.transfer(time.Duration(1+len(w)) * I2CByte); err != nil {
		return err
	}
	device := b.port.i2c[address]
	if device == nil {
		return ErrNotAcknowledged
	}
	defer b.board.spend(time.Duration(len(r)) * I2CByte)
	return device.Transfer(w, r)
}
