package kit

import (
	"strconv"
	"strings"

	"gavel/ui/touch/internal/kit/icon"
)

// Keypad is a field of digits with its keys. A real keyboard types into it too.
type Keypad struct {
	Digits string
	// Masked shows a dot for each digit.
	Masked bool
}

const (
	// KeypadWidth is the width that a keypad should be given.
	KeypadWidth = 264
	mostDigits  = 9
)

func (k *Keypad) add(r rune) {
	if r >= '0' && r <= '9' && len(k.Digits) < mostDigits {
		k.Digits += string(r)
	}
}

// Within reports whether the digits make a number in a range.
func (k *Keypad) Within(least, most int) bool {
	n, err := strconv.Atoi(k.Digits)
	return err == nil && n >= least && n <= most
}

// Draw fills b, which should be 272 high or more. done is nil while the digits
// will not do.
func (k *Keypad) Draw(f *Frame, b Box, done func()) {
	erase := func() { k.Digits = dropLast(k.Digits) }
	f.Keys.Typed, f.Keys.Erase, f.Keys.Enter = k.add, erase, done
	shown := k.Digits
	if k.Masked {
		shown = strings.Repeat("•", len(shown))
	}
	drawField(f, b.CutTop(BarHeight), shown, Bold(30).Centred())
	cells := b.Grid(3, 4)
	for i, digit := range "123456789" {
		drawLetterKey(f, cells[i], digit, k.add)
	}
	f.Button(cells[9], Button{Label: "Erase", Icon: icon.Erase, IconOnly: true, Do: erase})
	drawLetterKey(f, cells[10], '0', k.add)
	f.Button(cells[11], Button{Label: "OK", Look: Primary, Do: done})
}
