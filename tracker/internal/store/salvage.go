package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gavel/tracker/internal/disk"
)

// Salvaged says what Salvage did.
type Salvaged struct {
	// SetAside is the damaged file's new name, or "" if it was gone.
	SetAside string
	// Matches and Tags count what the new database holds.
	Matches, Tags int
	// Backup is when the backup that helped was made. It is zero if none did.
	Backup time.Time

	// Counted says that it is known what the database held. Otherwise more may be lost than is told below.
	Counted                          bool
	LostMatches, LostMoves, LostTags int
	// CutShort counts the saved matches that have lost the end of their log, and
	// Cardless those that have lost a card file. A note in each one's log says so.
	CutShort, Cardless int
	// TagsDiffer and SettingsDiffer say that some are missing, or as they were at an earlier time.
	TagsDiffer, SettingsDiffer bool

	// Stale is the matches whose board and result must be worked out again from their moves.
	Stale []int64
}

// Lost reports whether anything is known to be lost.
func (s Salvaged) Lost() bool {
	return s.LostMatches+s.LostMoves+s.CutShort+s.Cardless > 0 || s.TagsDiffer || s.SettingsDiffer
}

// reportSetting keeps a salvage's report until the table has shown it.
const reportSetting = "salvaged"

// Unreported returns the report of a salvage, if the table has yet to show it.
func (s *Store) Unreported() (*Salvaged, error) {
	report, err := s.Setting(reportSetting)
	return JSON[*Salvaged](report).Decode(), err
}

// Reported says that the table has shown the report.
func (s *Store) Reported() error {
	return s.write(func(d *database, t *tally) error { return settingList.forget(d, t, reportSetting) })
}

// Salvage builds a new database from what can be read of the one in dir and of
// its backups, and keeps the damaged one, untouched, under another name.
// cardFiles can stand in for those of the stored ones that are the same to the
// letter. The caller holds the folder's lock. The damaged file stays in its place
// until the new one is whole, so an interrupted salvage is done again.
func Salvage(dir string, cardFiles ...string) (Salvaged, error) {
	saved, err := folder(dir).salvage(cardFiles)
	return saved, folder(dir).explain(err)
}

func (f folder) salvage(cardFiles []string) (Salvaged, error) {
	if err := f.markDamaged(); err != nil {
		return Salvaged{}, err
	}
	work, err := f.workFolder()
	if err != nil {
		return Salvaged{}, err
	}
	defer os.RemoveAll(string(work))
	r := newRescue(cardFiles)
	defer r.close()
	if err := r.gather(f, work); err != nil {
		return Salvaged{}, err
	}
	aside := f.freeName(FileName + ".damaged")
	if disk.Exists(f.database()) || f.hasLog() {
		r.report.SetAside = filepath.Base(aside)
	}
	err = work.build(func(d *database, t *tally) error {
		if err := r.copyTo(d, t); err != nil {
			return err
		}
		return settingList.put(d, t, listRow{reportSetting, string(Encode(r.report))})
	})
	if err != nil {
		return Salvaged{}, err
	}
	for _, ending := range []string{"", "-wal"} {
		if err := disk.Copy(f.database()+ending, aside+ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return Salvaged{}, err
		}
		disk.Resemble(aside+ending, f.database())
	}
	if r.report.CutShort > 0 {
		// Its log may come to have the same length again.
		_ = disk.Remove(f.file(clockName))
	}
	if err := disk.Rename(work.database(), f.file(nextName)); err != nil {
		return Salvaged{}, err
	}
	if err := f.finishRepair(); err != nil {
		return Salvaged{}, err
	}
	return r.report, f.witnessAfresh()
}

// witnessAfresh writes the witness of a database that has just been built.
func (f folder) witnessAfresh() error {
	d, err := connect(f.database(), toReadAlone)
	if err != nil {
		return err
	}
	defer d.close()
	t, err := d.tally()
	if err != nil {
		return err
	}
	defer disk.Resemble(f.file(witnessName), f.database())
	return disk.Write(f.file(witnessName), seal(t))
}

