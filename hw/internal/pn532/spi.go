package pn532

import (
	"math/bits"

	"periph.io/x/conn/v3/physic"

	"gavel/hw/internal/bus"
)

// The first byte after the chip is selected.
const (
	spiWrite  = 0x01
	spiStatus = 0x02
	spiRead   = 0x03
)

// statusReady is the status byte of SPI and I2C while a frame is waiting.
const statusReady = 0x01

// wakeClock stretches the first command to some 18 ms, all within one select
// period. That wakes the chip with no deselect before the command, even where
// the kernel drives the select and cannot be made to wait. It is libnfc's way.
const wakeClock = 5 * physic.KiloHertz

// OverSPI drives a chip on an SPI port that is in plain mode 0.
func OverSPI(port bus.SPI) *Driver { return &Driver{link: polled{spiBus{port}}, tagsAtOnce: 1} }

type spiBus struct{ port bus.SPI }

// mirrored reverses the bits of each byte. The chip wants the lowest bit first,
// and a Pi refuses to do that in hardware.
func mirrored(data []byte) []byte {
	out := make([]byte, len(data))
	for i, b := range data {
		out[i] = bits.Reverse8(b)
	}
	return out
}

// onWire is what one select period sends.
func onWire(operation byte, data []byte) []byte { return mirrored(append([]byte{operation}, data...)) }

func (s spiBus) write(raw []byte) error { return s.port.Tx(onWire(spiWrite, raw), nil) }

func (s spiBus) wake(raw []byte) error { return s.port.WriteSlowly(onWire(spiWrite, raw), wakeClock) }

func (s spiBus) fetch(size int) ([]byte, error) {
	status, err := s.receive(spiStatus, 1)
	// The whole byte counts, since a sleeping or absent chip reads as FF.
	if err != nil || status[0] != statusReady {
		return nil, err
	}
	return s.receive(spiRead, size)
}

func (s spiBus) receive(operation byte, size int) ([]byte, error) {
	received := make([]byte, 1+size)
	if err := s.port.Tx(onWire(operation, make([]byte, size)), received); err != nil {
		return nil, err
	}
	return mirrored(received[1:]), nil
}
