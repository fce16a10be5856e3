package readers

import (
	"cmp"
	"fmt"
	"slices"

	"gavel/hw"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
)

// headerPins is where each GPIO number is on a Raspberry Pi's header.
var headerPins = [...]int{
	2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33, 14: 8,
	15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22, 26: 37, 27: 13,
}

func pinValues(none string, readers []hw.Spec) []value[string] {
	values := []value[string]{{label: none}}
	for number, place := range headerPins {
		if place > 0 {
			name := fmt.Sprint("GPIO", number)
			values = append(values, value[string]{
				is: name, label: name, detail: fmt.Sprint("Pin ", place), taken: !pinIsFree(name, readers),
			})
		}
	}
	return values
}

// pinIsFree asks whether a light on a pin would be in any of the readers' way.
func pinIsFree(pin string, readers []hw.Spec) bool {
	return !slices.ContainsFunc(readers, func(reader hw.Spec) bool {
		light := hw.Spec{Kind: hw.Simulated, LED: pin}
		if reader.Kind == light.Kind {
			light.Kind = hw.Keyboard
		}
		return hw.CheckSpecs([]hw.Spec{reader, light}) != nil
	})
}

// value is one that a setting may have.
type value[T comparable] struct {
	is            T
	label, detail string
	taken         bool
}

// setting is a button that shows a field's value, and opens the others.
func setting[T comparable](f *screen.Frame, name, about string, field *T, values []value[T]) kit.Button {
	shown := fmt.Sprint(*field)
	if at := slices.IndexFunc(values, func(v value[T]) bool { return v.is == *field }); at >= 0 {
		shown = kit.Dotted(values[at].label, values[at].detail)
	}
	return kit.Button{Label: name, Detail: shown, Do: f.Opens(&valueScreen[T]{name, about, field, values})}
}

// valueScreen gives a field one of some values.
type valueScreen[T comparable] struct {
	title, about string
	field        *T
	values       []value[T]
}

func (*valueScreen[T]) Stays() {}

func (s *valueScreen[T]) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, s.title)
	f.Text(bar, s.about, kit.Plain(17).In(kit.Muted).Right())
	cells := body.Grid(3, 3)
	if len(s.values) > len(cells) {
		cells = body.Grid(7, 4)
	}
	for i, v := range s.values {
		bt := kit.Button{Label: v.label, Detail: v.detail, Do: func() {
			*s.field = v.is
			f.Close(s)
		}}
		if v.is == *s.field {
			bt.Look, bt.Detail = kit.Chosen, cmp.Or(v.detail, "Chosen")
		} else if v.taken {
			bt.Do, bt.Detail = nil, "In use"
		}
		f.Button(cells[i], bt)
	}
}
