package emu

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"periph.io/x/conn/v3"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
)

// spiOverhead is an allowance for the kernel's work on each transfer.
const spiOverhead = 20 * time.Microsecond

// SPIDevice is a chip's side of an SPI bus.
type SPIDevice interface {
	// Select is called when the chip's select line changes.
	Select(selected bool)
	// Shift swaps one byte, as the controller sees it: highest bit first.
	Shift(in byte, clock physic.Frequency) (out byte)
}

type spiChip struct {
	SPIDevice
	bus      string // "SPI0"
	port     string // "SPI0.0" if the kernel selects it
	selected bool
}

func (c *spiChip) set(selected bool) {
	if c.selected != selected {
		c.selected = selected
		c.Select(selected)
	}
}

// WireSPI hangs a chip on a port's bus, selected by the port's own line or by
// the named pin. Such a pin is low, as on a Pi, until it is first driven.
func (b *Board) WireSPI(port, selectPin string, device SPIDevice) {
	b.wire(port)
	chip := &spiChip{SPIDevice: device, bus: spiBus(port)}
	b.spiChips = append(b.spiChips, chip)
	if selectPin == "" {
		chip.port = port
		return
	}
	chip.set(true)
	b.WirePin(selectPin, func(level gpio.Level) {
		b.mu.Lock()
		defer b.mu.Unlock()
		chip.set(level == gpio.Low)
	})
}

func spiBus(port string) string {
	name, _, _ := strings.Cut(port, ".")
	return name
}

// spiPort has the limits of spidev on a Pi.
type spiPort struct {
	*handle
	clock, limit physic.Frequency
}

// OpenSPI implements [bus.Host].
func (b *Board) OpenSPI(port string) (spi.PortCloser, error) {
	h, err := b.open(port)
	if err != nil {
		return nil, err
	}
	return &spiPort{handle: h}, nil
}

func (p *spiPort) LimitSpeed(limit physic.Frequency) error {
	if limit < 100*physic.Hertz {
		return errors.New("spi: invalid speed")
	}
	p.limit = limit
	return nil
}

// speed is the clock that Connect asked for, or the limit if that is lower.
func (p *spiPort) speed() physic.Frequency { return min(p.clock, cmp.Or(p.limit, p.clock)) }

func (p *spiPort) Duplex() conn.Duplex { return conn.Full }

func (p *spiPort) Connect(clock physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	if p.clock != 0 {
		return nil, errors.New("spi: Connect can be called only once")
	}
	// This refuses LSBFirst, as a Pi does, and NoCS, as a Pi 5 may.
	if clock < 100*physic.Hertz || mode != spi.Mode0 || bits != 8 {
		return nil, errors.New("spi: invalid argument")
	}
	p.clock = clock
	return p, nil
}

func (p *spiPort) Tx(w, r []byte) error { return p.TxPackets([]spi.Packet{{W: w, R: r}}) }

func (p *spiPort) TxPackets(packets []spi.Packet) error {
	for _, packet := range packets {
		size := max(len(packet.W), len(packet.R))
		if size == 0 || len(packet.W) != 0 && len(packet.R) != 0 && len(packet.W) != len(packet.R) {
			return errors.New("spi: buffers must be of one size, and not both empty")
		}
		if err := p.txPacket(packet, size); err != nil {
			return err
		}
	}
	return nil
}

func (p *spiPort) txPacket(packet spi.Packet, size int) error {
	p.setOwnSelect(true)
	if !packet.KeepCS {
		defer p.setOwnSelect(false)
	}
	if err := p.transfer(spiOverhead + time.Duration(8*size)*p.speed().Period()); err != nil {
		return err
	}
	p.shift(packet, size)
	return nil
}

// setOwnSelect is the kernel's part in a transfer.
func (p *spiPort) setOwnSelect(selected bool) {
	p.board.mu.Lock()
	defer p.board.mu.Unlock()
	for _, chip := range p.board.spiChips {
		if chip.port == p.name {
			chip.set(selected)
		}
	}
}

func (p *spiPort) shift(packet spi.Packet, size int) {
	p.board.mu.Lock()
	defer p.board.mu.Unlock()
	var listening []*spiChip
	for _, chip := range p.board.spiChips {
		if chip.selected && chip.bus == spiBus(p.name) {
			listening = append(listening, chip)
		}
	}
	if len(listening) > 1 {
		p.board.clashes++
	}
	for i := range size {
		in, out := byte(0), byte(0xFF)
		if len(packet.W) != 0 {
			in = packet.W[i]
		}
		for _, chip := range listening {
			out &= chip.Shift(in, p.speed())
		}
		if len(packet.R) != 0 {
			packet.R[i] = out
		}
	}
}
