package home

import (
	"gavel/tracker/words"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// Failure says why the table could not be opened.
type Failure struct {
	Problem error
	Quit    func()
}

// Draw implements [screen.Screen].
func (s *Failure) Draw(f *screen.Frame, b kit.Box) {
	b = b.Inset(24)
	f.Icon(b.CutTop(64), icon.Warning, kit.Red)
	f.Text(b.CutTop(44), "Gavel cannot open the table", kit.Bold(30).Centred())
	f.Keys.Escape = s.Quit
	f.Button(b.CutBottom(kit.BarHeight).Centre(200, kit.BarHeight), kit.Button{
		Label: "Quit", Look: kit.Primary, Do: s.Quit,
	})
	f.Text(b, words.Capital(s.Problem.Error()), kit.Plain(21).Centred())
}

// Dispute asks what to do with a match that the rules now judge differently.
type Dispute struct{}

// Draw implements [screen.Screen].
func (Dispute) Draw(f *screen.Frame, b kit.Box) {
	dispute := f.View().Dispute
	head := b.CutTop(kit.Finger)
	f.Icon(head.CutLeft(32), icon.Ruling, kit.Amber)
	f.Text(head, "The rules have changed since this match was played", kit.Bold(24))
	var row []kit.Button
	for _, choice := range dispute.Choices {
		row = append(row, f.ChoiceButton(choice, icon.None, kit.Ordinary))
	}
	f.Buttons(b.CutBottom(76), row...)
	if n := f.FreshNotice(); n != nil {
		screen.DrawNotice(f, b.CutBottom(kit.BarHeight), *n)
	}
	f.Fill(b, kit.Panel, kit.Corner)
	f.Text(b.Inset(16), dispute.Text, kit.Plain(20))
}
