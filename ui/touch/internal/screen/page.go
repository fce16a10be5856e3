package screen

import (
	"gavel/tracker/view"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
)

// LineRows gives each line a row, with its ruling a touch away.
func LineRows(f *Frame, lines []view.Line) (rows []kit.Row) {
	for _, line := range lines {
		r := kit.Row{Text: line.Text, Ink: ToneInk(line.Tone, kit.Ink)}
		switch line.Kind {
		case view.Play:
			r.Title, r.Text = line.Text, ""
		case view.Chore:
			r.Icon, r.Ink = icon.Cards, kit.Green
		}
		rows = append(rows, WithRuling(f, r, line.Ruling))
	}
	return rows
}

// Lines is a page of lines.
func Lines(title string, lines []view.Line) Screen {
	return &List{Title: title, Rows: func(f *Frame) []kit.Row { return LineRows(f, lines) }}
}

// Page draws a title and Back. It returns the body, and the rest of the bottom
// bar for the screen's own buttons.
func (f *Frame) Page(b kit.Box, title string) (body, bar kit.Box) { return f.PageBeside(b, 0, title) }

// PageBeside is Page for a screen that has drawn something at the top right.
func (f *Frame) PageBeside(b kit.Box, taken float32, title string) (body, bar kit.Box) {
	return f.PageWith(b, taken, title, f.Back)
}

// PageWith is PageBeside for a screen with its own way back.
func (f *Frame) PageWith(b kit.Box, taken float32, title string, back func()) (body, bar kit.Box) {
	head := b.CutTop(kit.Finger)
	if taken > 0 {
		head.CutRight(taken)
	}
	if n := f.FreshNotice(); n != nil && n.Serial != f.SeenNotice {
		DrawNotice(f, head.CutRight(head.W*0.6), *n)
	}
	f.Fill(head.CutLeft(5).Pad(0, 10), kit.Accent, 2)
	f.Text(head, title, kit.Bold(26).Brief())
	bar = b.CutBottom(kit.BarHeight)
	f.Button(bar.CutLeft(kit.BackWidth), kit.Button{Label: "Back", Icon: icon.Back, Do: back})
	f.Keys.Escape = back
	return b, bar
}

// List is a page of rows, which are made afresh for each frame.
type List struct {
	Title string
	Rows  func(f *Frame) []kit.Row
	// Empty is said when there are no rows.
	Empty string
	kit.Pager
}

// Draw implements [Screen].
func (s *List) Draw(f *Frame, b kit.Box) {
	body, bar := f.Page(b, s.Title)
	rows := s.Rows(f)
	if len(rows) == 0 {
		f.Text(body, s.Empty, kit.Plain(20).In(kit.Muted).Centred())
	}
	s.List(f.Frame, body, &bar, rows)
}
