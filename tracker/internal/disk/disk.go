// Package disk puts files in place so that a power cut leaves the old one or
// the new one, and never a part of either. It imports nothing of Gavel's.
package disk

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file, and returns once it is on the disk.
func Write(path string, content []byte) error { return writeFrom(bytes.NewReader(content), path) }

// Copy is Write with the content of another file.
func Copy(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return writeFrom(source, to)
}

func writeFrom(content io.Reader, path string) error {
	draft := path + ".new"
	file, err := os.Create(draft)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	_, err = io.Copy(file, content)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return Rename(draft, path)
}

// Rename syncs a file, gives it its new name, and syncs that too.
func Rename(from, to string) error {
	if err := Sync(from); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	_ = Sync(filepath.Dir(to)) // not every file system syncs folders
	return nil
}

// Sync returns once a file, or a folder's list of names, is on the disk.
func Sync(path string) error { return syncBy((*os.File).Sync, path) }

// SyncData is Sync for a file that was overwritten in place. It leaves out the
// file's times, which spares the file system a write to its journal.
func SyncData(path string) error { return syncBy(syncData, path) }

func syncBy(sync func(*os.File) error, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(sync(file), file.Close())
}

// Remove removes those of the files that are there.
func Remove(paths ...string) error {
	for _, path := range paths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Exists reports whether anything has the name.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// Size is a file's size, or 0 if it has none.
func Size(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// Resemble gives a file the permissions and the owner of another, as far as it
// may. What one user of a shared folder makes must not shut out the others.
func Resemble(path, model string) {
	if info, err := os.Stat(model); err == nil {
		_ = os.Chmod(path, info.Mode()&(fs.ModePerm|fs.ModeSetgid)) // FAT has neither
		chown(path, info)
	}
}
