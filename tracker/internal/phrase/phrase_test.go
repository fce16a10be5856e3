package phrase

import (
	"errors"
	"io"
	"strings"
	"testing"
)

// shouting puts the game's words in capitals, and finished sentences in angles.
type shouting struct{}

func (shouting) Words(text string) string        { return strings.ToUpper(text) }
func (shouting) Finished(sentence string) string { return "<" + sentence + ">" }

func TestVoices(t *testing.T) {
	const ann Player = "Ann Lee"
	loud := Voice{Names: shouting{}, Called: map[Player]string{ann: "Ann"}}
	for _, c := range []struct {
		phrase        Phrase
		printed, loud string
		figures       Figures
	}{
		{nil, "", "", Figures{}},
		{Of("%s plays %s%s", ann, Card("Steal"), Join(", ")), "Ann Lee plays Steal", "Ann PLAYS STEAL", Figures{}},
		{Of("%s: %s", "terms", Own(`{a} [b] ~^=|\`)), `terms: {a} [b] ~^=|\`, `TERMS: {a} [b] ~^=|\`, Figures{}},
		{Of("x = y → z"), "x = y → z", "X = Y → Z", Figures{}},
		{Of("now %s", Change(20, 15)), "now 20 → 15", "NOW 20 → 15", Figures{Change: true}},
		{Sum(Of("%d + %d", 5, 1), 6), "5 + 1 = 6", "5 + 1 = 6", Figures{Sum: true}},
		{And(ann, Player("Bo"), Player("Cy")), "Ann Lee, Bo and Cy", "Ann, Bo AND Cy", Figures{}},
		{Or(Card("a"), Card("b")), "a or b", "A OR B", Figures{}},
		{Of("no %s", Quoted("a\tb")), `no "a\tb"`, `NO "a\tb"`, Figures{}},
		{Of("a: %s", Errorf("b: %w", io.EOF)), "a: b: EOF", "A: B: EOF", Figures{}},
		{Of("so: %s", Load("a = 1 → 0")), "so: a = 1 → 0", "SO: <a = 1 → 0>", Figures{Sum: true, Change: true}},
	} {
		for _, p := range []Phrase{c.phrase, Load(Storage.Say(c.phrase))} {
			if got, figures := Printed.SayWithFigures(p); got != c.printed || figures != c.figures {
				t.Errorf("got %q with %+v, want %q with %+v", got, figures, c.printed, c.figures)
			}
			if got := loud.Say(p); got != c.loud {
				t.Errorf("got %q, want %q", got, c.loud)
			}
		}
	}
}

// The stored form is a file format.
func TestTheStoredForm(t *testing.T) {
	const want = "\t{Cy} loses 5 + 1 [Hunting]=6: 20^14 ~a\\~b~ |old|"
	sum := Sum(Of("%d + %d %s", 5, 1, Card("Hunting")), 6)
	p := Of("%s loses %s: %s %s %s", Player("Cy"), sum, Change(20, 14), Own("a~b"), Load("old"))
	if got := Storage.Say(p); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorfWraps(t *testing.T) {
	if err := Errorf("%s: %w", Player("Ann"), io.EOF); !errors.Is(err, io.EOF) || err.Error() != "Ann: EOF" {
		t.Errorf("got %v", err)
	}
}

func FuzzStorage(f *testing.F) {
	f.Add("{Ann\\", "[x] ^", "\t~|=")
	f.Fuzz(func(t *testing.T, player, wording, own string) {
		p := Of("%s%s%s", Player(player), wording, Own(own))
		if got, want := Load(Storage.Say(p)).String(), player+wording+own; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		Printed.Say(Load("\t" + wording)) // damage must not panic
	})
}
