package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"gavel/cmd/internal/cmdtest"
	"gavel/tracker"
	"gavel/tracker/event"
	"gavel/tracker/view"
)

// table is a headless gavel behind a proxy.
type table struct {
	*process
	name, dir string
	wifi      *proxy
	// stored is how many states it has written.
	stored int
}

func (tb *table) open(t testing.TB, args ...string) {
	args = append([]string{"--json", "--data", tb.dir, "--table-name", tb.name}, args...)
	tb.process, tb.stored = start(t, exec.Command(cmdtest.Binary(t, "gavel"), args...)), 0
}

func (tb *table) enter(line string) {
	tb.t.Helper()
	_, err := fmt.Fprintln(tb.input, line)
	must(tb.t, err)
}

// play enters moves, and waits until they are on the table's disk.
func (tb *table) play(moves ...string) {
	tb.t.Helper()
	tb.enter(strings.Join(moves, "\n"))
	tb.stored += len(moves)
	await(tb.t, tb.name, "", func() string {
		if written := tb.written(); strings.Count(written, `{"line":`) != tb.stored {
			return written + "…"
		}
		return ""
	})
}

// score is matches won, drawn and lost.
type score struct{ won, drawn, lost int }

// tournament is eight tables, a hub, and what the standings must be.
type tournament struct {
	*testing.T
	rng    *rand.Rand
	hub    *hub
	hubDir string
	// apart is the NATS server, when that is not the hub's own.
	apart *process
	// server is its address, or else that of the hub's.
	server atomic.Pointer[string]
	tables []*table
	played map[string]score
}

