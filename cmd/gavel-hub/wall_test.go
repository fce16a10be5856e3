package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gavel/tracker"
	"gavel/tracker/event"
)

// BenchmarkWallOf100Tables has 100 tables each play a move a second, for 20 s,
// against a real gavel-hub. It reports how long after a move is entered, before
// the table has stored it, a viewer of the wall has it. The tables are whole,
// each with its database and connection, and share this process.
func BenchmarkWallOf100Tables(b *testing.B) {
	const tableCount, earlierMoves, timedMoves = 100, 18, 20
	h := startHub(b, b.TempDir())
	tables := make([]*tracker.Table, tableCount)
	for i := range tables {
		table, err := tracker.Open(tracker.Options{Dir: b.TempDir()})
		must(b, err)
		link, err := event.Open(table, &event.Ticket{Hub: h.join, Code: h.code, Table: fmt.Sprint(i)})
		must(b, err)
		b.Cleanup(func() { _, _ = link.Close(), table.Close() })
		await(b, "connected", true, func() bool { return table.View().Event.Connected })
		tables[i] = table
	}
	wall := watchWall(b, h)
	moves := []string{"Ann: Striking > Bo", "Bo: Striking > Ann"}
	// With a full log, each view has its full size.
	opening := "game: Laws and Stuff\nplayers: Ann, Bo\n" + strings.Repeat(moves[0]+"\n"+moves[1]+"\n", earlierMoves/2)
	for b.Loop() {
		for _, table := range tables {
			must(b, table.StartFrom("opening", strings.NewReader(opening)))
		}
		var playing sync.WaitGroup
		began := time.Now().Add(time.Second)
		for i, table := range tables {
			playing.Go(func() {
				for n := range timedMoves {
					due := time.Duration(n)*time.Second + time.Duration(i)*time.Second/tableCount
					time.Sleep(time.Until(began.Add(due)))
					wall.expect(fmt.Sprint(i), sent{table.View().Match.ID, earlierMoves + n + 1, time.Now()})
					if err := table.Enter(moves[n%2]); err != nil {
						b.Error(err)
					}
				}
			})
		}
		playing.Wait()
		await(b, "moves that have not reached the wall", 0, wall.behind)
	}
	wall.mu.Lock()
	defer wall.mu.Unlock()
	slices.Sort(wall.lags)
	for unit, percentile := range map[string]int{"p50-ms": 50, "p95-ms": 95, "worst-ms": 100} {
		b.ReportMetric(wall.lags[len(wall.lags)*percentile/100-1].Seconds()*1000, unit)
	}
	b.ReportMetric(float64(len(wall.lags)), "moves")
	b.ReportMetric(0, "ns/op")
}

// sent is a move on its way to the wall.
type sent struct {
	match     int64
	logLength int
	at        time.Time
}

// viewer times moves by the wall's stream of events.
type viewer struct {
	mu      sync.Mutex
	waiting map[string][]sent
	lags    []time.Duration
}

func watchWall(b *testing.B, h *hub) *viewer {
	answer, err := http.Get(h.wall + "api/events")
	must(b, err)
	b.Cleanup(func() { _ = answer.Body.Close() })
	v := &viewer{waiting: map[string][]sent{}}
	go func() {
		stream := bufio.NewScanner(answer.Body)
		for stream.Buffer(nil, 1<<20); stream.Scan(); {
			if state, ok := strings.CutPrefix(stream.Text(), "data: "); ok {
				v.see(state)
			}
		}
	}()
	return v
}

func (v *viewer) expect(table string, move sent) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.waiting[table] = append(v.waiting[table], move)
}

func (v *viewer) see(state string) {
	var wall struct {
		Tables []struct {
			Name  string
			Match struct {
				ID        int64
				LogLength int
			}
		}
	}
	_ = json.Unmarshal([]byte(state), &wall) // a pulse has no tables
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, tile := range wall.Tables {
		v.waiting[tile.Name] = slices.DeleteFunc(v.waiting[tile.Name], func(move sent) bool {
			shown := move.match == tile.Match.ID && move.logLength <= tile.Match.LogLength
			if shown {
				v.lags = append(v.lags, time.Since(move.at))
			}
			return shown
		})
	}
}

func (v *viewer) behind() (moves int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, waiting := range v.waiting {
		moves += len(waiting)
	}
	return moves
}
