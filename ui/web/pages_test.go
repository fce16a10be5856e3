package web

import (
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"gavel/tracker/view"
)

const hostile = "<img src=x onerror=alert(1)>"

func crowd(t testing.TB) string {
	t.Helper()
	match, err := os.ReadFile("testdata/crowd.match")
	must(t, err)
	return string(match)
}

func seat(n int) string { return fmt.Sprintf(".seat:nth-child(%d)", n) }

// hears waits for each phrase to be in the accessibility tree.
func (b tab) hears(phrases ...string) {
	b.Helper()
	for _, phrase := range phrases {
		b.until(phrase, b.spoken, func(tree string) bool { return strings.Contains(tree, phrase) })
	}
}

func TestTheDisplayFollowsLawsAndStuff(t *testing.T) {
	b, s := newTab(t), share(t)
	b.open(s.url)
	b.sees("h1", "Waiting for a match")
	s.play("game: Laws and Stuff", "rules: first-turn=each-player", "players: Ann, Bo, Cy", "Ann: Backstabbing > Bo")
	b.sees("#turn", "Bo's turn Then Cy, Ann")
	b.sees(seat(1), "Ann 20 health 9 fatigue 5 mana Next loss ×2")
	b.sees(seat(2), "Bo To play 17 health 10 fatigue 5 mana")
	b.sees("#standing", "Backstabbing (Ann)")
	b.sees("#rules", "Swift Striking is also playable")

	s.play("Revenge")
	b.sees("#now", "BEING PLAYED Bo plays Law of Revenge")
	s.play("Bo: Shielding", "Cy: Contract > Ann > no strikes > signed", "Cy: Demi-Fist > Ann")
	b.sees("#now", "Cy plays Demi-Fist on Ann", "Costs 3 mana A player loses 5 health.", "= 10 health: 20 → 10")
	b.sees("#standing", "1. Cy and Ann: no strikes")
	b.sees("#news", "Cy plays Demi-Fist on Ann", "20 → 10", "Ann's turn")

	s.play("undo", "referee: set > Cy > health > 12 > miscounted")
	b.sees("#log", "Correction The referee sets Cy's health: 20 → 12", "Undo Cy plays Demi-Fist",
		"Undone Cy plays Demi-Fist")
	b.hears(`heading "Cy's turn"`, `region "Players"`, `heading "Bo"`, `timer "Turn timer"`, `list "Effects"`,
		"next loss of health is multiplied by 2",
		`link "Cards and rulings"`, `button "Timer sound: off"`, `status ""`)

	s.play("Ann: concede", "Bo: concede")
	b.sees("h1", "Cy wins")
	b.sees("#seats", "Ann Out", "Cy Winner")
	b.is(`document.querySelector(".timer").hidden`, "true")
}

func TestTheDisplayAndTheOverlayFollowStattrition(t *testing.T) {
	b := newTab(t)
	for _, page := range []string{"", "overlay"} {
		s := share(t, "game: stattrition", "players: Ann, Bo")
		b.open(s.url + page)
		b.sees("h1", "Set up the table")
		s.play("Ann: check > filled", "Ann: gain > top pool > blank", "Bo: gain > top pool", "Ann: buy > top bar",
			"Bo: gain > top pool", "Ann: Swap Bar 2 > top")
		b.sees("main", "Ann plays Swap Bar 2", "3 → 1")
		b.sees(seat(2), "last piece!")
		b.hears(`image "bar, 1 of 3: X"`, `image "pool, 1 of 2: face down"`,
			`image "pool, 2 of 2: face down, face down"`)
		s.play("Bo: concede")
		b.sees("h1", "Ann wins")
	}
	b.is(`[document.documentElement, document.body].map(e => getComputedStyle(e).backgroundColor).join(" ")`,
		"rgba(0, 0, 0, 0) rgba(0, 0, 0, 0)")
}

func TestNamesAndTermsStayText(t *testing.T) {
	b := newTab(t)
	b.before(`window.alert = () => { window.alerted = true }`)
	s := share(t, "game: Laws and Stuff", fmt.Sprintf("players: %q, Bo", hostile),
		fmt.Sprintf(`%q: Shielding`, hostile),
		fmt.Sprintf(`Bo: Contract > %q > "<script>alert(2)</script>" > signed`, hostile))
	for _, page := range []string{"", "overlay", "log"} {
		b.open(s.url + page)
		b.sees("main", hostile, "<script>alert(2)</script>")
		b.is(`[document.querySelectorAll("body img, body script").length, window.alerted]`, "0,")
	}
}

// spills lists what is cut off or off the screen. A name may end in an ellipsis.
const spills = `[document.documentElement,
	...document.querySelectorAll("#turn, #about, #coming, #rules, .seat, #panels > *")]
	.filter(e => e.scrollWidth > e.clientWidth + 1 || innerWidth > 800 && e.scrollHeight > e.clientHeight + 1)
	.map(e => e.id || e.className || e.tagName)`

