package rename

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/textfile"
	"gavel/tracker/view"
)

var cards = []view.Key{
	"Law of Striking", "Law of Heavy Striking", "Law of Terrorists", "Law of Demon Summoning",
	"Demonic Terrorist Activities",
	"No Terrorists Allowed", "Bomb Delay", "Bomb!", "Win", "Steal", "Terrorist", "Swap Bar 1",
}

func read(t *testing.T, file string) *Names {
	t.Helper()
	names, mistakes := Read(strings.NewReader(file), cards)
	if mistakes != nil {
		t.Fatalf("%q: %v", file, mistakes)
	}
	return names
}

func TestAFinishedSentence(t *testing.T) {
	const venue = "Terrorist,Spy\nBomb!,Egg!"
	for _, c := range []struct{ file, text, want string }{
		{venue, "Ann plays Bomb! on Bo", "Ann plays Egg! on Bo"},
		{
			venue, "A Bomb takes 5, 2 Bombs take 10, and a bomb's due",
			"An Egg takes 5, 2 Eggs take 10, and an egg's due",
		},
		{venue, "Law of Terrorists, No Terrorists Allowed, Bomb Delay", "Law of Spies, No Spies Allowed, Egg Delay"},
		{venue, "No terrorists: nobody is the terrorist", "No spies: nobody is the spy"},
		{venue, "Bombastic Anna Bomb", "Bombastic Anna Egg"},
		{venue, "Big Bomb plays Bomb! on Terrorist Tim", "Big Bomb plays Egg! on Terrorist Tim"},
		{venue, "Bomb: “No “Bombs”, no Bomb!” for a Bomb", "Egg: “No “Bombs”, no Bomb!” for an Egg"},
		{venue, "Removes a Bomb (reason: a Bomb :) by mistake)", "Removes an Egg (reason: a Bomb :) by mistake)"},
		{venue + "\nBomb Delay,Slow Cooker", "Bomb Delay or Bomb!", "Slow Cooker or Egg!"},
		{
			"Striking,Law of Tapping", "Law of Striking, Land: Striking, Heavy Striking, Law of Heavy Striking",
			"Law of Tapping, Land: Tapping, Heavy Striking, Law of Heavy Striking",
		},
		{"Win,Victory", "Play Win and you win. Ann wins", "Play Victory and you win. Ann wins"},
		{"demon,Imp", "Law of Demon Summoning: a demon, not Demonic", "Law of Imp Summoning: an imp, not Demonic"},
		{"Terrorist,Bomb Maker\nBomb!,Pie", "Terrorist and Bomb!", "Bomb Maker and Pie"},
		{"card,name,plural\nBomb!,Hot Potato,Hot Potatoes", "2 Bombs, all bombs", "2 Hot Potatoes, all hot potatoes"},
	} {
		voice := read(t, c.file).Voice([]view.Key{"Big Bomb", "Terrorist Tim"})
		if got := voice.Say(phrase.Load(c.text)); got != c.want {
			t.Errorf("with %q,\n%s became\n%s, want\n%s", c.file, c.text, got, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, file := range []string{
		"Terrorist,Spy\nBomb!,Crème Pie",
		"\ufeffcard,name\r\nterrorist , Spy\r\n\r\n\"BOMB\",\"Crème  Pie\"\r\n,\r\n",
		"sep=;\nTerrorist;Spy;;\nBomb!;Cr\xe8me Pie;;\n",
		"Our names\n\nNotes\tDisplay name\tCard\n\"two\nlines\"\tSpy\tTerrorist\n\tCrème Pie\tBomb!\n\t\tSteal\n",
		"# for the library\nName,Shown as\n'Terrorist,=\"Spy\"\nBomb!,Crème Pie\nName,Shown as\nBomb!,Crème Pie\n",
	} {
		if got := read(t, file).Key("Terrorist, Bomb!, Steal"); got != "Spy, Crème Pie, Steal" {
			t.Errorf("%q gives %s", file, got)
		}
	}
}

func TestABadRowIsNamedAndLeftOut(t *testing.T) {
	for row, want := range map[string]string{
		"Bmob,Pie":                         `"Bmob" is neither a card nor a word in a card's name; did you mean Bomb!?`,
		"Bomb!":                            "Bomb! needs a comma after it",
		"Bomb! = Pie":                      "should be a card, then ',', then",
		"terrorist,Rogue":                  `already has the display name "Spy"`,
		"Bomb!,Steal":                      `Bomb! and Steal would both be called "Steal"`,
		"Bomb!,spy":                        "Bomb! and Terrorist would both be called",
		"Bomb!,?!":                         "needs a letter or a digit",
		"Bomb!," + strings.Repeat("é", 41): "at most 40 characters",
		"Bomb!,a\u202eb":                   "control characters",
		"Bomb!,\"Pie\nSteal,Borrow":        "a quote is opened and never closed",
	} {
		names, mistakes := Read(strings.NewReader("card,name\nTerrorist,Spy\n"+row+"\n"), cards)
		if len(mistakes) != 1 {
			t.Fatalf("%q: mistakes %v, want one", row, mistakes)
		}
		got := textfile.InFile("f", mistakes[0]).Error()
		if !strings.HasPrefix(got, "f:3: ") || !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want line 3 and %s", row, got, want)
		}
		if got := names.Key("Terrorist Bomb!"); got != "Spy Bomb!" {
			t.Errorf("%q: the rest gives %s", row, got)
		}
	}
	for _, file := range []string{"", "a shopping list", "PK\x03\x04\x00\x00", strings.Repeat("Win,Victory\n", 6000)} {
		if names, mistakes := Read(strings.NewReader(file), cards); names != nil || len(mistakes) != 1 {
			t.Errorf("%.20q: mistakes %v, want one and no names", file, mistakes)
		}
	}
}

func TestOnlyCardsAndTheGamesWordsAreRenamed(t *testing.T) {
	voice := read(t, "Bomb!,Egg!\n1,7").Voice([]view.Key{"Bomb"})
	said := phrase.Of("%s plays %s and %s: a %s takes %d, %s", phrase.Player("Bomb"), phrase.Card("Bomb!"),
		phrase.Card("Swap Bar 1"), "Bomb", 1, phrase.Own("a Bomb"))
	const want = "Bomb plays Egg! and Swap Bar 7: an Egg takes 1, a Bomb"
	for _, p := range []phrase.Phrase{said, phrase.Load(phrase.Storage.Say(said))} {
		if got := voice.Say(p); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestShowingRenamesACopyAndNoKey(t *testing.T) {
	reference := func(name string, ruling view.RulingID) view.Reference {
		return view.Reference{
			Cards:   []view.Card{{Key: "Bomb!", Name: name, Text: "Hand on " + name, Rulings: []view.RulingID{ruling}}},
			Rulings: []view.Ruling{{ID: ruling, Title: name, Text: name + " ticks"}},
		}
	}
	voice, original := read(t, "Bomb!,Cream Pie").Voice(nil), reference("Bomb!", "6.bombs")
	got, want := game.ShowReference(original, voice), reference("Cream Pie", "6.cream-pies")
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if !reflect.DeepEqual(original, reference("Bomb!", "6.bombs")) {
		t.Errorf("the original has become %+v", original)
	}
	cause := game.Refuse("6.bombs", "%s is banned", phrase.Card("Bomb!"))
	err := game.ShowError(phrase.Errorf("no: %w", cause), voice)
	refusal, _ := errors.AsType[*view.Refusal](err)
	if err.Error() != "no: Cream Pie is banned" || refusal.Ruling != "6.cream-pies" || !errors.Is(err, cause) {
		t.Errorf("the error is %v, with the refusal %+v", err, refusal)
	}
}

func TestFirstNamesStayDistinct(t *testing.T) {
	called := FirstNames([]view.Key{"Maximiliana Woodward", "Anna Montgomery", "Anna Hammersmith", "Bo Lee"})
	if want := (map[phrase.Player]string{"Maximiliana Woodward": "Maximiliana"}); !reflect.DeepEqual(called, want) {
		t.Errorf("got %v, want %v", called, want)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("card,name\nTerrorist,Spy\nBomb!,\"Egg\"", "a Bomb! “x” (reason: é")
	f.Fuzz(func(t *testing.T, file, text string) {
		names, _ := Read(strings.NewReader(file), cards)
		names.Voice(nil).Say(phrase.Load(text))
		for _, key := range cards {
			if names.Key(key) == "" {
				t.Errorf("%s has lost its name", key)
			}
		}
	})
}
