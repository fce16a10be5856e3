package room

import (
	"time"

	"gavel/tracker/internal/enrol"
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// enrolTable is the room as an enrolment sees it.
type enrolTable struct{ room *Room }

func (t enrolTable) Match() *match.Match { return t.room.match }

func (t enrolTable) Games() (list []view.Game) {
	for _, g := range t.room.files.BuiltIn() {
		list = append(list, g.Game)
	}
	return list
}

func (t enrolTable) SetOf(id view.GameID) (view.Reference, error) {
	games, _ := t.room.files.Games() // a card file's mistakes are told when a match begins
	g, err := game.Named(string(id), games)
	if err != nil {
		return view.Reference{}, err
	}
	deck, err := g.Load(g.BuiltIn, g.House)
	if err != nil {
		return view.Reference{}, err
	}
	return deck.Reference(), nil
}

func (t enrolTable) PiecesInPlay() bool {
	if disputed := t.room.disputed; disputed != nil {
		return len(disputed.match.Reference.Pieces) > 0
	}
	m := t.room.match
	return m != nil && len(m.Reference.Pieces) > 0 && !m.Over()
}

func (t enrolTable) NoteAmongPieces(text phrase.Words) error {
	if !t.PiecesInPlay() {
		return nil
	}
	if t.room.match == nil {
		return t.room.NoMatch()
	}
	c := t.room.change()
	c.Note("tags", text)
	return t.room.commit(c)
}

// noteLooks tells a match that has come back into play if pieces have shown
// their values meanwhile.
func (r *Room) noteLooks() {
	m, wasHiding := r.match, r.hiding
	if !(enrolTable{r}).PiecesInPlay() {
		m = nil
	}
	r.hiding = m
	if m == nil || m == wasHiding {
		return
	}
	at := enrol.LastLook(r.store)
	topic := view.Key("look " + at.UTC().Format(time.RFC3339))
	if !at.After(m.Record.Started) || m.HasNote(topic) {
		return
	}
	c := r.change()
	when := at.Format("2 Jan, 15:04:05")
	c.Note(topic, phrase.Of("While this match was not in play, pieces were tapped and showed their values (%s)",
		phrase.Own(when)))
	_ = r.host.Refuse(r.commit(c))
}

// closeStaleEnrolment sees that what was allowed for one match, or by the
// referee, is not left open for another or for the players.
func (a *Actor) closeStaleEnrolment() {
	a.Desk.CloseIfStale()
	if a.Desk.IsOpen() && a.MayReferee() != nil {
		a.Desk.Close()
	}
}
