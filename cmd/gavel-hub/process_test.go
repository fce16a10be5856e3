package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"gavel/cmd/internal/cmdtest"
)

// storeVariable makes this test program a plain NATS server, with its storage there.
const storeVariable = "GAVEL_TEST_NATS_STORE"

func TestMain(m *testing.M) {
	store := os.Getenv(storeVariable)
	if store == "" {
		cmdtest.Main(m)
		return
	}
	s := server.New(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: store})
	s.Start()
	if s.ReadyForConnections(time.Minute) {
		fmt.Println("Listening at", s.Addr())
		_, _ = io.Copy(io.Discard, os.Stdin) // so that it cannot outlive the test
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// await waits until look gives want.
func await[T any](t testing.TB, what string, want T, look func() T) {
	t.Helper()
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(25 * time.Millisecond) {
		if got := look(); reflect.DeepEqual(got, want) {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%s:\n got %+v\nwant %+v", what, got, want)
		}
	}
}

// process is a running program, and all that it has written.
type process struct {
	t     testing.TB
	cmd   *exec.Cmd
	input io.WriteCloser

	mu     sync.Mutex
	output bytes.Buffer
}

func start(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{t: t, cmd: cmd}
	cmd.Stdout, cmd.Stderr = p, p
	var err error
	p.input, err = cmd.StdinPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(p.kill)
	return p
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(text)
}

func (p *process) written() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.String()
}

// says waits for output that matches a pattern, and returns its last group.
func (p *process) says(pattern string) string {
	p.t.Helper()
	var found []string
	await(p.t, "the output", pattern, func() string {
		found = regexp.MustCompile(pattern).FindStringSubmatch(p.written())
		if found == nil {
			return p.written()
		}
		return pattern
	})
	return found[len(found)-1]
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	_ = p.cmd.Wait()
}

// hub is a gavel-hub, and what it printed.
type hub struct {
	*process
	wall, join, code, key string
	client                *http.Client
}

func hubCommand(t testing.TB, dir string, args ...string) *exec.Cmd {
	if !strings.Contains(strings.Join(args, " ")+" ", "--nats ") {
		args = append([]string{"--nats-listen", "127.0.0.1:0"}, args...)
	}
	args = append([]string{"--data", dir, "--listen", "127.0.0.1:0"}, args...)
	return exec.Command(cmdtest.Binary(t, "gavel-hub"), args...)
}

func startHub(t testing.TB, dir string, args ...string) *hub {
	t.Helper()
	p := start(t, hubCommand(t, dir, args...))
	return &hub{
		process: p, client: http.DefaultClient, wall: p.says(`Wall: +(\S+)\n`), join: p.says(`Tables join at: (\S+)\n`),
		code: p.says(`Join code: +(\S+)\n`), key: p.says(`Referee's key: +(\S+),`),
	}
}

func (h *hub) request(method, path, body string) string {
	h.t.Helper()
	request, err := http.NewRequest(method, h.wall+path, strings.NewReader(body))
	must(h.t, err)
	if method == http.MethodPost {
		request.Header.Set("Authorization", "Bearer "+h.key)
	}
	answer, err := h.client.Do(request)
	must(h.t, err)
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	must(h.t, err)
	if answer.StatusCode != http.StatusOK {
		h.t.Fatalf("%s: %s: %s", path, answer.Status, text)
	}
	return string(text)
}

func (h *hub) get(path string) string { h.t.Helper(); return h.request(http.MethodGet, path, "") }

// proxy is the Wi-Fi between one table and the NATS server.
type proxy struct {
	net.Listener
	target func() string

	mu    sync.Mutex
	conns []net.Conn
	down  bool
	// flowing is held for writing while nothing gets through.
	flowing sync.RWMutex
}

func newProxy(t testing.TB, target func() string) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	p := &proxy{Listener: listener, target: target}
	t.Cleanup(func() { _ = p.Close(); p.cut(true) })
	go func() {
		for conn, err := p.Accept(); err == nil; conn, err = p.Accept() {
			p.admit(conn)
		}
	}()
	return p
}

func (p *proxy) admit(table net.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.down {
		if far, err := net.Dial("tcp", p.target()); err == nil {
			p.conns = append(p.conns, table, far)
			go p.carry(table, far)
			go p.carry(far, table)
			return
		}
	}
	_ = table.Close()
}

func (p *proxy) carry(from, to net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 4096); ; {
		n, err := from.Read(buffer)
		p.flowing.RLock()
		_, lost := to.Write(buffer[:n])
		p.flowing.RUnlock()
		if err != nil || lost != nil {
			return
		}
	}
}

// cut breaks every connection and refuses new ones, until it is called with false.
func (p *proxy) cut(down bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.down = down
	if down {
		for _, conn := range p.conns {
			_ = conn.Close()
		}
		p.conns = nil
	}
}

// stall holds back everything, without a word, and delivers it late.
func (p *proxy) stall() (release func()) {
	p.flowing.Lock()
	return p.flowing.Unlock
}
