// Package assets serves the files that are embedded for a page. It touches only
// the files that it is given.
package assets

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"strconv"
	"sync"
	"time"
)

// Files is a set of embedded files.
type Files struct {
	content embed.FS
	// Version is a digest of them all. It tells an open page when to reload.
	Version func() string
}

// New serves these files.
func New(content embed.FS) Files {
	return Files{content: content, Version: sync.OnceValue(func() string {
		digest := sha256.New()
		_ = fs.WalkDir(content, ".", func(name string, _ fs.DirEntry, _ error) error {
			file, _ := content.ReadFile(name) // a folder has none
			digest.Write(file)
			return nil
		})
		return hex.EncodeToString(digest.Sum(nil)[:6])
	})}
}

// Serve sends one file, which a browser may keep until the version changes.
func (f Files) Serve(w http.ResponseWriter, r *http.Request, name string) {
	file, err := f.content.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", strconv.Quote(f.Version()))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file))
}
