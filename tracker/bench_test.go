package tracker_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"gavel/tracker"
)

// longMatch is a table with a match of so many moves, which never ends.
func longMatch(b *testing.B, moves int) *sitting {
	round := []string{
		"Ann: Hunting > Bo", "Bo: Shielding", "Cy: Striking > Bo", "Di: Aid > Bo",
		"Ann: Charging", "Bo: Abuse > Cy", "Cy: Luck > Ann > heads", "Di: Steal > Di",
		"Ann: Secret Law > Charging", "Ann: reveal > Charging", "Bo: Aid > Cy", "Cy: Charging", "Di: Charging",
		"Ann: Charging", "Bo: Uselessness", "Cy: Bears > Ann", "Di: Charging",
		"Ann: Charging", "Bo: Charging", "Cy: Aid > Di", "Di: Pain",
	}
	file := []string{"game: Laws and Stuff", "players: Ann, Bo, Cy, Di"}
	for i := range moves {
		file = append(file, round[i%len(round)])
	}
	s := openTable(b, b.TempDir())
	s.must(s.StartFrom("long", strings.NewReader(strings.Join(file, "\n"))))
	return s
}

func BenchmarkResume10000Moves(b *testing.B) {
	s := longMatch(b, 10_000)
	s.must(s.Close())
	for b.Loop() {
		table, err := tracker.Open(tracker.Options{Dir: s.dir})
		s.must(err)
		b.StopTimer()
		if table.View().Match.LogLength != 10_000 {
			b.Fatal("the match did not resume")
		}
		s.must(table.Close())
		b.StartTimer()
	}
}

// BenchmarkUndo measures a press until its view, the sync to disk included.
func BenchmarkUndo(b *testing.B) {
	// Both are at the same place in the round of moves.
	for _, moves := range []int{10, 10_006} {
		b.Run(fmt.Sprint("move ", moves), func(b *testing.B) {
			s := longMatch(b, moves)
			for b.Loop() {
				s.must(s.Press(s.match().Controls.Undo.Press))
				b.StopTimer()
				s.must(s.Press(s.match().Controls.Redo.Press))
				b.StartTimer()
			}
		})
	}
}

// BenchmarkBytesWritten counts what a move hands to the disk, in whole blocks, as Linux does.
func BenchmarkBytesWritten(b *testing.B) {
	written := func() (bytes float64) {
		counts, _ := os.ReadFile("/proc/self/io")
		_, count, _ := strings.Cut(string(counts), "\nwrite_bytes: ")
		if _, err := fmt.Sscan(count, &bytes); err != nil {
			b.Skip("this system does not count them")
		}
		return bytes
	}
	s := sit(b, "players: Ann, Bo")
	before := written()
	for b.Loop() {
		s.enter("Ann: Charging", "Bo: Charging")
	}
	b.ReportMetric((written()-before)/float64(2*b.N), "bytes/move")
}
