package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gavel/tracker/view"
	"gavel/tracker/words"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
)

const (
	shelfColumns, shelfRows = 4, 5
	// ShelfSize is the most tiles that a shelf holds.
	ShelfSize = shelfColumns * shelfRows
	// tabWidth is the least width of a shelf's tab.
	tabWidth = 84
)

// Shelf is one page of a browser.
type Shelf struct {
	Label string
	Tiles []func(cell kit.Box)
	// Cards is what the tiles show, on a shelf of cards.
	Cards []view.Choice
}

// DrawShelves draws one of the shelves, and a tab for each in the bar, so that any
// tile is two touches away. Where the tabs do not fit, pages turn instead.
func DrawShelves(f *screen.Frame, body, bar kit.Box, p *kit.Pager, shelves []Shelf) {
	if len(shelves) == 0 {
		return
	}
	p.Page = min(p.Page, len(shelves)-1)
	if bar.W/float32(len(shelves)) < tabWidth {
		p.Turn(f.Frame, &bar, len(shelves))
		f.Text(bar, shelves[p.Page].Label, kit.Bold(18).Right())
	} else if len(shelves) > 1 {
		var tabs []kit.Button
		for i, s := range shelves {
			tab := kit.Button{Label: s.Label, Do: func() { p.Page = i }}
			if i == p.Page {
				tab.Look = kit.Chosen
			}
			tabs = append(tabs, tab)
		}
		f.Buttons(bar, tabs...)
	}
	cells := body.Grid(shelfColumns, shelfRows)
	if len(shelves) == 1 && len(shelves[0].Tiles) <= 12 {
		cells = body.Grid(3, 4)
		if n := len(shelves[0].Tiles); n == len(shelves[0].Cards) && n <= 6 { // room for their texts
			cells = body.Grid(2, 3)
		}
	}
	for i, tile := range shelves[p.Page].Tiles {
		tile(cells[i])
	}
}

// CardShelves sorts cards by pile and then by name. A card keeps its place
// whether it is playable or not, so that fingers can learn it.
func CardShelves(f *screen.Frame, choices []view.Choice, touched func(view.Choice)) (shelves []Shelf) {
	piles := map[string][]view.Choice{}
	for _, choice := range choices {
		pile := "Cards"
		if choice.Card != nil && choice.Card.Pile == view.LawPile {
			pile = "Laws"
		} else if choice.Card != nil && choice.Card.Pile != "" {
			pile = "Stuff"
		}
		piles[pile] = append(piles[pile], choice)
	}
	for _, pile := range []string{"Laws", "Stuff", "Cards"} {
		cards := piles[pile]
		slices.SortStableFunc(cards, ByName)
		parts := splitByInitial(cards)
		for _, part := range parts {
			s := Shelf{Label: pile, Cards: part}
			if len(parts) > 1 {
				s.Label = fmt.Sprintf("%s %c–%c", pile, initial(part[0]), initial(part[len(part)-1]))
			}
			for _, choice := range part {
				s.Tiles = append(s.Tiles, func(cell kit.Box) {
					DrawCardTile(f, cell, choice, func() { touched(choice) })
				})
			}
			shelves = append(shelves, s)
		}
	}
	return shelves
}

// ByName orders cards as the shelves do.
func ByName(a, b view.Choice) int { return cmp.Compare(sortName(a), sortName(b)) }

func sortName(choice view.Choice) string {
	return strings.ToUpper(words.ShortName(choice.Label))
}

func initial(choice view.Choice) rune { return []rune(sortName(choice) + " ")[0] }

// splitByInitial fills shelves, ending each between two letters where it can.
func splitByInitial(cards []view.Choice) (parts [][]view.Choice) {
	for len(cards) > ShelfSize {
		end := ShelfSize
		for end > 0 && initial(cards[end-1]) == initial(cards[end]) {
			end--
		}
		end = cmp.Or(end, ShelfSize)
		parts, cards = append(parts, cards[:end]), cards[end:]
	}
	if len(cards) > 0 {
		parts = append(parts, cards)
	}
	return parts
}
