package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"gavel/tracker/internal/disk"
)

const (
	backupFolder = "backups"
	// backupName holds the database's ID and serial.
	backupName  = "gavel-%08x-%d.db"
	backupsKept = 3
	backupEvery = time.Hour
	// backupAfter keeps a backup out of the way of the start.
	backupAfter = time.Minute
	// backedUpAtClose is the largest database whose backup may hold up the end.
	backedUpAtClose = 8 << 20
)

// backup is one file of the backup folder.
type backup struct {
	path   string
	id     uint32
	serial int64
	made   time.Time
}

// backups lists those of one database, the newest first. For an ID of 0, that
// is the database that was backed up last.
func (f folder) backups(id uint32) (list []backup) {
	files, _ := os.ReadDir(f.file(backupFolder)) // a folder that cannot be read holds none
	for _, file := range files {
		b := backup{path: filepath.Join(f.file(backupFolder), file.Name())}
		_, _ = fmt.Sscanf(file.Name(), backupName, &b.id, &b.serial) // the next line tells
		if info, err := file.Info(); err == nil && file.Name() == fmt.Sprintf(backupName, b.id, b.serial) {
			b.made = info.ModTime()
			list = append(list, b)
		}
	}
	if id == 0 && list != nil {
		id = slices.MaxFunc(list, func(a, b backup) int { return a.made.Compare(b.made) }).id
	}
	list = slices.DeleteFunc(list, func(b backup) bool { return b.id != id })
	slices.SortFunc(list, func(a, b backup) int { return cmp.Compare(b.serial, a.serial) })
	return list
}

// BackedUp is when the newest backup was made. It is zero if there is none.
func (s *Store) BackedUp() time.Time {
	t, _ := s.tally() // without one there is no backup to find
	if list := s.dir.backups(t.ID); t.ID != 0 && len(list) > 0 {
		return list[0].made
	}
	return time.Time{}
}

// backUp copies the database if it has changed, through a connection of its own,
// so that no move waits. Only a copy that is found whole displaces an older one.
func (f folder) backUp(ctx context.Context, id uint32) error {
	if f.marked() {
		return nil
	}
	source, err := connect(f.database(), toRead)
	if err != nil {
		return err
	}
	defer source.close()
	now, err := source.tally()
	older := f.backups(id)
	if err != nil || now.ID != id || now.Serial == 0 || len(older) > 0 && older[0].serial >= now.Serial {
		return err
	}
	dir := f.file(backupFolder)
	if os.Mkdir(dir, 0o750) == nil {
		disk.Resemble(dir, string(f))
	}
	draft := filepath.Join(dir, "unfinished")
	if err := disk.Remove(draft, draft+"-journal"); err != nil {
		return err
	}
	defer os.Remove(draft)
	if _, err := source.conn.ExecContext(ctx, `VACUUM INTO ?`, draft); err != nil {
		return err
	}
	copied, err := checkBackup(ctx, draft)
	if err != nil {
		return err
	}
	disk.Resemble(draft, f.database())
	if err := disk.Rename(draft, filepath.Join(dir, fmt.Sprintf(backupName, id, copied.Serial))); err != nil {
		return err
	}
	for _, b := range older[min(len(older), backupsKept-1):] {
		err = errors.Join(err, os.Remove(b.path))
	}
	return err
}

func checkBackup(ctx context.Context, path string) (tally, error) {
	d, err := connect(path, toReadAlone)
	if err != nil {
		return tally{}, err
	}
	defer d.close()
	if err := d.checkRows(ctx, 0); err != nil {
		return tally{}, err
	}
	return d.tally()
}

// backups makes a table's backups, in the background. A nil one makes none.
type backups struct {
	dir folder
	id  uint32
	// running is held while one is made, and ctx ends it.
	running sync.Mutex
	ctx     context.Context
	cancel  context.CancelFunc

	mu      sync.Mutex
	last    time.Time
	planned *time.Timer
}

func newBackups(f folder, id uint32) *backups {
	b := &backups{dir: f, id: id}
	b.ctx, b.cancel = context.WithCancel(context.Background())
	// A Pi has no clock of its own, so a backup can seem to come from the future.
	if list := f.backups(id); len(list) > 0 && list[0].made.Before(time.Now()) {
		b.last = list[0].made
	}
	return b
}

// plan sees to it that what is stored now will be backed up.
func (b *backups) plan() {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.planned != nil {
		return
	}
	b.planned = time.AfterFunc(max(backupAfter, backupEvery-time.Since(b.last)), func() {
		b.mu.Lock()
		b.planned, b.last = nil, time.Now()
		b.mu.Unlock()
		b.make(b.ctx)
	})
}

func (b *backups) make(ctx context.Context) {
	b.running.Lock()
	defer b.running.Unlock()
	if ctx.Err() == nil {
		// Damage is marked for the next start. The doctor shows any other failure, by the backup's age.
		_ = b.dir.explain(b.dir.backUp(ctx, b.id))
	}
}

// finish ends the backups, with a last one if that is quick.
func (b *backups) finish() {
	if b == nil || b.ctx.Err() != nil {
		return
	}
	b.cancel()
	b.mu.Lock()
	if b.planned != nil {
		b.planned.Stop()
	}
	b.mu.Unlock()
	b.make(b.ctx) // this only waits for one that is under way
	if disk.Size(b.dir.database())+disk.Size(b.dir.database()+"-wal") <= backedUpAtClose {
		b.make(context.Background())
	}
}
