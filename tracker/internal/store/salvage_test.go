package store

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker/internal/disk"
	"gavel/tracker/view"
)

// repair checks that the table finds damage, and salvages the folder.
func repair(t *testing.T, dir string) Salvaged {
	t.Helper()
	s, err := openAsTable(t, dir)
	if err == nil {
		current, _ := s.Current()
		_, err = s.Journal(current) // as the table does next
		closeTable(t, s)
	}
	if !errors.Is(err, ErrDamaged) {
		t.Fatalf("the damage gave %v", err)
	}
	saved, err := Salvage(dir)
	must(t, err)
	return saved
}

// salvage checks that damage is noticed, that the file is kept as it was, and
// that the new database is sound.
func salvage(t *testing.T, damaged []byte) Salvaged {
	t.Helper()
	dir := folderWith(t, damaged)
	saved := repair(t, dir)
	if kept, _ := os.ReadFile(filepath.Join(dir, saved.SetAside)); !bytes.Equal(kept, damaged) {
		t.Error("the damaged file was changed")
	}
	s := table(t, dir)
	must(t, s.Verify())
	list, err := s.Summaries(0, -1)
	must(t, err)
	for _, m := range list {
		if log, err := s.Journal(m.ID); err != nil || len(log.Entries) != m.Entries {
			t.Errorf("match %d has %d of %d entries, %v", m.ID, len(log.Entries), m.Entries, err)
		}
	}
	return saved
}

func TestSalvage(t *testing.T) {
	whole := filled(t)
	pageSize := newest.pageSize
	pages := len(whole) / pageSize
	overwritten := func(page int) []byte {
		damaged := bytes.Clone(whole)
		_, _ = rand.NewChaCha8([32]byte{byte(page)}).Read(damaged[page*pageSize : (page+1)*pageSize])
		return damaged
	}
	t.Run("the first page holds no match", func(t *testing.T) {
		saved := salvage(t, overwritten(0))
		if saved.Matches != someMatches || saved.CutShort != 0 || saved.Tags != someTags {
			t.Errorf("saved %+v", saved)
		}
	})
	t.Run("a page of moves touches two matches at most", func(t *testing.T) {
		saved := salvage(t, overwritten(pages/2))
		if saved.Matches != someMatches || saved.CutShort < 1 || saved.CutShort > 2 || saved.Tags != someTags {
			t.Errorf("saved %+v", saved)
		}
	})
	t.Run("a page of tags costs only those", func(t *testing.T) {
		saved := salvage(t, overwritten(pages-1))
		if saved.Matches != someMatches || saved.Tags < someTags/2 || saved.Tags == someTags {
			t.Errorf("saved %+v", saved)
		}
	})
	t.Run("half a file holds the older matches", func(t *testing.T) {
		if saved := salvage(t, whole[:len(whole)/2]); saved.Matches-saved.CutShort < someMatches/4 {
			t.Errorf("saved %+v", saved)
		}
	})
	t.Run("no database at all", func(t *testing.T) {
		if saved := salvage(t, []byte("a letter to a friend, saved over the database")); saved.Matches != 0 {
			t.Errorf("saved %+v", saved)
		}
	})
	t.Run("each table's first page", func(t *testing.T) {
		for page := 1; page < 8; page++ {
			salvage(t, overwritten(page))
		}
	})
}

func TestASecondDamagedFileDoesNotReplaceTheFirst(t *testing.T) {
	dir := t.TempDir()
	for _, text := range []string{"the first", "the second"} {
		must(t, os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o600))
		_, err := Salvage(dir)
		must(t, err)
	}
	if first, _ := os.ReadFile(filepath.Join(dir, FileName+".damaged-1")); string(first) != "the first" {
		t.Errorf("the first is now %q", first)
	}
}

// crashed is a copy of a running table's folder, as a kill leaves it.
func crashed(t *testing.T, s *Store) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(string(s.dir))))
	return dir
}

// flip changes a bit of the first or the last place in a file that holds some text.
func flip(t *testing.T, path, text string, find func(file, text []byte) int) {
	t.Helper()
	file, err := os.ReadFile(path)
	must(t, err)
	file[find(file, []byte(text))] ^= 1
	must(t, os.WriteFile(path, file, 0o600))
}

func TestAFlipInTheLogCostsNoMoveThatALaterFrameHolds(t *testing.T) {
	s := table(t, t.TempDir())
	play(t, s, begin(t, s), 30)
	dir := crashed(t, s)
	flip(t, filepath.Join(dir, FileName+"-wal"), "move 33:", bytes.Index)

	// Readers and other writers say so, and leave the evidence as it is.
	reader, err := OpenToRead(dir)
	must(t, err)
	log, err := reader.Journal(1)
	if len(log.Entries) != 32 || !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "the last 28 moves") {
		t.Errorf("a reader gets %d entries, %v", len(log.Entries), err)
	}
	must(t, reader.Close())
	if _, err := Open(dir); !errors.Is(err, ErrDamaged) {
		t.Errorf("a writer gets %v", err)
	}

	if saved := repair(t, dir); saved.Lost() || !saved.Counted {
		t.Errorf("saved %+v", saved)
	}
	wantEntries(t, table(t, dir), 1, 60)
}

