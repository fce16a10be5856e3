package simreader

import (
	"fmt"
	"slices"

	"gavel/hw"
	"gavel/tracker/view"
	"gavel/tracker/words"
	"gavel/ui/touch/internal/board"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// pieces is the simulated reader's pieces. They lie face down in an order
// that tells nothing, and one at a time can be turned over.
type pieces struct {
	laid          *Laid
	loose, inBars []view.Tag
	turned        view.Key
}

// Laid is the pieces that have been laid on the simulated reader. They are
// marked, since they have no place on a real table to be found by.
type Laid []laidPiece

type laidPiece struct {
	match int64
	uid   view.Key
}

func (s *pieces) shelves(f *screen.Frame, lay func(hw.UID)) (shelves []board.Shelf) {
	number := 0
	for i, group := range [][]view.Tag{s.loose, s.inBars} {
		for part := range slices.Chunk(group, board.ShelfSize) {
			pieces := board.Shelf{
				Label: fmt.Sprintf("%s %d–%d", []string{"Pieces", "In the bars"}[i], number+1, number+len(part)),
			}
			for _, tag := range part {
				number++
				name := fmt.Sprint("Piece ", number)
				pieces.Tiles = append(pieces.Tiles, func(cell kit.Box) { s.tile(f, cell, name, tag, lay) })
			}
			shelves = append(shelves, pieces)
		}
	}
	return shelves
}

func (s *pieces) tile(f *screen.Frame, b kit.Box, name string, tag view.Tag, lay func(hw.UID)) {
	face := view.FaceDown
	turn := kit.Button{Label: "Turn " + name, Icon: icon.Turn, IconOnly: true, Do: func() { s.turned = tag.UID }}
	if s.turned == tag.UID {
		face, turn.Look, turn.Do = view.Face(tag.Name), kit.Chosen, func() { s.turned = "" }
	}
	f.Button(b.CutRight(kit.Finger), turn)
	b.W += kit.Gap - 2
	piece := laidPiece{screen.MatchID(f.View()), tag.UID}
	f.Target(b, name, func() {
		*s.laid = append(*s.laid, piece)
		lay(hw.UID(tag.UID))
	})
	ink := f.Face(b, kit.Ordinary)
	b = b.Pad(kit.Gap, 4)
	board.DrawBlock(f, b.CutLeft(38), face)
	texts := []kit.Passage{kit.Say(name, kit.Bold(17).In(ink))}
	if face != view.FaceDown {
		texts = append(texts, kit.Say(words.Capital(string(face)), kit.Plain(14).In(kit.Accent)))
	} else if slices.Contains(*s.laid, piece) {
		texts = append(texts, kit.Say("Tapped", kit.Plain(14).In(kit.Muted)))
	}
	f.Passages(b, texts...)
}
