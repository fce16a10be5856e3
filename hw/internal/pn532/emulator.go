package pn532

import (
	"bytes"
	"cmp"
	"errors"
	"sync"
	"time"

	"periph.io/x/conn/v3/gpio"

	"gavel/hw/internal/emu"
)

// The chip's firmware times are allowances. Nobody has measured them for us.
const (
	ackTime     = 500 * time.Microsecond
	commandTime = 500 * time.Microsecond
	// wakeTime is how long an SPI select must last, and a reset takes.
	wakeTime = 2 * time.Millisecond
)

// Quirks are the ways in which real chips differ, or may: facts that no source
// confirmed. The driver must work with any of them.
type Quirks struct {
	// AckTime replaces the usual time to an ACK. Up to 15 ms is reported.
	AckTime time.Duration
	// ErrorWithoutAck sends the error frame for a bad command with no ACK first.
	ErrorWithoutAck bool
	// ErrorOnBadChecksum answers a spoilt frame with the error frame, not silence.
	ErrorOnBadChecksum bool
	// BusyIgnoresCommands lets a running command survive a new one.
	BusyIgnoresCommands bool
	// LosesFirstCommand drops the first command after waking.
	LosesFirstCommand bool
	// WorksAfterReset has a reset chip stay awake and obey, with its default
	// settings, without waiting for SAMConfiguration.
	WorksAfterReset bool
	// DeselectLeavesAwake has InDeselect and InRelease send the tag no HLTA.
	DeselectLeavesAwake bool
	// Tail is what SPI and I2C read after the end of a frame.
	Tail byte
	// Padding adds zeros before each frame. At -1 even the usual one is missing.
	// On SPI and I2C an ACK gets none, since real drivers read just six bytes.
	Padding int
	// Dribble delivers serial frames a few bytes at a time.
	Dribble bool

	// AckReadExactly loses the reply if SPI or I2C reads on past the end of an ACK.
	AckReadExactly bool
	// SleepsOnDeselect has a chip on SPI stay asleep unless the select period
	// that wakes it also brings a command.
	SleepsOnDeselect bool
	// I2CGap is how long after an I2C transaction the chip makes nonsense of the next.
	I2CGap time.Duration
}

// Fussy is a chip that needs every care which the drivers that run on real boards
// take. No board is known to be so slow or so strict.
var Fussy = Quirks{
	AckTime:          95 * time.Millisecond,
	AckReadExactly:   true,
	SleepsOnDeselect: true,
	I2CGap:           5 * time.Millisecond,
}

// Emulator is a PN532. Like the chip's mode switches, the first call of SPI,
// I2C or UART chooses its interface, and the others then stay dead.
// It runs no goroutine: what it will say, and when, is worked out on demand.
type Emulator struct {
	quirks    Quirks
	field     *emu.Field
	newOutput chan struct{} // tells a waiting UART that there is new output

	mu       sync.Mutex
	mode     mode
	state    chipState
	resetLow bool
	unwired  bool
	hot      bool
	garble   int
	delay    time.Duration
}

type mode int

const (
	modeSPI mode = iota + 1
	modeI2C
	modeUART
)

// chipState is all that a reset wipes.
type chipState struct {
	bootedAt   time.Time
	asleep     bool
	justWoken  bool
	configured bool
	wedged     bool
	retries    byte
	autoRATS   bool
	registers  map[[2]byte]byte

	input     []byte
	output    []outgoing
	lastReply []byte
	searching bool // an InListPassiveTarget with endless retries is running
}

// outgoing is a frame that the host can have from some moment on.
type outgoing struct {
	raw   []byte
	at    time.Time
	isAck bool
}

// NewEmulator returns a chip that has just been powered, and is asleep.
func NewEmulator(field *emu.Field, quirks Quirks) *Emulator {
	e := &Emulator{field: field, quirks: quirks, newOutput: make(chan struct{}, 1)}
	e.reset()
	e.state.bootedAt = time.Time{}
	return e
}

// Reset restarts the chip without a word, as a dip in its supply does.
func (e *Emulator) Reset() { e.locked(e.reset) }

// ResetPin is the chip's RSTPD_N input.
func (e *Emulator) ResetPin(level gpio.Level) {
	e.locked(func() {
		if level == gpio.Low || e.resetLow {
			e.reset()
		}
		e.resetLow = level == gpio.Low
	})
}

// Connect pulls the chip's wires off, or puts them back, which restarts it.
func (e *Emulator) Connect(wired bool) {
	e.locked(func() {
		e.unwired = !wired
		e.reset()
	})
}

// Garble spoils one bit in each of the next few frames that the chip sends.
func (e *Emulator) Garble(frames int) { e.locked(func() { e.garble = frames }) }

// DelayReply makes the next reply late.
func (e *Emulator) DelayReply(by time.Duration) { e.locked(func() { e.delay = by }) }

// Wedge hangs the chip until it is reset. On I2C it then holds the clock low.
func (e *Emulator) Wedge() { e.locked(func() { e.state.wedged = true }) }

// Overheat has the chip report that its antenna is too hot, or no longer.
func (e *Emulator) Overheat(hot bool) { e.locked(func() { e.hot = hot }) }

