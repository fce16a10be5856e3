package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"gavel/tracker/internal/disk"
)

// FileName is the database's name in the data folder.
const FileName = "gavel.db"

// markName is an empty file that says damage has been seen.
const markName = FileName + ".needs-repair"

// ErrDamaged is matched by the error of a database that needs [Salvage].
var ErrDamaged = errors.New("the database is damaged")

var (
	errFull     = errors.New("the disk is full")
	errReadOnly = errors.New("the data folder is read-only")
	errFailing  = errors.New("the disk cannot be written: it is full or failing")
)

// damageError says what was found damaged.
type damageError struct{ error }

func damage(format string, args ...any) error { return damageError{fmt.Errorf(format, args...)} }

// Fault is an error that has been put into plain words.
type Fault struct {
	Problem error
	// Remedy is empty if none is known.
	Remedy string
}

func (f Fault) Error() string {
	if f.Remedy == "" {
		return f.Problem.Error()
	}
	return f.Problem.Error() + "; " + f.Remedy
}

func (f Fault) Unwrap() error { return f.Problem }

// Advice gives the two parts, for whoever shows them apart.
func (f Fault) Advice() (problem, remedy string) { return f.Problem.Error(), f.Remedy }

// folder is a data folder.
type folder string

func (f folder) file(name string) string { return filepath.Join(string(f), name) }

func (f folder) database() string { return f.file(FileName) }

// blank reports whether the database's file is missing or empty.
func (f folder) blank() bool {
	info, err := os.Stat(f.database())
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
}

// hasLog reports whether there are writes that the database's file may lack.
func (f folder) hasLog() bool { return disk.Size(f.database()+"-wal") > 0 }

// overwrite writes a small file in place, which costs an SD card one block.
func (f folder) overwrite(name string, content []byte) error {
	path := f.file(name)
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		defer disk.Resemble(path, f.database())
		return disk.Write(path, content)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// markDamaged makes the next start salvage the database, however large it is.
func (f folder) markDamaged() error { return os.WriteFile(f.file(markName), nil, 0o640) }

func (f folder) marked() bool { return disk.Exists(f.file(markName)) }

// sqliteCode is the kind of an error from SQLite, or 0.
func sqliteCode(err error) int {
	if sqliteErr, ok := errors.AsType[*sqlite.Error](err); ok {
		return sqliteErr.Code() & 0xFF
	}
	return 0
}

// explain names the cause of an error and its remedy.
func (f folder) explain(err error) error {
	if _, explained := errors.AsType[Fault](err); explained || err == nil || errors.Is(err, ErrNoMatch) {
		return err
	}
	code := sqliteCode(err)
	if code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB || code == sqlite3.SQLITE_TOOBIG {
		err = damage("a part of it cannot be read")
	}
	found, damaged := errors.AsType[damageError](err)
	switch {
	case damaged:
		_ = f.markDamaged() // on a read-only disk there is nothing to repair with
		return Fault{
			fmt.Errorf("%w (%s): %w", ErrDamaged, f.database(), found),
			"start the table, and it will set the file aside and save what can be read",
		}
	case code == sqlite3.SQLITE_FULL, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return Fault{errFull, fmt.Sprintf("free some space for %s and try again", f)}
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN,
		errors.Is(err, syscall.EROFS), errors.Is(err, fs.ErrPermission):
		return Fault{errReadOnly, fmt.Sprintf("make %s writable, or choose another with --data", f)}
	case code == sqlite3.SQLITE_IOERR:
		return Fault{errFailing, fmt.Sprintf("check the disk that holds %s", f)}
	case code == sqlite3.SQLITE_BUSY:
		return Fault{fmt.Errorf("another program is holding %s", f.database()), "close it, or let it finish"}
	}
	return Fault{Problem: fmt.Errorf("the data folder %s: %w", f, err)}
}

// TryWriting writes and syncs a scratch file, and removes it again. If dir is
// not there, it tries the folder in which that would be made.
func TryWriting(dir string) error { return folder(dir).explain(tryWriting(dir)) }

func tryWriting(dir string) error {
	if _, err := os.Stat(dir); os.IsNotExist(err) && dir != filepath.Dir(dir) {
		return tryWriting(filepath.Dir(dir))
	}
	// As much as an evening's matches take.
	const size = 1 << 20
	file, err := os.CreateTemp(dir, ".gavel-doctor-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.Write(make([]byte, size)); err != nil {
		return err
	}
	return file.Sync()
}
