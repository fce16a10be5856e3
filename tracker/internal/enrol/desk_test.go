package enrol

import (
	"errors"
	"testing"

	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/store"
	"gavel/tracker/view"
)

// emptyTable has no match, and one game of two cards.
type emptyTable struct{}

func (emptyTable) Match() *match.Match                { return nil }
func (emptyTable) Games() []view.Game                 { return []view.Game{{ID: "small"}} }
func (emptyTable) PiecesInPlay() bool                 { return false }
func (emptyTable) NoteAmongPieces(phrase.Words) error { return nil }

func (emptyTable) SetOf(view.GameID) (view.Reference, error) {
	return view.Reference{Cards: []view.Card{{Key: "Ace", Copies: 1}, {Key: "King", Copies: 1}}}, nil
}

func TestGuidingGivesEachTagToTheNextThing(t *testing.T) {
	disk, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer disk.Close()
	desk := NewDesk(disk, emptyTable{})
	if err := desk.Open(""); err != nil {
		t.Fatal(err)
	}
	if _, err := desk.Press(desk.Show(phrase.Printed).Guide.Press); err != nil {
		t.Fatal(err)
	}
	first, second := []view.Key{"04AA0001"}, []view.Key{"04AA0002"}
	if !desk.Tap(first) || desk.Tap(first) || !desk.Tap(second) {
		t.Error("a new tag was refused, or a used one taken")
	}
	if tag, err := desk.Identify(second); err != nil || tag.Name != "King" {
		t.Errorf("the second tag is %+v, %v", tag, err)
	}
	if _, err := desk.Identify([]view.Key{"04AA0003"}); !errors.Is(err, UnknownTag("04AA0003")) {
		t.Errorf("a third gives %v", err)
	}
}
