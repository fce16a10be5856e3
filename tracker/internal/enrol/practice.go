package enrol

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// PracticeTags is a made-up set of tags for a match, which may be nil: its
// cards in printed order, its pieces by value, then the tokens.
func PracticeTags(m *match.Match) (set []view.Tag) {
	if m == nil {
		return nil
	}
	for _, s := range newTagSet(m.Reference) {
		if s.kind != view.CardTag || s.copy == 0 {
			// The same in every run, since moves name tags. No maker's code is F0.
			sum := sha256.Sum256(fmt.Append(nil, s.kind, s.name, s.copy))
			set = append(set, s.tag(view.Key(fmt.Sprintf("F0%X", sum[:6]))))
		}
	}
	return set
}

// PracticePieces is the pieces of [PracticeTags], shuffled in an order that
// lasts for the match. inBars is the X pieces that the bars start with, if they
// do, and loose is all the others.
func PracticePieces(m *match.Match) (loose, inBars []view.Tag) {
	if m == nil {
		return nil, nil
	}
	crosses := 0
	for _, seat := range m.After(0).State.Board(phrase.Printed).Seats {
		for _, row := range seat.Rows {
			if slices.Contains(row.Bar.Pieces, view.Cross) {
				crosses += len(row.Bar.Pieces)
			}
		}
	}
	for _, tag := range PracticeTags(m) {
		switch {
		case tag.Kind != view.PieceTag:
		case tag.Name == view.Key(view.Cross) && len(inBars) < crosses:
			inBars = append(inBars, tag)
		default:
			loose = append(loose, tag)
		}
	}
	for i := range loose {
		j := m.Draw(fmt.Sprint("piece ", i), i+1)
		loose[i], loose[j] = loose[j], loose[i]
	}
	return loose, inBars
}
