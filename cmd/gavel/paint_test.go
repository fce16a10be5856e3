//go:build cgo && linux

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"gavel/cmd/internal/cmdtest"
	"gavel/hw/hwtest"
)

// BenchmarkTagToFrame times a card from entering a serial PN532's field until the
// real program has painted its draft: until the display's own pixels have stopped
// changing. That includes software GL, which a Pi's GPU would do.
func BenchmarkTagToFrame(b *testing.B) {
	// Xvfb syncs this file whenever it draws, so it must not be on a disk.
	folder, err := os.MkdirTemp("/dev/shm", "gavel")
	must(b, err)
	b.Cleanup(func() { _ = os.RemoveAll(folder) })
	d := newDeskFor(b, cmdtest.Binary(b, "gavel"), 800, 480, "-fbdir", folder)
	pixels := mapFile(b, filepath.Join(folder, "Xvfb_screen0"))

	cards := []string{"Steal", "Law of Striking"}
	uids := d.enrol("card,"+cards[0], "card,"+cards[1])
	d.open("--from", d.file(eightPlayers))
	d.see("Ready")
	d.tap("card," + cards[1]) // The first draft also loads what it draws with.
	d.see("plays " + cards[1])

	timer := hwtest.NewTapTimer()
	for n := 0; b.Loop(); n++ {
		card := n % len(cards)
		timer.Pause()
		before := bytes.Clone(pixels)
		start := time.Now()
		d.reader.Lay(uids[card])
		timer.Add(lastChange(b, pixels, before).Sub(start))
		d.see("plays " + cards[card])
		d.reader.Lift(uids[card])
	}
	timer.Report(b)
}

func mapFile(b *testing.B, path string) []byte {
	file, err := os.Open(path)
	must(b, err)
	defer file.Close()
	info, err := file.Stat()
	must(b, err)
	mapped, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
	must(b, err)
	b.Cleanup(func() { _ = syscall.Munmap(mapped) })
	return mapped
}

// lastChange waits for the pixels to differ from what was seen, and then to be
// still. It returns when they last changed.
func lastChange(b *testing.B, pixels, seen []byte) (changed time.Time) {
	const still = 100 * time.Millisecond
	for start := time.Now(); changed.IsZero() || time.Since(changed) < still; time.Sleep(time.Millisecond) {
		if !bytes.Equal(pixels, seen) {
			changed = time.Now()
			copy(seen, pixels)
		}
		if time.Since(start) > patience {
			b.Fatal("the display did not change, or did not come to rest")
		}
	}
	return changed
}
