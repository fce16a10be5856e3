package pn532

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/physic"

	"gavel/hw/internal/bus"
	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
)

func spiPort(chip *Emulator) bus.SPI {
	board := emu.NewBoard()
	board.WireSPI("SPI0.0", "", chip.SPI())
	port, _ := board.OpenSPI("SPI0.0")
	device, _ := bus.ConnectSPI(port, physic.MegaHertz, bus.NewLock())
	return device
}

func overSPI(chip *Emulator) *Driver { return OverSPI(spiPort(chip)) }

func overI2C(chip *Emulator) *Driver {
	board := emu.NewBoard()
	board.WireI2C("I2C1", 0x24, chip.I2C())
	port, _ := board.OpenI2C("I2C1")
	return OverI2C(port)
}

func overSerial(chip *Emulator) *Driver { return overAdapter(chip, 0) }

func overAdapter(chip *Emulator, firstDataDelay time.Duration) *Driver {
	board := emu.NewBoard()
	board.WireSerial("tty", chip.UART())
	board.DelayFirstData("tty", firstDataDelay)
	port, _ := board.OpenSerial("tty")
	return OverSerial(port)
}

func eachTransport(t *testing.T, test func(*testing.T, *Driver, *Emulator)) {
	transports := map[string]func(*Emulator) *Driver{"spi": overSPI, "i2c": overI2C, "uart": overSerial}
	for name, connect := range transports {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				chip := NewEmulator(&emu.Field{}, Quirks{})
				test(t, connect(chip), chip)
			})
		})
	}
}

// converse sends a frame, and returns the frames that come back.
func converse(t *testing.T, l link, request string) (frames []string) {
	t.Helper()
	if err := l.write(fromHex(request)); err != nil {
		t.Fatal(err)
	}
	for {
		switch f, err := l.read(maxFrame, replyWait); {
		case errors.Is(err, nfc.ErrNoAnswer):
			return frames
		case err != nil:
			t.Fatal(err)
		case f.kind == ackFrame:
			frames = append(frames, "ACK")
		default:
			frames = append(frames, fmt.Sprintf("% X", encode(f.data)))
		}
	}
}

func TestEmulatorSpeaksTheGoldenFrames(t *testing.T) {
	eachTransport(t, func(t *testing.T, d *Driver, chip *Emulator) {
		expect := func(request string, want ...string) {
			t.Helper()
			if got := converse(t, d.link, request); !slices.Equal(got, want) {
				t.Errorf("%s:\ngot  %q\nwant %q", request, got, want)
			}
		}
		expect(getVersion) // It is asleep.
		if err := d.link.wake(ack); err != nil {
			t.Fatal(err)
		}
		expect(getVersion) // It wants SAMConfiguration first.
		expect(samShort, "ACK", samReply)
		expect(samLong, "ACK", samReply)
		expect(getVersion, "ACK", versionReply)
		expect("00 00 FF FF 00 00", versionReply)
		expect(echo, "ACK", echoReply)
		expect("00 00 FF 02 FE D4 02 2B 00")
		expect("00 00 FF 02 FE D4 03 29 00", "ACK", errorFrame)
		expect(listOne, "ACK") // By default it searches for ever.
		expect(finiteRetries, "ACK", configReply)
		expect(listOne, "ACK", noTarget)
		chip.field.Lay(fromHex("04A1B2C3D4E580"))
		expect(fieldOn, "ACK", configReply)
		expect(listOne, "ACK", oneNTAG)
		expect(deselectAll, "ACK", deselectReply)
		expect(listOne, "ACK", noTarget)
		expect(releaseAll, "ACK", releaseReply)
		expect(fieldOff, "ACK", configReply)
		time.Sleep(nfc.PowerDown)
		chip.field.Lay(fromHex("DEADBEEF"))
		expect(fieldOn, "ACK", configReply)
		got := converse(t, d.link, listTwo)
		if len(got) != 2 || len(got[1]) != len(twoTags) ||
			!strings.Contains(got[1], "00 44 00 07 04 A1 B2 C3 D4 E5 80") ||
			!strings.Contains(got[1], "00 04 08 04 DE AD BE EF") {
			t.Errorf("got %q, want the tags of %s in either order", got, twoTags)
		}
	})
}

type recorder struct {
	link
	sent []string
}

func (r *recorder) write(raw []byte) error {
	r.sent = append(r.sent, fmt.Sprintf("% X", raw))
	return r.link.write(raw)
}

func (r *recorder) wake(raw []byte) error {
	r.sent = append(r.sent, fmt.Sprintf("% X", raw))
	return r.link.wake(raw)
}

