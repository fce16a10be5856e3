package kit

import "image/color"

// The palette: a courtroom at night, with brass fittings and paper cards. Screens
// read it as they draw, so another theme is other values here.
var (
	Backdrop = RGB(0x0D111B) // the window
	Panel    = RGB(0x192133) // something to read
	Raised   = RGB(0x293652) // something to touch
	Rim      = RGB(0x41527A)
	Ink      = RGB(0xF4F6FB)
	Muted    = RGB(0xA9B5CF)
	Accent   = RGB(0xF3C969)
	Green    = RGB(0x5FDBA7)
	Amber    = RGB(0xFFB454)
	Red      = RGB(0xFF7B84)
	Blue     = RGB(0x6DBBFF)
	Paper    = RGB(0xF7EFDC)
	Sepia    = RGB(0x261F14) // ink on paper and on brass
	Slate    = RGB(0x5A6FA3) // the back of a piece
	Alarm    = RGB(0xD9303E) // the flash when time is up

	// SeatInks go with the seats' numbers, never in their place.
	SeatInks = []color.NRGBA{
		Blue, RGB(0xFF9D6B), Green, RGB(0xD6A2FF), RGB(0xF0E06A), RGB(0xFF8FC2), RGB(0x66E0E6), RGB(0xCBD3E4),
	}
)

// RGB is the colour of 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Fade makes a colour translucent.
func Fade(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

// Mix is base with a share of tint in it.
func Mix(base, tint color.NRGBA, share float32) color.NRGBA {
	blend := func(a, b uint8) uint8 { return uint8(float32(a)*(1-share) + float32(b)*share) }
	return color.NRGBA{R: blend(base.R, tint.R), G: blend(base.G, tint.G), B: blend(base.B, tint.B), A: 255}
}
