// Package store keeps matches, tags and settings in one SQLite database.
//
// A match's log is only ever added to, and each addition is synced before it
// returns. An undo is one more entry, so nothing that was played is erased.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver
)

// FileName is the database's name in the data folder.
const FileName = "gavel.db"

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db    *sql.DB
	dir   string
	clock clockFile
}

// Open opens the database in dir, creating or migrating it as needed.
func Open(dir string) (*Store, error) {
	s := &Store{dir: dir}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, s.explain(err)
	}
	if s.logOrphaned() {
		return nil, s.explain(errUnreadable)
	}
	if err := s.connect(s.path(), "_txlock=immediate&_pragma=synchronous(FULL)"); err != nil {
		return nil, err
	}
	if err := s.migrate(migrations); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

// OpenToRead is Open for commands that only read. It creates nothing, and
// also works on a disk that is full or read-only.
func OpenToRead(dir string) (*Store, error) {
	s := &Store{dir: dir}
	if s.blank() && !s.logOrphaned() {
		if err := s.connect("", "mode=memory"); err != nil {
			return nil, err
		}
		return s, s.migrate(migrations)
	}
	opened, err := Open(dir)
	if !errors.Is(err, errReadOnly) && !errors.Is(err, errFull) {
		return opened, err
	}
	// An immutable database needs no side files, but would miss the moves
	// that are still in one.
	options := "mode=ro&immutable=1"
	if s.hasLog() {
		options = "mode=ro"
	}
	if err := s.connect(s.path(), options); err != nil {
		return nil, err
	}
	if err := s.migrate(migrations); err != nil {
		return nil, errors.Join(s.explain(err), s.Close())
	}
	return s, nil
}

func (s *Store) connect(path, options string) error {
	var err error
	name := url.URL{Scheme: "file", Opaque: (&url.URL{Path: path}).EscapedPath(), RawQuery: "_pragma=busy_timeout(10000)&" + options}
	if s.db, err = sql.Open("sqlite", name.String()); err != nil {
		return s.explain(err)
	}
	s.db.SetMaxOpenConns(1)
	return nil
}

// Close closes the database.
func (s *Store) Close() error { return s.explain(s.db.Close()) }

func (s *Store) path() string { return filepath.Join(s.dir, FileName) }

// blank reports whether the database's file is missing or empty.
func (s *Store) blank() bool {
	info, err := os.Stat(s.path())
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
}

// hasLog reports whether there are writes that the file itself may lack.
func (s *Store) hasLog() bool {
	log, err := os.Stat(s.path() + "-wal")
	return err == nil && log.Size() > 0
}

// logOrphaned reports whether the log is all that is left of the database.
// SQLite would delete it, and with it the latest moves.
func (s *Store) logOrphaned() bool { return s.hasLog() && s.blank() }

// write runs one transaction, and returns once it is on the disk.
func (s *Store) write(do func(*sql.Tx) error) error {
	tx, err := s.db.Begin()
	if err != nil {
		return s.explain(err)
	}
	if err := do(tx); err != nil {
		_ = tx.Rollback() // SQLite may have rolled back already; the first error is the news
		return s.explain(err)
	}
	return s.explain(tx.Commit())
}

// each runs a query, and calls scan for each row.
func (s *Store) each(scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := s.db.Query(query, args...)
	if err != nil {
		return s.explain(err)
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return s.explain(fmt.Errorf("%w: %w", errUnreadable, err))
		}
	}
	return s.explain(rows.Err())
}

// Setting returns a setting, or "" if it has none.
func (s *Store) Setting(name string) (value string, err error) {
	err = s.each(func(rows *sql.Rows) error { return rows.Scan(&value) }, `SELECT value FROM settings WHERE name = ?`, name)
	return value, err
}

// SetSetting stores a setting.
func (s *Store) SetSetting(name, value string) error {
	return s.write(func(tx *sql.Tx) error { return setSetting(tx, name, value) })
}

func setSetting(tx *sql.Tx, name, value string) error {
	_, err := tx.Exec(`INSERT OR REPLACE INTO settings VALUES (?, ?)`, name, value)
	return err
}
