package game

import (
	"slices"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// What is stored keeps the parts of its sentences, so that history takes the
// display names of the day. Each text here is one that [phrase.Load] reads.

// StoredLine is a [Line] as the disk holds it.
type StoredLine struct {
	Kind    view.LineKind `json:"kind"`
	Seat    int           `json:"seat"`
	Text    string        `json:"text"`
	Brief   string        `json:"brief,omitempty"`
	Tone    view.Tone     `json:"tone,omitempty"`
	Ruling  view.RulingID `json:"ruling,omitempty"`
	Deed    string        `json:"deed,omitempty"`
	Thing   string        `json:"thing,omitempty"`
	Subject string        `json:"subject,omitempty"`
	Topic   view.Key      `json:"topic,omitempty"`
}

// StoreLines readies lines for the disk.
func StoreLines(lines []Line) []StoredLine {
	store := phrase.Storage.Say
	stored := make([]StoredLine, len(lines))
	for i, l := range lines {
		stored[i] = StoredLine{
			Kind: l.Kind, Seat: l.Seat, Tone: l.Tone, Ruling: l.Ruling, Topic: l.Topic,
			Text: store(l.Text), Brief: store(l.Brief),
			Deed: store(l.Deed), Thing: store(l.Thing), Subject: store(l.Subject),
		}
	}
	return stored
}

// LoadLines takes the lines of one entry of the log back from the disk.
func LoadLines(kind view.EntryKind, stored []StoredLine) []Line {
	lines := make([]Line, len(stored))
	for i, s := range stored {
		l := Line{
			Kind: s.Kind, Seat: s.Seat, Tone: s.Tone, Ruling: s.Ruling, Topic: s.Topic,
			Text: phrase.Load(s.Text), Brief: phrase.Load(s.Brief),
			Deed: phrase.Load(s.Deed), Thing: phrase.Load(s.Thing), Subject: phrase.Load(s.Subject),
		}
		if l.Kind == view.Chore && l.Deed == nil {
			l.Deed, l.Thing = phrase.CutFinished(l.Brief)
		}
		if i == 0 && l.Subject == nil && (kind == view.UndoEntry || kind == view.RedoEntry) {
			l.Subject = phrase.FinishedSubject(l.Text)
		}
		lines[i] = l
	}
	return lines
}

// StoreBoard readies the public board of a position for the disk.
func StoreBoard(state State) view.Board { return state.Public().Board(phrase.Storage) }

// ShowBoard words a board from the disk.
func ShowBoard(b view.Board, v phrase.Voice) view.Board {
	say := func(text string) string { return v.Say(phrase.Load(text)) }
	b.Headline, b.Hint, b.Facts = say(b.Headline), say(b.Hint), each(b.Facts, say)
	b.Seats = each(b.Seats, func(seat view.Seat) view.Seat {
		seat.Status = say(seat.Status)
		seat.Rows = each(seat.Rows, func(row view.Row) view.Row {
			row.Title, row.Alert = say(row.Title), say(row.Alert)
			return row
		})
		seat.Effects = each(seat.Effects, func(effect view.Effect) view.Effect {
			effect.Label, effect.Detail, effect.Ruling = say(effect.Label), say(effect.Detail), v.Ruling(effect.Ruling)
			return effect
		})
		return seat
	})
	b.Coming = each(b.Coming, func(l view.Line) view.Line {
		line := Line{Kind: l.Kind, Seat: l.Seat, Tone: l.Tone, Ruling: l.Ruling}
		line.Text, line.Brief = phrase.Load(l.Text), phrase.Load(l.Brief)
		return line.Shown(v)
	})
	b.Field = each(b.Field, func(card view.FieldCard) view.FieldCard {
		card.Name, card.Detail = say(card.Name), say(card.Detail)
		return card
	})
	b.SetUp = each(b.SetUp, func(section view.Section) view.Section {
		return view.Section{Title: say(section.Title), Text: say(section.Text)}
	})
	b.Result = ShowResult(b.Result, v)
	return b
}

// ShowResult words the result of a board from the disk, which may be nil.
func ShowResult(stored *view.Result, v phrase.Voice) *view.Result {
	if stored == nil {
		return nil
	}
	return &view.Result{Winner: stored.Winner, Ending: stored.Ending, Text: v.Say(phrase.Load(stored.Text))}
}

// each is a copy of a list with every item changed. A nil list stays nil.
func each[T any](list []T, change func(T) T) []T {
	changed := slices.Clone(list)
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}
