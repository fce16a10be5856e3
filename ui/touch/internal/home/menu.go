package home

import (
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
)

// Menu is a tile for each item.
type Menu struct {
	// Items is asked for each frame, since what is on offer changes with the match.
	Items func() []kit.Button
	kit.Pager
}

// Draw implements [screen.Screen].
func (s *Menu) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, "Menu")
	const columns, leastRows, mostRows = 4, 3, 5
	items := s.Items()
	cells := body.Grid(columns, min(max((len(items)+columns-1)/columns, leastRows), mostRows))
	s.Grid(f.Frame, cells, &bar, len(items), func(i int, cell kit.Box) {
		ink := f.Face(cell, kit.Ordinary)
		f.Target(cell, items[i].Label, items[i].Do)
		cell = cell.Centre(cell.W-2*kit.Gap, min(cell.H-16, 72))
		f.Icon(cell.TakeTop(cell.H/2), items[i].Icon, kit.Accent)
		f.Text(cell, items[i].Label, kit.Bold(18).In(ink).Centred())
	})
}
