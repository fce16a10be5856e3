//go:build !linux

package disk

import (
	"io/fs"
	"os"
)

func syncData(file *os.File) error { return file.Sync() }

func chown(string, fs.FileInfo) {}
