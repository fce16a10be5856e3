package tracker

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gavel/tracker/internal/store"
	"gavel/tracker/words"
)

// TableRuns reports whether a table has the data folder open.
func (o Options) TableRuns() bool { return store.Claimed(o.Dir) }

// CheckStorage tries whether the data folder can be written and its database is
// whole, and says what it holds. It leaves nothing behind, and works while a
// table runs. Its error names the remedy, which its method
// Advice() (problem, remedy string) also gives apart.
func (o Options) CheckStorage() (report string, err error) {
	if err := store.TryWriting(o.Dir); err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Join(o.Dir, store.FileName)); os.IsNotExist(err) {
		return fmt.Sprintf("%s holds no data yet, and can be written", o.Dir), nil
	}
	data, err := ReadData(o)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, data.Close()) }()
	if err := data.store.Verify(); err != nil {
		return "", err
	}
	if data.store.Testimony() == store.WitnessDamaged {
		return "", store.Fault{
			Problem: fmt.Errorf("the file gavel.witness in %s is damaged or missing, "+
				"so the last moves cannot be checked", o.Dir),
			Remedy: "start the table, and it will write a new one",
		}
	}
	backup := "has no backup yet"
	if made := data.store.BackedUp(); !made.IsZero() {
		backup = "was last backed up on " + made.Format("2006-01-02 at 15:04")
	}
	tags, err := data.Tags()
	return fmt.Sprintf("%s can be written, and its database is whole, with %s, and %s",
		o.Dir, words.Count(len(tags), "tag"), backup), err
}
