package clock

import (
	"testing"
	"time"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/store"
	"gavel/tracker/view"
)

func TestWhatFallsDueNext(t *testing.T) {
	const s = time.Second
	plain, strict := view.Timer{Limit: 30 * s}, view.Timer{Limit: 30 * s, Strict: true}
	for name, c := range map[string]struct {
		timer view.Timer
		clock store.Clock
		event Event
		wait  time.Duration
	}{
		"no timer":        {view.Timer{}, store.Clock{}, Nothing, 0},
		"a fresh turn":    {plain, store.Clock{}, FiveSeconds, 25 * s},
		"an extension":    {plain, store.Clock{Spent: 28 * s, Extra: 10 * s}, FiveSeconds, 7 * s},
		"the last five":   {plain, store.Clock{Spent: 27 * s}, TimeUp, 3 * s},
		"overtime":        {plain, store.Clock{Spent: 34 * s, TimedOut: true}, Nothing, 0},
		"strict overtime": {strict, store.Clock{Spent: 34 * s, TimedOut: true}, ForcedPlay, 6 * s},
	} {
		if event, wait := new(Watch).Next(c.clock, c.timer); event != c.event || wait != c.wait {
			t.Errorf("%s: event %d in %v", name, event, wait)
		}
	}
}

func TestTimeGoesToTheTurnOrToTheHold(t *testing.T) {
	var watch Watch
	var clock store.Clock
	now := time.Unix(1, 0)
	pass := func(seconds time.Duration, stop Stop) {
		watch.CatchUp(&clock, now)
		watch.Set(stop)
		now = now.Add(seconds * time.Second)
		watch.CatchUp(&clock, now)
	}
	held := Stop{Reason: phrase.Words("Interrupt"), Held: true}
	pass(4, Stop{})
	pass(2, held)
	pass(60, Stop{Reason: phrase.Words("Paused")})
	pass(1, held)
	event, wait := watch.Next(clock, view.Timer{Limit: time.Minute})
	if clock.Spent != 4*time.Second || event != LongHold || wait != 2*time.Second {
		t.Errorf("%v spent, and event %d in %v", clock.Spent, event, wait)
	}
}
