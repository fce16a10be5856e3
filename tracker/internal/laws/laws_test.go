package laws

import (
	"flag"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/gametest"
	"gavel/tracker/internal/notation"
	"gavel/tracker/view"
)

var names = []view.Key{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"}

// quick is the game, but it reads the built-in cards once for all the tests.
var quick = func() game.Game {
	g, builtIn := Game, sync.OnceValues(func() (game.Deck, error) { return load(builtInCards, "") })
	g.Load = func(base, house string) (game.Deck, error) {
		if house == "" {
			return builtIn()
		}
		return load(base, house)
	}
	return g
}()

func builtIn(t testing.TB) *deck {
	t.Helper()
	d, err := quick.Load(Game.BuiltIn, "")
	if err != nil {
		t.Fatal(err)
	}
	return d.(*deck)
}

// position plays moves, which are lines of a match file, for Ann, Bo and so on.
func position(t testing.TB, players int, moves ...string) game.State {
	t.Helper()
	header := notation.FormatHeader(game.Setup{Game: Game, Players: names[:players]})
	return gametest.Play(t, quick, header+strings.Join(moves, "\n")).State
}

func try(s game.State, seat int, action view.Key, answers ...view.Key) game.Result {
	return game.Play(s, game.Move{Seat: seat, Action: action, Answers: answers})
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func TestCases(t *testing.T) {
	used := gametest.Run(t, quick, "testdata/*.cases")
	if !strings.Contains(flag.Lookup("test.run").Value.String(), "/") { // all the cases ran
		for _, action := range builtIn(t).Actions() {
			if !used[action] && action != "Terrorist" {
				t.Errorf("no case plays %s", action)
			}
		}
	}
}

func TestProperties(t *testing.T) {
	gametest.Properties(t, quick, "", 12, checkPosition)
}

// checkPosition holds what the rulings imply of every micro-turn.
func checkPosition(t *testing.T, position game.State) {
	s := position.(*state)
	holders := map[status]int{}
	for seat, p := range s.players {
		if !p.out && p.pools[health] <= 0 || slices.Max(p.pools[:]) > maxPool || p.out && s.extraTurns(seat) > 0 {
			t.Fatalf("seat %d is %+v", seat, p)
		}
		for status := range statusCount {
			if p.is[status] {
				holders[status]++
			}
		}
	}
	if holders[ruler] > 1 || holders[terrorist] > 1 || s.noTerrorist && holders[terrorist] > 0 {
		t.Fatalf("too many rulers or terrorists: %v", holders)
	}
	if s.over() {
		return
	}
	for _, e := range s.effects {
		begun := s.turns
		if e.on != nobody {
			begun = s.players[e.on].turns
		}
		if e.amount < 1 || e.on != nobody && !s.in(e.on) || e.until != 0 && e.until <= begun {
			t.Fatalf("the effect of %s should be gone: %+v", e.step.card.key, e)
		}
	}
	if _, result := game.Complete(s, s.Forced(), game.FirstAnswer); result.Next == nil || s.playersIn() < 2 {
		t.Fatalf("the match goes on with %d players, and %v gives %v", s.playersIn(), s.Forced(), result.Refusal)
	}
}

func shortNames(d *deck, wanted func(*card) bool) (found []string) {
	for _, c := range d.cards {
		if wanted(c) {
			found = append(found, c.short.String())
		}
	}
	return slices.Sorted(slices.Values(found))
}

func sortedList(list string) []string { return slices.Sorted(strings.SplitSeq(list, ", ")) }

func TestDerivedListsAreTheRulings(t *testing.T) {
	d := builtIn(t)
	same(t, "what Peace bars", shortNames(d, func(c *card) bool { return c.harmful }), sortedList(
		"Swift Striking, Striking, Pain, Revenge, Abuse, Demon Striking, Terrorists, Heavy Striking, "+
			"Double Combo-Strike, "+
			"Claw, Demonic Terrorist Activities, Scare Tactics, Spin-Break, Demi-Fist, Demon Banishing, Cheap Shot, "+
			"Backstabbing, Bear Trap"))
	same(t, "what stays on the field", shortNames(d, func(c *card) bool { return c.stays }), sortedList(
		"Shielding, Hunting, Backstabbing, Protection, Bleeding, Allergic Reaction, Sanctuary, Lawlessness, Peace, "+
			"Law Enforcement, Needed Useless Law, Desperation, Temporary Respite, Temporary Law, Time-travel, "+
			"Secret Law, "+
			"Bomb!, Bomb Delay"))
	same(t, "what is played at any time", shortNames(d, func(c *card) bool {
		return c.anyTime
	}), sortedList("Contract, Entitlement"))
}

func TestReference(t *testing.T) {
	reference := builtIn(t).Reference()
	piles := map[view.Pile]int{}
	for _, c := range reference.Cards {
		piles[c.Pile]++
		if (c.Cost != view.Pools{}) != (c.Pile == view.StuffPile) || len(c.Text) > 170 {
			t.Errorf("%s: Stuff alone costs, and a text fits a poker card: %+v", c.Name, c)
		}
		for _, id := range c.Rulings {
			if reference.Ruling(id) == nil {
				t.Errorf("%s cites the unknown ruling %s", c.Name, id)
			}
		}
	}
	same(t, "piles", piles, map[view.Pile]int{view.LawPile: 31, view.StuffPile: 36, view.MiscPile: 1})
	for _, ruling := range reference.Rulings {
		known := func(mark string) bool { return mark == "text" || mark == "reading" || mark == "ours" }
		if ruling.Title == "" || ruling.Text == "" || !slices.ContainsFunc(ruling.Marks, known) {
			t.Errorf("incomplete ruling: %+v", ruling)
		}
	}
	if reference.Ruling(game.TimerRuling) == nil {
		t.Error("the timer has no ruling")
	}
}

func TestStateDoesNotGrowWithRepeatedEffects(t *testing.T) {
	s := position(t, 2, strings.Repeat("Ann: Shielding\nBo: Hunting > Ann\n", 200)).(*state)
	same(t, "effects kept", len(s.effects), 2)
	same(t, "health after 1 + 200 − 200", try(s, 0, "Law of Pain").Next.Numbers().Players[0].Health, 19)
}

// BenchmarkRandomPlay lists the legal moves before each move, and answers its
// questions one at a time. Nobody concedes, so matches run their course.
func BenchmarkRandomPlay(b *testing.B) {
	for _, size := range []struct {
		name    string
		players int
	}{{"2 players", 2}, {"4 players", 4}, {"8 players", 8}} {
		b.Run(size.name, func(b *testing.B) {
			start := builtIn(b).Start(names[:size.players], nil)
			rng := rand.New(rand.NewPCG(1, 2))
			answer := func(q *game.Question) view.Key { return game.RandomAnswer(q, rng) }
			state, moves := start, 0
			var legal []game.Move
			b.ReportAllocs()
			for b.Loop() {
				legal = state.Legal(legal)
				// Thieves with nothing left can pass for ever, which would flatter the figure.
				moves++
				if len(legal) == 0 || moves > 300 {
					state, moves, legal = start, 0, start.Legal(nil)
				}
				var result game.Result
				for result.Next == nil { // a guess at a secret may be wrong, and is not counted
					move := legal[rng.IntN(len(legal))]
					if move.Action != concedeAction && move.Action != breachAction {
						_, result = game.Complete(state, move, answer)
					}
				}
				state = result.Next
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
		})
	}
}
