package bus

import (
	"errors"

	"periph.io/x/conn/v3/gpio"
	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"
)

// SPI is one chip on a bus that others may share.
type SPI struct {
	// Select is the chip's select, or nil if the kernel drives it.
	Select Pin

	port   spi.PortCloser
	conn   spi.Conn
	clock  physic.Frequency
	shared Lock
}

// ConnectSPI sets a port to mode 0, which can be done once each time that it is
// opened. The lock is held for as long as any chip on the bus is selected.
func ConnectSPI(port spi.PortCloser, clock physic.Frequency, shared Lock) (SPI, error) {
	conn, err := port.Connect(clock, spi.Mode0, 8)
	return SPI{port: port, conn: conn, clock: clock, shared: shared}, err
}

// Tx sends w and fills r within one select period.
func (s SPI) Tx(w, r []byte) error {
	return s.selected(func() error { return s.conn.Tx(w, r) })
}

// WriteSlowly sends w within one select period, at a clock below the usual one.
func (s SPI) WriteSlowly(w []byte, clock physic.Frequency) error {
	if err := s.port.LimitSpeed(clock); err != nil {
		return err
	}
	return errors.Join(s.Tx(w, nil), s.port.LimitSpeed(s.clock))
}

func (s SPI) selected(transfer func() error) error {
	s.shared.Lock()
	defer s.shared.Unlock()
	if s.Select == nil {
		return transfer()
	}
	if err := s.Select.Out(gpio.Low); err != nil {
		return err
	}
	return errors.Join(transfer(), s.Select.Out(gpio.High))
}
