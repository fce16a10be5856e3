//go:build !unix

package disk

import "io/fs"

func chown(string, fs.FileInfo) {}
