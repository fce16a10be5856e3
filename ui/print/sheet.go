package print

import (
	"fmt"
	"slices"

	"gavel/tracker/view"
)

const (
	// A poker card is 2.5 by 3.5 inches.
	cardWidth, cardHeight = 63.5, 88.9
	columns, rows         = 3, 3
	perSheet              = columns * rows
	// border is left white around each side, so that a printer's drift between
	// front and back, or a cut that is a little off, does not show.
	border      = 3.0
	stickerSize = 25.0
)

// part is something that takes a tag: a card, a block's net or a token. Each
// side is drawn in a box of a card's size.
type part struct {
	name view.Key
	// alias is a card's display name, which a reprint also answers to.
	alias       view.Key
	front, back func(*canvas, box)
}

// batch is parts that begin on a sheet of their own.
type batch struct {
	title string
	parts []part
}

func (b batch) pages() int { return 2 * ((len(b.parts) + perSheet - 1) / perSheet) }

// grid is centred, which is what makes a back lie behind its front.
func (c *canvas) grid() box { return around(c.paper.centre(), columns*cardWidth, rows*cardHeight) }

func (c *canvas) cell(column, row int) box {
	grid := c.grid()
	return box{grid.x + float64(column)*cardWidth, grid.y + float64(row)*cardHeight, cardWidth, cardHeight}
}

func (c *canvas) sheets(b batch) {
	sheet := 0
	for parts := range slices.Chunk(b.parts, perSheet) {
		c.pdf.AddPage()
		sheet++
		if sheet == 1 {
			c.bookmark(b.title)
		}
		c.caption(fmt.Sprintf("%s, sheet %d of %d · print at 100%%, flip on long edge", b.title, sheet, b.pages()/2))
		for i, p := range parts {
			c.subject = p.name
			cell := c.cell(i%columns, i/columns)
			c.cropMarks(cell)
			p.front(c, cell)
		}
		c.pdf.AddPage()
		for i, p := range parts {
			p.back(c, c.cell(columns-1-i%columns, i/columns))
		}
	}
}

func (c *canvas) bookmark(title string) {
	c.pdf.SetFont(fontFamily, regular.style, smallestType) // fpdf encodes the title for the current font
	c.pdf.Bookmark(title, 0, 0)
}

// caption runs up the left margin, since Letter has no room above or below.
func (c *canvas) caption(text string) {
	corner := c.cell(0, 1)
	c.turned(90, point{corner.x, corner.y}, func() {
		c.text(box{corner.x - cardHeight + 2, corner.y - 3.6, cardHeight - 4, 3.2}, text,
			centred(regular, smallestType, grey))
	})
}

// cropMarks puts a cross on each corner of a cell, with long arms where they
// point off the grid. Only fronts have them: two sets would never quite agree.
func (c *canvas) cropMarks(cell box) {
	inside := c.grid().inset(-0.01, -0.01)
	right, bottom := cell.x+cell.w, cell.y+cell.h
	for _, corner := range []point{{cell.x, cell.y}, {right, cell.y}, {cell.x, bottom}, {right, bottom}} {
		for _, way := range []point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			tip := corner.plus(1.5*way.x, 1.5*way.y)
			if tip.x < inside.x || tip.y < inside.y || tip.x > inside.x+inside.w || tip.y > inside.y+inside.h {
				tip = corner.plus(6*way.x, 6*way.y)
			}
			c.line(corner, tip, paint{line: ink, width: 0.15})
		}
	}
}

// stickerMark is a ring that a sticker just covers.
func (c *canvas) stickerMark(at point, tone colour) {
	c.circle(at, stickerSize/2, paint{fill: white})
	c.circle(at, stickerSize/2-0.3, paint{line: tone, width: 0.25, dash: 0.9})
	c.icon(waves, at.plus(0, -3), 9, tone)
	c.text(around(at.plus(0, 5), 20, 4), "25 mm tag", centred(regular, smallestType, tone))
}
