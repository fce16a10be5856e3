package pn532

import (
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/physic"

	"gavel/hw/internal/emu"
)

// Each of these links takes one liberty that the drivers of real boards do not.

type longAckRead struct{ link }

func (l longAckRead) read(size int, wait time.Duration) (frame, error) {
	return l.link.read(max(size, 10), wait)
}

type shortAckWait struct{ link }

func (l shortAckWait) read(size int, wait time.Duration) (frame, error) {
	if size == ackSize {
		wait = 25 * time.Millisecond
	}
	return l.link.read(size, wait)
}

type deselectAfterWaking struct{ link }

func (l deselectAfterWaking) wake(raw []byte) error {
	port := l.link.(polled).polledBus.(spiBus).port
	if err := port.WriteSlowly(onWire(spiStatus, []byte{0}), 4*physic.KiloHertz); err != nil {
		return err
	}
	return l.write(raw)
}

type noGap struct{ link }

func (l noGap) read(size int, wait time.Duration) (frame, error) {
	l.link.(polled).polledBus.(*i2cBus).endedAt = time.Time{}
	return l.link.read(size, wait)
}

// The liberties pass on a plain chip, so it is the fussiness that catches them.
func TestAFussyChipTakesTheDriverAndNoLiberty(t *testing.T) {
	starts := func(quirks Quirks, connect func(*Emulator) *Driver, liberty func(link) link) (err error) {
		synctest.Test(t, func(*testing.T) {
			d := connect(NewEmulator(&emu.Field{}, quirks))
			d.link = liberty(d.link)
			_, err = d.Start()
		})
		return err
	}
	for _, c := range []struct {
		name    string
		connect func(*Emulator) *Driver
		liberty func(link) link
	}{
		{"ten bytes for an ACK on SPI", overSPI, func(l link) link { return longAckRead{l} }},
		{"ten bytes for an ACK on I2C", overI2C, func(l link) link { return longAckRead{l} }},
		{"25 ms for an ACK on SPI", overSPI, func(l link) link { return shortAckWait{l} }},
		{"25 ms for an ACK on I2C", overI2C, func(l link) link { return shortAckWait{l} }},
		{"60 ms for an ACK on a serial port", overSerial, func(l link) link { return shortAckWait{l} }},
		{"a deselect after waking", overSPI, func(l link) link { return deselectAfterWaking{l} }},
		{"no gap on I2C", overI2C, func(l link) link { return noGap{l} }},
	} {
		if err := starts(Fussy, c.connect, func(l link) link { return l }); err != nil {
			t.Errorf("without %s, a fussy chip did not start: %v", c.name, err)
		}
		if err := starts(Quirks{}, c.connect, c.liberty); err != nil {
			t.Errorf("with %s, a plain chip did not start: %v", c.name, err)
		}
		if starts(Fussy, c.connect, c.liberty) == nil {
			t.Errorf("a fussy chip let %s pass", c.name)
		}
	}
}

func TestAnAdapterWhoseFirstDataIsLate(t *testing.T) {
	for _, quirks := range []Quirks{{}, {LosesFirstCommand: true}, {Dribble: true}, Fussy} {
		for delay := time.Duration(0); delay <= 1500*time.Millisecond; delay += 25 * time.Millisecond {
			synctest.Test(t, func(t *testing.T) {
				if _, err := overAdapter(NewEmulator(&emu.Field{}, quirks), delay).Start(); err != nil {
					t.Errorf("%v late, with %+v: %v", delay, quirks, err)
				}
			})
		}
	}
}