var roster = []string{"Ann", "Bo", "Cy", "Di", "Émile", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lu"}

func (e *tournament) startHub() {
	if e.apart != nil {
		e.hub = startHub(e, e.hubDir, "--nats", *e.server.Load())
		return
	}
	e.hub = startHub(e, e.hubDir)
	e.server.Store(new(strings.TrimPrefix(e.hub.join, "nats://")))
}

func (e *tournament) open(tb *table) {
	tb.open(e, "--hub", "nats://"+e.hub.code+"@"+tb.wifi.Addr().String())
}

// round has each table play a match, to one of five kinds of ending.
func (e *tournament) round() {
	for _, tb := range e.tables {
		seats := e.rng.Perm(len(roster))
		a, b := roster[seats[0]], roster[seats[1]]
		note := func(forA, forB score) {
			for name, s := range map[string]score{a: forA, b: forB} {
				was := e.played[name]
				e.played[name] = score{was.won + s.won, was.drawn + s.drawn, was.lost + s.lost}
			}
		}
		if e.rng.IntN(3) == 0 {
			tb.enter("game: stattrition\nplayers: " + a + ", " + b)
			tb.play(a + ": check > filled")
		} else {
			tb.enter("game: Laws and Stuff\nplayers: " + a + ", " + b)
			tb.play(a+": Striking > "+b, b+": Secret Law > Striking")
		}
		switch e.rng.IntN(6) {
		case 0:
			tb.play("referee: draw")
			note(score{drawn: 1}, score{drawn: 1})
		case 1:
			tb.play(b+": concede", "undo")
		case 2:
			tb.play(b+": concede", "undo", a+": concede")
			note(score{lost: 1}, score{won: 1})
		default:
			tb.play(b + ": concede")
			note(score{won: 1}, score{lost: 1})
		}
	}
}

// records reads the tables' own databases: each player's score, and each match's file.
func (e *tournament) records() (scores map[string]score, files map[string]string) {
	scores, files = map[string]score{}, map[string]string{}
	for _, tb := range e.tables {
		data, err := tracker.ReadData(tracker.Options{Dir: tb.dir})
		must(e, err)
		records, err := data.Records()
		must(e, err)
		for _, r := range records {
			was := scores[string(r.Name)]
			scores[string(r.Name)] = score{was.won + r.Won, was.drawn + r.Drawn, was.lost + r.Lost}
		}
		matches, err := data.Matches(0, -1)
		must(e, err)
		for _, m := range matches {
			var file strings.Builder
			must(e, data.Export(&file, m.ID, tracker.WithoutSecrets))
			files[fmt.Sprint(tb.name, ", match ", m.ID)] = file.String()
		}
		must(e, data.Close())
	}
	return scores, files
}

// agree waits until the hub has exactly what the tables have.
func (e *tournament) agree() {
	e.Helper()
	scores, files := e.records()
	await(e, "the standings", scores, func() map[string]score {
		rows, err := csv.NewReader(strings.NewReader(e.hub.get("standings.csv"))).ReadAll()
		must(e, err)
		standings := map[string]score{}
		for _, row := range rows[1:] {
			number := func(column int) int { n, _ := strconv.Atoi(row[column]); return n }
			if s := (score{number(4), number(5), number(6)}); number(2) != 3*s.won+s.drawn {
				e.Fatalf("the points are wrong in %q", row)
			} else if s != (score{}) {
				standings[row[1]] = s
			}
		}
		return standings
	})
	await(e, "the match files", files, func() map[string]string {
		var results struct{ Matches []event.Match }
		must(e, json.Unmarshal([]byte(e.hub.get("api/standings")), &results))
		atHub := map[string]string{}
		for _, m := range results.Matches {
			atHub[fmt.Sprint(m.Table, ", match ", m.Summary.ID)] += e.hub.get("matches/" + m.ID + ".match")
		}
		return atHub
	})
}

// wantWall waits for the tables that are quiet, and those that call.
func (e *tournament) wantWall(quiet, calling string) {
	e.Helper()
	await(e, "the wall", [3]string{"12345678", quiet, calling}, func() (got [3]string) {
		var wall struct {
			Tables []struct{ Name, Quiet, Called string }
		}
		must(e, json.Unmarshal([]byte(e.hub.get("api/state")), &wall))
		for _, tile := range wall.Tables {
			for i, is := range []string{"always", tile.Quiet, tile.Called} {
				if is != "" {
					got[i] += strings.TrimPrefix(tile.Name, "Table ")
				}
			}
		}
		return got
	})
}

func TestEightTablesOutlastTheHubAndTheNetwork(t *testing.T) { holdEvent(t, false) }

func TestEightTablesWithAServerApartFromTheHub(t *testing.T) { holdEvent(t, true) }

func holdEvent(t *testing.T, serverApart bool) {
	t.Parallel()
	e := &tournament{T: t, rng: rand.New(rand.NewPCG(9, 0)), hubDir: t.TempDir(), played: map[string]score{}}
	store := e.hubDir + "/jetstream"
	startApart := func() {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), storeVariable+"="+store)
		e.apart = start(t, cmd)
		e.server.Store(new(e.apart.says(`Listening at (\S+)\n`)))
	}
	if serverApart {
		store = t.TempDir()
		startApart()
	}
	e.startHub()
	e.hub.request(http.MethodPost, "api/referee/roster", strings.Join(roster, "\n"))
	e.hub.request(http.MethodPost, "api/referee/round/start?number=1&minutes=45", "")
	for i := range 8 {
		wifi := newProxy(t, func() string { return *e.server.Load() })
		tb := &table{name: fmt.Sprint("Table ", i+1), dir: t.TempDir(), wifi: wifi}
		e.open(tb)
		e.tables = append(e.tables, tb)
	}
	e.round()
	e.tables[1].enter("call referee")
	e.agree()
	e.wantWall("", "2")
	e.tables[7].says(`Players on the roster: 12\nRound 1: \S+ left`)

	t.Log("Three tables are cut off, and one of them is killed. A fourth's messages are held up.")
	for _, tb := range e.tables[:3] {
		tb.wifi.cut(true)
	}
	release := e.tables[3].wifi.stall()
	e.round()
	e.tables[1].kill()
	e.open(e.tables[1])
	e.tables[1].says("No answer from the hub")
	e.round()
	e.wantWall("1234", "2")

	t.Log("The hub is killed, and play goes on. It comes back while those are still cut off.")
	e.hub.kill()
	e.round()
	e.tables[4].kill()
	e.open(e.tables[4])
	e.startHub()
	e.round()
	e.wantWall("1234", "2")
	release()
	for _, tb := range e.tables[:3] {
		tb.wifi.cut(false)
	}
	e.round()
	e.agree()
	e.wantWall("", "2")

	t.Log("The hub and its server are killed, and their storage is lost. A result that they had is corrected.")
	last := e.tables[0]
	last.enter("game: Laws and Stuff\nplayers: Ann, Bo")
	last.play("Ann: concede")
	e.agree()
	e.hub.kill()
	if serverApart {
		e.apart.kill()
	}
	must(t, os.RemoveAll(store))
	last.play("undo", "Bo: concede")
	ann, bo := e.played["Ann"], e.played["Bo"]
	ann.won, bo.lost = ann.won+1, bo.lost+1
	e.played["Ann"], e.played["Bo"] = ann, bo
	e.tables[1].enter("clear call")
	e.round()
	if serverApart {
		startApart()
	}
	e.startHub()
	e.agree()
	e.wantWall("", "")
	await(t, "the tables' records, against what was played", e.played, func() map[string]score {
		scores, _ := e.records()
		return scores
	})

	t.Log("With the tables gone, the hub has it all after one more restart.")
	for _, tb := range e.tables {
		tb.kill()
	}
	e.hub.kill()
	e.startHub()
	e.agree()
	var state struct{ Round view.Round }
	must(t, json.Unmarshal([]byte(e.hub.get("api/state")), &state))
	if state.Round.Number != 1 || !state.Round.Clock.Running {
		t.Errorf("the round is %+v", state.Round)
	}
}
