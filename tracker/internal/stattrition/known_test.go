package stattrition

import (
	"slices"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/gametest"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

func TestASeatKnowsNothingOfTheOthersPieces(t *testing.T) {
	gametest.SeatTwins(t, Game, "", 100)
	gametest.SeatTwins(t, Game, houseDeck(t), 100)
}

const named = header + `Ann: check > filled
Ann: gain > top pool > blank@04A1B2C3
Bo: gain > top pool > filled
Ann: buy > top bar
Bo: gain > top pool
Ann: gain > top bar > filled
Bo: gain > bottom pool > blank
`

func TestASeatKnowsItsOwnPieces(t *testing.T) {
	s := gametest.Play(t, Game, named).State
	const x, filled, blank, down = view.Cross, view.Filled, view.Blank, view.FaceDown
	for seat, want := range [2][4][]view.Face{
		{{x, x, filled}, {blank}, {x, x, x}, {}},
		{{x, x, x}, {filled, down}, {x, x, x}, {blank}},
	} {
		rows := s.Known(seat, phrase.Printed).Rows
		got := [][]view.Face{rows[0].Bar.Pieces, rows[0].Pool.Pieces, rows[1].Bar.Pieces, rows[1].Pool.Pieces}
		if !slices.EqualFunc(got, want[:], slices.Equal) {
			t.Errorf("seat %d knows %v, want %v", seat, got, want)
		}
	}
}

func TestASeatIsOfferedOnlyWhatItHolds(t *testing.T) {
	s := gametest.Play(t, Game, named).State
	attack := game.Move{Action: attackKey, Answers: []view.Key{"top pool"}}
	for seat, want := range [2][]view.Key{{"blank"}, {"filled", "blank"}} {
		var open []view.Key
		for _, option := range s.SeenBy(seat).Play(attack).Question.Options {
			if option.Barred == nil {
				open = append(open, option.Value)
			}
		}
		if !slices.Equal(open, want) {
			t.Errorf("as seat %d sees it, Ann can attack with %v, want %v", seat, open, want)
		}
	}
}
