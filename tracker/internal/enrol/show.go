package enrol

import (
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Show is the open enrolment as its screen draws it, or nil.
func (d *Desk) Show(voice phrase.Voice) *view.Enrolment {
	e := d.open
	if e == nil {
		return nil
	}
	v := &view.Enrolment{
		Stage: e.stage, Game: voice.Say(phrase.Words(e.reference.Title)), Total: len(e.set),
		Answer: voice.Say(e.answer), Tone: e.tone,
	}
	if e.failed {
		v.Answer = words.Capital(v.Answer)
	}
	e.showSet(v, voice)

	offer := func(when bool, label string, verb view.Verb) *view.Choice {
		if !when {
			return nil
		}
		return new(d.step.Choice(label, verb))
	}
	overview := e.stage == view.Overview
	walking := e.stage == view.Guiding && !e.single
	piecesHidden := len(e.reference.Pieces) > 0 && e.hidesPieces()
	v.Leave = d.step.Choice("Back", verbLeave)
	v.Guide = offer((overview || e.stage == view.Checking) && v.Tagged < v.Total, "Enrol", verbGuide)
	v.Check = offer(overview, "Check", verbCheck)
	v.Previous = offer(walking && e.at > 0, "Previous", verbPrevious)
	v.Skip = offer(walking, "Skip", verbSkip)
	v.Reuse = offer(e.used != "", "Use it for this instead", verbReuse)
	v.Name = offer(e.stage == view.Checking && e.unknown != "", "Enrol it", verbName)
	v.Forget = offer(overview && v.Tagged > 0, "Forget them", verbForget)
	v.ShowPieces = offer(overview && piecesHidden, "Include the pieces", verbShowPieces)
	if e.choosesGame() {
		for _, g := range d.table.Games() {
			choice := d.step.Choice(voice.Say(phrase.Words(g.Title)), verbGame)
			choice.Press.Value = view.Key(g.ID)
			v.Games = append(v.Games, choice)
		}
	}
	return v
}

// showSet gathers the slots into items, and finds the wanted and the found one.
func (e *enrolment) showSet(v *view.Enrolment, voice phrase.Voice) {
	seen := map[thing]int{}
	for _, checked := range e.seen {
		seen[checked]++
	}
	for first := 0; first < len(e.set); first += e.set[first].copies {
		s := e.set[first]
		item := e.showItem(first, voice)
		item.Seen = min(seen[s.thing], s.copies)
		v.Set = append(v.Set, item)
		v.Tagged += item.Tagged
		v.Seen += item.Seen
		if s.thing == e.found {
			v.Found = &item
		}
		if e.stage == view.Guiding && e.set[e.at].thing == s.thing {
			v.Wanted = e.showWanted(item, voice)
		}
	}
}

// showItem is the thing whose first copy has this slot.
func (e *enrolment) showItem(first int, voice phrase.Voice) view.SetItem {
	s := e.set[first]
	item := view.SetItem{Kind: s.kind, Name: voice.Say(s.title()), Copies: s.copies}
	item.Pick = e.desk.step.Press(verbPick)
	item.Pick.Seat = first
	switch s.kind {
	case view.CardTag:
		item.Card = game.ShowCard(e.reference.Card(s.name), voice)
	case view.PieceTag:
		item.Face = view.Face(s.name)
	}
	for _, copied := range e.set[first : first+s.copies] {
		if copied.uid != "" {
			item.Tagged++
		}
	}
	return item
}

func (e *enrolment) showWanted(item view.SetItem, voice phrase.Voice) *view.Wanted {
	s := e.set[e.at]
	wanted := &view.Wanted{SetItem: item, Number: e.at + 1, Copy: s.copy + 1, Replaces: s.uid != ""}
	if next := e.following(); next < len(e.set) {
		wanted.Then = voice.Say(e.set[next].title())
	}
	return wanted
}
