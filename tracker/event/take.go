package event

import (
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"gavel/tracker/event/internal/wire"
	"gavel/tracker/event/internal/witness"
	"gavel/tracker/words"
)

// errRolledBack is for a record that damage has brought back in place of a later one.
var errRolledBack = errors.New("the hub has had a later one")

// arrival is a record on its way from the bucket into the hub.
type arrival struct {
	key, id  string
	sealed   []byte
	revision uint64
	// heard is when it was written, and live says that this was just now.
	heard time.Time
	live  bool
	// suspect says that the hub has had a later revision. Either the record is from before that one, or its table
	// has written it anew into a bucket that has lost its end.
	suspect bool
}

func (h *Hub) beginReading() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.witness.BeginReading()
}

func (h *Hub) endReading() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.witness.EndReading()
	if lost := h.witness.Lost(); len(lost) > 0 {
		h.log.Error("Damage was found", "damage", describeLoss(lost))
	}
}

// take reads one record. live is false for those that were stored earlier.
func (h *Hub) take(entry jetstream.KeyValueEntry, live bool) {
	if entry.Key() == wire.RosterKey || entry.Operation() != jetstream.KeyValuePut {
		return // no table deletes anything
	}
	a := arrival{key: entry.Key(), sealed: entry.Value(), revision: entry.Revision(), heard: time.Now(), live: live}
	if !live {
		a.heard = a.heard.Add(-max(time.Since(entry.Created()), 0))
		a.suspect = a.revision < h.lastSeen(a.key).Revision
	}
	kind, id, _ := strings.Cut(a.key, ".")
	kind, a.id = kind+".", id
	var err error
	switch {
	case !wire.IsID(id):
		err = errors.New("its key is not one of Gavel's")
	case kind == wire.TableKey:
		err = takeAs(h, a, h.takeTable)
	case kind == wire.CardsKey:
		err = takeAs(h, a, h.takeCards)
	case kind == wire.MatchKey:
		err = takeAs(h, a, h.takeMatch)
	case wire.IsPageKey(a.key):
		err = takeAs(h, a, h.takePage)
	case kind == wire.LogKey:
		err = h.takeLog(a)
	} // a later release may know other kinds
	if err != nil {
		h.log.Warn("A record is ignored", "key", words.Clip(a.key), "reason", err)
	}
}

// takeAs opens a record, and calls take with the hub's lock held.
func takeAs[R wire.Record](h *Hub, a arrival, take func(arrival, R) error) error {
	r, err := wire.Unseal[R](h.secrets, a.key, a.sealed)
	if err != nil {
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	return take(a, r)
}

func (h *Hub) lastSeen(key string) witness.Mark {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.witness.Last(key)
}

// see tells the witness of a record that has been taken. It is called with mu held.
func (h *Hub) see(a arrival, mark witness.Mark) {
	mark.Revision = a.revision
	if wasLost := h.witness.See(a.key, mark); wasLost {
		h.changed()
	}
}

func (h *Hub) takeTable(a arrival, r wire.Table) error {
	if a.suspect {
		return errRolledBack // if the table is there, its next heartbeat counts
	}
	news, err := h.tables.take(a.id, r, a.heard, a.live)
	if err != nil {
		return err
	}
	h.see(a, witness.Mark{})
	if news.presence {
		h.results++ // the list of matches names the tables
		nudge(h.announce)
	}
	if news.looks {
		h.changed()
	}
	return nil
}

func (h *Hub) takeCards(a arrival, r wire.Cards) error {
	if err := h.tables.takeCards(a.id, r.Reference); err != nil {
		return err
	}
	h.see(a, witness.Mark{})
	return nil
}

func (h *Hub) takeMatch(a arrival, r wire.Match) error {
	if a.suspect && r.Summary.LogLength < h.witness.Last(a.key).LogLength {
		return errRolledBack
	}
	news, err := h.matches.take(a.id, r, a.sealed)
	if err != nil {
		return err
	}
	h.see(a, witness.Mark{LogLength: r.Summary.LogLength, Table: r.TableName, Result: r.Summary.Result != nil})
	// The pages of an earlier base are needed no more.
	for page := (wire.Page{Match: a.id}); h.witness.Last(page.Key()).Revision != 0; page.Slot++ {
		if h.witness.Last(page.Key()).LogLength < r.Summary.LogLength {
			h.witness.Forget(page.Key())
		}
	}
	if news {
		h.results++
		h.changed()
		nudge(h.unsaved)
	}
	return nil
}

func (h *Hub) takePage(a arrival, page wire.Page) error {
	switch {
	case a.key != page.Key():
		return errors.New("it is under another page's key")
	case a.suspect:
		return errRolledBack
	}
	if err := h.matches.takePage(page); err != nil {
		return err
	}
	h.see(a, witness.Mark{LogLength: page.Base})
	return nil
}

// takeLog opens a log only if it is suspect.
func (h *Hub) takeLog(a arrival) error {
	if a.suspect {
		r, err := wire.Unseal[wire.Log](h.secrets, a.key, a.sealed)
		if err != nil {
			return err
		}
		if wire.Last(r.Entries) < h.lastSeen(wire.MatchKey+a.id).LogLength {
			return errRolledBack
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if err := h.matches.takeLog(a.id, a.sealed); err != nil {
		return err
	}
	h.see(a, witness.Mark{})
	return nil
}
