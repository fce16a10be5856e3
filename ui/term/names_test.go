package term

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gavel/tracker"
	"gavel/tracker/view"
)

var unsuitable = regexp.MustCompile(`(?i).{0,40}(terrorist|bomb).{0,40}`)

// atVenue opens a table whose data folder has a file of display names.
func atVenue(t *testing.T, names string) *tracker.Table {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "names.csv"), []byte(names), 0o600); err != nil {
		t.Fatal(err)
	}
	table, err := tracker.Open(tracker.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = table.Close() })
	return table
}

func typeAt(t *testing.T, table *tracker.Table, lines ...string) string {
	t.Helper()
	var out strings.Builder
	options := Options{In: strings.NewReader(strings.Join(lines, "\n")), Out: &out, Err: &out, Interactive: true}
	if err := Run(t.Context(), table, options); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDisplayNamesAreShownAndCanBeTyped(t *testing.T) {
	table := atVenue(t, "card,name\nTerrorist,Spy\nBomb!,Egg\n")
	out := typeAt(t, table, "game: laws", "players: Ann, Bo", "Ann: egg > Bo", "card egg delay", "cards", "rules",
		"why 6.eggs",
		"Bo: Spy", "Bo: Temporary Law > egg defusing", "Ann: Egg Dely", "Become Terrorist", "play",
		"set", "Bo", "spy", "yes", "play", "Ann: No explosives", "Bo: Egg > Ann", "log", "table")
	if found := unsuitable.FindAllString(out, -1); found != nil {
		t.Errorf("the terminal says %q", found)
	}
	for _, want := range []string{
		"Ann plays Egg on Bo", "An Egg takes 5 health from Bo", "Ruling 6.eggs, Egg, Egg Delay, Egg Defusing",
		"Egg Defusing counts as a law",
		"did you mean Egg Delay?", "Bo plays Become Spy", `sets "spy" to yes for Bo`, "Egg has been banned",
	} {
		if !strings.Contains(out, want) {
			t.Errorf("the terminal does not say %q:\n%s", want, out)
		}
	}
	var file strings.Builder
	err := table.Data().Export(&file, 1, tracker.WithSecrets)
	if err != nil || !strings.Contains(file.String(), "Ann: Bomb! > Bo\nBo: Temporary Law > Bomb Defusing\n") {
		t.Errorf("the match file should keep the printed names (%v):\n%s", err, &file)
	}
	var replayed strings.Builder
	err = Replay(&replayed, "f", strings.NewReader(file.String()), table.Data().Options(), false)
	if err != nil || unsuitable.MatchString(replayed.String()) {
		t.Errorf("the replay (%v) says:\n%s", err, &replayed)
	}
}

func TestPeoplesOwnWordsAreNotRenamed(t *testing.T) {
	out := typeAt(t, atVenue(t, "Bomb!,Egg\n"), "game: laws", "players: Da Bomb, Bo", "Da Bomb: Egg > Bo",
		"Contract", "Bo", "Da Bomb", "Never Bomb! me", "signed", `referee: set > Bo > mana > 2 > "no Bomb yet"`,
		"Bo: breach > 1")
	for _, want := range []string{
		"Da Bomb plays Egg on Bo", "> Da Bomb > Never Bomb! me", "terms: “Never Bomb! me”", "(reason: no Bomb yet)",
		"contract 1: “Never Bomb! me”", "No Eggs on each other",
	} {
		if !strings.Contains(out, want) {
			t.Errorf("the terminal does not say %q:\n%s", want, out)
		}
	}
}

func TestABadNameIsReportedAndAnEditNeedsNoRestart(t *testing.T) {
	table := atVenue(t, "Terrorist,Spy\nBmob,Egg\n")
	out := typeAt(t, table, "game: laws", "players: Ann, Bo", "Ann: Become Spy")
	if !strings.Contains(out, `names.csv:2: "Bmob" is neither a card`) ||
		!strings.Contains(out, "Ann plays Become Spy") {
		t.Errorf("the terminal says:\n%s", out)
	}
	path := filepath.Join(table.Data().Options().Dir, "names.csv")
	if err := os.WriteFile(path, []byte("Terrorist,Rogue\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	out = typeAt(t, table, "game: laws", "players: Ann, Bo", "Ann: Become Terrorist")
	if !strings.Contains(out, "Ann plays Become Rogue") {
		t.Errorf("after the edit, the terminal says:\n%s", out)
	}
}

// TestNoRenamedWordIsLeftAnywhere touches buttons at random, most often those
// of the renamed cards, and searches all that the table hands out.
func TestNoRenamedWordIsLeftAnywhere(t *testing.T) {
	table, rng := atVenue(t, "Terrorist,Spy\nBomb!,Egg\n"), rand.New(rand.NewPCG(6, 6))
	search := func(handedOut ...any) {
		t.Helper()
		for _, value := range handedOut {
			for text := range readable(value) {
				lower := strings.ToLower(text)
				if strings.Contains(lower, "bomb") || strings.Contains(lower, "terrorist") {
					t.Fatalf("a %T says %q", value, text)
				}
			}
		}
	}
	for range 250 {
		if m := table.View().Match; m == nil || m.Result != nil {
			search(table.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Ann", "Bo", "Cy"}}))
		}
		m := table.View().Match
		choices := slices.Concat(m.Controls.Main, m.Controls.Cards, m.Controls.Interrupts[:2], m.Controls.Referee[:4])
		if d := m.Draft; d != nil && d.Confirm != nil {
			choices = []view.Choice{*d.Confirm}
		} else if d != nil {
			choices = append(slices.Clone(d.Question.Options), d.Cancel)
		}
		choice := choices[rng.IntN(len(choices))]
		for try := 0; try < 8 && !regexp.MustCompile("Egg|Sp[yi]").MatchString(choice.Label); try++ {
			choice = choices[rng.IntN(len(choices))]
		}
		search(fmt.Sprint(table.Press(choice.Press)), table.View())
	}
	id := table.View().Match.ID
	past, pastErr := table.Data().Past(id)
	printed, printErr := table.Data().Options().Reference(view.Laws)
	reference, _ := table.Reference()
	rewind, _ := table.PreviewRewind(1)
	if pastErr != nil || printErr != nil || printed.Card("Bomb!").Name != "Egg" {
		t.Fatal(pastErr, printErr, printed.Card("Bomb!"))
	}
	search(past, printed, reference, rewind, table.Log(1, 1000))
}

// readable yields every string in a value that is not a key.
func readable(value any) iter.Seq[string] {
	return func(yield func(string) bool) {
		for todo := []reflect.Value{reflect.ValueOf(value)}; len(todo) > 0; todo = todo[1:] {
			switch v := reflect.Indirect(todo[0]); v.Kind() {
			case reflect.String:
				if v.Type() != reflect.TypeFor[view.Key]() && !yield(v.String()) {
					return
				}
			case reflect.Slice:
				for _, item := range v.Seq2() {
					todo = append(todo, item)
				}
			case reflect.Struct:
				for _, field := range v.Fields() {
					todo = append(todo, field)
				}
			}
		}
	}
}
