// Package mfrc522 drives NXP's MFRC522 and its clones over SPI, and emulates
// the chip's registers. The driver touches only the port that it is given, and
// neither opens nor closes it.
package mfrc522

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"gavel/hw/internal/bus"
	"gavel/hw/internal/nfc"
)

const (
	resetTime = 50 * time.Millisecond
	// hostWait is far beyond the chip's own timer. If it runs out, the chip is
	// at fault; that is not an empty field.
	hostWait = 20 * time.Millisecond
)

type setting struct {
	reg   register
	value byte
}

// settings includes some usual defaults, so as not to depend on them.
var settings = []setting{
	{regTxMode, 0x00}, // 106 kbit/s, and the CRC is left to us
	{regRxMode, 0x00},
	{regModWidth, modWidth},
	{regRFCfg, gain33dB},
	// The timer starts when a frame has gone, and gives a tag 30 ticks of 25 µs.
	// It answers these commands within four.
	{regTMode, timerAuto},
	{regTPrescaler, 0xA9},
	{regTReloadHi, 0},
	{regTReloadLo, 30},
	{regTxASK, fullASK},
	{regMode, 0x3D},
	{regColl, 0x00},
	{regTxControl, antennaOff},
}

var versions = map[byte]string{
	0x90: "MFRC522, version 0.0", 0x91: "MFRC522, version 1.0", 0x92: "MFRC522, version 2.0",
	0x88: "FM17522, an MFRC522 clone",
}

// Driver is an MFRC522, as an [nfc.Chip]. It does not own its port.
type Driver struct {
	port bus.SPI
	// failed is the first bus error of the call under way. After it, register
	// accesses do nothing, so that a sequence of them needs only one check.
	failed error
}

// New drives a chip on an SPI port that is in mode 0.
func New(port bus.SPI) *Driver { return &Driver{port: port} }

// Start implements [nfc.Chip]. It takes any version, since clones report all
// sorts, as long as a register holds what is written to it.
func (d *Driver) Start() (string, error) {
	d.write(regCommand, cmdSoftReset)
	for try := 1; d.failed == nil; try++ {
		time.Sleep(resetTime)
		if d.read(regCommand)&poweredDown == 0 {
			break
		}
		if try == 3 {
			return "", d.result(nfc.ErrNoAnswer)
		}
	}
	for _, pattern := range []byte{0xA5, 0x5A} {
		d.write(regTReloadLo, pattern)
		switch got := d.read(regTReloadLo); got {
		case pattern:
		case 0x00, 0xFF:
			return "", d.result(nfc.ErrNoAnswer)
		default:
			return "", d.result(fmt.Errorf("%w: wrote %02X and read %02X", nfc.ErrGarbled, pattern, got))
		}
	}
	for _, s := range settings {
		d.write(s.reg, s.value)
	}
	version := d.read(regVersion)
	return cmp.Or(versions[version], fmt.Sprintf("MFRC522 clone, version byte %02X", version)), d.result(nil)
}

// Check implements [nfc.Chip].
func (d *Driver) Check() error {
	if d.read(regTxASK) != fullASK {
		return d.result(fmt.Errorf("%w: the chip has lost its settings", nfc.ErrNoAnswer))
	}
	return d.result(nil)
}

// Field implements [nfc.Chip].
func (d *Driver) Field(on bool) error {
	if on {
		d.write(regTxControl, antennaOn)
	} else {
		d.write(regTxControl, antennaOff)
	}
	return d.result(nil)
}

// List implements [nfc.Chip].
func (d *Driver) List() ([]nfc.Tag, error) {
	send := nfc.Transceiver(func(frame nfc.Bits) (nfc.Answer, error) {
		answer, err := d.transceive(frame)
		return answer, d.result(err)
	})
	return send.List()
}

