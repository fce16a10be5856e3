package web

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"gavel/tracker"
	"gavel/tracker/view"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shared is a table with its display on loopback.
type shared struct {
	testing.TB
	*tracker.Table
	display *Display
	url     string
}

func share(t testing.TB, lines ...string) shared {
	t.Helper()
	return shareFolder(t, t.TempDir(), lines...)
}

func shareFolder(t testing.TB, dir string, lines ...string) shared {
	t.Helper()
	table, err := tracker.Open(tracker.Options{Dir: dir})
	must(t, err)
	t.Cleanup(func() { must(t, table.Close()) })
	s := shared{TB: t, Table: table, display: NewDisplay(table)}
	table.Watch(s.display.Show)
	s.url = listen(t, s.display)
	s.play(lines...)
	return s
}

func listen(t testing.TB, handler http.Handler) string {
	t.Helper()
	server, err := Listen("127.0.0.1:0", handler, nil)
	must(t, err)
	t.Cleanup(server.Close)
	return server.URLs()[0]
}

// play enters lines of a match file, or "undo" or "redo".
func (s shared) play(lines ...string) {
	s.Helper()
	for line := range strings.Lines(strings.Join(lines, "\n")) {
		var err error
		line = strings.TrimSpace(line)
		switch line {
		case "undo":
			err = s.Press(s.View().Match.Controls.Undo.Press)
		case "redo":
			err = s.Press(s.View().Match.Controls.Redo.Press)
		default:
			err = s.Enter(line)
		}
		if err != nil {
			s.Fatalf("%s: %v", line, err)
		}
	}
}

const annAndBo = "game: Laws and Stuff\nplayers: Ann, Bo"

func request(handler http.Handler, method, target string, body io.Reader) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	handler.ServeHTTP(answer, httptest.NewRequest(method, target, body))
	return answer
}

func get(handler http.Handler, target string) *httptest.ResponseRecorder {
	return request(handler, http.MethodGet, target, nil)
}

func decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), &value))
	return value
}

// nextState reads a stream up to the next event that has no name.
func nextState(stream *bufio.Reader) (string, error) {
	for named := false; ; {
		line, err := stream.ReadString('\n')
		if state, ok := strings.CutPrefix(line, "data: "); err != nil || ok && !named {
			return state, err
		}
		named = strings.HasPrefix(line, "event: ")
	}
}

func follow(t testing.TB, url string) *bufio.Reader {
	t.Helper()
	answer, err := http.Get(url + "api/events")
	must(t, err)
	t.Cleanup(func() { _ = answer.Body.Close() })
	if got := answer.Header.Get("Content-Type"); got != "text/event-stream" {
		t.Fatalf("the events come as %s, with status %d", got, answer.StatusCode)
	}
	return bufio.NewReaderSize(answer.Body, 64<<10)
}

func TestTheStateHasTheFixedKeysOfAReplay(t *testing.T) {
	for match, want := range map[string]string{
		"": `{"line":0,"next":null,"winner":null,"players":[],`,
		annAndBo + "\nAnn: Striking > Bo": `{"line":3,"next":"Bo","winner":null,"field":[],"players":[` +
			`{"name":"Ann","health":20,"fatigue":10,"mana":5,"skips":0,"out":false},` +
			`{"name":"Bo","health":19,"fatigue":10,"mana":5,"skips":0,"out":false}],`,
		"game: stattrition\nplayers: Ann, Bo\nAnn: check > filled": `{"line":3,"next":"Ann","winner":null,` +
			`"supply":19,"players":[` +
			`{"name":"Ann","top":{"bar":3,"pool":0},"bottom":{"bar":3,"pool":0},"cards":0},`,
	} {
		s := share(t, match)
		state := get(s.display, "/api/state").Body.String()
		if !strings.HasPrefix(state, want) {
			t.Errorf("after %q the state is\n%s\nwant it to begin\n%s", match, state, want)
		}
		if first, err := nextState(follow(t, s.url)); first != state {
			t.Errorf("the first event is %s (%v), want the state", first, err)
		}
	}
}

func TestEachMoveIsAnEvent(t *testing.T) {
	s := share(t, annAndBo)
	stream := follow(t, s.url)
	s.play("Ann: Striking > Bo", "Bo: Uselessness", "Ann: Striking > Bo", "undo")
	for i, want := range []int{20, 19, 19, 18, 19} {
		state, err := nextState(stream)
		must(t, err)
		if got := decode[view.View](t, state).Players[1].Health; got != want {
			t.Errorf("event %d gives Bo %d health, want %d", i, got, want)
		}
	}
}

func TestTheLogComesInPages(t *testing.T) {
	s := share(t, annAndBo, strings.Repeat("Ann: Uselessness\nBo: Uselessness\n", 60))
	pages := map[string][2]int{"/api/log": {1, 100}, "/api/log?first=101": {101, 20}, "/api/log?first=121": {0, 0}}
	for target, want := range pages {
		entries := decode[[]view.Entry](t, get(s.display, target).Body.String())
		if entries == nil || len(entries) != want[1] || len(entries) > 0 && entries[0].Number != want[0] {
			t.Errorf("%s gives %d entries, want %d from number %d", target, len(entries), want[1], want[0])
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	display := share(t).display
	for target, want := range map[string]int{
		"/api/log?first=0": 400, "/api/log?first=x": 400, "/api/log?first=99999999999999999999": 400,
		"/api/reference": 404, "/nothing": 404, "/static/": 404, "/static/..%2Fpages%2Flog.html": 404,
	} {
		if got := get(display, target).Code; got != want {
			t.Errorf("%s gives %d, want %d", target, got, want)
		}
	}
	for pattern := range display.routeTable() {
		target := strings.TrimSuffix(pattern, "{$}")
		for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodDelete} {
			if got := request(display, method, target, nil).Code; got != http.StatusMethodNotAllowed {
				t.Errorf("%s %s gives %d", method, target, got)
			}
		}
		got := request(display, http.MethodGet, target, strings.NewReader("x")).Code
		if got != http.StatusRequestEntityTooLarge {
			t.Errorf("%s with a body gives %d", target, got)
		}
		policy := request(display, http.MethodHead, target, nil).Header().Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%s has the policy %q", target, policy)
		}
	}
}
