package web

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a network in memory, which holds nothing that has not been read.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

// dial connects, and sends some text in the background.
func (p pipes) dial(t *testing.T, text string) *bufio.Reader {
	ours, theirs := net.Pipe()
	t.Cleanup(func() { _ = ours.Close() })
	p <- theirs
	go func() { _, _ = io.WriteString(ours, text) }()
	synctest.Wait()
	return bufio.NewReader(ours)
}

const askForEvents = "GET / HTTP/1.0\r\n\r\n"

// inMemory serves a feed's events with the real server's limits. It is for use
// inside a synctest bubble.
func inMemory[T any](t *testing.T, f *feed[T]) pipes {
	network := make(pipes)
	t.Cleanup(serve(network, http.HandlerFunc(f.serveEvents)).Close)
	return network
}

func (f *feed[T]) count() int {
	synctest.Wait()
	f.mu.Lock()
	defer f.mu.Unlock()
	return len(f.viewers)
}

func TestASlowViewerSkipsAheadAndDelaysNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFeed(0)
		network, start := inMemory(t, f), time.Now()
		slow, quick := network.dial(t, askForEvents), network.dial(t, askForEvents)
		for want := range 1000 {
			if got, err := nextState(quick); got != fmt.Sprintln(want) {
				t.Fatalf("the quick viewer got %q (%v), want %d", got, err, want)
			}
			f.publish(want + 1)
		}
		if waited := time.Since(start); waited > 0 {
			t.Errorf("the feed waited %v", waited)
		}
		for read, state := 0, ""; state != "1000\n"; read++ {
			var err error
			state, err = nextState(slow)
			if err != nil || read > backlog {
				t.Fatalf("after %d states the slow viewer is at %q (%v)", read, state, err)
			}
		}
	})
}

func TestAStalledViewerIsDroppedAndALiveOneIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFeed(0)
		network := inMemory(t, f)
		network.dial(t, askForEvents)
		live := network.dial(t, askForEvents)
		go func() { _, _ = live.WriteTo(io.Discard) }()
		time.Sleep(writeTimeout + time.Second)
		if n := f.count(); n != 1 {
			t.Errorf("%d viewers are left after the time-out, want 1", n)
		}
		time.Sleep(time.Hour)
		if n := f.count(); n != 1 {
			t.Errorf("%d viewers are left after an hour, want 1", n)
		}
	})
}

func TestRequestsHaveLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		network, start := inMemory(t, newFeed(0)), time.Now()
		_, _ = io.ReadAll(network.dial(t, "GET / HTTP/1.1\r\nHost: unfinished"))
		if took := time.Since(start); took != readTimeout {
			t.Errorf("an unfinished request was dropped after %v", took)
		}
		status, _ := network.dial(t,
			"GET / HTTP/1.0\r\nCookie: "+strings.Repeat("x", 2*maxHeaderBytes)+"\r\n\r\n").ReadString('\n')
		if !strings.Contains(status, " 431 ") {
			t.Errorf("huge headers got %q", status)
		}
		time.Sleep(time.Minute)
		for range maxConnections {
			network.dial(t, "G")
		}
		start = time.Now()
		if answer, _ := io.ReadAll(network.dial(t, askForEvents)); len(answer) > 0 || time.Since(start) > 0 {
			t.Errorf("one connection too many got %q after %v", answer, time.Since(start))
		}
		time.Sleep(time.Minute)
		if state, err := nextState(network.dial(t, askForEvents)); err != nil {
			t.Errorf("once there is room again, a viewer got %q (%v)", state, err)
		}
	})
}

// counted counts how often it is encoded.
type counted struct{ times *atomic.Int64 }

func (c counted) MarshalJSON() ([]byte, error) {
	return strconv.AppendInt(nil, c.times.Add(1), 10), nil
}