func (d *Driver) transceive(frame nfc.Bits) (nfc.Answer, error) {
	// The answer to an anticollision frame fills up the byte that it left open.
	known := knownBits(frame)
	framing := byte(known%8<<4 | len(frame)%8)
	d.write(regCommand, cmdIdle)
	d.write(regComIrq, irqAll)
	d.write(regFIFOLevel, fifoFlush)
	d.write(regFIFOData, frame.Bytes()...)
	d.write(regBitFraming, framing)
	d.write(regCommand, cmdTransceive)
	d.write(regBitFraming, framing|startSend)
	if answered, err := d.await(); !answered {
		return nfc.Answer{}, err
	}

	problems := d.read(regError)
	level := int(d.read(regFIFOLevel))
	switch {
	case level > fifoSize:
		return nfc.Answer{}, fmt.Errorf("%w: %d bytes in the FIFO", nfc.ErrGarbled, level)
	case problems&errHeat != 0:
		return nfc.Answer{}, nfc.ErrOverload
	// A collision can spoil parity too, and is no error.
	case level == 0 || problems&errCollision == 0 && problems&errBadFrame != 0:
		return nfc.Answer{}, fmt.Errorf("%w: error register %02X", nfc.ErrUnclear, problems)
	}
	bits := nfc.ToBits(d.readMany(regFIFOData, level)...)
	if problems&errCollision != 0 {
		return locate(nfc.Answer{Bits: bits[known%8:]}, known, d.read(regColl))
	}
	end := len(bits) - (8-int(d.read(regControl)&lastBitsMask))%8
	if end <= known%8 {
		return nfc.Answer{}, fmt.Errorf("%w: a fragment", nfc.ErrUnclear)
	}
	return nfc.Answer{Bits: bits[known%8 : end]}, nil
}

// knownBits is how many bits follow a frame's two opening bytes.
func knownBits(frame nfc.Bits) int { return max(len(frame)-16, 0) }

// locate reads the Coll register. Sources disagree on whether it counts from
// the first byte received or from the start of the cascade level. Where both
// readings are possible, the answer names the earlier one and says so.
func locate(answer nfc.Answer, known int, coll byte) (nfc.Answer, error) {
	position := cmp.Or(int(coll&collPosition), 32)
	inLevel, inBytes := position-known, position-known%8
	bytesPossible := inBytes >= 1 && known+inBytes <= 32
	switch {
	case coll&collOutOfRange != 0 || inLevel < 1 && !bytesPossible:
		return nfc.Answer{}, fmt.Errorf("%w: a collision at no bit", nfc.ErrUnclear)
	case inLevel >= 1:
		answer.Collision, answer.OrLater = inLevel, bytesPossible && inBytes != inLevel
	default:
		answer.Collision = inBytes
	}
	return answer, nil
}

// await waits until a tag has answered, or the chip's timer says that none will.
func (d *Driver) await() (answered bool, err error) {
	for start := time.Now(); d.failed == nil; {
		// This outlasts a request and the timer, so an empty field takes one look.
		time.Sleep(time.Millisecond)
		waited := time.Since(start) // Before the read: our own stall is not the chip's.
		switch irq := d.read(regComIrq); {
		case irq == 0xFF:
			return false, nfc.ErrNoAnswer
		case irq&irqReceived != 0:
			return true, nil
		case irq&irqTimer != 0:
			return false, nil
		case waited >= hostWait:
			return false, nfc.ErrNoAnswer
		}
	}
	return false, d.failed
}

// result ends a call. A bus error explains whatever else went wrong.
func (d *Driver) result(err error) error {
	if d.failed != nil {
		err, d.failed = d.failed, nil
	}
	return err
}

func (d *Driver) write(reg register, data ...byte) {
	if d.failed == nil {
		d.failed = d.port.Tx(append([]byte{byte(reg) << 1}, data...), nil)
	}
}

func (d *Driver) read(reg register) byte { return d.readMany(reg, 1)[0] }

// readMany reads a register count times. Each value comes a byte after its address.
func (d *Driver) readMany(reg register, count int) []byte {
	w := append(bytes.Repeat([]byte{byte(reg)<<1 | addressRead}, count), 0)
	r := make([]byte, len(w))
	if d.failed == nil {
		d.failed = d.port.Tx(w, r)
	}
	return r[1:]
}
