package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"gavel/tracker/event"
)

// banner waits until the wall's faults and its damage hold these words, or with "" until there are none.
func (h *hub) banner(fault, damage string) {
	h.t.Helper()
	await(h.t, "the banner", [2]string{fault, damage}, func() [2]string {
		var wall struct{ Disk event.DiskTrouble }
		must(h.t, json.Unmarshal([]byte(h.get("api/state")), &wall))
		got := [2]string{strings.Join(wall.Disk.Faults, " "), strings.Join(wall.Disk.Damage, " ")}
		for i, want := range []string{fault, damage} {
			if want != "" && strings.Contains(got[i], want) {
				got[i] = want
			}
		}
		return got
	})
}

// refuseWrites makes every write to a file fail, or with false work again.
func (p *process) refuseWrites(refuse bool) {
	limit := unix.Rlimit{Cur: unix.RLIM_INFINITY, Max: unix.RLIM_INFINITY}
	if refuse {
		limit.Cur = 0
	}
	must(p.t, unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil))
}

func TestTheHubOutlastsItsDisk(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	h := startHub(t, dir)
	tb := join(t, t.TempDir(), "--hub", h.join, "--join-code", h.code)
	win := func() {
		tb.enter("game: Laws and Stuff\nplayers: Ann, Bo")
		tb.play("Bo: concede")
	}
	wantWins := func(n int) {
		t.Helper()
		line := fmt.Sprintf("\n1,Ann,%d,%d,", 3*n, n)
		await(t, "the wins", true, func() bool { return strings.Contains(h.get("standings.csv"), line) })
	}
	win()
	wantWins(1)

	h.refuseWrites(true)
	win()
	h.banner("Results cannot be stored, and wait at their tables", "fault in the hub's storage")
	wantWins(1)
	h.refuseWrites(false)
	wantWins(2)
	h.banner("", "started again")
	h.request("POST", "api/referee/damage/accept", "")
	h.banner("", "")

	t.Log("The folder is taken from under the hub, which is killed once the table has refilled it.")
	must(t, os.Rename(dir, t.TempDir()+"/gone"))
	h.banner("", "its folder was removed")
	win()
	wantWins(3)
	await(t, "the desk", nil, func() error { _, err := os.Stat(dir + "/event.json"); return err })
	await(t, "the refill", false, func() bool { return strings.Contains(h.get("api/state"), "has lost") })
	tb.kill()
	h.kill()
	h = startHub(t, dir)
	wantWins(3)
	h.banner("", "")
}
