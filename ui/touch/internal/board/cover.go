package board

import (
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// DrawLookAway is a cover that waits for a touch.
func DrawLookAway(f *screen.Frame, b kit.Box, who string, uncover func()) {
	f.Button(DrawLookAwaySign(f, b, who).Centre(320, 64), UncoverButton(uncover))
}

// UncoverButton lifts a cover.
func UncoverButton(uncover func()) kit.Button {
	return kit.Button{Label: "Nobody else is looking", Look: kit.Primary, Do: uncover}
}

// DrawLookAwaySign returns the room beneath its words.
func DrawLookAwaySign(f *screen.Frame, b kit.Box, who string) kit.Box {
	f.Outline(b, kit.Panel, kit.Rim, 1, 2*kit.Corner)
	b = b.Centre(640, 290)
	f.Icon(b.CutTop(80), icon.Hidden, kit.Accent)
	f.Text(b.CutTop(56), "Look away", kit.Bold(44).Centred())
	f.Text(b.CutTop(56), "Only "+who+" may see the next screen.", kit.Plain(20).In(kit.Muted).Centred())
	return b
}
