package store

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTheRunningClockHoldsOnlyForItsPlaceInTheLog(t *testing.T) {
	dir := t.TempDir()
	want := Clock{Spent: 17 * time.Second, Extra: time.Minute}
	s := open(t, dir)
	must(t, s.SaveClock(3, 40, Clock{Spent: time.Hour, TimedOut: true, Paused: true}))
	must(t, s.SaveClock(3, 41, want))
	must(t, s.Close())

	s = open(t, dir)
	if got, ok := s.SavedClock(3, 41); !ok || got != want {
		t.Errorf("the clock is %+v, %t", got, ok)
	}
	_, afterAMove := s.SavedClock(3, 42)
	_, ofAnother := s.SavedClock(4, 41)
	if afterAMove || ofAnother {
		t.Errorf("it holds after a move: %t; for another match: %t", afterAMove, ofAnother)
	}

	path := filepath.Join(dir, clockName)
	file, err := os.ReadFile(path)
	must(t, err)
	for at := range file {
		file[at] ^= 1
		must(t, os.WriteFile(path, file, 0o600))
		if got, ok := s.SavedClock(3, 41); ok {
			t.Fatalf("with byte %d damaged, the clock is %+v", at, got)
		}
		file[at] ^= 1
	}
}
