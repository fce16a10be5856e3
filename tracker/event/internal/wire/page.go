package wire

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"gavel/tracker/view"
)

// PageSize is how many entries a [Page] holds at most.
const PageSize = 16

// pageMark opens the ID of a page. No match's ID has it, since [NewID] uses no 0.
const pageMark = "0"

// Page is a few entries of a long match that is under way. Pages bring a [Match] and its [Log] up to date, so that a
// move does not send those again. They go only to a bucket that [TakesPages].
type Page struct {
	// Match is the match's ID, and Base the LogLength of the record that the page adds to.
	Match string `json:"match"`
	Base  int    `json:"base"`
	// Slot counts the pages of one base from 0.
	Slot    int          `json:"slot"`
	Entries []view.Entry `json:"entries"`
	// Header counts the lines of the base's file before its first move, and Before its moves before slot 0.
	Header int `json:"header"`
	Before int `json:"before"`
}

func (Page) limit() int { return 512 << 10 }

func (p Page) check() error {
	inRange := min(p.Slot, p.Header, p.Before) >= 0 && max(p.Header, p.Before) <= MaxMatchFile
	if !IsID(p.Match) || !inRange || len(p.Entries) == 0 {
		return errors.New("it is not a page of a log")
	}
	return checkEntries(p.Entries, PageSize)
}

// Key is where the page is stored. It has the form of a log's key, which every server lets a table write.
func (p Page) Key() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", p.Match, p.Slot))
	return LogKey + fmt.Sprintf("%s%X", pageMark, sum)[:idLength]
}

// IsPageKey tells a page's key from a whole log's.
func IsPageKey(key string) bool { return strings.HasPrefix(key, LogKey+pageMark) }

// Last is the number of the last of some entries, or 0.
func Last(entries []view.Entry) int {
	if len(entries) == 0 {
		return 0
	}
	return entries[len(entries)-1].Number
}
