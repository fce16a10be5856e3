// Package rules is the screens for reading: how to play, a card with its rulings,
// and the rulebook. They show the table's reference, and change nothing.
package rules

import (
	"gavel/tracker/view"
	"gavel/ui/touch/internal/board"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
)

// Rulebook lists every ruling of the match's game.
func Rulebook() screen.Screen {
	return &screen.List{Title: "Rulings", Rows: func(f *screen.Frame) (rows []kit.Row) {
		for _, ruling := range f.Reference().Rulings {
			rows = append(rows, screen.WithRuling(f, kit.Row{Text: ruling.Title}, ruling.ID))
		}
		return rows
	}}
}

// HowToPlay teaches a game.
type HowToPlay struct {
	Game view.Game
	kit.Pager
}

// HoldsClock implements [screen.ClockHolder].
func (*HowToPlay) HoldsClock() string { return "Reading the rules" }

// Draw implements [screen.Screen].
func (s *HowToPlay) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, "How to play "+s.Game.Title)
	var rows []kit.Row
	for _, section := range s.Game.Summary {
		rows = append(rows, kit.Row{Title: section.Title, Text: section.Text, Ink: kit.Accent})
	}
	s.List(f.Frame, body, &bar, rows)
	f.Text(bar, "A game by "+s.Game.Author, kit.Plain(16).In(kit.Muted).Centred())
}

// Card is a card with its rulings.
type Card struct {
	Card view.Card
	kit.Pager
}

// HoldsClock implements [screen.ClockHolder].
func (*Card) HoldsClock() string { return screen.ReadingRuling }

// Draw implements [screen.Screen].
func (s *Card) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, "Rulings on "+s.Card.Name)
	board.DrawCardFace(f, body.CutLeft(240), s.Card, kit.Gap)
	var rows []kit.Row
	for _, id := range s.Card.Rulings {
		if ruling := f.Reference().Ruling(id); ruling != nil {
			rows = append(rows, screen.RulingRow(*ruling))
		}
	}
	if rows == nil {
		rows = []kit.Row{{Text: "This card does what it says, and has needed no ruling."}}
	}
	s.List(f.Frame, body, &bar, rows)
}
