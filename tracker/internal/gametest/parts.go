package gametest

import (
	"encoding/json"
	"reflect"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// shouting is display names that put all the game's words in capitals. It fails
// the test if it is handed a player's name, which a part should have kept from it.
type shouting struct{ *randomMatch }

func (s shouting) Words(text string) string {
	// The other awkward names are also words of the games.
	for _, name := range []string{"Ann", `Bo "B"`, "Zoë", "a:b>c", "as agreed"} {
		if strings.Contains(text, name) {
			s.Fatalf("%q is taken for the game's own words", text)
		}
	}
	return strings.ToUpper(text)
}

func (s shouting) Finished(sentence string) string {
	s.Fatalf("%q has lost its parts", sentence)
	return ""
}

// checkMarked checks that no player's name could be renamed.
func (m *randomMatch) checkMarked(phrases ...phrase.Phrase) {
	for _, p := range phrases {
		phrase.Voice{Names: shouting{m}}.Say(p)
	}
}

// checkParts checks that a move's lines, and the board that it leaves, read the
// same from the disk as they do at once, whatever the display names.
func (m *randomMatch) checkParts(lines []game.Line, next game.State) {
	v := phrase.Voice{Names: shouting{m}}
	m.checkMarked(next.Turn().Waiting)
	shown := game.ShowLines(lines, v)
	loaded := game.ShowLines(game.LoadLines(view.MoveEntry, game.StoreLines(lines)), v)
	if !reflect.DeepEqual(loaded, shown) {
		m.Fatalf("the lines are\n%+v\nand from the disk\n%+v", shown, loaded)
	}
	for _, line := range shown {
		text := strings.ReplaceAll(line.Text, "Zoë → #1", "")
		if line.Change != strings.Contains(text, "→") || line.Sum != strings.Contains(text, " = ") {
			m.Fatalf("the arithmetic of %+v is not marked as such", line)
		}
	}
	if turn := next.Turn(); !turn.Over && turn.Serial%4 != 0 {
		return // boards are slow to compare, and change little
	}
	board, stored := asJSON(m, next.Board(v)), asJSON(m, game.ShowBoard(game.StoreBoard(next), v))
	if board != stored {
		m.Fatalf("the board is\n%s\nand from the disk\n%s", board, stored)
	}
}

// asJSON leaves out what is never stored.
func asJSON(m *randomMatch, board view.Board) string {
	text, err := json.Marshal(board)
	if err != nil {
		m.Fatal(err)
	}
	return string(text)
}
