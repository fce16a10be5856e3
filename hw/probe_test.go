package hw_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/internal/pn532"
	"gavel/hw/internal/rig"
)

// expectFindings wants one finding for each text, which it contains.
func expectFindings(tb testing.TB, got []hw.Finding, want ...string) {
	tb.Helper()
	if !slices.EqualFunc(got, want, func(f hw.Finding, text string) bool {
		return f.Problem != "" && f.Remedy != "" && strings.Contains(f.Problem+" "+f.Remedy, text)
	}) {
		tb.Errorf("got %q, want %q", got, want)
	}
}

func (b *bench) probe(spec string) hw.Report { return b.rack.Probe(b.Context(), parse(b, spec)[0]) }

func TestProbeNamesTheChip(t *testing.T) {
	eachQuirk(t, func(b *bench) {
		report := b.probe(b.specs[0].String())
		expectFindings(b, report.Findings)
		if !strings.HasPrefix(report.Chip, strings.ToUpper(string(b.specs[0].Kind))) || b.Field.On() {
			b.Errorf("got %+v, and the field is on: %v", report, b.Field.On())
		}
	})
}

func TestProbeFindsTheCause(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{rc522, onSerial}, func(b *bench) {
		expectFindings(b, b.probe(onSPI).Findings, "Choose mfrc522:spi:SPI0.0 instead")
		expectFindings(b, b.probe(onI2C).Findings, "I2C is not enabled")
		expectFindings(b, b.rack.Probe(b.Context(), hw.Spec{}).Findings, "write it like")
		b.Connect(false)
		expectFindings(b, b.probe(rc522).Findings, "RST, which must be high")

		// A board whose switches are set to serial, on the wires for SPI and I2C.
		chip := b.readers[1].Chip.(*pn532.Emulator)
		b.board.WireSPI("SPI0.1", "", chip.SPI())
		b.board.WireI2C("I2C1", pn532.I2CAddress, chip.I2C())
		expectFindings(b, b.probe("pn532:spi:SPI0.1").Findings, "no answer on SPI0.1", "mode switches to SPI")
		expectFindings(b, b.probe(onI2C).Findings, "no answer on I2C1", "mode switches to I2C")
	})
	onBench(t, rig.Quirks{}, []string{onSPI}, func(b *bench) {
		expectFindings(b, b.probe(rc522).Findings, "Choose pn532:spi:SPI0.0 instead")
	})
}

func TestProbeBesideRunningReaders(t *testing.T) {
	const second = "mfrc522:spi:SPI0.1"
	onBench(t, rig.Quirks{}, []string{onSPI + ",reset=GPIO25", onI2C, second}, func(b *bench) {
		b.specs = parse(b, onSPI+",reset=GPIO25", "pn532:spi:SPI0.1") // The second is a wrong choice.
		b.start()
		if got := b.probe(onSPI); got.Chip != "PN532, firmware 1.6" {
			b.Errorf("the running reader: %+v", got)
		}
		expectFindings(b, b.probe(rc522).Findings, "is working there")
		expectFindings(b, b.probe(onI2C+",reset=GPIO25").Findings)
		expectFindings(b, b.probe(second).Findings)
		time.Sleep(time.Second)
		if stats := b.rack.Stats()[0]; stats.Restarts+stats.FailedScans+b.board.Clashes() != 0 {
			b.Errorf("the running reader was disturbed: %v", stats)
		}
	})
}

func TestStats(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{onSPI}, func(b *bench) {
		b.start()
		time.Sleep(5 * time.Second)
		before := b.rack.Stats()[0]
		time.Sleep(10 * time.Second)
		idle := b.rack.Stats()[0]
		rate := float64(idle.Scans-before.Scans) / 10
		if idle.ScansPerSecond < rate-1 || idle.ScansPerSecond > rate+1 ||
			idle.EmptyScan == 0 || idle.TagScan != 0 || idle.ReadRate() != 0 {
			b.Errorf("idle, at %.1f scans a second: %v", rate, idle)
		}
		b.lay(time.Second, card)
		b.Field.DropOut(raw(card), 2)
		time.Sleep(time.Second)
		got, reads := b.rack.Stats()[0], b.Field.Reads(raw(card))
		// A 7-byte UID cannot be read in less than 4.6 ms of air time and 5 of power-up.
		if got.Dropouts != 2 || got.Reads < reads-1 || got.Reads > reads || got.Arrivals != 1 ||
			got.TagScan < 9600*time.Microsecond || !slices.Equal(got.Lying, []hw.UID{card}) {
			b.Errorf("after %d reads: %+v", reads, got)
		}
		if want := fmt.Sprintf("(%d of %d)", got.Reads, got.Reads+2); !strings.Contains(got.String(), want) {
			b.Errorf("no %q in %q", want, got)
		}
		b.lift(time.Second, card)
		if b.rack.Stats()[0].Dropouts != 2 {
			b.Error("a lift was counted as a dropout")
		}
	})
}

func expectInOrder(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	rest := text
	for _, part := range parts {
		_, after, found := strings.Cut(rest, part)
		if !found {
			tb.Fatalf("no %q in its place in:\n%s", part, text)
		}
		rest = after
	}
}

func TestTraceShowsTheFirstExchanges(t *testing.T) {
	eachReader(t, func(b *bench) {
		report, steps := b.rack.Trace(b.Context(), b.specs[0])
		expectFindings(b, report.Findings)
		if b.specs[0].Kind == hw.MFRC522 {
			// A soft reset, the version register, and a request into the FIFO.
			expectInOrder(b, steps, "open SPI0.0", "> 02 0F", "> EE  < 00 92", report.Chip, "> 12 26", "tags found: 0")
			return
		}
		expectInOrder(b, steps, "D4 14 01 17 00", "00 00 FF 00 FF 00", "D5 15 16", "D5 03 32 01 06 07", report.Chip,
			"D4 4A", "D5 4B 00", "tags found: 0")
		b.Connect(false)
		report, steps = b.rack.Trace(b.Context(), b.specs[0])
		expectFindings(b, report.Findings, "no answer", "mode switches")
		expectInOrder(b, steps, "D4 14 01 17 00", "it did not start: no answer")
	})
}

func TestTraceShowsNoUID(t *testing.T) {
	expectNoUID := func(b *bench) string {
		_, steps := b.rack.Trace(b.Context(), b.specs[0])
		for _, part := range []string{"04 A1", "A1 B2", "C3 D4", "E5 80"} {
			if strings.Contains(steps, part) || b.Field.On() {
				b.Fatalf("%s is shown, or the field was left on:\n%s", part, steps)
			}
		}
		return steps
	}
	bothWays(t, func(b *bench) {
		b.lay(0, card)
		expectInOrder(b, expectNoUID(b), "started", "hidden]", "tags found: 1")
		for answers := range 8 {
			b.Field.Garble(answers)
			expectNoUID(b)
		}
	})
}
