package laws

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gavel/tracker/internal/gametest"
)

var update = flag.Bool("update", false, "rewrite the parts of docs/laws-and-stuff.md that repeat the embedded data")

func readDoc(t *testing.T, name string) (path, text string) {
	t.Helper()
	path = filepath.Join("..", "..", "..", "docs", name)
	raw, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(raw)
}

// repeatedParts are the parts of the manual that come from the embedded data.
func repeatedParts(d *deck) map[string]string {
	parts := map[string]string{
		"house rules": "| House rule | Value | Meaning |\n|---|---|---|\n",
		"law":         "| Card | What it does |\n|---|---|\n",
		"stuff":       "| Card | Cost | What it does |\n|---|---|---|\n",
		"misc":        "| Card | What it does |\n|---|---|\n",
		"rulings":     "| Ruling | On | Says | Mark |\n|---|---|---|---|\n",
	}
	for _, section := range manual.Summary {
		parts["summary"] += fmt.Sprintf("- **%s.** %s\n", section.Title, section.Text)
	}
	for _, rule := range manual.HouseRules {
		for _, value := range rule.Values {
			parts["house rules"] += fmt.Sprintf("| `%s` | `%s` | %s |\n", rule.Name, value.Value, value.Text)
		}
	}
	for _, c := range d.cards {
		cells := []string{string(c.key)}
		var cost []string
		for p, amount := range c.cost {
			if amount > 0 {
				cost = append(cost, fmt.Sprint(amount, " ", pool(p)))
			}
		}
		if cost != nil {
			cells = append(cells, strings.Join(cost, ", "))
		}
		parts[string(c.pile)] += "| " + strings.Join(append(cells, c.text), " | ") + " |\n"
	}
	for _, r := range manual.Rulings {
		parts["rulings"] += fmt.Sprintf("| `%s` | %s | %s | %s |\n", r.ID, r.Title, r.Text, strings.Join(r.Marks, ", "))
	}
	return parts
}

func TestManualRepeatsTheData(t *testing.T) {
	path, page := readDoc(t, "laws-and-stuff.md")
	for name, want := range repeatedParts(builtIn(t)) {
		opener := "<!-- " + name + " -->\n"
		before, rest, _ := strings.Cut(page, opener)
		got, after, found := strings.Cut(rest, "<!-- end -->")
		if !found || got != want && !*update {
			t.Fatalf("the part %q differs from the data: run this test with -update, and read the diff", name)
		}
		page = before + opener + want + "<!-- end -->" + after
	}
	if *update {
		if err := os.WriteFile(path, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// fenced returns the page's code blocks of one language.
func fenced(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func runCases(t *testing.T, cases string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "manual.cases")
	if err := os.WriteFile(path, []byte("game: Laws and Stuff\nplayers: Ann, Bo, Cy\n"+cases), 0o644); err != nil {
		t.Fatal(err)
	}
	gametest.Run(t, Game, path)
}

func TestManualsRefereeLinesPlay(t *testing.T) {
	_, page := readDoc(t, "laws-and-stuff.md")
	lines := strings.Join(fenced(page, "match"), "")
	runCases(t, "== referee\n"+lines)
	for _, offer := range refereeOffers {
		if !strings.Contains(lines, "referee: "+string(offer.Action)) {
			t.Errorf("the manual shows no %q", offer.Action)
		}
	}
}

func TestHouseCardExamplesPlay(t *testing.T) {
	_, page := readDoc(t, "house-cards.md")
	_, examples, _ := strings.Cut(page, "## Five examples")
	files, matches := fenced(examples, "toml"), fenced(examples, "match")
	if len(files) != 5 || len(matches) != 5 {
		t.Fatalf("%d card files and %d matches", len(files), len(matches))
	}
	for i, file := range files {
		cards := "cards: " + strings.ReplaceAll(strings.TrimSpace(file), "\n", "\ncards: ")
		runCases(t, fmt.Sprintf("== example %d\n%s\n%s", i+1, cards, matches[i]))
	}
	for _, file := range append(fenced(page, "toml"), strings.Join(files, "\n")) {
		if _, err := Game.Load(Game.BuiltIn, file); err != nil {
			t.Errorf("%s\n%v", file, err)
		}
	}
}

func TestManualListsTheWholeVocabulary(t *testing.T) {
	_, page := readDoc(t, "house-cards.md")
	check := func(key, pattern, example string, low, high int) {
		_, row, listed := strings.Cut(page, "| `"+pattern+"` |")
		row, _, _ = strings.Cut(row, "\n")
		if !listed || high > 0 && !strings.HasPrefix(row, fmt.Sprintf(" %d–%d |", low, high)) {
			t.Errorf("the manual lacks %q, or its range of %d–%d", pattern, low, high)
		}
		file := fmt.Sprintf("[[card]]\nname = 'Pain'\n%s = %q", key, example)
		if _, err := Game.Load(Game.BuiltIn, file); err != nil {
			t.Errorf("the example of %q: %v", pattern, err)
		}
	}
	for _, p := range stepPhrases {
		check("steps", p.pattern, p.example, p.low, p.high)
	}
	for _, p := range conditionPhrases {
		check("needs", p.pattern, p.example, p.low, p.high)
	}
}
