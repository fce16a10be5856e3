package event

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"gavel/tracker"
	"gavel/tracker/event/internal/wire"
	"gavel/tracker/view"
)

const testCode = "TEST2345"

// releasedSecrets are the test code's at full cost. The other tests are spared that.
var releasedSecrets *wire.Secrets

func TestMain(m *testing.M) {
	releasedSecrets, wire.CodeRounds = wire.Derive(testCode), 1
	m.Run()
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// asJSON is all of a log that pages are given. Its other fields are for the touchscreen.
func asJSON(t testing.TB, log []view.Entry) string {
	text, err := json.Marshal(log)
	must(t, err)
	return string(text)
}

// await waits until look gives want.
func await[T any](t testing.TB, want T, look func() T) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if got := look(); reflect.DeepEqual(got, want) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

// venue is a hub and its server.
type venue struct {
	*Hub
	t          testing.TB
	dir, store string
	server     *server.Server
	// guarded gives the server the hub's configuration. Else it admits anyone.
	guarded bool
	// door is where tables connect. It stays the venue's while the server is down.
	door   net.Listener
	logged lockedText

	mu     sync.Mutex
	behind string
	// flowing is held for writing while nothing gets through to the server.
	flowing sync.RWMutex
}

type lockedText struct {
	sync.Mutex
	text string
}

func (l *lockedText) Write(p []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	l.text += string(p)
	return len(p), nil
}

func (l *lockedText) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text
}

func newVenue(t *testing.T, guarded bool) *venue {
	t.Parallel()
	return openVenue(t, guarded)
}

func openVenue(t testing.TB, guarded bool) *venue {
	v := &venue{t: t, dir: t.TempDir(), store: t.TempDir(), guarded: guarded}
	var err error
	v.door, err = net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	go func() {
		for conn, err := v.door.Accept(); err == nil; conn, err = v.door.Accept() {
			go v.admit(conn)
		}
	}()
	v.start()
	t.Cleanup(func() { _ = v.door.Close(); v.stop() })
	return v
}

// InProcessConn reaches whichever server is running.
func (v *venue) InProcessConn() (net.Conn, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.behind == "" {
		return nil, net.ErrClosed
	}
	return net.Dial("tcp", v.behind)
}

func (v *venue) admit(table net.Conn) {
	defer table.Close()
	if conn, err := v.InProcessConn(); err == nil {
		go func() {
			_, _ = io.Copy(heldWriter{conn, &v.flowing}, table)
			_ = conn.Close()
		}()
		_, _ = conn.(*net.TCPConn).WriteTo(table)
	}
}

// heldWriter waits while its lock is held for writing.
type heldWriter struct {
	io.Writer
	flowing *sync.RWMutex
}

func (w heldWriter) Write(p []byte) (int, error) {
	w.flowing.RLock()
	defer w.flowing.RUnlock()
	return w.Writer.Write(p)
}

func (v *venue) url() string { return v.door.Addr().String() }

func (v *venue) start() {
	var err error
	v.Hub, err = OpenHub(v.dir, testCode, slog.New(slog.NewTextHandler(&v.logged, nil)))
	must(v.t, err)
	v.startServer()
	must(v.t, v.Connect(Server{URL: v.url()}))
}

func (v *venue) startServer() {
	options := &server.Options{}
	if v.guarded {
		must(v.t, options.ProcessConfigString(v.ServerConfig()))
	}
	v.server = runServer(v.t, options, v.store)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.behind = v.server.Addr().String()
}

func runServer(t testing.TB, options *server.Options, store string) *server.Server {
	options.Host, options.Port, options.NoSigs = "127.0.0.1", server.RANDOM_PORT, true
	options.JetStream, options.StoreDir = store != "", store
	s, err := server.NewServer(options)
	must(t, err)
	s.Start()
	t.Cleanup(func() { s.Shutdown(); s.WaitForShutdown() })
	await(t, true, func() bool { return s.ReadyForConnections(time.Second) })
	return s
}

func (v *venue) stopServer() {
	v.mu.Lock()
	v.behind = ""
	v.mu.Unlock()
	v.server.Shutdown()
	v.server.WaitForShutdown()
}

func (v *venue) stop() {
	must(v.t, v.Close())
	v.stopServer()
}

func (v *venue) wipeStore() { must(v.t, os.RemoveAll(v.store)) }

// client connects with the hub's own rights.
func (v *venue) client() (*nats.Conn, jetstream.KeyValue) {
	login := nats.UserInfo(wire.HubUser, v.secrets.HubPassword(v.refereeKey))
	line, err := wire.Dial(context.Background(), v.url(), "", login)
	must(v.t, err)
	v.t.Cleanup(line.Close)
	bucket, err := line.JetStream.KeyValue(v.t.Context(), v.secrets.Bucket)
	must(v.t, err)
	return line.Conn, bucket
}

// wantStandings waits for lines such as "1 Ann 3 1-0-0".
func (v *venue) wantStandings(want ...string) {
	v.t.Helper()
	await(v.t, want, func() []string { return lines(v.Standings()) })
}

func lines(standings []Standing) (list []string) {
	for _, s := range standings {
		list = append(list, fmt.Sprintf("%d %s %d %d-%d-%d", s.Rank, s.Name, s.Points, s.Won, s.Drawn, s.Lost))
	}
	return list
}

// wantWall waits for each table's name, and what is special about it.
func (v *venue) wantWall(want ...string) {
	v.t.Helper()
	await(v.t, want, func() (got []string) {
		for _, table := range v.Wall().Tables {
			words := string(table.Name)
			for i, is := range []bool{table.Outside, !table.Called.IsZero(), table.Quiet} {
				if is {
					words += []string{" outside", " calling", " quiet"}[i]
				}
			}
			got = append(got, words)
		}
		return got
	})
}

// seat is a table and its link.
type seat struct {
	*tracker.Table
	*Link
	t   testing.TB
	dir string
}

func newSeat(t testing.TB, ticket *Ticket) *seat {
	s := &seat{t: t, dir: t.TempDir()}
	s.open(ticket)
	t.Cleanup(s.close)
	return s
}

func (v *venue) ticket(name string) *Ticket {
	return &Ticket{Hub: v.url(), Code: testCode, Table: name}
}

func (v *venue) seat(name string) *seat { return newSeat(v.t, v.ticket(name)) }

func (s *seat) open(ticket *Ticket) {
	var err error
	s.Table, err = tracker.Open(tracker.Options{Dir: s.dir})
	must(s.t, err)
	s.Link, err = Open(s.Table, ticket)
	must(s.t, err)
}

func (s *seat) close() {
	must(s.t, s.Link.Close())
	must(s.t, s.Table.Close())
}

func (s *seat) restart(ticket *Ticket) {
	s.close()
	s.open(ticket)
}

func (s *seat) play(lines ...string) {
	s.t.Helper()
	for _, line := range lines {
		if line == "undo" {
			must(s.t, s.Press(s.View().Match.Controls.Undo.Press))
		} else {
			must(s.t, s.Enter(line))
		}
	}
}

func (s *seat) begin(players ...string) {
	s.t.Helper()
	s.play("game: Laws and Stuff", "players: "+strings.Join(players, ", "))
}

func (s *seat) beat(winner, loser string) {
	s.t.Helper()
	s.begin(winner, loser)
	s.play(loser + ": concede")
}

func (s *seat) event() view.Event { return *s.View().Event }

func (s *seat) wantProblem(beginning string) {
	s.t.Helper()
	await(s.t, beginning, func() string {
		if problem := s.event().Problem; !strings.HasPrefix(problem, beginning) {
			return problem
		}
		return beginning
	})
}
