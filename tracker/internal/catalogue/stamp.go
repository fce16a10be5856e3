package catalogue

import (
	"regexp"
	"strings"
	"time"

	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/store"
)

// An exported match begins with its stamp. Its lines are comments to everything
// but an import, which knows the match again by them. Older releases read the
// first alone, and only as the file's first line.
const (
	startedMark  = notation.StampMark
	identityMark = "# id "
)

var identityLine = regexp.MustCompile(`^` + identityMark + `([A-Z2-7]{1,32})$`)

// Stamp is the lines that an export of a match begins with.
func Stamp(m store.Summary) string {
	stamp := startedMark + m.Started.Format(time.RFC3339) + "\n"
	if m.Identity != "" {
		stamp += identityMark + m.Identity + "\n"
	}
	return stamp
}

// ReadStamp returns the starting time and any identity of a match file that has a stamp.
func ReadStamp(text string) (started time.Time, identity string, ok bool) {
	first, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
	started, err := time.Parse(startedMark+time.RFC3339, strings.TrimSpace(first))
	if err != nil {
		return time.Time{}, "", false
	}
	second, _, _ := strings.Cut(strings.TrimSpace(rest), "\n")
	if found := identityLine.FindStringSubmatch(strings.TrimSpace(second)); found != nil {
		identity = found[1]
	}
	return started, identity, true
}
