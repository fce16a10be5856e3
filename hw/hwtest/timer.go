package hwtest

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// TapTimer spaces out a benchmark's taps, and sums up how long they took.
type TapTimer struct {
	random *rand.Rand
	times  []time.Duration
}

// NewTapTimer returns a timer whose pauses are the same in every run.
func NewTapTimer() *TapTimer { return &TapTimer{random: rand.New(rand.NewPCG(1, 2))} }

// Pause waits until a lifted tag has been forgotten, and then for a random part
// of the longest round of scans.
func (t *TapTimer) Pause() {
	const longestRound = 110 * time.Millisecond
	time.Sleep(awayTime + time.Duration(t.random.Int64N(int64(longestRound))))
}

// Add notes how long one tap took.
func (t *TapTimer) Add(took time.Duration) { t.times = append(t.times, took) }

// Report gives the median, the 95th percentile and the longest, in place of ns/op.
func (t *TapTimer) Report(b *testing.B) {
	slices.Sort(t.times)
	b.ReportMetric(0, "ns/op")
	for unit, percent := range map[string]int{"p50-ms": 50, "p95-ms": 95, "max-ms": 100} {
		rank := (len(t.times)*percent + 99) / 100
		b.ReportMetric(t.times[rank-1].Seconds()*1000, unit)
	}
}
