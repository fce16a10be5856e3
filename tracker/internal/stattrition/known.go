package stattrition

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

func (s *state) Known(seat int, v phrase.Voice) view.Known {
	known := view.Known{Seat: seat}
	for _, r := range []row{top, bottom} {
		own := s.rowView(seat, r, v)
		own.Bar.Pieces, own.Pool.Pieces = s.faces(spot{seat, r.bar()}), s.faces(spot{seat, r.pool()})
		known.Rows = append(known.Rows, own)
	}
	return known
}

// faces is a pile as its owner knows it.
func (s *state) faces(at spot) []view.Face {
	faces := []view.Face{}
	for _, p := range s.pile(at).pieces {
		faces = append(faces, p.value.face())
	}
	return faces
}

func (s *state) SeenBy(seat int) game.State {
	seen := s.Public().(*state)
	seen.sighted[seat] = true
	for at := range place(4) {
		own := spot{seat, at}
		for i, p := range s.pile(own).pieces {
			seen.pile(own).pieces[i].value = p.value
		}
	}
	return seen
}

// mayHold reports whether a pile could have a piece of this value, by the
// knowledge that the state may use to judge options: a dealer's, the owner's,
// or else none.
func (s *state) mayHold(at spot, v value) bool {
	if !s.sighted[at.seat] {
		return s.keeper.HasPiece(at.dealt(), game.Value(v))
	}
	return slices.ContainsFunc(s.pile(at).pieces, func(p piece) bool { return p.value == v || p.value == unknown })
}
