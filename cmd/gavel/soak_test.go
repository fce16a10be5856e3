//go:build cgo && linux

package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gavel/tracker"
)

// eveningDesk is a window with a timer, a reader and viewers.
func eveningDesk(b *testing.B) (d *desk, address string) {
	d = newDesk(b, 800, 480)
	d.enrol("card,Demi-Fist", "card,Law of Striking", "card,Backstabbing", "card,Law of Revenge", "seat,1", "seat,2")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	address = free.Addr().String()
	_ = free.Close()
	d.open("--listen", address, "--from", d.file("game: Laws and Stuff\ntimer: 600\nplayers: Ann, Bo\n"))
	d.see("Ready")
	for range 10 {
		b.Cleanup(follow(b, address))
	}
	return d, address
}

// follow reads the table's events until leave is called.
func follow(b *testing.B, address string) (leave func()) {
	answer, err := http.Get("http://" + address + "/api/events") //nolint:bodyclose // leave closes it
	if err != nil {
		b.Fatal(err)
	}
	go func() { _, _ = io.Copy(io.Discard, answer.Body) }()
	return func() { _ = answer.Body.Close() }
}

// BenchmarkSoak plays match after match in one window, by tags and touches,
// while viewers come and go. It compares the tenth match with the last. Run it
// with -benchtime 200x.
func BenchmarkSoak(b *testing.B) {
	const warmUp = 10
	d, address := eveningDesk(b)
	var took []time.Duration
	report := func(when string) {
		b.ReportMetric(float64(d.residentMB()), "MB-"+when)
		b.ReportMetric(float64(d.until("rest", func(picture) bool { return true }).Goroutines), "goroutines-"+when)
		recent := slices.Sorted(slices.Values(took[len(took)-warmUp:]))
		b.ReportMetric(float64(recent[warmUp/2].Milliseconds()), "ms/match-"+when)
	}
	for b.Loop() {
		began, leave := time.Now(), follow(b, address)
		for _, play := range [][3]string{
			{"Ann", "Demi-Fist", "seat,2"}, {"Bo", "Backstabbing", "Ann"},
			{"Ann", "Law of Revenge", "seat,2"}, {"Bo", "Law of Striking", "seat,2"},
		} {
			d.tap("card," + play[1])
			d.see(play[0] + " plays " + play[1])
			if strings.HasPrefix(play[2], "seat") {
				d.tap(play[2])
			} else {
				d.touch(play[2])
			}
			d.see("Undo")
		}
		d.touch("Interrupt", "Concede", "Bo")
		d.see("Ann wins")
		leave()
		d.touch("Rematch")
		d.see("Ann's turn")
		took = append(took, time.Since(began))
		if len(took) == warmUp {
			report("warm")
		}
	}
	if len(took) > warmUp {
		report("last")
	}
}

// BenchmarkIdleWindow measures the processor time of a table at which nobody
// moves, for a second each time round. Mesa's no-op driver leaves out the
// software GL that a Pi's GPU would do.
func BenchmarkIdleWindow(b *testing.B) {
	for _, gl := range []struct{ name, noOp string }{{"software GL", "false"}, {"no-op GL", "true"}} {
		b.Run(gl.name, func(b *testing.B) {
			b.Setenv("GALLIUM_NOOP", gl.noOp)
			d, _ := eveningDesk(b)
			time.Sleep(3 * time.Second) // past the work of starting
			before := d.processorTime()
			for b.Loop() {
				time.Sleep(time.Second)
			}
			b.ReportMetric(100*float64(d.processorTime()-before)/float64(b.Elapsed()), "%-of-a-core")
		})
	}
}

// BenchmarkLaunch times the start of the program until its window shows the
// match, with 10,000 matches of 40 moves in the history.
func BenchmarkLaunch(b *testing.B) {
	d := newDesk(b, 800, 480)
	match := "game: Laws and Stuff\nplayers: Ann, Bo\n" +
		strings.Repeat("Ann: Abuse > Bo\nBo: Steal > Bo\n", 5) + strings.Repeat("Ann: Abuse > Bo\nBo: Charging\n", 15)
	data, err := tracker.OpenData(tracker.Options{Dir: d.data})
	if err != nil {
		b.Fatal(err)
	}
	for n := range int64(10_000) {
		stamp := "# started " + time.Unix(n, 0).Format(time.RFC3339) + "\n"
		if _, err := data.ImportMatch("match", strings.NewReader(stamp+match+"Bo: concede\n")); err != nil {
			b.Fatal(err)
		}
	}
	if err := data.Close(); err != nil {
		b.Fatal(err)
	}
	d.gavel("--json", "--from", d.file(match))
	for b.Loop() {
		d.open()
		d.see("The match is resumed after 40 moves")
		b.StopTimer()
		d.stop(syscall.SIGTERM)
		b.StartTimer()
	}
}

// status is a field of the table's /proc/PID/stat, counted as proc(5) does.
func (d *desk) status(field int) int {
	d.t.Helper()
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", d.program.Process.Pid))
	if err != nil {
		d.t.Fatal(err)
	}
	n, err := strconv.Atoi(strings.Fields(string(stat))[field-1])
	if err != nil {
		d.t.Fatal(err)
	}
	return n
}

func (d *desk) residentMB() int { return d.status(24) * os.Getpagesize() >> 20 }

func (d *desk) processorTime() time.Duration {
	return time.Duration(d.status(14)+d.status(15)) * 10 * time.Millisecond
}
