package emu

import (
	"errors"
	"io/fs"
	"sync"
	"time"

	"gavel/hw/internal/bus"
)

// Board is an emulated computer, a [bus.Host]. Wire chips to it before use.
// Only ports and pins that have something wired to them exist.
type Board struct {
	mu        sync.Mutex
	ports     map[string]*port
	lines     map[string]*line
	pins      bus.SharedPins
	spiChips  []*spiChip
	transfers int
	clashes   int
	owed      time.Duration
}

// port is one device file.
type port struct {
	i2c            map[uint16]I2CDevice
	uart           UART
	refusal        error // what opening it gives
	plug           int   // counts unpluggings, each of which kills the open handles
	open           int
	firstDataDelay time.Duration
}

// handle is a port, opened once.
type handle struct {
	board  *Board
	name   string
	port   *port
	plug   int
	closed bool
}

var errUnplugged = errors.New("input/output error")

// NewBoard returns a board with nothing wired to it.
func NewBoard() *Board {
	return &Board{ports: map[string]*port{}, lines: map[string]*line{}}
}

// Unplug makes a port vanish. What was open on it stays dead for good.
func (b *Board) Unplug(name string) { b.Refuse(name, fs.ErrNotExist) }

// Plug brings a port back.
func (b *Board) Plug(name string) { b.Refuse(name, nil) }

// Refuse is Unplug with another error for those who open the port.
func (b *Board) Refuse(name string, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ports[name].refusal = err
	b.ports[name].plug++
}

// Transfers counts the transfers on all buses.
func (b *Board) Transfers() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.transfers
}

// Clashes counts the SPI transfers during which several chips were selected.
func (b *Board) Clashes() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.clashes
}

// OpenPorts counts the handles that have not been closed.
func (b *Board) OpenPorts() (count int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.ports {
		count += p.open
	}
	return count
}

func (b *Board) wire(name string) *port {
	if b.ports[name] == nil {
		b.ports[name] = &port{i2c: map[uint16]I2CDevice{}}
	}
	return b.ports[name]
}

func (b *Board) open(name string) (*handle, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p := b.ports[name]
	if p == nil {
		return nil, fs.ErrNotExist
	}
	if p.refusal != nil {
		return nil, p.refusal
	}
	p.open++
	return &handle{board: b, name: name, port: p, plug: p.plug}, nil
}

func (h *handle) String() string { return h.name }

// Close panics the second time, as periph's ports do.
func (h *handle) Close() error {
	h.board.mu.Lock()
	defer h.board.mu.Unlock()
	if h.closed {
		panic("emu: " + h.name + " closed twice")
	}
	h.closed = true
	h.port.open--
	return nil
}

// transfer counts a transfer, and takes the time that it takes.
func (h *handle) transfer(takes time.Duration) error {
	h.board.spend(takes)
	b := h.board
	b.mu.Lock()
	defer b.mu.Unlock()
	if h.closed {
		panic("emu: " + h.name + " used after Close")
	}
	b.transfers++
	if h.plug != h.port.plug {
		return errUnplugged
	}
	return nil
}

// BusTimeSlack is how far bus time can be ahead of the clock, or behind it.
// Sleeps shorter than that last much longer than asked.
const BusTimeSlack = time.Millisecond

// spend lets bus time pass. Short times are added up and slept together.
func (b *Board) spend(takes time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.owed += takes
	if b.owed < BusTimeSlack {
		return
	}
	owed, start := b.owed, time.Now()
	b.owed = 0
	b.mu.Unlock()
	time.Sleep(owed)
	b.mu.Lock()
	b.owed -= min(time.Since(start)-owed, BusTimeSlack)
}
