package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/nats-io/nats-server/v2/server"
)

// lowRoom is the free space below which the wall warns. An evening's event takes a few MiB.
const lowRoom = 32 << 20

// store is the NATS server's part of the hub's folder.
type store struct {
	dir string
	// opened is the folder of streams that the running server has open.
	opened os.FileInfo
}

// markerPath is a file that exists while a server has the store open.
func (s *store) markerPath() string { return filepath.Join(s.dir, "running") }

func (s *store) streamsPath() string {
	return filepath.Join(s.dir, server.JetStreamStoreDir, server.DEFAULT_GLOBAL_ACCOUNT, "streams")
}

// wasLeftOpen reports whether the last server was cut off.
func (s *store) wasLeftOpen() bool {
	_, err := os.Stat(s.markerPath())
	return err == nil
}

func (s *store) markOpen() {
	_ = os.WriteFile(s.markerPath(), nil, 0o600) // without it, a kill is taken for damage
	s.opened, _ = os.Stat(s.streamsPath())
}

func (s *store) markClosed() { _ = os.Remove(s.markerPath()) }

// check says why a server can no longer be trusted to store.
func (s *store) check(running *server.Server) error {
	// Writes to a deleted file succeed, so the server itself would not know.
	if now, err := os.Stat(s.streamsPath()); s.opened != nil && (err != nil || !os.SameFile(now, s.opened)) {
		return errors.New("its folder was removed or replaced")
	}
	if !running.JetStreamEnabled() {
		return errors.New("the disk was full, or refused a write")
	}
	if health := running.Healthz(&server.HealthzOptions{}); health.Error != "" {
		return errors.New(health.Error)
	}
	return nil
}

// checkRoom warns of a disk that is nearly full.
func (s *store) checkRoom() error {
	if free, known := freeSpace(s.dir); known && free < lowRoom {
		return fmt.Errorf("the disk that holds %s has only %d MiB free: make room on it", s.dir, free>>20)
	}
	return nil
}

// tryWriting finds out whether the disk would take a record of the greatest size.
func (s *store) tryWriting() error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(s.dir, "trial"))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.Write(make([]byte, 1<<20)); err != nil {
		return err
	}
	return file.Sync()
}
