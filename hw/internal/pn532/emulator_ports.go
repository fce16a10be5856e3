package pn532

import (
	"bytes"
	"errors"
	"math/bits"
	"time"

	"periph.io/x/conn/v3/physic"

	"gavel/hw/internal/emu"
)

const (
	maxSPIClock = 5 * physic.MegaHertz
	// maxWakingClock is slow enough for a chip to follow while it wakes. libnfc
	// relies on half of it.
	maxWakingClock = 10 * physic.KiloHertz
)

// SPI returns the chip's SPI interface.
func (e *Emulator) SPI() emu.SPIDevice {
	e.strap(modeSPI)
	return &spiPins{chip: e}
}

// spiPins holds what belongs to one select period.
type spiPins struct {
	chip       *Emulator
	selectedAt time.Time
	in         []byte
	out        outgoing
}

func (p *spiPins) Select(selected bool) {
	e := p.chip
	e.mu.Lock()
	defer e.mu.Unlock()
	if !selected && e.alive(modeSPI) {
		p.finish()
	}
	*p = spiPins{chip: e, selectedAt: time.Now()}
}

// finish acts on a select period that has ended.
func (p *spiPins) finish() {
	e := p.chip
	wrote := len(p.in) > 0 && p.in[0] == spiWrite
	if time.Since(p.selectedAt) >= wakeTime && (wrote || !e.quirks.SleepsOnDeselect) {
		e.wakeUp()
	}
	if wrote && !e.state.asleep {
		e.state.input = nil // A frame cannot span two periods.
		e.receive(p.in[1:], time.Now())
	}
	e.wasRead(p.out, len(p.in)-1)
}

func (p *spiPins) Shift(in byte, clock physic.Frequency) byte {
	e := p.chip
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.alive(modeSPI) || clock > maxSPIClock || e.state.asleep && clock > maxWakingClock {
		return 0xFF
	}
	p.in = append(p.in, bits.Reverse8(in))
	operation, index := p.in[0], len(p.in)-2
	var out byte
	switch {
	case e.state.asleep:
		out = 0xFF
	case index < 0:
		if operation == spiRead {
			p.out = e.take()
		}
	case operation == spiStatus && e.waiting():
		out = statusReady
	case operation == spiRead && index < len(p.out.raw):
		out = p.out.raw[index]
	case operation == spiRead:
		out = e.quirks.Tail
	}
	return bits.Reverse8(out)
}

// I2C returns the chip's I2C interface.
func (e *Emulator) I2C() emu.I2CDevice {
	e.strap(modeI2C)
	return &i2cPins{chip: e}
}

type i2cPins struct {
	chip *Emulator
	// endedAt is when the last transaction ended.
	endedAt time.Time
}

func (p *i2cPins) Transfer(w, r []byte) error {
	stretch, err := p.transfer(w, r)
	time.Sleep(stretch)
	return err
}

func (p *i2cPins) transfer(w, r []byte) (stretch time.Duration, err error) {
	e := p.chip
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.state.wedged {
		return time.Second, errors.New("i2c: connection timed out")
	}
	if !e.alive(modeI2C) {
		return 0, emu.ErrNotAcknowledged
	}
	if e.state.asleep {
		e.wakeUp()
		stretch = wakeTime
	}
	// This is called after the address and all that is written, and before all that is read.
	began := time.Now().Add(-time.Duration(1+len(w)) * emu.I2CByte)
	tooSoon := e.quirks.I2CGap > 0 && began.Sub(p.endedAt) < e.quirks.I2CGap-emu.BusTimeSlack
	p.endedAt = time.Now().Add(stretch + time.Duration(len(r))*emu.I2CByte)
	if tooSoon {
		e.state.output = nil
		clear(r)
		return stretch, nil
	}
	if len(w) > 0 {
		e.state.input = nil
		e.receive(w, time.Now().Add(stretch))
		return stretch, nil
	}
	copy(r, bytes.Repeat([]byte{e.quirks.Tail}, len(r)))
	if !e.waiting() {
		r[0] = 0
		return stretch, nil
	}
	r[0] = statusReady
	// The status alone can be polled. To read on is to use the frame up.
	if len(r) > 1 {
		taken := e.take()
		copy(r[1:], taken.raw)
		e.wasRead(taken, len(r)-1)
	}
	return stretch, nil
}

// UART returns the chip's serial interface.
func (e *Emulator) UART() emu.UART {
	e.strap(modeUART)
	return uartPins{e}
}

type uartPins struct{ chip *Emulator }

func (p uartPins) Put(data []byte) {
	e := p.chip
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.alive(modeUART) {
		return
	}
	arrives := time.Now().Add(time.Duration(len(data)) * emu.SerialByte)
	if e.state.asleep {
		_, rest, woken := bytes.Cut(data, []byte{serialWakeByte})
		if !woken {
			return
		}
		data = rest
		e.wakeUp()
	}
	e.receive(data, arrives)
}

func (p uartPins) Get(wait time.Duration) []byte {
	deadline := time.Now().Add(wait)
	for {
		left := time.Until(deadline)
		raw, next := p.poll()
		if raw != nil || left <= 0 {
			return raw
		}
		select {
		case <-time.After(min(left, next)):
		case <-p.chip.newOutput:
		}
	}
}

// poll returns the bytes that have arrived, or else when to look again.
func (p uartPins) poll() (raw []byte, next time.Duration) {
	e := p.chip
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.alive(modeUART) {
		return nil, time.Hour
	}
	raw = e.take().raw
	switch {
	case len(e.state.output) > 0:
		return raw, time.Until(e.state.output[0].at)
	case e.state.searching:
		return raw, 5 * listenTime
	}
	return raw, time.Hour
}
