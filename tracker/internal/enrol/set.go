package enrol

import (
	"slices"
	"strconv"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/tags"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// thing is what a tag can mean.
type thing struct {
	kind view.TagKind
	name view.Key
}

func thingOf(tag view.Tag) thing { return thing{tag.Kind, tag.Name} }

func (t thing) tag(uid view.Key) view.Tag { return view.Tag{UID: uid, Kind: t.kind, Name: t.name} }

// title is what a sentence calls the thing.
func (t thing) title() phrase.Phrase {
	switch t.kind {
	case view.SeatTag:
		return phrase.Of("Seat %s token", t.name)
	case view.UndoTag:
		return phrase.Words("Undo token")
	case view.PieceTag:
		return phrase.Of("%s piece", words.Capital(string(t.name)))
	}
	return phrase.Card(t.name)
}

// slot is one real card, piece or token of a set.
type slot struct {
	thing
	// copy counts from 0, among copies of the same thing.
	copy, copies int
	// uid is empty while it has no tag.
	uid view.Key
	// sure says that uid is this very one's, and not that of another copy.
	sure bool
}

// tagSet is a game's whole set, in the order of printing.
type tagSet []slot

func newTagSet(reference view.Reference) (set tagSet) {
	add := func(kind view.TagKind, name view.Key, copies int) {
		for n := range copies {
			set = append(set, slot{thing: thing{kind, name}, copy: n, copies: copies})
		}
	}
	for _, card := range reference.Cards {
		add(view.CardTag, card.Key, card.Copies)
	}
	for _, pieces := range reference.Pieces {
		add(view.PieceTag, view.Key(pieces.Value), pieces.Count)
	}
	for seat := range min(reference.MaxPlayers, tags.MaxSeat) {
		add(view.SeatTag, view.Key(strconv.Itoa(seat+1)), 1)
	}
	add(view.UndoTag, "", 1)
	return set
}

// fill shares the stored tags out among the slots. The store knows what a tag
// means, but not which copy it is stuck to, so only a slot that has been tapped
// or is alone of its kind is sure of its tag.
func (s tagSet) fill(stored []view.Tag) {
	spare := map[thing][]view.Key{}
	for _, tag := range stored {
		spare[thingOf(tag)] = append(spare[thingOf(tag)], tag.UID)
	}
	for i, slot := range s {
		if at := slices.Index(spare[slot.thing], slot.uid); at >= 0 {
			spare[slot.thing] = slices.Delete(spare[slot.thing], at, at+1)
		} else {
			s[i].uid, s[i].sure = "", false
		}
	}
	for i, slot := range s {
		if uids := spare[slot.thing]; slot.uid == "" && len(uids) > 0 {
			s[i].uid = uids[0]
			s[i].sure = slot.copies == 1 && len(uids) == 1
			spare[slot.thing] = uids[1:]
		}
	}
}

// missing is the first slot without a tag from a place on, or len(s).
func (s tagSet) missing(from int) int {
	for i := max(from, 0); i < len(s); i++ {
		if s[i].uid == "" {
			return i
		}
	}
	return len(s)
}

func (s tagSet) holds(wanted thing) bool {
	return slices.ContainsFunc(s, func(slot slot) bool { return slot.thing == wanted })
}
