package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"time"

	"gavel/cmd/internal/cmdtest"
	"gavel/tracker"
	"gavel/tracker/view"
)

// TestNoAcknowledgedMoveIsLost kills the real program in mid-play, 200 times.
// Each move is a Law of Charging, so the fatigue at the table counts the moves.
func TestNoAcknowledgedMoveIsLost(t *testing.T) {
	gavel, dir, rng := cmdtest.Binary(t, "gavel"), t.TempDir(), rand.New(rand.NewPCG(4, 200))
	begin := exec.Command(gavel, "--data", dir, "--json")
	begin.Stdin = strings.NewReader("game: Laws and Stuff\nplayers: Ann, Bo\n")
	if out, err := begin.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	acknowledged := 0
	for kill := range 200 {
		// With no move to wait for, the kill lands while the table is opening.
		waitFor, linger := rng.IntN(4), time.Duration(rng.Int64N(int64(3*time.Millisecond)))
		if waitFor == 0 {
			linger *= 20
		}
		first, last := playUntilKilled(t, exec.Command(gavel, "--data", dir, "--json"), waitFor, linger)
		if first != 0 && first <= acknowledged {
			t.Fatalf("kill %d: move %d had been acknowledged, and play went on with move %d", kill, acknowledged, first)
		}
		acknowledged = max(acknowledged, last)
	}
	table, err := tracker.Open(tracker.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	v := table.View()
	if v.Match == nil || movesMade(v.State) < acknowledged || acknowledged < 200 ||
		strings.Contains(v.Notice.Text, "damaged") {
		t.Fatalf("%d moves were acknowledged; the table opens on %+v, with %+v", acknowledged, v.State, v.Notice)
	}
}

// playUntilKilled feeds moves as fast as they are taken, and returns the
// numbers of the first and the last that were acknowledged.
func playUntilKilled(t *testing.T, table *exec.Cmd, waitFor int, linger time.Duration) (first, last int) {
	in, _ := table.StdinPipe()
	out, _ := table.StdoutPipe()
	var complaints strings.Builder
	table.Stderr = &complaints
	if err := table.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		// Whoever's turn it is not is refused, and play goes on.
		for err := error(nil); err == nil; {
			_, err = io.WriteString(in, "Ann: Charging\nBo: Charging\n")
		}
	}()
	stuck := time.AfterFunc(time.Minute, func() { _ = table.Process.Kill() })
	defer stuck.Stop()
	seen := 0
	for states := bufio.NewScanner(out); ; seen++ {
		if seen == waitFor {
			stuck.Reset(linger)
		}
		var state view.State
		if !states.Scan() || json.Unmarshal(states.Bytes(), &state) != nil {
			break
		}
		last = movesMade(state)
		if first == 0 {
			first = last
		}
	}
	ended := table.Wait()
	if seen < waitFor || fmt.Sprint(ended) != "signal: killed" || strings.Contains(complaints.String(), "damaged") {
		t.Fatalf("the table ended with %v after %d moves:\n%.2000s", ended, seen, &complaints)
	}
	return first, last
}

func movesMade(state view.State) int {
	return state.Players[0].Fatigue + state.Players[1].Fatigue - 2*10
}
