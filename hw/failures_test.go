package hw_test

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/internal/bus"
	"gavel/hw/internal/mfrc522"
	"gavel/hw/internal/pn532"
	"gavel/hw/internal/rig"
)

// How readers fail in the field, by the bug reports of people who run these
// chips. Collisions are in contract_test.go, keyboard readers in
// keyboard_test.go. Every SPI test runs on a port that refuses LSB-first.

func TestRestingTagArrivesOnce(t *testing.T) {
	rest := func(b *bench, scans int) {
		b.start()
		b.lay(0, card)
		for b.rack.Stats()[0].Reads < scans {
			time.Sleep(time.Second)
		}
		b.expect(card)
		if stats := b.rack.Stats()[0]; stats.Dropouts != 0 || stats.FailedScans != 0 {
			b.Fatalf("it was not seen by every scan: %v", stats)
		}
	}
	bothWays(t, func(b *bench) { rest(b, 20) })
	t.Run("10000 scans", func(t *testing.T) {
		onBench(t, rig.Quirks{}, []string{onSPI}, func(b *bench) { rest(b, 10_000) })
	})
}

func TestDropoutIsNotALift(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		b.lay(time.Second, card)
		for range 5 {
			b.Field.DropOut(raw(card), 2)
			time.Sleep(500 * ms)
			b.lift(200*ms, card) // a wobble at the edge of the field
			b.lay(500*ms, card)
		}
		b.expect(card)
		b.expectNoComplaint()
	})
}

func TestGarbledAnswerIsNotAMiss(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		b.lay(time.Second, card)
		b.Garble(1_000_000)
		time.Sleep(3 * time.Second)
		if b.specs[0].Kind == hw.PN532 {
			b.expectProblem("garbled", "wires")
		} else {
			b.expectProblem("cannot be read")
		}
		b.Garble(0)
		time.Sleep(3 * time.Second)
		b.expect(card)
		b.expectOK()
	})
}

func TestSecondTapHasNoCooldown(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		for range 20 {
			b.lay(150*ms, card)
			b.lift(400*ms, card)
			b.expect(card)
		}
	})
}

func TestTokenBesideARestingCard(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		b.lay(200*ms, card)
		for range 2 {
			b.lay(150*ms, token)
			b.lift(400*ms, token)
		}
		b.expect(card, token, token)
		b.lift(time.Second, card)
		b.lay(200*ms, token, card)
		b.expect(card + "+" + token)
	})
}

func TestFaultMakesPresenceUnknown(t *testing.T) {
	bothWays(t, func(b *bench) {
		b.start()
		b.lay(time.Second, card)
		b.Connect(false)
		time.Sleep(5 * time.Second)
		b.expectProblem("Reader not connected")
		b.Connect(true)
		time.Sleep(4 * time.Second)
		b.expectOK()
		b.expect(card)

		// A card that was swapped meanwhile is news.
		b.Connect(false)
		b.lift(time.Second, card)
		b.lay(0, token)
		b.Connect(true)
		time.Sleep(4 * time.Second)
		b.expect(token)
	})
}

func TestCardAtBootIsNoPlay(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.lay(0, card)
		b.Field.DropOut(raw(card), 2) // not even if the first scans miss it
		b.start()
		b.start() // nor when the readers are chosen again
		b.expect()
		b.lift(400*ms, card)
		b.lay(150*ms, card)
		b.expect(card)
	})
}

func TestSilentResetIsMended(t *testing.T) {
	bothWays(t, func(b *bench) {
		b.start()
		b.Reset()
		time.Sleep(3 * time.Second)
		b.lay(time.Second, card)
		b.Reset()
		time.Sleep(3 * time.Second)
		b.expect(card)
		b.expectOK()
	})
	eachReader(t, func(b *bench) {
		b.start()
		for i := range 15 { // at all moments of a scan
			b.Reset()
			time.Sleep(500*ms + time.Duration(2*i)*ms)
		}
		b.expectNoComplaint()
		if got := b.rack.Stats()[0].Restarts; got < 15 {
			b.Fatalf("%d restarts were counted", got)
		}
	})
}

// The scan that a reset cuts short must not date the tag's last sighting.
func TestResetJustAfterALift(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		b.lay(150*ms, card)
		b.expect(card)
		for delay := range 10 {
			for reads := b.Field.Reads(raw(card)); b.Field.Reads(raw(card)) == reads; {
				time.Sleep(ms / 2)
			}
			b.lift(time.Duration(delay)*ms, card)
			b.Reset()
			time.Sleep(400 * ms)
			b.lay(150*ms, card)
			b.expect(card)
		}
	})
}

