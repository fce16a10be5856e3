package bus

import (
	"fmt"
	"io"
	"sync"

	"periph.io/x/conn/v3/gpio"
)

// Pin is an output.
type Pin interface {
	Out(gpio.Level) error
	io.Closer
}

// SharedPins lets several readers hold one pin, though the kernel gives a line
// to only one holder. It remembers no failure, so a pin that was busy is asked
// for afresh. The zero value is ready for use.
type SharedPins struct {
	mu   sync.Mutex
	held map[string]*sharedPin
}

type sharedPin struct {
	pins    *SharedPins
	name    string
	line    Pin
	holders int
}

// Open implements [Host.OpenPin], given the way to get a line from the kernel.
func (s *SharedPins) Open(name string, level gpio.Level, request func(string, gpio.Level) (Pin, error)) (Pin, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if pin := s.held[name]; pin != nil {
		if err := pin.Out(level); err != nil {
			return nil, err
		}
		pin.holders++
		return pin, nil
	}
	line, err := request(name, level)
	if err != nil {
		return nil, pinError(name, err)
	}
	if s.held == nil {
		s.held = map[string]*sharedPin{}
	}
	s.held[name] = &sharedPin{pins: s, name: name, line: line, holders: 1}
	return s.held[name], nil
}

func (p *sharedPin) Out(level gpio.Level) error {
	if err := p.line.Out(level); err != nil {
		return pinError(p.name, err)
	}
	return nil
}

func (p *sharedPin) Close() error {
	p.pins.mu.Lock()
	defer p.pins.mu.Unlock()
	p.holders--
	if p.holders > 0 {
		return nil
	}
	delete(p.pins.held, p.name)
	return p.line.Close()
}

func pinError(name string, cause error) error { return fmt.Errorf("%s: %w (%w)", name, ErrPin, cause) }
