package pn532

import (
	"slices"
	"time"

	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
)

const (
	retryForever = 0xFF
	// listenTime is an allowance for how long the chip waits for a tag's answer.
	listenTime = time.Millisecond
)

// firmware runs one command of an [Emulator], on a clock of its own. It knows
// the commands that the driver and libnfc's nfc-list use.
type firmware struct {
	*Emulator
	now time.Time
}

// run returns a command's reply, or false if the command is a bad one.
func (f *firmware) run(data []byte) (reply []byte, ok bool) {
	if len(data) < 2 || data[0] != toChip {
		return nil, false
	}
	s, args := &f.state, data[2:]
	if data[1] == cmdGetFirmwareVersion {
		return []byte{0x32, 0x01, 0x06, 0x07}, len(args) == 0
	}
	if len(args) == 0 {
		return nil, false
	}
	switch data[1] {
	case cmdDiagnose:
		return args, args[0] == 0 // Only the echo test.
	case cmdReadRegister:
		if len(args)%2 != 0 {
			return nil, false
		}
		for address := range slices.Chunk(args, 2) {
			reply = append(reply, s.registers[[2]byte(address)])
		}
	case cmdWriteRegister:
		if len(args)%3 != 0 {
			return nil, false
		}
		for write := range slices.Chunk(args, 3) {
			s.registers[[2]byte(write)] = write[2]
		}
	case cmdSetParameters:
		s.autoRATS = args[0]&0x10 != 0
	case cmdSAMConfiguration:
		s.configured = args[0] == 0x01
		return nil, s.configured
	case cmdPowerDown:
		f.field.Switch(f.now, false)
		s.asleep = true
		reply = []byte{0}
	case cmdRFConfiguration:
		return nil, f.configure(args[0], args[1:])
	case cmdInListTarget:
		// Only one or two targets, of type A.
		if !slices.Equal(args, []byte{1, 0}) && !slices.Equal(args, []byte{2, 0}) {
			return nil, false
		}
		reply = f.list(args[0])
	case cmdInDeselect, cmdInRelease:
		if f.hot {
			return []byte{statusOverheated}, true
		}
		if !f.quirks.DeselectLeavesAwake {
			_ = nfc.Transceiver(f.transceive).Halt() // transceive never fails.
		}
		reply = []byte{0}
	default:
		return nil, false
	}
	return reply, true
}

func (f *firmware) configure(item byte, values []byte) bool {
	switch {
	case item == itemField && len(values) == 1:
		f.field.Switch(f.now, values[0]&1 != 0)
	case item == itemRetries && len(values) == 3:
		f.state.retries = values[2]
	default:
		return false
	}
	return true
}

// list looks for up to most tags. With endless retries and no tag, it leaves the chip searching.
func (f *firmware) list(most byte) []byte {
	s := &f.state
	f.field.Switch(f.now, true)
	reply := []byte{0}
	for number := byte(1); number <= most; number++ {
		if number > 1 {
			// Or the first would answer again.
			_ = nfc.Transceiver(f.transceive).Halt() // transceive never fails.
		}
		tag, found := f.activate()
		if !found {
			break
		}
		atqa := emu.ATQA(tag.UID)
		reply[0] = number
		reply = append(reply, number, atqa[1], atqa[0], tag.SAK, byte(len(tag.UID)))
		reply = append(reply, tag.UID...)
		if s.autoRATS && tag.SAK&nfc.SAKSmartCard != 0 {
			reply = append(reply, 0x05, 0x78, 0x80, 0x70, 0x02)
		}
	}
	s.searching = s.retries == retryForever && reply[0] == 0
	return reply
}

// activate selects one tag, in as many tries as the chip is set to make. Endless
// retries are made one at a time, whenever the host looks.
func (f *firmware) activate() (nfc.Tag, bool) {
	tries := int(f.state.retries) + 1
	if f.state.retries == retryForever {
		tries = 1
	}
	for range tries {
		// The chip has no way to report an unclear tag here. It just tries again.
		if tag, found, _ := nfc.Transceiver(f.transceive).Next(); found {
			return tag, true
		}
	}
	return nfc.Tag{}, false
}

func (f *firmware) transceive(frame nfc.Bits) (nfc.Answer, error) {
	answer := f.field.Exchange(f.now, frame)
	listened := listenTime
	if len(answer.Bits) > 0 {
		listened = emu.AirTime(len(answer.Bits))
	}
	f.now = f.now.Add(emu.AirTime(len(frame)) + listened)
	return answer, nil
}
