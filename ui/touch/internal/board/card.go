package board

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"gavel/tracker/view"
	"gavel/tracker/words"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// PoolPart is an amount of one pool.
type PoolPart struct {
	amount int
	pool   string
	icon   icon.Icon
	ink    color.NRGBA
}

// PoolParts is health, fatigue and mana, in that order.
func PoolParts(pools view.Pools) []PoolPart {
	return []PoolPart{
		{pools.Health, "health", icon.Health, kit.Red}, {pools.Fatigue, "fatigue", icon.Fatigue, kit.Amber},
		{pools.Mana, "mana", icon.Mana, kit.Blue},
	}
}

func prices(cost view.Pools) []PoolPart {
	return slices.DeleteFunc(PoolParts(cost), func(p PoolPart) bool { return p.amount == 0 })
}

// CostText is "Costs 3 mana", or empty for a card that is free.
func CostText(cost view.Pools) string {
	var parts []string
	for _, p := range prices(cost) {
		parts = append(parts, fmt.Sprintf("%d %s", p.amount, p.pool))
	}
	if parts == nil {
		return ""
	}
	return "Costs " + strings.Join(parts, ", ")
}

// DrawAmounts draws up to three amounts side by side, each after its icon.
func DrawAmounts(f *screen.Frame, b kit.Box, parts []PoolPart, ink color.NRGBA) {
	width := min(b.W/3, 64)
	for i, p := range parts {
		drawAmount(f, kit.Rect(b.X+width*float32(i), b.Y, width, b.H), p, ink)
	}
}

func drawAmount(f *screen.Frame, b kit.Box, p PoolPart, ink color.NRGBA) {
	f.Icon(kit.Rect(b.X, b.Y, 14, b.H), p.icon, kit.Mix(p.ink, ink, 0.3))
	f.Text(kit.Rect(b.X+15, b.Y, b.W-15, b.H), strconv.Itoa(p.amount), kit.Bold(16).In(ink).Brief())
}

// DrawCardFace draws a card as it is printed. It returns the room at its foot.
func DrawCardFace(f *screen.Frame, b kit.Box, card view.Card, footHeight float32) (foot kit.Box) {
	ink := PileInk(card.Pile)
	f.Fill(b, kit.Paper, kit.Corner+2)
	b = b.Inset(5)
	band := b.CutTop(58)
	f.Fill(band, ink, kit.Corner-2)
	band = band.Pad(9, 3)
	kind := strings.ToUpper(string(card.Pile))
	if card.House {
		kind = kit.Dotted(kind, "HOUSE CARD")
	}
	f.Passages(band, kit.Say(kind, kit.Bold(12).In(kit.Mix(ink, kit.Ink, 0.75))), kit.Say(card.Name, kit.Bold(21)))

	b = b.Pad(6, 0)
	foot = b.TakeBottom(footHeight)
	// A long text takes the room that the cost's words would have had.
	if parts := prices(card.Cost); len(parts) > 1 && len(card.Text) > 200 {
		DrawAmounts(f, b.TakeTop(24), parts, kit.Sepia)
	} else if len(parts) > 0 {
		for _, p := range parts {
			line := b.TakeTop(22)
			f.Icon(line.CutLeft(16), p.icon, kit.Mix(p.ink, kit.Sepia, 0.3))
			f.Text(line, fmt.Sprintf("Costs %d %s", p.amount, p.pool), kit.Bold(16).In(kit.Sepia))
		}
		b.TakeTop(6)
	}
	f.Text(b, card.Text, kit.Plain(19).In(kit.Sepia).Top().Brief())
	return foot
}

// narrowTile is the width below which a card's tile has room for little but its name.
const narrowTile = 150

// DrawCardTile is a card in the browser: its name, and its cost or why it is barred.
func DrawCardTile(f *screen.Frame, b kit.Box, choice view.Choice, do func()) {
	f.Target(b, choice.Label, do)
	if choice.Barred != nil {
		ink := f.Face(b, kit.Barred)
		if b.W < narrowTile {
			b = b.Pad(5, 1)
			why := kit.Say(choice.Barred.Brief, kit.Plain(13).In(ink).Centred().Brief())
			if kit.Plain(kit.Smallest).Width(why.Text) > b.W {
				why.Text = "Touch for why not"
			}
			f.Passages(b, kit.Say(words.ShortName(choice.Label), kit.Bold(15).In(kit.Muted).Centred().Brief()), why)
			return
		}
		b = b.Pad(kit.Gap, 2)
		f.Icon(b.CutLeft(14), icon.Barred, ink)
		name := choice.Label
		if kit.Bold(15).Width(name) > b.W {
			name = words.ShortName(name)
		}
		f.Passages(b,
			kit.Say(name, kit.Bold(16).In(kit.Muted).Brief()),
			kit.Say(cmp.Or(choice.Barred.Brief, choice.Barred.Reason), kit.Plain(15).In(ink).Brief()))
		return
	}
	if b.W < narrowTile {
		f.Fill(b, kit.Paper, kit.Corner)
		f.Text(b.Pad(5, 1), words.ShortName(choice.Label), kit.Bold(17).In(kit.Sepia).Centred().Brief())
		return
	}
	f.Fill(b, kit.Paper, kit.Corner)
	b = b.Pad(6, 4)
	var card view.Card
	if choice.Card != nil {
		card = *choice.Card
	}
	f.Fill(b.CutLeft(6).Pad(0, 2), PileInk(card.Pile), 3)
	if parts := prices(card.Cost); len(parts) > 0 {
		column := b.CutRight(34)
		column = column.Centre(column.W, 18*float32(len(parts)))
		for _, p := range parts {
			drawAmount(f, column.TakeTop(18), p, kit.Sepia)
		}
	}
	if b.H > 90 {
		f.Passages(b,
			kit.Say(choice.Label, kit.Bold(20).In(kit.Sepia)),
			kit.Say(card.Text, kit.Plain(17).In(kit.Sepia).Brief()))
		return
	}
	f.Text(b, choice.Label, kit.Bold(17).In(kit.Sepia))
}

// PileInk is the colour of a pile's cards.
func PileInk(pile view.Pile) color.NRGBA {
	switch pile {
	case view.LawPile:
		return kit.RGB(0x2B5AA6)
	case view.StuffPile:
		return kit.RGB(0x9A4E22)
	}
	return kit.RGB(0x64468C)
}
