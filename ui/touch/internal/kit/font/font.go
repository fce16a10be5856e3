// Package font measures words in the fonts that the window draws with. It asks the
// running Fyne app, needs no window, and belongs to the drawing thread.
package font

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"

	_ "gavel/ui/touch/internal/locale" // quiets Fyne
)

// DrawnSize is the largest size, up to the one wanted, that Fyne draws well. It
// spaces letters for whole sizes only. It also rounds a text's baseline down
// the texture and may round the texture short, which cuts the tail off a g.
func DrawnSize(wanted float32) float32 {
	const unseen = 0.25 // of a pixel
	size := float32(int(wanted + 0.01))
	for size > 10 && belowBaseline(size) < size*tail-unseen {
		size--
	}
	return size
}

// wordWidths spares asking Fyne, which is slow enough to matter when a frame
// tries each text at several sizes. Like all drawing it is the drawing thread's.
var wordWidths = map[measuredWord]float32{}

type measuredWord struct {
	word string
	bold bool
}

// WordWidth is a word's width at size 1.
func WordWidth(word string, bold bool) float32 {
	const sample, remembered = 100, 20_000
	width, known := wordWidths[measuredWord{word, bold}]
	if !known {
		if len(wordWidths) >= remembered {
			clear(wordWidths)
		}
		size, _ := fyne.CurrentApp().Driver().RenderedTextSize(word, sample, fyne.TextStyle{Bold: bold},
			For(word, bold))
		width = size.Width / sample
		wordWidths[measuredWord{word, bold}] = width
	}
	return width
}

// The measures of Fyne's Noto Sans, as shares of the text's size.
const (
	Height     = 1.362
	ascent     = 1.069
	tail       = 0.24
	SpaceWidth = 0.29
	// SignDrop brings the Go font's arrows and minus level with Noto's plus.
	SignDrop = 0.07
)

var signFonts = map[bool]fyne.Resource{
	false: fyne.NewStaticResource("Go Medium", gomedium.TTF),
	true:  fyne.NewStaticResource("Go Bold", gobold.TTF),
}

// For is nil for Fyne's own font. That has no arrows and no minus, and a bare Pi has no
// other font to fall back on.
func For(word string, bold bool) fyne.Resource {
	if strings.ContainsAny(word, "←→↔−") {
		return signFonts[bold]
	}
	return nil
}

// belowBaseline is the pixels that a text's texture has for the tails of letters.
func belowBaseline(size float32) float32 {
	return float32(math.Round(float64(size*Height)) - math.Ceil(float64(size*ascent)))
}