func (e *Emulator) locked(change func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	change()
}

func (e *Emulator) strap(m mode) { e.locked(func() { e.mode = cmp.Or(e.mode, m) }) }

func (e *Emulator) reset() {
	e.field.Switch(time.Now(), false)
	e.state = chipState{
		bootedAt:   time.Now().Add(wakeTime),
		asleep:     !e.quirks.WorksAfterReset,
		configured: e.quirks.WorksAfterReset,
		retries:    retryForever,
		autoRATS:   true,
		registers:  map[[2]byte]byte{},
	}
}

// alive says whether the chip takes any notice of an interface.
func (e *Emulator) alive(m mode) bool {
	return e.mode == m && !e.unwired && !e.resetLow && !e.state.wedged && !time.Now().Before(e.state.bootedAt)
}

func (e *Emulator) wakeUp() {
	if e.state.asleep {
		e.state.asleep, e.state.justWoken = false, true
	}
}

// receive takes bytes from the host, the last of which arrives at the given moment.
func (e *Emulator) receive(data []byte, at time.Time) {
	s := &e.state
	s.input = append(s.input, data...)
	for {
		f, rest, err := parse(s.input)
		s.input = rest
		switch {
		case errors.Is(err, errIncomplete):
			return
		case err != nil:
			if e.quirks.ErrorOnBadChecksum {
				e.reply([]byte{badCommand}, at.Add(ackTime))
			}
		case f.kind == ackFrame:
			e.abort(at)
		case f.kind == nackFrame:
			if s.lastReply != nil {
				e.reply(s.lastReply, at.Add(ackTime))
			}
		default:
			e.command(f.data, at)
		}
	}
}

// abort stops the running command. A frame that is already waiting stays, to
// trip up a host that does not drain.
func (e *Emulator) abort(at time.Time) {
	s := &e.state
	s.searching = false
	for len(s.output) > 0 && s.output[len(s.output)-1].at.After(at) {
		s.output = s.output[:len(s.output)-1]
	}
}

func (e *Emulator) command(data []byte, at time.Time) {
	s := &e.state
	lost := s.justWoken && e.quirks.LosesFirstCommand
	s.justWoken = false
	busy := s.searching || len(s.output) > 0 && s.output[len(s.output)-1].at.After(at)
	if lost || busy && e.quirks.BusyIgnoresCommands ||
		!s.configured && !bytes.HasPrefix(data, []byte{toChip, cmdSAMConfiguration}) {
		return
	}
	e.abort(at)
	acked := at.Add(cmp.Or(e.quirks.AckTime, ackTime))
	job := firmware{Emulator: e, now: acked.Add(commandTime)}
	result, ok := job.run(data)
	if ok || !e.quirks.ErrorWithoutAck {
		e.send(ack, acked)
	}
	if !ok {
		e.reply([]byte{badCommand}, job.now)
	} else if !s.searching {
		e.reply(append([]byte{fromChip, data[1] + 1}, result...), job.now)
	}
}

func (e *Emulator) reply(data []byte, at time.Time) {
	e.state.lastReply = data
	e.send(encode(data), at.Add(e.delay))
	e.delay = 0
}

func (e *Emulator) send(raw []byte, at time.Time) {
	isAck, padding := bytes.Equal(raw, ack), e.quirks.Padding
	if isAck && e.mode != modeUART {
		padding = min(padding, 0)
	}
	raw = bytes.Clone(raw)
	if e.garble > 0 {
		e.garble--
		raw[len(raw)-2-e.garble%3] ^= 0x10
	}
	raw = append(make([]byte, 1+padding), raw[1:]...)
	s := &e.state
	if e.mode != modeUART {
		s.output = append(s.output, outgoing{raw: raw, at: at, isAck: isAck})
		return
	}
	if n := len(s.output); n > 0 && s.output[n-1].at.After(at) {
		at = s.output[n-1].at
	}
	for len(raw) > 0 {
		size := len(raw)
		if e.quirks.Dribble {
			size = min(size, 4)
		}
		at = at.Add(time.Duration(size) * emu.SerialByte)
		s.output = append(s.output, outgoing{raw: raw[:size], at: at})
		raw = raw[size:]
	}
	select {
	case e.newOutput <- struct{}{}:
	default:
	}
}

// waiting says whether output is ready, after letting an endless search go on.
func (e *Emulator) waiting() bool {
	s := &e.state
	if s.searching && len(s.output) == 0 {
		job := firmware{Emulator: e, now: time.Now()}
		result := job.list(1)
		if !s.searching {
			e.reply(append([]byte{fromChip, cmdInListTarget + 1}, result...), job.now)
		}
	}
	return len(s.output) > 0 && !s.output[0].at.After(time.Now())
}

// take hands over the output that is ready, if any.
func (e *Emulator) take() outgoing {
	if !e.waiting() {
		return outgoing{}
	}
	first := e.state.output[0]
	e.state.output = e.state.output[1:]
	return first
}

// wasRead follows a read of some bytes, on SPI or I2C, of what take handed over.
func (e *Emulator) wasRead(taken outgoing, size int) {
	if e.quirks.AckReadExactly && taken.isAck && size > len(ack) {
		e.state.output = nil
	}
}