func TestDriverSendsTheGoldenFrames(t *testing.T) {
	eachTransport(t, func(t *testing.T, d *Driver, chip *Emulator) {
		log := &recorder{link: d.link}
		d.link = log
		chip.field.Lay(fromHex("04A1B2C3D4E580"))
		version, startErr := d.Start()
		fieldErr := d.Field(true)
		time.Sleep(nfc.PowerUp)
		_, listErr := d.List()
		if err := errors.Join(startErr, fieldErr, listErr); err != nil || version != "PN532, firmware 1.6" {
			t.Fatal(version, err)
		}
		want := []string{samShort, "00 00 FF 03 FD D4 12 00 1A 00", finiteRetries, getVersion, fieldOff, fieldOn}
		if strings.HasSuffix(t.Name(), "i2c") {
			want = append(want, listTwo)
		} else {
			want = append(want, listOne, deselectAll, listOne)
		}
		if !slices.Equal(log.sent, want) {
			t.Errorf("\ngot  %q\nwant %q", log.sent, want)
		}
	})
}

// The ACK reads the same when mirrored, so only a reply shows the bit order.
func TestBytesOnTheSPIWire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		port := spiPort(NewEmulator(&emu.Field{}, Quirks{WorksAfterReset: true}))
		for _, step := range [][2]string{
			{"40 00", "00"},
			{"80 00 00 FF 40 7F 2B 40 54 00", ""},
			{"40 00", "80"},
			{"C0 00 00 00 00 00 00", "00 00 FF 00 FF 00"},
			{"40 00", "80"},
			{"C0 00 00 00 00 00 00 00 00 00 00 00 00 00", "00 00 FF 60 5F AB C0 4C 80 60 E0 17 00"},
		} {
			w := fromHex(step[0])
			r := make([]byte, len(w))
			if err := port.Tx(w, r); err != nil || !bytes.HasPrefix(r[1:], fromHex(step[1])) {
				t.Errorf("%s: got % X, %v, want %s", step[0], r[1:], err, step[1])
			}
			time.Sleep(2 * time.Millisecond)
		}
	})
}

func TestLateReplyIsNotTakenForTheNextAck(t *testing.T) {
	eachTransport(t, func(t *testing.T, d *Driver, chip *Emulator) {
		if _, err := d.Start(); err != nil {
			t.Fatal(err)
		}
		timeouts := 0
		// The delays straddle the time-out, so some replies cross the abort.
		for late := replyWait - 10*time.Millisecond; late < 2*replyWait; late += 250 * time.Microsecond {
			chip.DelayReply(late)
			if _, err := d.List(); errors.Is(err, nfc.ErrNoAnswer) {
				timeouts++
			}
			time.Sleep(replyWait)
			if err := d.Field(false); err != nil {
				t.Fatalf("after a reply that was %v late: %v", late, err)
			}
		}
		if timeouts == 0 {
			t.Error("no reply was late enough")
		}
	})
}

func TestStartAfterAProgramThatLeftItsAnswersUnread(t *testing.T) {
	for _, unread := range []string{samShort, getVersion, listOne} {
		eachTransport(t, func(t *testing.T, d *Driver, _ *Emulator) {
			if _, err := d.Start(); err != nil {
				t.Fatal(err)
			}
			if err := d.link.write(fromHex(unread)); err != nil {
				t.Fatal(err)
			}
			time.Sleep(time.Second)
			if _, err := d.Start(); err != nil {
				t.Errorf("after %s: %v", unread, err)
			}
		})
	}
}

func TestGarbledReplyIsAskedForAgain(t *testing.T) {
	eachTransport(t, func(t *testing.T, d *Driver, chip *Emulator) {
		if _, err := d.Start(); err != nil {
			t.Fatal(err)
		}
		d.link = &spoiler{link: d.link}
		version, err := d.call(replySize, cmdGetFirmwareVersion)
		if err != nil || !bytes.Equal(version, fromHex("32 01 06 07")) {
			t.Errorf("got %X, %v", version, err)
		}
		chip.Garble(1)
		if err := d.Field(true); !errors.Is(err, nfc.ErrGarbled) {
			t.Errorf("after a spoilt ACK: %v", err)
		}
	})
}

func TestATagBehindASpoiltAckIsRead(t *testing.T) {
	eachTransport(t, func(t *testing.T, d *Driver, chip *Emulator) {
		chip.field.Lay(fromHex("DEADBEEF"))
		_, err := d.Start()
		if err := errors.Join(err, d.Field(true)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(nfc.PowerDown)
		chip.Garble(1)
		tags, err := d.List()
		if len(tags) != 1 || !bytes.Equal(tags[0].UID, fromHex("DEADBEEF")) || !errors.Is(err, nfc.ErrGarbled) {
			t.Errorf("got %X, %v", tags, err)
		}
	})
}

// spoiler loses the second frame that is read.
type spoiler struct {
	link
	reads int
}

func (s *spoiler) read(size int, wait time.Duration) (frame, error) {
	f, err := s.link.read(size, wait)
	s.reads++
	if s.reads == 2 {
		return frame{}, errChecksum
	}
	return f, err
}
