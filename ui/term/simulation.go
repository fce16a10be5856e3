package term

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"gavel/tracker/view"
)

// Progress draws a bar on a terminal. Call step, from any goroutine, as each
// of total things is done, and erase at the end.
func Progress(w io.Writer, total int) (step, erase func()) {
	const width = 40
	var done atomic.Int64
	var drawing sync.Mutex
	step = func() {
		n := done.Add(1)
		if n > 1 && n*100/int64(total) == (n-1)*100/int64(total) {
			return
		}
		drawing.Lock()
		defer drawing.Unlock()
		n = done.Load()
		full := int(n * width / int64(total))
		fmt.Fprintf(w, "\r[%s%s] %3d%%  %d of %d", strings.Repeat("#", full), strings.Repeat(".", width-full),
			n*100/int64(total), n, total)
	}
	return step, func() { fmt.Fprint(w, "\r\x1b[K") }
}

// WriteSpeed says how fast a simulation ran. It is apart from the report,
// which is the same every time.
func WriteSpeed(w io.Writer, s view.Simulation, took time.Duration) {
	fmt.Fprintf(w, "Played in %s, at %.0f moves a second.\n", took.Round(time.Millisecond),
		float64(s.Moves)/took.Seconds())
}

// WriteSimulation writes a simulation's report for people.
func WriteSimulation(w io.Writer, s view.Simulation) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "Game: %s. Players: %d. Seed: %d. Matches: %d. Moves: %d.\n", s.Game, s.Players, s.Seed, s.Games,
		s.Moves)
	if l := s.Length; len(s.Unfinished) < s.Games {
		fmt.Fprintf(out, "Match length in moves: shortest %d, median %d, mean %.1f, longest %d.\n", l.Shortest,
			l.Median, l.Mean, l.Longest)
	}
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	share := func(label string, n int) { fmt.Fprintf(columns, "  %s\t%7d\t%s\n", label, n, percent(n, s.Games)) }
	if len(s.Computers) > 0 {
		fmt.Fprintln(columns, "\nWins by player")
	}
	for _, computer := range s.Computers {
		share(computer.Level, computer.Wins)
	}
	fmt.Fprintln(columns, "\nWins by seat")
	for seat, wins := range s.Wins {
		share(fmt.Sprint("Seat ", seat+1), wins)
	}
	fmt.Fprintln(columns, "\nEndings")
	for _, ending := range slices.Sorted(maps.Keys(s.Endings)) {
		share(ending, s.Endings[ending])
	}
	if len(s.Unfinished) > 0 {
		share("did not end", len(s.Unfinished))
	}
	fmt.Fprintln(columns, "\nCard\t  Plays\tIts users won")
	for _, card := range s.Cards {
		fmt.Fprintf(columns, "  %s\t%7d\t%s\n", card.Name, card.Plays, percent(card.Wins, card.Users))
	}
	_ = columns.Flush() // out.Flush reports any error

	if len(s.NeverPlayable) == 0 {
		fmt.Fprintln(out, "\nEvery card was playable at some point.")
	} else {
		fmt.Fprintln(out, "\nNever playable")
		writeList(out, "", s.NeverPlayable, keyText)
	}
	writeUnfinished(out, s.Unfinished)
	return out.Flush()
}

func writeUnfinished(w io.Writer, files []string) {
	const listed = 10
	if len(files) > 0 {
		fmt.Fprintln(w, "\nMatches that did not end, for gavel replay")
	}
	for _, file := range files[:min(len(files), listed)] {
		fmt.Fprintln(w, "  "+file)
	}
	if len(files) > listed {
		fmt.Fprintf(w, "  and %d more beside them\n", len(files)-listed)
	}
}

func percent(part, whole int) string {
	if whole == 0 {
		return "     -"
	}
	return fmt.Sprintf("%5.1f%%", 100*float64(part)/float64(whole))
}

func keyText(key view.Key) string { return string(key) }

// WriteCardChanges says what card files that have no mistakes do.
func WriteCardChanges(w io.Writer, all []view.CardChanges) {
	if len(all) == 0 {
		fmt.Fprintln(w, "There are no house cards: the built-in ones are used.")
	}
	for _, changes := range all {
		fmt.Fprintf(w, "The cards for %s have no mistakes.\n", changes.Title)
		writeList(w, "Added: ", changes.Added, keyText)
		writeList(w, "Changed: ", changes.Changed, keyText)
		writeList(w, "Banned: ", changes.Banned, keyText)
	}
}
