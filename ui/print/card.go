package print

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gavel/tracker/view"
	"gavel/tracker/words"
)

// look tells a pile from the others. In greyscale a Law is light, Stuff is dark
// and Misc. is striped, and each has its own emblem and word besides.
type look struct {
	word, plural string
	emblem       icon
	deep, pale   colour
	dark         bool
	striped      bool
}

var looks = map[view.Pile]look{
	view.LawPile:   {word: "LAW", plural: "Laws", emblem: scales, deep: 0x1f4e8c, pale: 0xe4eefa},
	view.StuffPile: {word: "STUFF", plural: "Stuff", emblem: crate, deep: 0x8a3412, pale: 0xfbeadb, dark: true},
	view.MiscPile:  {word: "MISC.", plural: "Misc.", emblem: star, deep: 0x2b2b2b, pale: 0xffe27a, striped: true},
	// A game with one deck.
	"": {deep: 0x17504d, pale: 0xdff1ee, dark: true},
}

// pool is how a cost is shown.
type pool struct {
	name   string
	icon   icon
	colour colour
	of     func(view.Pools) int
}

var pools = []pool{
	{"health", heart, 0xc0263a, func(p view.Pools) int { return p.Health }},
	{"fatigue", bolt, 0xb87400, func(p view.Pools) int { return p.Fatigue }},
	{"mana", drop, 0x2565c7, func(p view.Pools) int { return p.Mana }},
}

func cards(game view.Reference) batch {
	var copies []view.Card
	for _, card := range game.Cards {
		copies = append(copies, slices.Repeat([]view.Card{card}, card.Copies)...)
	}
	b := batch{title: "Cards"}
	for i, card := range copies {
		b.parts = append(b.parts, part{
			name: card.Key, alias: view.Key(card.Name),
			front: func(c *canvas, cell box) { c.cardFront(cell, card, fmt.Sprintf("%d/%d", i+1, len(copies))) },
			// A back shows the pile and no more: stattrition's hands are secret.
			back: func(c *canvas, cell box) { c.cardBack(cell, looks[card.Pile]) },
		})
	}
	return b
}

// ground fills a box in a pile's manner, and returns the colour to write on it.
func (c *canvas) ground(b box, l look) colour {
	if l.dark {
		c.rect(b, paint{fill: l.deep})
		return white
	}
	c.rect(b, paint{fill: l.pale})
	if l.striped {
		c.hatch(b, 1, 5, paint{line: l.deep, width: 1.7})
		c.rect(b.inset(min(2.2, b.h/6), min(2.2, b.h/6)), paint{fill: l.pale})
	}
	return l.deep
}

// frame draws what every front has: a heading, a footer and a line around. It
// returns the room between them.
func (c *canvas) frame(cell box, l look, heading, footer, number string) box {
	const headHeight, footHeight = 14.5, 5
	face := cell.inset(border, border)
	head, foot := face.band(0, headHeight), face.band(face.h-footHeight, footHeight)
	c.text(head.inset(2.8, 2), heading, centred(bold, 13, c.ground(head, l)))
	l.striped = false // too thin to write on
	tone := c.ground(foot, l)
	c.text(foot.inset(2.5, 0), footer, style{bold, smallestType, tone, start, middle})
	c.text(foot.inset(2.5, 0), number, style{regular, smallestType, tone, end, middle})
	body := face.band(headHeight, face.h-headHeight-footHeight)
	c.rect(body, paint{line: l.deep, width: 0.2})
	c.rect(face, paint{line: l.deep, width: 0.5})
	return body
}

func (c *canvas) cardFront(cell box, card view.Card, number string) {
	l := looks[card.Pile]
	footer := l.word
	if footer == "" {
		footer = c.game.Title
	}
	if card.House {
		footer += " · HOUSE CARD"
	}
	body := c.frame(cell, l, card.Name, footer, number)

	radius, free := 12.5, card.Cost == view.Pools{}
	if free {
		radius = 15.5
	}
	at := body.band(1.5, 2*radius).centre()
	disc, mark := l.pale, l.deep
	if l.dark {
		disc, mark = l.deep, white
	}
	c.seal(card.Key, at, radius, l.deep, disc)
	if l.emblem != nil {
		c.icon(l.emblem, at, 0.8*radius, mark)
	} else {
		c.text(around(at, 14, 13), monogram(card.Name), centred(bold, 27, mark))
	}

	depth := 2*radius + 2.5
	if !free {
		c.cost(body.band(depth, 7).inset(1.5, 0), card.Cost, l)
		depth += 7.5
	}
	c.text(body.band(depth, body.h-depth).inset(2.8, 1), card.Text, style{regular, 11.5, ink, middle, 0.4})
}

// monogram stands for a card that has no pile's emblem: the number in its name,
// or else its initial.
func monogram(name string) string {
	for word := range strings.FieldsSeq(name) {
		if len([]rune(word)) <= 3 && strings.ContainsAny(word, "0123456789") {
			return word
		}
	}
	return words.Capital(fmt.Sprintf("%.1s", name))
}

// cost draws a chip for each pool that is paid: its icon, the amount and its name.
func (c *canvas) cost(row box, cost view.Pools, l look) {
	paid := slices.DeleteFunc(slices.Clone(pools), func(p pool) bool { return p.of(cost) == 0 })
	const widest = 27
	width := min(widest, row.w/float64(len(paid)))
	for i, p := range paid {
		chip := around(row.centre().plus((float64(i)-float64(len(paid)-1)/2)*width, 0), width-1, row.h)
		c.rounded(chip, chip.h/2, paint{fill: l.pale, line: l.deep, width: 0.25})
		c.icon(p.icon, point{chip.x + 4.2, chip.centre().y}, 4.8, p.colour)
		label := strconv.Itoa(p.of(cost))
		if len(paid) < len(pools) { // three chips leave room only for the icons
			label += "\u00a0" + p.name
		}
		c.text(box{chip.x + 6.8, chip.y + 0.8, chip.w - 8.6, chip.h - 1.6}, label, centred(bold, 10, ink))
	}
}

func (c *canvas) cardBack(cell box, l look) {
	// The wider border hides more drift, and leaves the cut edges all alike.
	face := cell.inset(border+1, border+1)
	tone := c.ground(face, l)
	panel, fill := face.inset(3.2, 3.2), l.pale
	if l.dark {
		fill = l.deep
	}
	c.lattice(panel, 3.5, paint{line: tone, width: 0.08})
	c.rect(panel, paint{line: tone, width: 0.35})
	c.rect(face, paint{line: l.deep, width: 0.5})
	c.circle(face.centre(), 22, paint{fill: fill})
	c.seal(view.Key(c.game.Title), face.centre(), 22, tone, white)
	c.stickerMark(face.centre(), l.deep)
	for i, text := range []string{c.game.Title, l.word} {
		if text == "" {
			text = c.game.Title
		}
		plate := around(face.centre().plus(0, float64(2*i-1)*29), 40, 9)
		c.rounded(plate, 1.5, paint{fill: fill, line: tone, width: 0.35})
		c.text(plate.inset(2, 1), text, centred(bold, 13, tone))
	}
}
