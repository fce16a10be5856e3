package event

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"gavel/tracker"
	"gavel/tracker/event/internal/wire"
)

// longMatch is a table whose heartbeats come when a test says. At a real table, each move has one to itself.
type longMatch struct {
	*seat
	hub   *venue
	conn  *wire.Conn
	out   *outbox
	moves int
}

// endless is a round of moves that can be played for ever.
var endless = []string{"Ann: Striking > Bo", "Bo: Charging", "Ann: Aid > Bo", "Bo: Uselessness"}

func newLongMatch(v *venue, moves int) *longMatch {
	m := &longMatch{seat: newSeat(v.t, nil), hub: v, moves: moves}
	must(v.t, m.update(func(member *membership) error { return member.join(m.data, *v.ticket("One"), 0) }))
	file := []string{"game: Laws and Stuff", "players: Ann, Bo"}
	for i := range moves {
		file = append(file, endless[i%len(endless)])
	}
	must(v.t, m.StartFrom("long", strings.NewReader(strings.Join(file, "\n"))))
	m.sender = newSender(m.Link, *v.ticket("One"))
	m.sender.secrets, m.sender.cancel = v.secrets, func() {}
	var err error
	m.conn, err = wire.Dial(v.t.Context(), v.url(), "", nats.UserInfo(wire.TableUser, v.secrets.Password))
	must(v.t, err)
	v.t.Cleanup(m.conn.Close)
	m.out, err = openOutbox(v.t.Context(), m.sender, m.conn)
	must(v.t, err)
	return m
}

func (m *longMatch) move() {
	m.play(endless[m.moves%len(endless)])
	m.moves++
}

// heartbeat returns how many bytes it sent.
func (m *longMatch) heartbeat() uint64 {
	before := m.conn.Stats().OutBytes
	m.sender.serial.Add(1)
	must(m.t, m.out.sendNews(m.t.Context(), true))
	return m.conn.Stats().OutBytes - before
}

// awaitHub waits until the hub has heard of the last entry.
func (m *longMatch) awaitHub() Match {
	m.t.Helper()
	await(m.t, []int{m.View().Match.LogLength}, func() (lengths []int) {
		for _, match := range m.hub.Matches() {
			lengths = append(lengths, match.Summary.LogLength)
		}
		return lengths
	})
	return m.hub.Matches()[0]
}

// compare checks the hub's log, file and count of moves against the table's.
func (m *longMatch) compare() {
	m.t.Helper()
	match := m.awaitHub()
	log, err := m.hub.Log(match.ID)
	must(m.t, err)
	if own := m.Log(1, wire.MaxLog); asJSON(m.t, log) != asJSON(m.t, own) {
		m.t.Fatalf("the hub has\n%v\nand the table\n%v", log, own)
	}
	file, err := m.hub.MatchFile(match.ID)
	must(m.t, err)
	var own strings.Builder
	must(m.t, m.data.Export(&own, 1, tracker.WithoutSecrets))
	if file != own.String() || match.Summary.Moves != m.moves {
		m.t.Fatalf("the hub has %d moves in\n%s\nand the table %d in\n%s", match.Summary.Moves, file, m.moves, &own)
	}
}

func TestTheHubKeepsUpWithALongMatch(t *testing.T) {
	v := newVenue(t, true)
	m, rng := newLongMatch(v, 100), rand.New(rand.NewPCG(14, 0))
	for range 25 {
		depth := []int{0, 0, 0, 1, 3, 20, 55}[rng.IntN(7)]
		for range min(depth, m.moves) {
			m.play("undo")
			m.moves--
		}
		if rng.IntN(2) == 0 {
			m.heartbeat()
			m.compare()
		}
		for redo := rng.IntN(depth + 1); redo > 0 && m.View().Match.Controls.Redo != nil; redo-- {
			must(t, m.Press(m.View().Match.Controls.Redo.Press))
			m.moves++
		}
		for range rng.IntN(8) {
			m.move()
		}
		m.heartbeat()
		m.compare()
	}
	for range 2 {
		m.move()
		m.heartbeat()
	}
	m.compare()
	v.stop()
	v.start()
	m.compare()
	if trouble := v.Wall().Disk; trouble != nil {
		t.Errorf("after a restart the wall says %+v", trouble)
	}
}

func TestAMoveSendsNoMoreInALongMatch(t *testing.T) {
	t.Parallel()
	sent := func(moves int) (bytes uint64) {
		m := newLongMatch(openVenue(t, true), moves)
		for range 2 * wire.PageSize {
			m.move()
			bytes += m.heartbeat()
		}
		m.compare()
		return bytes
	}
	if short, long := sent(100), sent(1000); long > short*11/10 {
		t.Errorf("the same moves send %d bytes after 100 others, and %d after 1000", short, long)
	}
}

func TestAHubThatReadsNoPagesGetsEachMatchWhole(t *testing.T) {
	v := newVenue(t, false)
	conn, err := wire.Dial(t.Context(), v.url(), "")
	must(t, err)
	defer conn.Close()
	config := v.secrets.BucketConfig(1)
	config.Metadata = nil
	_, err = conn.JetStream.UpdateStream(t.Context(), config)
	must(t, err)
	m := newLongMatch(v, 100)
	m.move()
	m.heartbeat()
	stored, _, err := fetch[wire.Match](t.Context(), m.out.bucket, wire.MatchKey+m.awaitHub().ID)
	must(t, err)
	got := []int{stored.Summary.Moves, strings.Count(stored.File, "Ann: ")}
	if !reflect.DeepEqual(got, []int{101, 51}) {
		t.Errorf("the match's own record has %v moves, in all and by Ann", got)
	}
}

// BenchmarkMoveAtAnEvent counts all that a move causes at the table, the server and the hub, with a heartbeat after
// each. It plays until the match is twice as long, so that it takes in the one time that the match is sent whole.
func BenchmarkMoveAtAnEvent(b *testing.B) {
	for _, moves := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint("from move ", moves), func(b *testing.B) {
			var took time.Duration
			var bytes uint64
			for b.Loop() {
				m := newLongMatch(openVenue(b, true), moves)
				m.awaitHub()
				began := time.Now()
				for range moves {
					m.move()
					bytes += m.heartbeat()
				}
				m.awaitHub()
				took += time.Since(began)
			}
			b.ReportMetric(took.Seconds()*1000/float64(moves*b.N), "ms/move")
			b.ReportMetric(float64(bytes)/float64(moves*b.N), "sent-B/move")
			b.ReportMetric(0, "ns/op")
		})
	}
}
