package game

import (
	"encoding/json"
	"slices"
	"testing"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

func TestLinesOfFormat1GainTheirFacts(t *testing.T) {
	const format1 = `[
		{"kind":"play","seat":-1,"text":"Undone: Time is up: {Bo} must play"},
		{"kind":"outcome","seat":1,"text":"Bo loses 5 + 1 Hunting = 6 health: 20 → 14","brief":"Health 20 → 14"},
		{"kind":"chore","seat":-1,"text":"Put Steal back","brief":"Put back: Steal","ruling":"5"}]`
	var stored []StoredLine
	if err := json.Unmarshal([]byte(format1), &stored); err != nil {
		t.Fatal(err)
	}
	want := []view.Line{
		{Kind: view.Play, Seat: -1, Text: "Undone: Time is up: {Bo} must play", Subject: "Time is up: {Bo} must play"},
		{
			Kind: view.Outcome, Seat: 1, Text: "Bo loses 5 + 1 Hunting = 6 health: 20 → 14", Brief: "Health 20 → 14",
			Sum: true, Change: true,
		},
		{
			Kind: view.Chore, Seat: -1, Text: "Put Steal back", Brief: "Put back: Steal", Ruling: "5",
			Deed: "Put back", Thing: "Steal",
		},
	}
	if got := ShowLines(LoadLines(view.UndoEntry, stored), phrase.Printed); !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
