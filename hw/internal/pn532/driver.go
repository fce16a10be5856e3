// Package pn532 drives NXP's PN532 over SPI, I2C or a serial port, and
// emulates the chip at each of the three. The driver touches only the port that
// it is given, and neither opens nor closes it.
//
// The driver has never met a real board. So its waits, read sizes and wake-up
// follow drivers that have: libnfc, Adafruit's, ESPHome's and nfcpy.
package pn532

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"gavel/hw/internal/nfc"
)

const (
	cmdDiagnose           = 0x00
	cmdGetFirmwareVersion = 0x02
	cmdReadRegister       = 0x06
	cmdWriteRegister      = 0x08
	cmdSetParameters      = 0x12
	cmdSAMConfiguration   = 0x14
	cmdPowerDown          = 0x16
	cmdRFConfiguration    = 0x32
	cmdInDeselect         = 0x44
	cmdInListTarget       = 0x4A
	cmdInRelease          = 0x52

	itemField   = 0x01
	itemRetries = 0x05

	statusOverheated  = 0x0D
	statusOverCurrent = 0x2D
)

const (
	// ackWait is far beyond the 15 ms that the chip should take, but no driver
	// that runs on real boards waits less.
	ackWait    = 100 * time.Millisecond
	replyWait  = 150 * time.Millisecond
	abortPause = 10 * time.Millisecond

	usualTime     = time.Millisecond
	usualListTime = 5 * time.Millisecond

	// A read on SPI or I2C must name its size before it knows the frame's. An
	// ACK is read exactly, since the reply comes behind it. The other sizes
	// leave room for some padding.
	ackSize    = 6
	replySize  = 16
	targetSize = 14 // what each tag adds to a reply
	// longestReply has room for two bank cards' ATS. The longest frame that there
	// can be would take 25 ms on I2C.
	longestReply = 96
)

// settings follow the wake-up, and are all that the driver needs of the chip.
var (
	normalMode = []byte{cmdSAMConfiguration, 0x01}
	settings   = [][]byte{
		// No automatic RATS: never start a conversation with a phone or bank card.
		{cmdSetParameters, 0x00},
		// By default the chip would not answer until a tag came. Three tries get
		// past a spoilt one, since the tag ignores the request that follows it.
		{cmdRFConfiguration, itemRetries, 0xFF, 0x01, 0x02},
	}
)

// link carries frames to and from the chip.
type link interface {
	write(raw []byte) error
	// wake is write for a chip that may be in its low-power state.
	wake(raw []byte) error
	// read waits for one frame of at most size bytes.
	read(size int, wait time.Duration) (frame, error)
	// drain throws away whatever the chip has sent or is waiting to send.
	drain() error
}

// Driver is a PN532, as an [nfc.Chip]. It does not own its port.
type Driver struct {
	link link
	// tagsAtOnce is how many tags one command asks for: 1 or 2.
	tagsAtOnce int
	// lineTime is what a command and its reply spend on the wires, where that
	// passes after write has returned.
	lineTime time.Duration
	// openingDelay is how long a port that has just been opened may hold back
	// its first data. It is 0 once that time has been allowed, or is not needed.
	openingDelay time.Duration

	version string
	checks  int
}

// request is one command, and how to send it.
type request struct {
	command   []byte
	replySize int
	ackWait   time.Duration
	wakes     bool
}

// Start implements [nfc.Chip].
func (d *Driver) Start() (string, error) {
	if err := d.setUp(); err != nil {
		return "", err
	}
	if err := d.identify(); err != nil {
		return "", err
	}
	return d.version, d.Field(false)
}

// setUp tries twice: the first command after waking may be lost, or meet answers
// that were left for another program. The second try is the patient one, so that
// such a loss costs little.
func (d *Driver) setUp() error {
	patientWait := max(ackWait, d.openingDelay)
	d.openingDelay = 0
	if d.wake(ackWait) == nil && d.configure() == nil {
		return nil
	}
	if err := d.wake(patientWait); err != nil {
		return err
	}
	// That may have been the late answer to the first try, with another to come.
	time.Sleep(ackWait)
	if err := d.link.drain(); err != nil {
		return err
	}
	return d.configure()
}

func (d *Driver) wake(wait time.Duration) error {
	_, err := d.send(request{command: normalMode, replySize: replySize, ackWait: wait, wakes: true})
	return err
}

func (d *Driver) configure() error {
	for _, command := range settings {
		if _, err := d.call(replySize, command...); err != nil {
			return err
		}
	}
	return nil
}

// identify asks only once, since a restart in mid-play should be short.
func (d *Driver) identify() error {
	if d.version != "" {
		return nil
	}
	reply, err := d.call(replySize, cmdGetFirmwareVersion)
	if err != nil {
		return err
	}
	if len(reply) != 4 || reply[0] != 0x32 {
		return fmt.Errorf("this chip is no PN532: its version is % X", reply)
	}
	d.version = fmt.Sprintf("PN532, firmware %d.%d", reply[1], reply[2])
	return nil
}

// Check implements [nfc.Chip]. The settings cannot be read, so it sends them again:
// one each time, since no tag is seen meanwhile. A chip that has left normal mode
// does not answer at all.
func (d *Driver) Check() error {
	d.checks++
	_, err := d.call(replySize, settings[d.checks%len(settings)]...)
	return err
}

