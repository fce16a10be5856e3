package hw

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"

	"gavel/hw/internal/bus"
	"gavel/hw/internal/mfrc522"
	"gavel/hw/internal/nfc"
	"gavel/hw/internal/pn532"
)

// defaultKHz is an SPI clock that both chips take, and that jumper wires carry.
const defaultKHz = 1000

// wiring is the way to one chip.
type wiring struct {
	spec Spec
	host bus.Host
	spi  bus.Lock
	// otherSelects belong to the other chips, which must not listen in.
	otherSelects []string
}

// wiringOf finds the way to one of a set of readers. For the simulated reader,
// the caller holds mu.
func (r *Rack) wiringOf(spec Spec, all []Spec) wiring {
	if spec.Kind == Simulated {
		return r.sim.wiring
	}
	w := wiring{spec: spec, host: r.host, spi: r.spi}
	for _, other := range all {
		if other.Select != "" && other.Select != spec.Select {
			w.otherSelects = append(w.otherSelects, other.Select)
		}
	}
	return w
}

// openDevices are the port and the pins of a chip that has been opened.
type openDevices []io.Closer

// Close lets go of the pins before the port, so that whoever gets the port next
// finds them free.
func (h openDevices) Close() (err error) {
	for _, held := range slices.Backward(h) {
		err = errors.Join(err, held.Close())
	}
	return err
}

// open resets the chip if it can, and returns its driver, not yet started.
// The caller closes the port and pins.
func (w wiring) open() (nfc.Chip, io.Closer, error) {
	var held openDevices
	// The port comes first: if another program has it, it has the pins as well.
	chip, err := w.openPort(&held)
	if err == nil {
		err = w.reset(&held)
	}
	if err != nil {
		_ = held.Close() // The first error is the one that explains it.
		return nil, nil, err
	}
	return chip, held, nil
}

func (w wiring) openPort(held *openDevices) (nfc.Chip, error) {
	switch w.spec.Bus {
	case UART:
		port, err := w.host.OpenSerial(w.spec.Port)
		if err != nil {
			return nil, err
		}
		*held = append(*held, port)
		return pn532.OverSerial(port), nil
	case I2C:
		port, err := w.host.OpenI2C(w.spec.Port)
		if err != nil {
			return nil, err
		}
		*held = append(*held, port)
		return pn532.OverI2C(port), nil
	}
	device, err := w.openSPI(held)
	if err != nil {
		return nil, err
	}
	if w.spec.Kind == MFRC522 {
		return mfrc522.New(device), nil
	}
	return pn532.OverSPI(device), nil
}

func (w wiring) openSPI(held *openDevices) (bus.SPI, error) {
	port, err := w.host.OpenSPI(w.spec.Port)
	if err != nil {
		return bus.SPI{}, err
	}
	*held = append(*held, port)
	w.spi.Lock()
	defer w.spi.Unlock()
	// These stay high for as long as this chip is open, whatever becomes of their own.
	for _, name := range w.otherSelects {
		_, _ = w.openPin(held, name, gpio.High) // Its own reader reports a failure.
	}
	clock := physic.Frequency(cmp.Or(w.spec.KHz, defaultKHz)) * physic.KiloHertz
	device, err := bus.ConnectSPI(port, clock, w.spi)
	if err == nil && w.spec.Select != "" {
		device.Select, err = w.openPin(held, w.spec.Select, gpio.High)
	}
	return device, err
}

func (w wiring) reset(held *openDevices) error {
	if w.spec.Reset == "" {
		return nil
	}
	pin, err := w.openPin(held, w.spec.Reset, gpio.Low)
	if err != nil {
		return err
	}
	time.Sleep(time.Millisecond)
	defer time.Sleep(10 * time.Millisecond)
	return pin.Out(gpio.High)
}

func (w wiring) openPin(held *openDevices, name string, level gpio.Level) (bus.Pin, error) {
	pin, err := w.host.OpenPin(name, level)
	if err == nil {
		*held = append(*held, pin)
	}
	return pin, err
}