func TestMovesThatAreLostAreCounted(t *testing.T) {
	s := table(t, t.TempDir())
	m := begin(t, s)
	play(t, s, m, 5)
	size := disk.Size(s.dir.database() + "-wal")
	play(t, s, m, 7)
	begin(t, s)
	dir := crashed(t, s)
	must(t, os.Truncate(filepath.Join(dir, FileName+"-wal"), size))
	if saved := repair(t, dir); saved.LostMoves != 7+someMoves || saved.LostMatches != 1 {
		t.Errorf("saved %+v", saved)
	}

	after := table(t, dir)
	report, err := after.Unreported()
	if err != nil || report == nil || report.LostMatches != 1 {
		t.Errorf("the report that waits is %+v, %v", report, err)
	}
	if m := begin(t, after); m.ID != 3 {
		t.Errorf("a new match has the ID %d; the lost one had 2", m.ID)
	}
}

func TestALogThatIsCutShortSaysSo(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	begin(t, s)
	must(t, s.Close())
	flip(t, s.dir.database(), "move 21:", bytes.LastIndex)
	saved := repair(t, dir)
	if saved.LostMoves != 10 || saved.CutShort != 1 || !reflect.DeepEqual(saved.Stale, []int64{1}) {
		t.Errorf("saved %+v", saved)
	}
	log, err := table(t, dir).Journal(1)
	if err != nil || len(log.Standing) != 20 || !log.HasNote(LostEntriesNote) {
		t.Errorf("%d moves stand, %v; the log ends with %+v", len(log.Standing), err, log.Entries[len(log.Entries)-1])
	}
}

func TestACardFileIsMendedFromOneThatIsTheSame(t *testing.T) {
	for spare, cardless := range map[string]int{"the house cards": 0, "other house cards": 1} {
		s := open(t, t.TempDir())
		m, entries := someMatch()
		m.House = "the house cards"
		must(t, errors.Join(s.Save(m, entries), s.Close()))
		flip(t, s.dir.database(), m.House, bytes.Index)
		saved, err := Salvage(string(s.dir), spare)
		must(t, err)
		got, err := table(t, string(s.dir)).Match(1)
		if err != nil || saved.Cardless != cardless || (got.House == m.House) != (cardless == 0) {
			t.Errorf("with %s: saved %+v; the cards are %q, %v", spare, saved, got.House, err)
		}
	}
}

func TestARuinedDatabaseCostsOnlyWhatCameAfterTheBackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := table(t, t.TempDir())
		tag := view.Tag{UID: "04A1B2C3", Kind: view.UndoTag}
		must(t, errors.Join(s.SaveTags([]view.Tag{tag}), s.SetSetting("pin", "1234")))
		m := begin(t, s)
		for range 5 {
			play(t, s, m, 2)
			time.Sleep(backupEvery + time.Minute)
			synctest.Wait()
		}
		if kept := s.dir.backups(0); len(kept) != backupsKept {
			t.Errorf("the backups are %v", kept)
		}
		play(t, s, m, 3)

		dir := crashed(t, s)
		must(t, disk.Remove(filepath.Join(dir, FileName), filepath.Join(dir, FileName+"-wal")))
		if saved := repair(t, dir); saved.LostMoves != 3 || saved.Backup.IsZero() || saved.SettingsDiffer {
			t.Errorf("saved %+v", saved)
		}
		after := table(t, dir)
		wantEntries(t, after, 1, someMoves+10+1) // and the note
		found, err := after.Tag(tag.UID)
		pin, _ := after.Setting("pin")
		if err != nil || found == nil || *found != tag || pin != "1234" {
			t.Errorf("the tag is %v, and the PIN %q, %v", found, pin, err)
		}
	})
}

func TestDamageDisplacesNoBackup(t *testing.T) {
	s := table(t, t.TempDir())
	m := begin(t, s)
	closeTable(t, s)
	good := s.dir.backups(0)

	s = table(t, string(s.dir))
	play(t, s, m, 1)
	must(t, s.db.exec(`UPDATE entries SET public = 'Ann: Win' WHERE number = 4`))
	closeTable(t, s)
	if now := s.dir.backups(0); len(good) != 1 || !reflect.DeepEqual(now, good) {
		t.Errorf("the backups were %v, and are %v", good, now)
	}
	if saved := repair(t, string(s.dir)); saved.Lost() {
		t.Errorf("saved %+v", saved)
	}
	wantEntries(t, table(t, string(s.dir)), 1, someMoves+1)
}

func TestGoingBackToABackupByHand(t *testing.T) {
	s := table(t, t.TempDir())
	m, dir := begin(t, s), s.dir
	closeTable(t, s)
	old := dir.backups(0)[0].path
	s = table(t, string(dir))
	play(t, s, m, 4)
	closeTable(t, s)

	must(t, errors.Join(disk.Copy(old, dir.database()), os.Remove(dir.file(witnessName))))
	s = table(t, string(dir))
	wantEntries(t, s, 1, someMoves)
	closeTable(t, s)
	// The later backups are another database's now, and no repair brings their moves back.
	must(t, dir.markDamaged())
	repair(t, string(dir))
	wantEntries(t, table(t, string(dir)), 1, someMoves)
}

func TestARepairThatWasCutOffIsFinished(t *testing.T) {
	s := table(t, t.TempDir())
	play(t, s, begin(t, s), 5)
	repaired, cutOff := folder(crashed(t, s)), folder(crashed(t, s))
	_, err := Salvage(string(repaired))
	must(t, err)
	// The old log has gone, and the new file has yet to take its place.
	must(t, errors.Join(disk.Copy(repaired.database(), cutOff.file(nextName)), cutOff.markDamaged()))
	must(t, os.Remove(cutOff.database()+"-wal"))
	wantEntries(t, table(t, string(cutOff)), 1, someMoves+5)
}
