package mfrc522

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"

	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
)

const (
	maxSPIClock = 10 * physic.MegaHertz
	// bootTime is an allowance for the oscillator to start after a reset.
	bootTime = 40 * time.Millisecond
)

// Quirks are the ways in which real chips differ, or may: facts that no source
// confirmed. The driver must work with any of them.
type Quirks struct {
	// Version replaces 92 in the version register.
	Version byte
	// CollisionInLevel counts a collision's position from the start of the
	// cascade level, not from the first byte received.
	CollisionInLevel bool
	// CollidingBitSet makes the bit that collided read as 1.
	CollidingBitSet bool
	// ShortFIFO ends the received bytes with the one that collided.
	ShortFIFO bool
	// CollisionSpoilsParity raises the parity error with each collision.
	CollisionSpoilsParity bool
	// AlignedBitsSet fills the bits below RxAlign with ones.
	AlignedBitsSet bool
	// OtherDefaults changes the reset values that are unconfirmed.
	OtherDefaults bool
	// AbsentReadsZero has a chip that is not connected read 00, not FF.
	AbsentReadsZero bool
}

// Emulator is an MFRC522 at its SPI pins, an [emu.SPIDevice]. It knows the
// commands Idle, Transceive and SoftReset, and runs no goroutine.
type Emulator struct {
	quirks Quirks
	field  *emu.Field

	mu       sync.Mutex
	regs     [64]byte
	fifo     []byte
	bootedAt time.Time
	// finish ends the running exchange, once finishAt has come.
	finish   func()
	finishAt time.Time

	address           byte // the last address byte of this select period
	addressed         bool
	unwired, resetLow bool
	hot               bool
	garble            int
}

// NewEmulator returns a chip that has been powered for a while.
func NewEmulator(field *emu.Field, quirks Quirks) *Emulator {
	e := &Emulator{field: field, quirks: quirks}
	e.reset()
	e.bootedAt = time.Time{}
	return e
}

// Reset restarts the chip without a word, as a dip in its supply does.
func (e *Emulator) Reset() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.reset()
}

// ResetPin is the chip's RST input.
func (e *Emulator) ResetPin(level gpio.Level) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if level == gpio.Low || e.resetLow {
		e.reset()
	}
	e.resetLow = level == gpio.Low
}

// Connect pulls the chip's wires off, or puts them back, which restarts it.
func (e *Emulator) Connect(wired bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.unwired = !wired
	e.reset()
}

// Garble spoils one bit in each of the next few answers that leave the FIFO.
func (e *Emulator) Garble(answers int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.garble = answers
}

// Overheat has the chip report that it is too hot, or no longer.
func (e *Emulator) Overheat(hot bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.hot = hot
}

func (e *Emulator) reset() {
	e.field.Switch(time.Now(), false)
	e.fifo, e.finish, e.bootedAt = nil, nil, time.Now().Add(bootTime)
	e.regs = [64]byte{
		regCommand: receiverOff, regComIrq: 0x14, regControl: 0x10, regColl: collKeepBits | collOutOfRange,
		regMode: 0x3F, regTxControl: antennaOff, regModWidth: modWidth, regRFCfg: gain33dB,
		regVersion: cmp.Or(e.quirks.Version, 0x92),
	}
	if e.quirks.OtherDefaults {
		e.regs[regCommand], e.regs[regRFCfg] = 0, 0x08
		e.regs[regTMode], e.regs[regTPrescaler], e.regs[regTReloadHi], e.regs[regTReloadLo] = 0x0F, 0xFF, 0xFF, 0xFF
	}
}

// Select implements [emu.SPIDevice].
func (e *Emulator) Select(bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.addressed = false
}

// Shift implements [emu.SPIDevice].
func (e *Emulator) Shift(in byte, clock physic.Frequency) (out byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.unwired || e.resetLow || clock > maxSPIClock {
		if e.quirks.AbsentReadsZero {
			return 0x00
		}
		return 0xFF
	}
	if e.finish != nil && !time.Now().Before(e.finishAt) {
		e.finish()
		e.finish = nil
	}
	switch reg := register(e.address >> 1 & 0x3F); {
	case !e.addressed:
		e.address, e.addressed = in, true
	case e.address&addressRead != 0:
		out, e.address = e.read(reg), in|addressRead
	case !e.booting():
		e.write(reg, in)
	}
	return out
}

func (e *Emulator) booting() bool { return time.Now().Before(e.bootedAt) }