func TestACrowdedMatchFitsEveryScreen(t *testing.T) {
	b, s := newTab(t), share(t, crowd(t))
	for _, page := range []string{"", "overlay"} {
		b.open(s.url + page)
		b.sees("h1", "Hal's turn")
		for _, size := range [][2]int64{{360, 740}, {800, 600}, {1280, 720}, {1920, 1080}} {
			b.resize(size[0], size[1])
			b.is(spills, "")
		}
	}
	b.open(s.url)
	b.sees("#standing", "Law of Lawlessness", "Bomb!", "Ann plays Aid on request")
	b.is(`document.querySelectorAll("#board li.spoken:not(#log *)").length`, "0")
	b.is(`[...document.querySelectorAll(".health b")].every(e => parseFloat(getComputedStyle(e).fontSize) >= 60)`,
		"true")

	// With less room, a seat's effects take turns until each has been seen.
	b.eval(`document.querySelector("#board").style.height = "600px"`)
	b.sees(".seat:nth-child(2) .more", "more")
	b.eval(`(window.seen = new Set(), setInterval(() => ` +
		`document.querySelectorAll(".seat:nth-child(2) .chip:not(.spoken)").forEach(e => ` +
		`seen.add(e.textContent)), 50))`)
	b.is(`seen.size === document.querySelectorAll(".seat:nth-child(2) .chip").length`, "true")
}

func TestTheTimerIgnoresTheViewersClockAndCanSound(t *testing.T) {
	b, s := newTab(t), share(t, annAndBo)
	b.before(`{
		const Right = Date, wrong = () => Right.now() + 5 * 3600e3;
		window.Date = class extends Right {
			constructor(...a) { super(...(a.length ? a : [wrong()])) }
			static now() { return wrong() }
		};
		window.notes = 0;
		OscillatorNode.prototype.start = () => window.notes++;
		OscillatorNode.prototype.stop = () => {};
	}`)
	v := s.View()
	show := func(limit, ago time.Duration, stoppedFor string) {
		m := *v.Match
		m.Clock = view.Clock{
			Timer: view.Timer{Limit: limit}, Spent: 12 * time.Second, At: time.Now().Add(-ago),
			Running: stoppedFor == "", StoppedFor: stoppedFor,
		}
		v.Match = &m
		s.display.Show(v)
	}
	reads := func(pattern string) {
		t.Helper()
		b.until(pattern, func() string { return b.text(".timer") }, regexp.MustCompile(pattern).MatchString)
	}
	v.Cue = view.Cue{Serial: 1, Sound: view.TimeUp}
	show(time.Hour, 10*time.Minute, "")
	b.open(s.url)
	reads(`^4[5-9]:\d\d LEFT$`)
	show(30*time.Second, 10*time.Minute+18*time.Second, "")
	reads(`^\+1[0-4]:\d\d OVER$`)

	b.do(chromedp.Click(chromedp.ID("sound")))
	b.sees("#sound", "Timer sound: on")
	show(30*time.Second, time.Minute, "Paused")
	reads(`^18 LEFT$`)
	b.sees("#coming", "Clock stopped: Paused")
	b.is("notes", "0") // that cue is old
	v.Cue.Serial++
	s.display.Show(v)
	b.is("notes", "3")
}

func TestAMountedDisplaySaysWhenItIsStale(t *testing.T) {
	b, s := newTab(t), share(t, annAndBo)
	var silent atomic.Bool
	url := listen(t, http.StripPrefix("/far/away", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.display.ServeHTTP(deadLine{w, &silent}, r)
	}))) + "far/away/"
	b.open(url)
	b.sees("h1", "Ann's turn")
	s.display.feed.setQuiet(true)
	b.sees("#stale", "gone quiet")
	s.display.feed.setQuiet(false)
	b.is(`document.getElementById("stale").textContent`, "")

	silent.Store(true)
	s.play("Ann: Striking > Bo")
	b.sees("#stale", "connection is lost")
	silent.Store(false)
	b.sees("h1", "Bo's turn")
	b.is(`document.getElementById("stale").textContent`, "")

	b.do(chromedp.Click(chromedp.CSS(`nav a[href="cards"]`)))
	b.is("location.href", url+"cards")
	b.sees("#reference", "Law of Striking")
}

// deadLine loses all that is written while it is silent, as bad Wi-Fi does,
// with no error at either end.
type deadLine struct {
	http.ResponseWriter
	silent *atomic.Bool
}

func (d deadLine) Unwrap() http.ResponseWriter { return d.ResponseWriter }

func (d deadLine) Write(data []byte) (int, error) {
	if d.silent.Load() {
		return len(data), nil
	}
	return d.ResponseWriter.Write(data)
}

func TestTheReferenceAndTheWholeLog(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(dir+"/names.csv", []byte("Terrorist,Spy\nBomb!,Egg\n"), 0o600))
	b, s := newTab(t),
		shareFolder(t, dir, annAndBo, "Ann: Bomb! > Bo", strings.Repeat("Bo: Uselessness\nAnn: Uselessness\n", 60))
	const unsuitable = `/bomb|terrorist/i.test(document.body.textContent)`
	b.open(s.url + "cards#Egg")
	b.sees(".linked", "Egg", "Ruling: Egg, Egg Delay")
	b.is(unsuitable, "false")
	b.do(chromedp.SendKeys(chromedp.ID("search"), "demi FIST"))
	b.is(`document.querySelector("#reference li:not([hidden]) h3").textContent`, "Demi-Fist")
	b.do(chromedp.SendKeys(chromedp.ID("search"), " zzz"))
	b.sees("#found", "Nothing found")
	b.hears(`searchbox "`)

	b.open(s.url + "log")
	b.is(`document.querySelectorAll("#log > li").length`, "100")
	b.do(chromedp.Click(chromedp.ID("earlier")))
	b.sees("#log > li:last-child", "1. Ann plays Egg on Bo")
	rewind, err := s.PreviewRewind(0)
	must(t, err)
	must(t, s.Press(rewind.Confirm.Press))
	b.sees("#log > li:last-child", "1. Undone Ann plays Egg on Bo")
	b.sees("#log > li:first-child", "122. Undo Rewound 121 moves")
	b.is(unsuitable, "false")
}
