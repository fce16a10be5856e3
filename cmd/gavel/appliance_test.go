//go:build cgo && linux

package main

import (
	"net"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The test stands in for systemd: it listens to the window, and then ends it as
// the watchdog would.
func TestTheWindowFeedsTheWatchdog(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "notify")
	systemd, err := net.ListenPacket("unixgram", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer systemd.Close()
	d := newDesk(t, 800, 480)
	t.Setenv("NOTIFY_SOCKET", socket)
	t.Setenv("WATCHDOG_USEC", "400000")
	t.Setenv("WATCHDOG_PID", "1") // under cage it is not the table's
	d.open()
	_ = systemd.SetDeadline(time.Now().Add(patience))
	for _, want := range []string{"READY=1", "WATCHDOG=1", "WATCHDOG=1"} {
		message := make([]byte, 64)
		if n, _, err := systemd.ReadFrom(message); string(message[:n]) != want {
			t.Fatalf("systemd heard %q (%v), want %s", message[:n], err, want)
		}
	}
	d.stop(syscall.SIGABRT)
	// Other checks may fail here.
	said, _ := d.command(d.binary, "doctor", "--data", d.data, "--reader", "sim", "--seconds", "0").Output()
	for _, want := range []string{"SIGABRT", "watchdog", filepath.Join(d.data, "crashes", "latest.txt")} {
		if !strings.Contains(string(said), want) {
			t.Errorf("the doctor does not say %q:\n%s", want, said)
		}
	}
}

func TestFirstStartOffersThreeThings(t *testing.T) {
	d := newDesk(t, 800, 480)
	d.open()
	offers := map[string]string{"New game": "Add player", "Readers": "Find a reader", "Tags": "0 of 77"}
	for label, leadsTo := range offers {
		d.see("Play now", "Set up a reader", "Enrol a deck")
		d.touch(label)
		d.see(leadsTo)
		d.touch("Back")
	}
}
