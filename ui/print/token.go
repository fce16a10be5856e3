package print

import (
	"fmt"
	"strconv"

	"gavel/tracker/view"
)

var tokenLook = look{word: "TOKEN", deep: 0x4b3a78, pale: 0xffffff}

func tokens(game view.Reference) batch {
	b := batch{title: "Tokens"}
	add := func(name, use string, symbol func(*canvas, point)) {
		number := fmt.Sprintf("%d/%d", len(b.parts)+1, game.MaxPlayers+1)
		b.parts = append(b.parts, part{
			name: view.Key(name),
			front: func(c *canvas, cell box) {
				body := c.frame(cell, tokenLook, name, tokenLook.word, number)
				at := body.band(2, 46).centre()
				c.seal(view.Key(name), at, 23, tokenLook.deep, tokenLook.deep)
				symbol(c, at)
				c.text(body.band(49, 13).inset(3, 0), use, centred(regular, 9, ink))
			},
			back: func(c *canvas, cell box) {
				l := tokenLook
				l.word = name
				c.cardBack(cell, l)
			},
		})
	}
	for seat := 1; seat <= game.MaxPlayers; seat++ {
		add(fmt.Sprint("Seat ", seat), "Tap this in place of touching this seat’s player on the screen.",
			func(c *canvas, at point) {
				c.text(around(at, 24, 26), strconv.Itoa(seat), centred(bold, 56, white))
			})
	}
	add("Undo", "Tap this to take back the last move.", func(c *canvas, at point) { c.icon(backArrow, at, 18, white) })
	return b
}
