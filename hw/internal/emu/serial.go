package emu

import (
	"time"

	"gavel/hw/internal/bus"
)

// SerialByte is how long a byte takes at 115200 baud.
const SerialByte = 87 * time.Microsecond

// UART is a chip's side of a serial line. It keeps the line's times itself.
type UART interface {
	// Put starts sending bytes to the chip, and returns at once.
	Put(data []byte)
	// Get returns the next bytes from the chip, or none if the wait runs out.
	Get(wait time.Duration) []byte
}

// WireSerial hangs a chip on a serial port.
func (b *Board) WireSerial(path string, device UART) { b.wire(path).uart = device }

// DelayFirstData makes a serial port an adapter that, each time it is opened,
// holds back what it receives for a while.
func (b *Board) DelayFirstData(path string, delay time.Duration) { b.wire(path).firstDataDelay = delay }

type serialPort struct {
	*handle
	heldUntil time.Time
	wait      time.Duration
	unread    []byte
}

// OpenSerial implements [bus.Host].
func (b *Board) OpenSerial(path string) (bus.Serial, error) {
	h, err := b.open(path)
	if err != nil {
		return nil, err
	}
	return &serialPort{handle: h, heldUntil: time.Now().Add(h.port.firstDataDelay), wait: time.Hour}, nil
}

func (p *serialPort) SetReadTimeout(wait time.Duration) error {
	p.wait = wait
	return nil
}

func (p *serialPort) ResetInputBuffer() error {
	if err := p.transfer(0); err != nil {
		return err
	}
	p.unread = nil
	if time.Now().Before(p.heldUntil) {
		return nil // What the adapter holds is out of the kernel's reach.
	}
	for len(p.port.uart.Get(0)) > 0 {
		continue
	}
	return nil
}

func (p *serialPort) Write(data []byte) (int, error) {
	if err := p.transfer(0); err != nil {
		return 0, err
	}
	p.port.uart.Put(data)
	return len(data), nil
}

func (p *serialPort) Read(into []byte) (int, error) {
	if err := p.transfer(0); err != nil {
		return 0, err
	}
	held := max(time.Until(p.heldUntil), 0)
	time.Sleep(min(held, p.wait))
	if held > p.wait {
		return 0, nil
	}
	if len(p.unread) == 0 {
		p.unread = p.port.uart.Get(p.wait - held)
	}
	n := copy(into, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}
