package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gavel/hw"
	"gavel/hw/hwtest"
	"gavel/tracker"
	"gavel/tracker/view"
)

// openOn opens a table as the program does, but on emulated chips.
func openOn(tb testing.TB, options tracker.Options, chips *hwtest.Rig, specs []hw.Spec) *session {
	tb.Helper()
	table, err := tracker.Open(options)
	if err != nil {
		tb.Fatal(err)
	}
	s := &session{table: table}
	s.onClose(func() { _ = table.Close() })
	tb.Cleanup(s.close)
	if err := s.wireReaders(chips.NewRack, specs); err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestTheBuzzerGetsTheTablesCues(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		chips := hwtest.NewRig(t, "pn532:spi:SPI0.0,buzzer=GPIO23")
		table := openOn(t, tracker.Options{Dir: t.TempDir()}, chips, chips.Specs).table
		const match = "game: Laws and Stuff\ntimer: 30\nplayers: Ann, Bo\n"
		if err := table.StartFrom("match", strings.NewReader(match)); err != nil {
			t.Fatal(err)
		}
		heard := 0
		hear := func(wait time.Duration, beeps int, what string) {
			t.Helper()
			time.Sleep(wait)
			heard += beeps
			if chips.Beeps() != heard {
				t.Fatalf("%d beeps after %s, want %d", chips.Beeps(), what, heard)
			}
		}
		chips.Antennas[0].Tap("04A1B2C3")
		hear(2*time.Second, 2, "an unknown tag")
		chips.Antennas[0].Tap(hw.UID(table.PracticeTags()[0].UID))
		hear(2*time.Second, 1, "a card")
		hear(time.Minute, 3+1, "the warning and the end of the time")
	})
}

func TestReadersScanFasterOnceAMatchBegins(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		chips := hwtest.NewRig(t, "pn532:spi:SPI0.0")
		s := openOn(t, tracker.Options{Dir: t.TempDir()}, chips, chips.Specs)
		rateAfter := func(wait time.Duration) float64 {
			time.Sleep(wait)
			return s.rack.Stats()[0].ScansPerSecond
		}
		before := rateAfter(5 * time.Second)
		const match = "game: Laws and Stuff\ntimer: off\nplayers: Ann, Bo\n"
		if err := s.table.StartFrom("match", strings.NewReader(match)); err != nil {
			t.Fatal(err)
		}
		during, after := rateAfter(5*time.Second), rateAfter(4*time.Minute)
		if before > 25 || during < 55 || after > 25 {
			t.Errorf("%.0f scans a second before the match, %.0f in it, and %.0f later", before, during, after)
		}
	})
}

const eightPlayers = "game: Laws and Stuff\ntimer: off\nplayers: Ann, Bo, Cy, Di, Eli, Flo, Gus, Hal\n"

// BenchmarkTagToView times a card from entering a reader's field to the view
// that shows its draft, with a preview for each of eight players. The emulators
// keep the chips' bus and air times, so it runs on the real clock:
//
//	go test ./cmd/gavel -run '^$' -bench TagToView -benchtime 200x
func BenchmarkTagToView(b *testing.B) {
	eight := func(chip string) (specs []string) {
		for _, pin := range []int{5, 6, 12, 13, 16, 20, 21, 26} {
			specs = append(specs, fmt.Sprintf("%s:spi:SPI0.0,cs=GPIO%d", chip, pin))
		}
		return specs
	}
	for _, setup := range []struct {
		name  string
		specs []string
	}{
		{"pn532-spi", []string{"pn532:spi:SPI0.0"}},
		{"pn532-uart", []string{"pn532:uart:/dev/ttyUSB0"}},
		{"pn532-i2c", []string{"pn532:i2c:I2C1"}},
		{"mfrc522", []string{"mfrc522:spi:SPI0.0"}},
		{"8-pn532", eight("pn532")},
		{"8-mfrc522", eight("mfrc522")},
	} {
		b.Run(setup.name, func(b *testing.B) { timeTaps(b, hwtest.NewRig(b, setup.specs...)) })
	}
}

func timeTaps(b *testing.B, chips *hwtest.Rig) {
	table := openOn(b, tracker.Options{Dir: b.TempDir()}, chips, chips.Specs).table
	cards := []struct {
		uid  hw.UID
		name view.Key
	}{{"04A1B2C3D4E580", "Steal"}, {"0411223344AA80", "Law of Striking"}}
	list := "uid,kind,name\n"
	for _, card := range cards {
		list += fmt.Sprintf("%s,card,%s\n", card.uid, card.name)
	}
	if _, err := table.Data().ImportTags("tags", strings.NewReader(list)); err != nil {
		b.Fatal(err)
	}
	if err := table.StartFrom("match", strings.NewReader(eightPlayers)); err != nil {
		b.Fatal(err)
	}
	shown := make(chan time.Time, 1)
	var awaited sync.Map
	defer table.Watch(func(v view.View) {
		if draft := v.Match.Draft; draft != nil {
			if _, ok := awaited.LoadAndDelete(draft.Card.Key); ok {
				shown <- time.Now()
			}
		}
	})()
	for _, antenna := range chips.Antennas {
		antenna.WaitScanning()
	}

	timer := hwtest.NewTapTimer()
	for n := 0; b.Loop(); n++ {
		timer.Pause()
		antenna, card := chips.Antennas[n%len(chips.Antennas)], cards[n%len(cards)]
		awaited.Store(card.name, true)
		start := time.Now()
		antenna.Lay(card.uid)
		select {
		case at := <-shown:
			timer.Add(at.Sub(start))
		case <-time.After(10 * time.Second):
			b.Fatalf("%s was not drafted: %+v", card.name, table.View().Notice)
		}
		antenna.Lift(card.uid)
	}
	timer.Report(b)
}
