//go:build linux

package bootcheck

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"gavel/hw"
	"gavel/tracker/view"
)

//go:embed testdata/prepare
var prepare string

// tags is what the guest's table has enrolled.
var tags = []string{"card,Demi-Fist", "card,Law of Striking", "card,Incorrectly Label Terrorist",
	"card,Forced Demon Summoning", "seat,1", "seat,2"}

func uidOf(meaning string) hw.UID {
	return hw.UID(fmt.Sprintf("04A1B2C3D4%04X", slices.Index(tags, meaning)))
}

// install boots plain Debian, and does to it what the manual says.
func (g *guest) install(deb string) {
	g.t.Helper()
	g.step("installing " + deb)
	g.powerOn()
	g.shell(prepare)
	g.shell("tar -C /root -xf /dev/vdb; dpkg --install /root/" + deb + "; gavel appliance on --yes --rotate 90")
}

// enrol imports the tags from a shell, as an ordinary user of the group would.
func (g *guest) enrol() {
	g.t.Helper()
	list := "uid,kind,name\n"
	for _, meaning := range tags {
		list += fmt.Sprintf("%s,%s\n", uidOf(meaning), meaning)
	}
	g.shell("printf '" + list + "' >/tmp/tags.csv; chmod a+r /tmp/tags.csv\n" +
		"setpriv --reuid nobody --regid gavel --clear-groups gavel tags import /tmp/tags.csv")
}

// get fetches a page inside the guest. It is "" if nothing answers.
func (g *guest) get(port int, path string) string {
	g.t.Helper()
	answer, _ := g.try(fmt.Sprintf(`exec 3<>/dev/tcp/127.0.0.1/%d
		printf 'GET %s HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n' >&3; cat <&3`, port, path))
	_, body, _ := strings.Cut(answer, "\r\n\r\n")
	return body
}

// page waits for the referee display's state to pass a test.
func (g *guest) page(what string, passes func(view.View) bool) (v view.View) {
	g.t.Helper()
	g.await(what, func() bool { return g.pagePasses(&v, passes) })
	return v
}

func (g *guest) pagePasses(v *view.View, passes func(view.View) bool) bool {
	*v = view.View{}
	return json.Unmarshal([]byte(g.get(8080, "/api/state")), v) == nil && passes(*v)
}

// tap lays a tag on the reader until the table has answered with a sound. Like
// a player, it tries again: a stalled guest may miss the chip's answer.
func (g *guest) tap(meaning string) {
	g.t.Helper()
	for range 5 {
		before := g.page("the reader", func(v view.View) bool { return len(v.Readers) == 1 && v.Readers[0].OK })
		g.reader.Tap(uidOf(meaning))
		answered := func(v view.View) bool { return v.Cue != before.Cue }
		if g.within(time.Minute, func() bool { return g.pagePasses(new(view.View), answered) }) {
			return
		}
	}
	g.t.Fatalf("the table took no notice of %s", meaning)
}

// standing waits for the players' health, and for whose turn it is.
func (g *guest) standing(ann, bo int, next view.Key) {
	g.t.Helper()
	g.page(fmt.Sprintf("health of %d and %d, and %s's turn", ann, bo, next), func(v view.View) bool {
		return len(v.Players) == 2 && v.Players[0].Health == ann && v.Players[1].Health == bo &&
			v.Next != nil && *v.Next == next
	})
}

// moves is the stored match.
func (g *guest) moves() (moves []string) {
	g.t.Helper()
	for line := range strings.Lines(g.shell("gavel matches export last")) {
		if strings.HasPrefix(line, "Ann:") || strings.HasPrefix(line, "Bo:") {
			moves = append(moves, strings.TrimSpace(line))
		}
	}
	return moves
}

func (g *guest) wantMoves(want ...string) {
	g.t.Helper()
	if got := g.moves(); !slices.Equal(got, want) {
		g.t.Fatalf("the stored moves are %q, want %q", got, want)
	}
}

// signalTable signals the table, which is cage's child, and waits for it to be gone.
func (g *guest) signalTable(signal string) {
	g.t.Helper()
	old := g.tablePID()
	g.shell("kill -" + signal + " " + old)
	g.await("the end of the table", func() bool {
		_, alive := g.try("kill -0 " + old)
		return !alive
	})
	g.forget()
}

func (g *guest) tablePID() string {
	g.t.Helper()
	return g.shell("pgrep --exact gavel --parent $(systemctl show gavel --property MainPID --value)")
}

func (g *guest) wantReports(want int) {
	g.t.Helper()
	// The running table's own file has one line.
	reports := g.shell("grep --files-with-matches goroutine /var/lib/gavel/crashes/* || true")
	if len(strings.Fields(reports)) != want {
		g.t.Fatalf("the crash reports are %q, want %d", reports, want)
	}
}

// doctorSays runs the doctor beside the table.
func (g *guest) doctorSays(phrases ...string) {
	g.t.Helper()
	said, _ := g.try("gavel doctor --seconds 0")
	said = strings.Join(strings.Fields(said), " ")
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			g.t.Errorf("the doctor does not say %q: %s", phrase, said)
		}
	}
}

// resume answers the notice of a match that has been taken up again.
func (g *guest) resume() {
	g.t.Helper()
	g.see("resumed")
	g.touch("OK")
}