// Field implements [nfc.Chip].
func (d *Driver) Field(on bool) error {
	var value byte
	if on {
		value = 1
	}
	_, err := d.call(replySize, cmdRFConfiguration, itemField, value)
	return err
}

// List implements [nfc.Chip]. Halting the tags that have been read, and asking
// again, gets round the chip's limit of two.
func (d *Driver) List() ([]nfc.Tag, error) { return nfc.List(d.tagsAtOnce, d.next, d.halt) }

func (d *Driver) next() ([]nfc.Tag, error) {
	const typeA = 0x00
	reply, err := d.call(replySize+d.tagsAtOnce*targetSize, cmdInListTarget, byte(d.tagsAtOnce), typeA)
	if reply == nil {
		return nil, err
	}
	tags, malformed := parseTargets(reply)
	return tags, cmp.Or(err, malformed)
}

var errMalformedTarget = fmt.Errorf("%w: a malformed target", nfc.ErrGarbled)

// parseTargets reads a count, and then for each tag its number, ATQA, SAK, UID
// length, UID and perhaps an ATS.
func parseTargets(reply []byte) ([]nfc.Tag, error) {
	const sakAt, lengthAt, uidAt = 3, 4, 5
	if len(reply) == 0 || reply[0] > 2 {
		return nil, errMalformedTarget
	}
	count, rest := int(reply[0]), reply[1:]
	var tags []nfc.Tag
	for range count {
		if len(rest) < uidAt {
			return nil, errMalformedTarget
		}
		end := uidAt + int(rest[lengthAt])
		if end > len(rest) || !nfc.ValidUID(rest[uidAt:end]) {
			return nil, errMalformedTarget
		}
		tag := nfc.Tag{UID: rest[uidAt:end], SAK: rest[sakAt]}
		tags = append(tags, tag)
		rest = rest[end:]
		// An ATS begins with its length, and the second tag with its number, 2.
		// The chip asks for no ATS unless it has lost its settings.
		if tag.SAK&nfc.SAKSmartCard != 0 && len(rest) > 0 && rest[0] != 2 {
			rest = rest[min(int(rest[0]), len(rest)):]
		}
	}
	if count == 0 && len(rest) > 0 {
		return nil, errMalformedTarget
	}
	return tags, nil
}

func (d *Driver) halt() error {
	reply, err := d.call(replySize, cmdInDeselect, 0)
	if err != nil {
		return err
	}
	if len(reply) != 1 {
		return fmt.Errorf("%w: no status", nfc.ErrGarbled)
	}
	// Any other status is about the tag, which has been read already.
	if status := reply[0] & 0x3F; status == statusOverheated || status == statusOverCurrent {
		return nfc.ErrOverload
	}
	return nil
}

// call runs one command, and returns its reply without the reply's code. A sound
// reply that follows a spoilt ACK comes with the error, since it may hold a tap.
func (d *Driver) call(size int, command ...byte) ([]byte, error) {
	return d.send(request{command: command, replySize: size, ackWait: ackWait})
}

func (d *Driver) send(r request) ([]byte, error) {
	reply, err := d.exchange(r)
	if err != nil {
		// Abort and drain, or a late reply would be taken for the next ACK.
		// If that fails too, the first error is the one that explains it.
		if d.link.write(ack) == nil {
			time.Sleep(abortPause)
			_ = d.link.drain()
		}
	}
	return reply, err
}

func (d *Driver) exchange(r request) ([]byte, error) {
	code := r.command[0]
	write := d.link.write
	if r.wakes {
		write = d.link.wake
	}
	if err := write(encode(append([]byte{toChip}, r.command...))); err != nil {
		return nil, err
	}
	// One sleep until both the ACK and the reply are likely to be there costs
	// far less processor time than looking every millisecond.
	if code == cmdInListTarget {
		time.Sleep(usualListTime + d.lineTime)
	} else {
		time.Sleep(usualTime + d.lineTime)
	}
	f, ackErr := d.link.read(ackSize, r.ackWait)
	if ackErr == nil && f.kind != ackFrame {
		return nil, fmt.Errorf("%w: no ACK", nfc.ErrGarbled)
	}
	if ackErr != nil && (code != cmdInListTarget || !errors.Is(ackErr, errChecksum)) {
		return nil, ackErr
	}
	f, err := d.readReply(r.replySize)
	if err != nil {
		return nil, cmp.Or(ackErr, err)
	}
	if len(f.data) < 2 || f.data[0] != fromChip || f.data[1] != code+1 {
		return nil, fmt.Errorf("%w: not the reply to command %02X", nfc.ErrGarbled, code)
	}
	return f.data[2:], ackErr
}

func (d *Driver) readReply(size int) (frame, error) {
	f, err := d.link.read(size, replyWait)
	if !errors.Is(err, nfc.ErrGarbled) {
		return f, err
	}
	// It was spoilt, or longer than expected. Ask for it again, and read more.
	if err := d.link.write(nack); err != nil {
		return frame{}, err
	}
	return d.link.read(longestReply, ackWait)
}
