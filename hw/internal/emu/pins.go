package emu

import (
	"errors"
	"slices"

	"periph.io/x/conn/v3/gpio"

	"gavel/hw/internal/bus"
)

// line is a pin as the kernel gives it out: to one holder at a time.
type line struct {
	board   *Board
	changed func(gpio.Level)
	// held says that this program has it, and busy that another one has.
	held, busy bool
}

// WirePin has changed called at each write to a pin.
func (b *Board) WirePin(name string, changed func(gpio.Level)) {
	b.lines[name] = &line{board: b, changed: changed}
}

// SetBusy has another program hold a pin, or let go of it.
func (b *Board) SetBusy(pin string, busy bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lines[pin].busy = busy
}

// HeldPins lists the pins that have not been released.
func (b *Board) HeldPins() (names []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for name, l := range b.lines {
		if l.held {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// OpenPin implements [bus.Host].
func (b *Board) OpenPin(name string, level gpio.Level) (bus.Pin, error) {
	return b.pins.Open(name, level, b.requestLine)
}

func (b *Board) requestLine(name string, level gpio.Level) (bus.Pin, error) {
	l := b.lines[name]
	if l == nil {
		return nil, errors.New("no such line")
	}
	if err := l.hold(); err != nil {
		return nil, err
	}
	return l, l.Out(level)
}

func (l *line) hold() error {
	l.board.mu.Lock()
	defer l.board.mu.Unlock()
	if l.held || l.busy {
		return errors.New("device or resource busy")
	}
	l.held = true
	return nil
}

func (l *line) Out(level gpio.Level) error {
	l.board.mu.Lock()
	held := l.held
	l.board.mu.Unlock()
	if !held {
		panic("emu: a pin was used after Close")
	}
	l.changed(level)
	return nil
}

func (l *line) Close() error {
	l.board.mu.Lock()
	defer l.board.mu.Unlock()
	l.held = false
	return nil
}
