package trace

import (
	"bytes"
	"fmt"
	"math/bits"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"gavel/hw/internal/bus"
)

// Host is a [bus.Host] that adds all that is done on it to a trace.
type Host struct {
	Inner bus.Host
	Trace *Trace
	// LowBitFirst shows SPI bytes as a chip reads them that takes their lowest bit first.
	LowBitFirst bool
}

// OpenSPI implements [bus.Host].
func (h Host) OpenSPI(name string) (spi.PortCloser, error) {
	port, err := h.Inner.OpenSPI(name)
	h.Trace.add(step{what: "open " + name, err: err})
	if err != nil {
		return nil, err
	}
	return spiPort{port, h}, nil
}

// OpenI2C implements [bus.Host].
func (h Host) OpenI2C(name string) (i2c.BusCloser, error) {
	port, err := h.Inner.OpenI2C(name)
	h.Trace.add(step{what: "open " + name, err: err})
	if err != nil {
		return nil, err
	}
	return i2cBus{port, h.Trace}, nil
}

// OpenSerial implements [bus.Host].
func (h Host) OpenSerial(path string) (bus.Serial, error) {
	port, err := h.Inner.OpenSerial(path)
	h.Trace.add(step{what: "open the serial port", err: err})
	if err != nil {
		return nil, err
	}
	return serialPort{port, h.Trace}, nil
}

// OpenPin implements [bus.Host]. Later levels are left out, or a select would fill the trace.
func (h Host) OpenPin(name string, level gpio.Level) (bus.Pin, error) {
	pin, err := h.Inner.OpenPin(name, level)
	h.Trace.add(step{what: fmt.Sprintf("open %s (%s)", name, level), err: err})
	return pin, err
}

// transfer is a step on SPI or I2C. It keeps the slices.
func transfer(sent, received []byte, err error) step {
	if err != nil {
		return step{sent: sent, err: err}
	}
	shown := min(len(received), shownOfARead)
	return step{sent: sent, received: received[:shown], unshown: len(received) - shown}
}

type spiPort struct {
	spi.PortCloser
	host Host
}

func (p spiPort) Connect(clock physic.Frequency, mode spi.Mode, wordSize int) (spi.Conn, error) {
	conn, err := p.PortCloser.Connect(clock, mode, wordSize)
	p.host.Trace.add(step{what: fmt.Sprintf("clock %s, %s", clock, mode), err: err})
	if err != nil {
		return nil, err
	}
	return spiConn{conn, p.host}, nil
}

func (p spiPort) LimitSpeed(clock physic.Frequency) error {
	err := p.PortCloser.LimitSpeed(clock)
	p.host.Trace.add(step{what: "clock " + clock.String(), err: err})
	return err
}

type spiConn struct {
	spi.Conn
	host Host
}

func (c spiConn) Tx(w, r []byte) error {
	err := c.Conn.Tx(w, r)
	sent := c.asTheChipReads(w)
	if len(r) > 0 && len(sent) > 0 && len(bytes.Trim(sent[1:], "\x00")) == 0 {
		sent = sent[:1] // The rest only keeps the clock going.
	}
	c.host.Trace.add(transfer(sent, c.asTheChipReads(r), err))
	return err
}

func (c spiConn) asTheChipReads(wire []byte) []byte {
	data := bytes.Clone(wire)
	for i := 0; c.host.LowBitFirst && i < len(data); i++ {
		data[i] = bits.Reverse8(data[i])
	}
	return data
}

type i2cBus struct {
	i2c.BusCloser
	trace *Trace
}

func (b i2cBus) Tx(address uint16, w, r []byte) error {
	err := b.BusCloser.Tx(address, w, r)
	b.trace.add(transfer(bytes.Clone(w), bytes.Clone(r), err))
	return err
}

// serialPort shows its reads whole. The driver drops old input before it writes.
type serialPort struct {
	bus.Serial
	trace *Trace
}

func (p serialPort) Write(data []byte) (int, error) {
	n, err := p.Serial.Write(data)
	p.trace.add(step{sent: bytes.Clone(data), err: err})
	return n, err
}

func (p serialPort) Read(into []byte) (int, error) {
	n, err := p.Serial.Read(into)
	if n <= 0 {
		p.trace.add(step{what: "< nothing", err: err})
	} else {
		p.trace.add(step{received: bytes.Clone(into[:n]), err: err})
	}
	return n, err
}
