package bus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"
	"syscall"

	"github.com/gofrs/flock"
	"go.bug.st/serial"
	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/i2c"
	"periph.io/x/conn/v3/spi"
	"periph.io/x/host/v3/sysfs"
)

// Machine is the [Host] that the program runs on. It starts none of periph's
// host drivers: some map registers, and as root on a Pi 5 the wrong ones.
type Machine struct {
	pins SharedPins

	mu     sync.Mutex
	claims map[string]*claim
}

// claim keeps a second Gavel, such as the doctor, off a bus that is in use.
// Two programs talking to one chip would steal each other's replies.
type claim struct {
	lock  *flock.Flock
	users int
}

// Device returns the file behind a port: /dev/spidev0.0 for SPI0.0.
func Device(port string) string {
	if number, ok := strings.CutPrefix(port, "SPI"); ok {
		return "/dev/spidev" + number
	}
	if number, ok := strings.CutPrefix(port, "I2C"); ok {
		return "/dev/i2c-" + number
	}
	return port
}

// claim also tells why a device cannot be opened, which periph's errors hide.
func (m *Machine) claim(path string) (release func(), err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	c := m.claims[path]
	if c == nil {
		c = &claim{lock: flock.New(path, flock.SetFlag(os.O_RDWR|syscall.O_NOCTTY|syscall.O_NONBLOCK))}
		locked, err := c.lock.TryLock()
		if err != nil && !errors.Is(err, syscall.EBUSY) {
			return nil, err
		}
		if !locked {
			return nil, ErrBusy
		}
		if m.claims == nil {
			m.claims = map[string]*claim{}
		}
		m.claims[path] = c
	}
	c.users++
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		c.users--
		if c.users == 0 {
			_ = c.lock.Close() // The lock goes with the file in any case.
			delete(m.claims, path)
		}
	}, nil
}

type claimedSPI struct {
	spi.PortCloser
	release func()
}

func (p claimedSPI) Close() error {
	defer p.release()
	return p.PortCloser.Close()
}

// OpenSPI implements [Host].
func (m *Machine) OpenSPI(port string) (spi.PortCloser, error) {
	var number, chip int
	if _, err := fmt.Sscanf(port, "SPI%d.%d", &number, &chip); err != nil {
		return nil, fmt.Errorf("%q is no SPI port: %w", port, err)
	}
	release, err := m.claim(Device(port))
	if err != nil {
		return nil, err
	}
	opened, err := sysfs.NewSPI(number, chip)
	if err != nil {
		release()
		return nil, err
	}
	return claimedSPI{opened, release}, nil
}

type claimedI2C struct {
	i2c.BusCloser
	release func()
}

func (b claimedI2C) Close() error {
	defer b.release()
	return b.BusCloser.Close()
}

// OpenI2C implements [Host].
func (m *Machine) OpenI2C(port string) (i2c.BusCloser, error) {
	var number int
	if _, err := fmt.Sscanf(port, "I2C%d", &number); err != nil {
		return nil, fmt.Errorf("%q is no I2C bus: %w", port, err)
	}
	release, err := m.claim(Device(port))
	if err != nil {
		return nil, err
	}
	opened, err := sysfs.NewI2C(number)
	if err != nil {
		release()
		return nil, err
	}
	return claimedI2C{opened, release}, nil
}

type claimedSerial struct {
	Serial
	release func()
}

func (p claimedSerial) Close() error {
	defer p.release()
	return p.Serial.Close()
}

// OpenSerial implements [Host]. The kernel's own lock on a serial port does not
// keep root out, so on Linux it is claimed as well.
func (m *Machine) OpenSerial(path string) (Serial, error) {
	if runtime.GOOS != "linux" {
		return openSerial(path)
	}
	release, err := m.claim(path)
	if err != nil {
		return nil, err
	}
	opened, err := openSerial(path)
	if err != nil {
		release()
		return nil, err
	}
	return claimedSerial{opened, release}, nil
}

func openSerial(path string) (Serial, error) {
	port, err := serial.Open(path, &serial.Mode{BaudRate: 115200})
	if refused, ok := errors.AsType[*serial.PortError](err); ok {
		switch refused.Code() {
		case serial.PortBusy:
			err = ErrBusy
		case serial.PermissionDenied:
			err = fs.ErrPermission
		case serial.PortNotFound:
			err = fs.ErrNotExist
		}
	}
	if err != nil {
		return nil, err
	}
	return port, nil
}

// OpenPin implements [Host].
func (m *Machine) OpenPin(name string, level gpio.Level) (Pin, error) {
	return m.pins.Open(name, level, requestLine)
}
