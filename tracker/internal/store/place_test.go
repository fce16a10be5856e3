package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gavel/tracker/internal/disk"
)

func TestADeletedDatabaseIsWrittenOutAgain(t *testing.T) {
	for _, deleted := range []string{".", FileName, FileName + "-wal", witnessName} {
		t.Run(deleted, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "data")
			s := table(t, dir)
			begin(t, s)
			m := begin(t, s)
			reader, err := OpenToRead(dir)
			must(t, err)
			defer reader.Close()

			must(t, os.RemoveAll(filepath.Join(dir, deleted)))
			play(t, s, m, 2)
			after := table(t, crashed(t, s))
			wantEntries(t, after, 1, someMoves)
			wantEntries(t, after, 2, someMoves+2)
			wantEntries(t, reader, 2, someMoves+2)
			if _, err := Lock(dir); !errors.Is(err, errClaimed) || after.Testimony() != Witnessed {
				t.Errorf("a second table gets %v; the witness says %v", err, after.Testimony())
			}
		})
	}
}

func TestAReplacedFolderTakesNoMove(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	s := table(t, dir)
	m := begin(t, s)
	must(t, os.RemoveAll(dir))
	other := open(t, dir)
	must(t, errors.Join(other.SetSetting("whose", "another's"), other.Close()))

	for range 2 {
		err := oneMove(s, m)
		if err == nil || !strings.Contains(err.Error(), "has been replaced") || !strings.HasSuffix(err.Error(), "-1") {
			t.Fatalf("the move gave %v", err)
		}
	}
	closeTable(t, s)
	if n, err := table(t, dir).Count(); n != 0 || err != nil {
		t.Errorf("the other database has %d matches, %v", n, err)
	}
	kept, err := os.ReadFile(filepath.Join(dir, FileName+".replaced-1"))
	must(t, err)
	wantEntries(t, table(t, folderWith(t, kept)), 1, someMoves)
}

func TestAFileCopiedOverTheDatabaseTakesNoMove(t *testing.T) {
	s := table(t, t.TempDir())
	m := begin(t, s)
	closeTable(t, s)
	s = table(t, string(s.dir))
	play(t, s, m, 1)
	must(t, os.WriteFile(s.dir.database(), filled(t), 0))
	must(t, os.Chtimes(s.dir.database(), time.Time{}, time.Now().Add(time.Second))) // file times are coarse
	for range 2 {
		if err := oneMove(s, m); !errors.Is(err, ErrDamaged) {
			t.Fatalf("the move gave %v", err)
		}
	}
}

func TestOtherWritersAreNoIntruders(t *testing.T) {
	s := table(t, t.TempDir())
	m, other := begin(t, s), open(t, string(s.dir))
	for range 30 {
		must(t, other.Add(someMatch()))
		play(t, s, m, 1)
	}
	must(t, table(t, crashed(t, s)).Verify())
}

func TestAnotherDatabaseIsNotTakenForALoss(t *testing.T) {
	s := table(t, t.TempDir())
	play(t, s, begin(t, s), 40)
	closeTable(t, s)
	must(t, disk.Write(s.dir.database(), filled(t)))
	for _, want := range []Testimony{OtherDatabase, Witnessed} {
		s = table(t, string(s.dir))
		if n, err := s.Count(); s.Testimony() != want || n != someMatches || err != nil {
			t.Errorf("the witness says %v of %d matches, %v", s.Testimony(), n, err)
		}
		closeTable(t, s)
	}
}

func TestTheAppliancesEmptyFileIsNoDamage(t *testing.T) {
	dir := folderWith(t, nil)
	must(t, os.Chmod(filepath.Join(dir, FileName), 0o660))
	s := table(t, dir)
	must(t, s.SaveClock(begin(t, s).ID, someMoves, Clock{}))
	closeTable(t, s)
	for _, path := range []string{s.dir.file(witnessName), s.dir.file(clockName), s.dir.backups(0)[0].path} {
		if info, err := os.Stat(path); err != nil || info.Mode() != 0o660 {
			t.Errorf("%s is not the group's to write: %v, %v", path, info.Mode(), err)
		}
	}
}
