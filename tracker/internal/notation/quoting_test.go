package notation_test

import (
	"strings"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/laws"
	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/stattrition"
	"gavel/tracker/view"
)

func TestNoMessageRepeatsLongInputWhole(t *testing.T) {
	const (
		twoPlayers = "game: laws\nplayers: Ann, Bo\n"
		pieces     = "game: stattrition\nplayers: Ann, Bo\n"
		card       = "game: laws\ncards: [[card]]\ncards: "
	)
	for _, file := range []string{
		"game: LONG", "game: laws\nLONG: x", "game: laws\ntimer: LONG", "game: laws\nplayers: Ann, LONG",
		"game: laws\nrules: LONG", "game: laws\nrules: LONG=no", "game: laws\nrules: replay-own=LONG",
		twoPlayers + "LONG: Pain", twoPlayers + "Ann: LONG", twoPlayers + "Ann: Striking > LONG",
		twoPlayers + "Ann: Pain > LONG", twoPlayers + "Ann: Luck > Bo > LONG", twoPlayers + "Ann: Time-travel > LONG",
		twoPlayers + "Ann: Contract > Bo > LONG", twoPlayers + "Ann: Double Law > LONG",
		pieces + "Ann: check > LONG", pieces + "Ann: check > filled@LONG",
		card + "name = 'LONG'\nplayers: Ann, Bo", card + "LONG = 1\nplayers: Ann, Bo",
		card + "name = LONG\nplayers: Ann, Bo", card + "LONG = 1\ncards: LONG = 2\nplayers: Ann, Bo",
	} {
		text := strings.ReplaceAll(file, "LONG", strings.Repeat("z", 16000))
		games := []game.Game{laws.Game, stattrition.Game}
		_, err := notation.Read(strings.NewReader(text), games, func(*notation.Match, notation.Step) {})
		if err == nil || len(err.Error()) > 600 {
			t.Errorf("%q gives %.300v", file, err)
		}
	}
}

func TestARepeatedLineKeepsPeoplesWords(t *testing.T) {
	const line = `"Big: Bomb": Law of Contract > Bomb > "no Bomb, please" > signed`
	told := notation.Tell(line, []view.Key{"Big: Bomb", "Bomb"}, "no Bomb, please")
	const want = `"Big: Bomb": LAW OF CONTRACT > Bomb > "no Bomb, please" > SIGNED`
	if got := (phrase.Voice{Names: shouting{}}).Say(told); got != want || told.String() != line {
		t.Errorf("got %s and %s", got, told)
	}
}

type shouting struct{}

func (shouting) Words(text string) string        { return strings.ToUpper(text) }
func (shouting) Finished(sentence string) string { return sentence }

func TestOnlyAnAnswerHides(t *testing.T) {
	for line, want := range map[view.Key]bool{
		"Ann: Secret Law > ?":                          true,
		"Ann: Law of Pain":                             false,
		`Ann: Law of Contract > Bo > "a > ?" > signed`: false,
		"Ann: Law of Contract > Bo > ? why > signed":   false,
	} {
		if got := notation.HidesAnswer(line); got != want {
			t.Errorf("%s: got %t", line, got)
		}
	}
}