func TestAbsentChipIsReportedAndAwaited(t *testing.T) {
	bothWays(t, func(b *bench) {
		b.Connect(false)
		b.start()
		b.expectProblem("Reader not connected", "Check the wires", "ground")
		before, reports := b.board.Transfers(), len(b.history())
		time.Sleep(time.Minute)
		if perSecond := (b.board.Transfers() - before) / 60; perSecond == 0 || perSecond > 40 {
			b.Fatalf("%d transfers a second: it must keep trying, and back off", perSecond)
		}
		if len(b.history()) != reports {
			b.Fatalf("the same problem was reported again: %v", b.history())
		}
		b.Connect(true)
		time.Sleep(4 * time.Second)
		b.expectOK()
	})
}

func TestLateReply(t *testing.T) {
	bothWays(t, func(b *bench) {
		chip, ok := b.Chip.(*pn532.Emulator)
		if !ok {
			return // An MFRC522 sends no replies.
		}
		b.start()
		b.lay(time.Second, card)
		for late := 140 * ms; late < 220*ms; late += 10 * ms {
			chip.DelayReply(late)
			time.Sleep(time.Second)
		}
		b.expect(card)
		b.expectNoComplaint()
	})
}

func TestSlowAndFussyPN532(t *testing.T) {
	for _, spec := range []string{onSPI, onSPI + ",cs=GPIO5,reset=GPIO25", onI2C, onSerial} {
		onBench(t, rig.Quirks{PN532: pn532.Fussy}, []string{spec}, func(b *bench) {
			b.start()
			time.Sleep(time.Second)
			b.lay(2*time.Second, card)
			b.lay(2*time.Second, token)
			if stats := b.rack.Stats()[0]; stats.FailedScans+stats.Restarts != 0 {
				b.Errorf("%s: %v", spec, stats)
			}
			b.expectNoComplaint()
			b.Reset()
			time.Sleep(6 * time.Second)
			b.expect(card, token)
			b.expectOK()
		})
	}
}

// Such an adapter is slow again whenever it is reopened.
func TestAdapterWhoseFirstDataIsASecondLate(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{onSerial}, func(b *bench) {
		b.board.DelayFirstData("/dev/ttyUSB0", time.Second)
		expectFindings(b, b.probe(onSerial).Findings)
		b.start()
		time.Sleep(500 * ms)
		b.lay(150*ms, card)
		b.expect(card)
		b.expectOK()
	})
}

func TestStuckI2CBus(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{onI2C + ",reset=GPIO25", rc522}, func(b *bench) {
		b.start()
		b.Chip.(*pn532.Emulator).Wedge()
		time.Sleep(400 * ms)
		b.readers[1].Field.Lay(raw(token))
		time.Sleep(150 * ms)
		b.expect(token) // The other reader is not held up.

		start := time.Now()
		b.rack.Stats()
		b.rack.Signal(hw.Accepted)
		if time.Since(start) != 0 {
			b.Fatal("a call waited on the bus")
		}
		time.Sleep(1500 * ms)
		b.expectProblem("Reader not connected")
		time.Sleep(2 * time.Second)
		b.expectOK() // Only the reset pin can have done that.
	})
	onBench(t, rig.Quirks{}, []string{onI2C}, func(b *bench) {
		b.start()
		b.Chip.(*pn532.Emulator).Wedge()
		time.Sleep(100 * ms)
		start := time.Now()
		if err := b.rack.Use(parse(b, "sim")); err != nil || time.Since(start) != 0 {
			b.Fatalf("Use waited on the bus, or failed: %v", err)
		}
		b.rack.Sim().Tap(card)
		time.Sleep(5 * time.Second)
		b.expect(card)
	})
}

func TestAdapterPulledOutAndPutBack(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{onSerial}, func(b *bench) {
		b.start()
		b.lay(time.Second, card)
		b.board.Unplug("/dev/ttyUSB0")
		b.Reset()
		time.Sleep(10 * time.Second)
		b.expectProblem("there is no /dev/ttyUSB0", "Plug the USB adapter in")
		b.board.Plug("/dev/ttyUSB0")
		time.Sleep(3 * time.Second)
		b.expectOK()
		b.expect(card)
	})
}

func TestProblemsNameTheirCause(t *testing.T) {
	for _, c := range []struct {
		spec  string
		spoil func(*bench)
		words []string
	}{
		{onSPI, func(b *bench) { b.board.Unplug("SPI0.0") }, []string{"SPI is not enabled", "do_spi"}},
		{onI2C, func(b *bench) { b.board.Unplug("I2C1") }, []string{"I2C is not enabled", "do_i2c"}},
		{rc522, func(b *bench) { b.board.Refuse("SPI0.0", fs.ErrPermission) },
			[]string{"/dev/spidev0.0", "usermod -aG spi"}},
		{onSerial, func(b *bench) { b.board.Refuse("/dev/ttyUSB0", bus.ErrBusy) },
			[]string{"in use by another program"}},
		{onSerial, func(b *bench) { b.Connect(false) }, []string{"TX to RX", "mode switches to HSU"}},
		{onSPI, func(b *bench) { b.specs[0].Reset = "GPIO4" }, []string{"GPIO4", "group gpio"}},
		{onSPI, func(b *bench) { b.Overheat(true); b.lay(0, card) }, []string{"too hot"}},
		{rc522, func(b *bench) { b.Overheat(true); b.lay(0, card) }, []string{"too hot"}},
	} {
		onBench(t, rig.Quirks{}, []string{c.spec}, func(b *bench) {
			c.spoil(b)
			b.start()
			b.expectProblem(c.words...)
		})
	}
}

