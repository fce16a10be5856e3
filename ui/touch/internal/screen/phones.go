package screen

import (
	"strings"

	"gavel/tracker/seating"
)

// Phones is who has joined from a phone, and how others can.
type Phones struct {
	seating.Status
	// URLs is where the page is, the likeliest first.
	URLs []string
	// QR is the code of the link that joins, by rows. True is dark. It is nil if no
	// other machine could open that.
	QR [][]bool
}

// Reachable reports whether another machine could open the first of some addresses.
func Reachable(urls []string) bool {
	if len(urls) == 0 {
		return false
	}
	_, host, _ := strings.Cut(urls[0], "://")
	return !strings.HasPrefix(host, "127.") && !strings.HasPrefix(host, "[::1]")
}