func TestAFullFeedEncodesOnceAndTurnsViewersAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var times atomic.Int64
		f := newFeed(counted{&times})
		ctx, leave := context.WithCancel(t.Context())
		watch := func() *httptest.ResponseRecorder {
			answer := httptest.NewRecorder()
			go f.serveEvents(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil))
			synctest.Wait()
			return answer
		}
		for range maxViewers {
			watch()
		}
		extra := watch()
		if extra.Code != http.StatusServiceUnavailable || f.count() != maxViewers || times.Load() != 1 {
			t.Errorf("the extra viewer got %d, %d are watching, and the state was encoded %d times",
				extra.Code, f.count(), times.Load())
		}
		leave()
		if f.count() != 0 {
			t.Errorf("%d viewers are still counted after all have left", f.count())
		}
	})
}

func TestAFailureToListenIsPlain(t *testing.T) {
	taken := strings.Trim(strings.TrimPrefix(listen(t, http.NotFoundHandler()), "http:"), "/")
	for address, want := range map[string]string{
		taken:       "another program is using that port",
		"127.0.0.1": "give a port", "127.0.0.1:70000": "give a port",
	} {
		_, err := Listen(address, nil, nil)
		if err == nil || !strings.HasPrefix(err.Error(), "cannot listen on "+address+": "+want) {
			t.Errorf("%s: got %v, want %s", address, err, want)
		}
	}
}

func TestTheAddressesThatPeopleAreGiven(t *testing.T) {
	for own, want := range map[string]string{
		"127.0.0.1 ::1 fe80::1":                          "[127.0.0.1]",
		"127.0.0.1 169.254.3.4 2001:db8::5 192.168.1.20": "[192.168.1.20 169.254.3.4]",
		"::1 fe80::1 2001:db8::5":                        "[2001:db8::5]",
	} {
		var addresses []netip.Addr
		for text := range strings.FieldsSeq(own) {
			addresses = append(addresses, netip.MustParseAddr(text))
		}
		if got := fmt.Sprint(reachable(addresses)); got != want {
			t.Errorf("%s gives %s, want %s", own, got, want)
		}
	}
}

// BenchmarkMoveTo200Viewers times each move of an eight-player match from its
// entry at the table, through the disk, to its arrival at each of 190 viewers
// on loopback, while 10 more have stopped reading. The viewers share the
// process. The stalled ones time out after ten seconds, so keep runs shorter.
func BenchmarkMoveTo200Viewers(b *testing.B) {
	const viewers, stalled, untilBuffersAreFull = 200, 10, 60
	s := share(b, "game: Laws and Stuff", "players: Ann, Bo, Cy, Di, Eli, Flo, Gus, Hal")
	var (
		mu      sync.Mutex
		began   time.Time
		delays  []time.Duration
		arrived sync.WaitGroup
	)
	arrived.Add(viewers - stalled)
	for i := range viewers {
		if stream := follow(b, s.url); i >= stalled {
			go func() {
				for _, err := nextState(stream); err == nil; _, err = nextState(stream) {
					mu.Lock()
					delays = append(delays, time.Since(began))
					mu.Unlock()
					arrived.Done()
				}
			}()
		}
	}
	arrived.Wait()
	move := func() {
		arrived.Add(viewers - stalled)
		line := string(*s.View().Next) + ": Charging"
		mu.Lock()
		began = time.Now()
		mu.Unlock()
		s.play(line)
		arrived.Wait()
	}
	for range untilBuffersAreFull {
		move()
	}
	delays = nil
	for b.Loop() {
		move()
	}
	slices.Sort(delays)
	for name, share := range map[string]int{"p50-ms": 50, "p95-ms": 95, "max-ms": 100} {
		b.ReportMetric(delays[(len(delays)-1)*share/100].Seconds()*1000, name)
	}
	f, blocked := s.display.feed, 0
	f.mu.Lock()
	defer f.mu.Unlock()
	for queue := range f.viewers {
		blocked += min(len(queue), 1)
	}
	b.ReportMetric(float64(blocked), "stalled")
}