func (e *Emulator) read(reg register) byte {
	switch {
	case reg == regCommand && e.booting():
		return e.regs[reg] | poweredDown
	case reg == regError && e.hot:
		return e.regs[reg] | errHeat
	case reg == regFIFOLevel:
		return byte(len(e.fifo))
	case reg == regFIFOData && len(e.fifo) > 0:
		value := e.fifo[0]
		e.fifo = e.fifo[1:]
		if len(e.fifo) == 0 && e.garble > 0 {
			e.garble--
			value ^= 0x80
		}
		return value
	}
	return e.regs[reg]
}

func (e *Emulator) write(reg register, value byte) {
	switch reg {
	case regCommand:
		e.regs[reg], e.finish = value, nil
		if value&cmdMask == cmdSoftReset {
			e.reset()
		}
	case regComIrq:
		if value&irqSet != 0 {
			e.regs[reg] |= value & irqAll
		} else {
			e.regs[reg] &^= value
		}
	case regFIFOData:
		if len(e.fifo) < fifoSize {
			e.fifo = append(e.fifo, value)
		}
	case regFIFOLevel:
		if value&fifoFlush != 0 {
			e.fifo = nil
		}
	case regBitFraming:
		e.regs[reg] = value &^ startSend
		if value&startSend != 0 && e.regs[regCommand]&cmdMask == cmdTransceive {
			e.send()
		}
	case regColl:
		e.regs[reg] = e.regs[reg]&^collKeepBits | value&collKeepBits
	case regTxControl:
		e.regs[reg] = value
		e.field.Switch(time.Now(), value&0x03 == 0x03)
	case regError, regControl, regVersion: // read-only, as far as we emulate them
	default:
		e.regs[reg] = value
	}
}

// send puts the FIFO on the air, and works out how the exchange will end.
func (e *Emulator) send() {
	frame := nfc.ToBits(e.fifo...)
	if last := int(e.regs[regBitFraming] & lastBitsMask); last != 0 && len(frame) > 0 {
		frame = frame[:len(frame)-8+last]
	}
	e.fifo, e.regs[regError] = nil, 0
	e.regs[regComIrq] |= irqSent

	var answer nfc.Answer
	if e.regs[regTxASK]&fullASK != 0 && e.regs[regTxMode] == 0 && e.regs[regModWidth] == modWidth {
		answer = e.field.Exchange(time.Now(), frame)
	}
	listening := e.regs[regCommand]&receiverOff == 0 && e.regs[regRxMode] == 0 && e.regs[regRFCfg]&0x40 != 0
	sentAt := time.Now().Add(emu.AirTime(len(frame)))
	switch {
	case listening && len(answer.Bits) > 0:
		e.finishAt = sentAt.Add(emu.AirTime(len(answer.Bits)))
		e.finish = func() { e.receive(answer, knownBits(frame)) }
	case e.regs[regTMode]&timerAuto != 0:
		prescaler := time.Duration(e.regs[regTMode]&0x0F)<<8 | time.Duration(e.regs[regTPrescaler])
		ticks := time.Duration(e.regs[regTReloadHi])<<8 | time.Duration(e.regs[regTReloadLo])
		e.finishAt = sentAt.Add(ticks * (2*prescaler + 1) * time.Millisecond / 13560)
		e.finish = func() { e.regs[regComIrq] |= irqTimer }
	}
}

// receive fills the FIFO and the flags from what the tags sent.
func (e *Emulator) receive(answer nfc.Answer, known int) {
	align := int(e.regs[regBitFraming] >> 4 & 0x07)
	var below byte
	if e.quirks.AlignedBitsSet {
		below = 0xFF
	}
	bits := slices.Concat(nfc.ToBits(below)[:align], answer.Bits)
	e.regs[regColl] = e.regs[regColl]&collKeepBits | collOutOfRange
	if answer.Collision != 0 {
		bits = e.collide(bits, align+answer.Collision, known)
	}
	e.fifo = bits.Bytes()
	e.regs[regControl] = 0x10 | byte(len(bits)%8)
	e.regs[regComIrq] |= irqReceived
}

// collide records a collision at a position in bits, counted from 1.
func (e *Emulator) collide(bits nfc.Bits, position, known int) nfc.Bits {
	if e.regs[regColl]&collKeepBits == 0 {
		clear(bits[position:])
	}
	bits[position-1] = e.quirks.CollidingBitSet
	if e.quirks.ShortFIFO {
		bits = bits[:position]
	}
	if e.quirks.CollisionInLevel {
		position += known / 8 * 8
	}
	if position <= 32 {
		e.regs[regColl] = e.regs[regColl]&collKeepBits | byte(position)&collPosition
	}
	e.regs[regError] |= errCollision
	if e.quirks.CollisionSpoilsParity {
		e.regs[regError] |= errParity
	}
	e.regs[regComIrq] |= irqError
	return bits
}