func TestOneSpellingFromEveryChip(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		uids := []hw.UID{card, "0001020A", "04000000000000", long}
		for _, uid := range uids {
			b.lay(150*ms, uid)
			b.lift(0, uid)
		}
		b.expect(uids...)
	})
}

func TestPhoneIsOneMessage(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		b.lay(5*time.Second, phone)
		b.lift(600*ms, phone) // Phones go quiet now and then.
		b.lay(time.Second, phone)
		b.lay(150*ms, card)
		b.expect("foreign", card)
		b.lift(2*time.Second, phone, card)
		b.Field.LayWithSAK(raw(long), 0x20) // a bank card with a fixed UID
		time.Sleep(time.Second)
		b.expect("foreign")
	})
}

func TestCloneIsAcceptedAndNamed(t *testing.T) {
	for version, want := range map[byte]string{
		0x92: "MFRC522, version 2.0", 0x88: "FM17522, an MFRC522 clone", 0x12: "MFRC522 clone, version byte 12",
	} {
		onBench(t, rig.Quirks{MFRC522: mfrc522.Quirks{Version: version}}, []string{rc522}, func(b *bench) {
			b.start()
			b.lay(150*ms, card)
			b.expect(card)
			if got := b.rack.Stats()[0].Chip; got != want {
				b.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestEightReadersShareABus(t *testing.T) {
	onBench(t, rig.Quirks{}, eightSeats(onSPI, rc522), func(b *bench) {
		b.start()
		for i, reader := range b.readers {
			uid := hw.UID(fmt.Sprintf("040000000000%02X", i))
			reader.Field.Lay(raw(uid))
			for range 600 {
				time.Sleep(ms / 2)
				on := slices.DeleteFunc(slices.Clone(b.readers), func(r rig.Reader) bool { return !r.Field.On() })
				if len(on) > 1 {
					b.Fatalf("%d fields are on", len(on))
				}
			}
			got := b.taken()
			if len(got) != 1 || got[0].Seat != i+1 || got[0].Reader != b.specs[i].String() || got[0].Tags[0] != uid {
				b.Fatalf("seat %d: got %+v", i+1, got)
			}
		}
		b.expectNoComplaint()

		b.readers[2].Connect(false)
		time.Sleep(2 * time.Second)
		for i, h := range b.health() {
			if h.OK != (i != 2) {
				b.Errorf("with the third reader gone: %+v", h)
			}
		}
		b.lay(300*ms, token)
		b.expect(token)
		if clashes := b.board.Clashes(); clashes != 0 {
			b.Errorf("%d transfers had several chips selected", clashes)
		}
	})
}

func TestTagBetweenTwoAntennas(t *testing.T) {
	onBench(t, rig.Quirks{}, eightSeats(rc522)[:2], func(b *bench) {
		b.start()
		b.lay(100*ms, card)
		b.readers[1].Field.Lay(raw(card))
		time.Sleep(2 * time.Second)
		if got := b.taken(); len(got) != 1 || got[0].Seat != 1 {
			b.Fatalf("got %+v", got)
		}
		b.lift(time.Second, card) // It has been slid across.
		if got := b.taken(); len(got) != 1 || got[0].Seat != 2 {
			b.Fatalf("got %+v", got)
		}
	})
}

func TestIdleReaderLeavesTheBusAlone(t *testing.T) {
	eachReader(t, func(b *bench) {
		b.start()
		before := b.board.Transfers()
		time.Sleep(10 * time.Second)
		if perSecond := (b.board.Transfers() - before) / 10; perSecond > 450 {
			b.Errorf("%d transfers in an idle second", perSecond)
		}
	})
}

func TestFastTapsSurviveASlowHandler(t *testing.T) {
	eachReader(t, func(b *bench) {
		got := make(chan hw.UID)
		rack := hw.NewRackOn(b.board, hw.Handler{Arrived: func(a hw.Arrival) { got <- a.Tags[0] }})
		defer rack.Close()
		if err := rack.Use(b.specs); err != nil {
			b.Fatal(err)
		}
		time.Sleep(time.Second)
		uid := func(i int) hw.UID { return hw.UID(fmt.Sprintf("0400000000%04X", i)) }
		for i := range 100 {
			b.lay(100*ms, uid(i))
			b.lift(0, uid(i))
		}
		for i := range 100 {
			select {
			case first := <-got:
				if first != uid(i) {
					b.Errorf("tap %d arrived as %s", i, first)
				}
			case <-time.After(time.Second):
				b.Fatalf("tap %d was lost", i)
			}
		}
	})
}
