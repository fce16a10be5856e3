package play

import (
	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/ui/touch/internal/history"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// drawResult is the panel beside the seats of a match that is over.
func drawResult(f *screen.Frame, b kit.Box, m *view.Match) {
	f.Fill(b, kit.Accent, kit.Corner+2)
	f.Target(b, "Chart", func() { history.OpenPast(f, m.ID) })
	b = b.Inset(12)
	picture := icon.Crown
	if m.Result.Winner == view.NoSeat {
		picture = icon.Ruling
	}
	f.Icon(b.CutTop(56), picture, kit.Sepia)
	f.Link(b.TakeBottom(22), "Chart", kit.Sepia)
	f.Passages(b,
		kit.Say(m.Headline, kit.Bold(28).In(kit.Sepia).Centred()),
		kit.Say(m.Result.Why, kit.Plain(17).In(kit.Sepia).Centred()))
}

// rematch starts a match with the same players and settings as a stored one.
func rematch(w screen.Window, id int64) {
	w.Ask(func(table *tracker.Table) error {
		past, err := table.Data().Past(id)
		if err != nil {
			return err
		}
		now := table.View()
		if screen.MatchID(&now) != id { // the first half of a double touch has started one
			return nil
		}
		return table.Start(past.Setup)
	}, nil)
}