// build makes a closed database in a work folder. It is synced when it is installed.
func (f folder) build(fill func(*database, *tally) error) error {
	d, err := connect(f.database(), "_pragma=synchronous(OFF)")
	if err != nil {
		return err
	}
	defer d.close()
	if err := d.create(newest, func() error { return nil }); err != nil {
		return err
	}
	// A log would write everything twice.
	if err := d.exec(`PRAGMA journal_mode = MEMORY`); err != nil {
		return err
	}
	err = d.transact(func() error {
		var t tally
		if err := fill(d, &t); err != nil {
			return err
		}
		return d.putTally(t)
	})
	if err != nil {
		return err
	}
	return errors.Join(d.exec(`PRAGMA journal_mode = WAL`), d.close())
}

// fillFrom builds a copy of a database in the newest format. Any loss is an error.
func (f folder) fillFrom(old *database) error {
	r := newRescue(nil)
	known, err := old.tally()
	if err != nil {
		return err
	}
	r.sources, r.known = []*source{{database: old, tally: known}}, known
	return f.build(func(d *database, t *tally) error {
		if err := cmp.Or(r.copyTo(d, t), r.unread); err != nil {
			return err
		}
		if r.report.Lost() || t.Matches != known.Matches {
			return damage("some of its matches cannot be read")
		}
		return nil
	})
}

// gather finds the sources, the newest first, and what the database should hold.
func (r *rescue) gather(f, work folder) error {
	witnessed, testimony := f.readWitness()
	// Each way of reading the write-ahead log can hold rows that the others lack.
	ways := []logUse{withoutLog}
	if f.hasLog() {
		ways = []logUse{everyFrame, validFrames, withoutLog}
	}
	for _, use := range ways {
		if err := r.addCopy(f, work, newest, use); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(r.sources, (*source).holdsAnything) && pageSizeOf(f.database()) != newest.pageSize {
		r.close()
		r.sources = nil
		if err := r.addCopy(f, work, format1, validFrames); err != nil {
			return err
		}
		if slices.ContainsFunc(r.sources, (*source).holdsAnything) {
			return nil // any witness and backups are those of another database
		}
	}
	for _, s := range r.sources {
		r.learn(s.tally)
	}
	r.report.Counted = r.known.ID != 0 && testimony != WitnessDamaged
	if testimony == Witnessed && cmp.Or(r.known.ID, witnessed.ID) == witnessed.ID {
		r.learn(witnessed)
		r.report.Counted = true
	}
	for _, b := range f.backups(r.known.ID) {
		if d, err := connect(b.path, toReadAlone); err == nil {
			r.add(d, b.made)
			r.learn(r.sources[len(r.sources)-1].tally)
		}
	}
	return nil
}

// addCopy adds a copy of the damaged database: SQLite may write to any file that it opens.
func (r *rescue) addCopy(f, work folder, layout schema, use logUse) error {
	path := work.file(fmt.Sprintf("copy-%d-%d", layout.format, use))
	if err := readableCopy(f.database(), path, layout, use); err != nil {
		return err
	}
	// A writable schema makes SQLite read on where it would give up.
	d, err := connect(path, "_pragma=writable_schema(ON)&_pragma=cell_size_check(ON)")
	if err != nil {
		return nil // there is nothing to be had from it
	}
	if layout.format == format1.format {
		d.readAsFormat1()
	}
	r.add(d, time.Time{})
	return nil
}

func (r *rescue) add(d *database, backedUp time.Time) {
	t, _ := d.tally() // its rows may be whole all the same
	r.sources = append(r.sources, &source{database: d, tally: t, backedUp: backedUp})
}

func (r *rescue) learn(t tally) {
	if t.ID != 0 && t.Serial >= r.known.Serial {
		r.known = t
	}
}
