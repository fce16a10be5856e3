package tracker_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker"
	"gavel/tracker/view"
)

var evenings = flag.Int("evenings", 2, "how many random evenings of each game to play")

// evening is people doing anything at all at a table.
type evening struct {
	*sitting
	rng *rand.Rand
	// typed is moves that were once made, to be typed again out of their place.
	typed []string
	// stale is the presses of earlier views.
	stale []view.Press
}

func TestWhateverHappensTheMatchComesBackTheSame(t *testing.T) {
	for seed := range 2 * *evenings {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				e := &evening{sitting: openTable(t, t.TempDir()), rng: rand.New(rand.NewPCG(uint64(seed), 0))}
				setup := view.Setup{Game: view.Laws, Players: []view.Key{"Ann", "Referee", "Cy: #3"}}
				if seed%2 == 1 {
					setup.Game, setup.Players = view.Stattrition, setup.Players[:2]
				}
				timers := []view.Timer{{Limit: 30 * time.Second}, {Limit: 30 * time.Second, Strict: true}, {}}
				setup.Timer = timers[seed/2%3]
				e.must(e.Start(setup))
				for range 100 {
					before := e.match().LogLength
					e.doAnything()
					synctest.Wait()
					if e.match().LogLength != before {
						e.checkExports()
						e.checkTimeouts()
					}
					if e.rng.IntN(12) == 0 {
						e.checkRestart()
					}
				}
			})
		})
	}
}

func pick[T any](e *evening, list []T) (one T) {
	if len(list) == 0 {
		return one
	}
	return list[e.rng.IntN(len(list))]
}

// doAnything may well be refused, which is part of the test.
func (e *evening) doAnything() {
	m := e.match()
	switch n := e.rng.IntN(100); {
	case n < 8:
		time.Sleep(time.Duration(e.rng.IntN(45)) * time.Second)
	case n < 18:
		e.Tap(tracker.Tap{UIDs: []view.Key{pick(e, e.PracticeTags()).UID}, Seat: max(e.rng.IntN(8)-4, 0)})
	case n < 22:
		_ = e.Enter(pick(e, e.typed))
	case n < 25:
		_ = e.Press(pick(e, e.stale))
	case n < 27:
		if rewind, err := e.PreviewRewind(m.LogLength - e.rng.IntN(6)); err == nil {
			e.must(e.Press(rewind.Confirm.Press))
		}
	case n < 42:
		c := m.Controls
		if choice := pick(e, []*view.Choice{c.Undo, c.Redo, c.Redo, c.ChangeTarget, c.Pause}); choice != nil {
			e.must(e.Press(choice.Press))
		}
	default:
		press := pick(e, e.presses(m))
		_ = e.Press(press)
		e.stale = append(e.stale, press)
	}
	if recent := e.match().Recent; len(recent) > 0 {
		if move := string(recent[len(recent)-1].Move); !strings.HasSuffix(move, "timeout") {
			e.typed = append(e.typed, move)
		}
	}
}

// presses is what takes play further.
func (e *evening) presses(m *view.Match) (presses []view.Press) {
	choices := slices.Concat(m.Controls.Main, m.Controls.Cards)
	switch n := e.rng.IntN(10); {
	case m.Draft != nil && m.Draft.Back != nil && n == 0:
		choices = []view.Choice{*m.Draft.Back}
	case m.Draft != nil:
		choices = nil
		if m.Draft.Confirm != nil {
			choices = append(choices, *m.Draft.Confirm)
		}
		if q := m.Draft.Question; q != nil {
			choices = append(choices, q.Options...)
			if q.Kind == view.AskText || q.Kind == view.AskNumber {
				q.Typed.Value = pick(e, []view.Key{"1", "2", `so > "they" said`})
				presses = append(presses, q.Typed)
			}
		}
	case n == 0:
		choices = m.Controls.Referee
	case n == 1:
		choices = m.Controls.Interrupts
	case n == 2 && m.Game == view.Laws:
		choices = slices.DeleteFunc(choices, func(c view.Choice) bool { return c.Label != "Secret Law" })
	}
	for _, choice := range choices {
		// The end is reached often enough without these.
		ends := choice.Press.Value == "concede" || choice.Press.Value == "draw"
		if choice.Barred == nil && (!ends || e.rng.IntN(8) == 0) {
			presses = append(presses, choice.Press)
		}
	}
	return presses
}

func (e *evening) asJSON(values ...any) string {
	text, err := json.Marshal(values)
	e.must(err)
	return string(text)
}

func (e *evening) checkExports() {
	e.Helper()
	want := e.View().State
	for _, secrets := range []tracker.Secrets{tracker.WithSecrets, tracker.WithoutSecrets} {
		export, got := e.export(secrets), want
		_, err := tracker.Replay("export", strings.NewReader(export), tracker.Options{Dir: e.dir},
			func(move tracker.Replayed) { got = move.State })
		got.Field, want.Field = slices.Sorted(slices.Values(got.Field)), slices.Sorted(slices.Values(want.Field))
		if err != nil || e.asJSON(got) != e.asJSON(want) {
			e.Fatalf("%s\nreplays to %s, %v\nnot to %s", export, e.asJSON(got), err, e.asJSON(want))
		}
	}
}

// checkTimeouts sees that time never runs out twice running.
func (e *evening) checkTimeouts() {
	e.Helper()
	lines := strings.Split(e.export(tracker.WithSecrets), "\n")
	for i, line := range lines[1:] {
		if strings.HasSuffix(line, ": timeout") && line == lines[i] {
			e.Fatalf("two time-outs in one turn:\n%s", strings.Join(lines, "\n"))
		}
	}
}

// lasting is all of the view that a restart must keep.
func (e *evening) lasting() string {
	v := e.View()
	c := v.Match.Controls
	var buttons []string
	for _, choice := range []*view.Choice{c.Undo, c.Redo, c.ChangeTarget} {
		if choice != nil {
			buttons = append(buttons, choice.Label)
		}
	}
	for _, choice := range slices.Concat(c.Main, c.Cards, c.Interrupts, c.Referee) {
		buttons = append(buttons, fmt.Sprint(choice.Label, choice.Barred))
	}
	return e.asJSON(v.State, v.Match.ID, v.Match.Board, v.Match.Played, v.Match.Clock.Timer,
		e.Table.Log(1, v.Match.LogLength), buttons)
}

func (e *evening) checkRestart() {
	e.Helper()
	if draft := e.match().Draft; draft != nil {
		e.must(e.Press(draft.Cancel.Press))
	}
	want := e.lasting()
	e.reopen()
	if e.match() == nil {
		e.Fatalf("no match after a restart: %+v, %+v", e.View().Dispute, e.View().Notice)
	}
	e.equal(e.lasting(), want)
	if e.match().Clock.Running {
		e.Fatal("the clock runs after a restart")
	}
}
