package phone

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"strconv"
	"sync"
	"time"
)

//go:embed page
var files embed.FS

// policy lets the page use its own server's files and socket, and nothing else.
// With trusted types required, no string can be parsed as HTML.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// serveFile serves the page at /play, and its files beneath that.
func serveFile(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/play/" {
		// http.Redirect would make the address absolute, and lose a proxy's prefix.
		w.Header().Set("Location", "../play?"+r.URL.RawQuery)
		w.WriteHeader(http.StatusFound)
		return
	}
	name := "page/" + cmp.Or(r.PathValue("file"), "index.html")
	content, err := files.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", strconv.Quote(pagesVersion()))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// pagesVersion is a digest of all the page's files.
var pagesVersion = sync.OnceValue(func() string {
	digest := sha256.New()
	_ = fs.WalkDir(files, "page", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := files.ReadFile(name) // a folder has none
		digest.Write(content)
		return nil
	})
	return hex.EncodeToString(digest.Sum(nil)[:6])
})
