package room

import (
	"encoding/json"
	"maps"
	"time"

	"gavel/tracker/internal/draft"
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/mailbox"
)

const draftsSetting = "open drafts"

// shelf keeps the drafts that seats have a part in, so that a seat whose client
// comes back, even after a restart, is at the same question.
type shelf struct {
	room *Room
	// parked is the drafts of seats that have no client now.
	parked map[Role]*draft.Draft
	// seatsPlay says that a seat has had a client. Until then nothing is kept.
	seatsPlay bool
	// saved is what the store was last given, at this place in the log.
	saved   map[Role]*draft.Draft
	savedAt logPlace
	keeper  *mailbox.Mailbox[storedDrafts]
}

// logPlace is a moment of a match. The log only grows, so none comes twice.
type logPlace struct {
	Match   int64 `json:"match"`
	Entries int   `json:"entries"`
}

type storedDrafts struct {
	logPlace
	Moves map[Role]game.Move `json:"moves"`
}

func newShelf(r *Room) shelf {
	return shelf{room: r, parked: map[Role]*draft.Draft{}, keeper: mailbox.New(func(drafts storedDrafts) {
		text, _ := json.Marshal(drafts)                     // plain data
		_ = r.store.SetSetting(draftsSetting, string(text)) // the next move reports a disk that fails
	})}
}

func (s *shelf) place() logPlace {
	if m := s.room.match; m != nil {
		return logPlace{m.Record.ID, len(m.Log.Entries)}
	}
	return logPlace{}
}

// restore takes up the stored drafts, if the match has not moved on since.
func (s *shelf) restore() {
	var stored storedDrafts
	text, _ := s.room.store.Setting(draftsSetting) // without them, the move is just begun again
	if json.Unmarshal([]byte(text), &stored) != nil || s.room.match == nil || stored.logPlace != s.place() {
		return
	}
	for role, move := range stored.Moves {
		if d, err := draft.Of(s.room.match, move, role != Shared); err == nil {
			s.parked[role] = d
			s.seatsPlay = true
		}
	}
	s.saved, s.savedAt = maps.Clone(s.parked), stored.logPlace
	s.unpark(s.room.host)
}

func (s *shelf) park(a *Actor) {
	if d := a.hand.draft; d != nil && a.role != Shared && s.parked[a.role] == nil {
		s.parked[a.role] = d
	} else {
		s.room.logDropped(d)
	}
	a.hand.set(nil)
}

func (s *shelf) unpark(a *Actor) {
	_, seated := a.seat()
	s.seatsPlay = s.seatsPlay || seated
	if seated || a == s.room.host {
		a.hand.set(s.parked[a.role])
		delete(s.parked, a.role)
	}
}

// clear drops the parked drafts, as the match has moved on without them.
func (s *shelf) clear() {
	for _, d := range s.parked {
		s.room.logDropped(d)
	}
	clear(s.parked)
}

// save has the drafts stored, away from the lock, if they have changed.
func (s *shelf) save() {
	if !s.seatsPlay {
		return
	}
	drafts := maps.Clone(s.parked)
	for _, a := range s.room.actors {
		if d := a.hand.draft; d != nil && d.Storable() && (a.role != Shared || a == s.room.host && involvesSeat(d)) {
			drafts[a.role] = d
		}
	}
	now := s.place()
	if now == s.savedAt && maps.Equal(drafts, s.saved) || now != s.savedAt && len(drafts) == 0 {
		return
	}
	s.saved, s.savedAt = drafts, now
	stored := storedDrafts{now, map[Role]game.Move{}}
	for role, d := range drafts {
		stored.Moves[role] = d.Move
	}
	s.keeper.Send(stored)
}

// involvesSeat reports whether a draft of the shared screen's may have a question for a seat.
func involvesSeat(d *draft.Draft) bool {
	q := d.Question()
	return d.Bound || q != nil && (q.Secret || q.Seat != d.Move.Seat)
}

func (s *shelf) close() {
	s.keeper.Wait(time.Now().Add(closingTime))
	s.keeper.Close()
}
