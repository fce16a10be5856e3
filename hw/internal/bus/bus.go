// Package bus opens the ports and pins that readers hang on. [Machine] is the
// only code of the readers' that opens a device: SPI and I2C through periph.io,
// serial ports, and pins through /dev/gpiochip*. It knows no chip.
package bus

import (
	"errors"
	"io"
	"time"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/spi"
)

var (
	// ErrBusy means that another program has the port.
	ErrBusy = errors.New("in use by another program")
	// ErrPin means that a GPIO pin is missing, forbidden or taken.
	ErrPin = errors.New("pin not available")
)

// Host is a computer's ports and pins, real or emulated. The caller closes
// what it opens, once. A port that is missing or forbidden gives an error that
// matches fs.ErrNotExist or fs.ErrPermission.
type Host interface {
	// OpenSPI opens a port such as "SPI0.0". It may be open several times over.
	OpenSPI(port string) (spi.PortCloser, error)
	// OpenI2C opens a bus such as "I2C1".
	OpenI2C(port string) (i2c.BusCloser, error)
	// OpenSerial opens a serial port at 115200 baud, 8N1.
	OpenSerial(path string) (Serial, error)
	// OpenPin makes a pin such as "GPIO25" an output at some level. It may be
	// open several times over, and is released when the last is closed.
	OpenPin(name string, level gpio.Level) (Pin, error)
}

// Serial is a serial port. A Read that times out returns 0 and no error.
type Serial interface {
	io.ReadWriteCloser
	SetReadTimeout(time.Duration) error
	ResetInputBuffer() error
}

// Lock is a mutex that may be held across a sleep: its waiters are served in
// order, and a fake clock sees that they are blocked.
type Lock chan struct{}

// NewLock returns a free lock.
func NewLock() Lock { return make(Lock, 1) }

// Lock waits for the lock.
func (l Lock) Lock() { l <- struct{}{} }

// Unlock frees it.
func (l Lock) Unlock() { <-l }
