package kit

import "math"

const (
	// Gap is the space between neighbours, and round the window's edge.
	Gap = 8
	// Finger is the least width and height of a target.
	Finger = 48
	// BarHeight is the height of a row of buttons.
	BarHeight = 52
	// Corner is the radius of a panel's corners.
	Corner = 10
)

// Box is a rectangle. Screens are laid out by cutting pieces off one.
type Box struct{ X, Y, W, H float32 }

// Rect is the box with a top left corner and a size.
func Rect(x, y, w, h float32) Box { return Box{x, y, w, h} }

// Right is the x of the right edge.
func (b Box) Right() float32 { return b.X + b.W }

// Bottom is the y of the bottom edge.
func (b Box) Bottom() float32 { return b.Y + b.H }

// Middle is the point in the middle.
func (b Box) Middle() (x, y float32) { return b.X + b.W/2, b.Y + b.H/2 }

// Inset is b with a margin taken off all round.
func (b Box) Inset(by float32) Box { return b.Pad(by, by) }

// Pad is b with x taken off each side, and y off the top and the bottom.
func (b Box) Pad(x, y float32) Box { return Box{b.X + x, b.Y + y, b.W - 2*x, b.H - 2*y} }

// Centre is a box of a size in the middle of b.
func (b Box) Centre(w, h float32) Box { return b.Pad((b.W-w)/2, (b.H-h)/2) }

// Holds reports whether a point is in b.
func (b Box) Holds(x, y float32) bool {
	return x >= b.X && x <= b.Right() && y >= b.Y && y <= b.Bottom()
}

// TopRight is a place for buttons beside a page's title.
func (b Box) TopRight(w float32) Box { return Box{b.Right() - w, b.Y, w, Finger} }

// TakeTop removes a strip from b and returns it.
func (b *Box) TakeTop(h float32) Box {
	b.Y, b.H = b.Y+h, b.H-h
	return Box{b.X, b.Y - h, b.W, h}
}

// TakeBottom removes a strip from the bottom of b and returns it.
func (b *Box) TakeBottom(h float32) Box {
	b.H -= h
	return Box{b.X, b.Bottom(), b.W, h}
}

// CutTop is TakeTop that also leaves a gap.
func (b *Box) CutTop(h float32) Box {
	strip := b.TakeTop(h)
	b.TakeTop(Gap)
	return strip
}

// CutBottom is CutTop for the bottom.
func (b *Box) CutBottom(h float32) Box {
	strip := b.TakeBottom(h)
	b.TakeBottom(Gap)
	return strip
}

// CutLeft is CutTop for the left.
func (b *Box) CutLeft(w float32) Box {
	strip := Box{b.X, b.Y, w, b.H}
	b.X, b.W = b.X+w+Gap, b.W-w-Gap
	return strip
}

// CutRight is CutTop for the right.
func (b *Box) CutRight(w float32) Box {
	b.W -= w + Gap
	return Box{b.Right() + Gap, b.Y, w, b.H}
}

// Grid divides b into equal cells with gaps between them, row by row.
func (b Box) Grid(columns, rows int) []Box {
	w, h := (b.W+Gap)/float32(columns), (b.H+Gap)/float32(rows)
	cells := make([]Box, columns*rows)
	for i := range cells {
		cells[i] = Box{b.X + w*float32(i%columns), b.Y + h*float32(i/columns), w - Gap, h - Gap}
	}
	return cells
}

// Share divides b from left to right, in proportion to the weights.
func (b Box) Share(weights ...float32) []Box {
	var total float32
	for _, weight := range weights {
		total += weight
	}
	unit := (b.W - Gap*float32(len(weights)-1)) / total
	cells := make([]Box, len(weights))
	for i, weight := range weights {
		cells[i] = b.CutLeft(unit * weight)
	}
	return cells
}

// Round rounds a length to a whole one.
func Round(v float32) float32 { return float32(math.Round(float64(v))) }

// The least size of a frame. A larger window is scaled, and may be wider or taller.
const (
	DesignWidth  = 800
	DesignHeight = 480
)
