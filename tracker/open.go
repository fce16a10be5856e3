package tracker

import (
	"errors"
	"fmt"

	"gavel/tracker/internal/room"
	"gavel/tracker/internal/store"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Open opens the table on the match that was last on it. A damaged database is
// set aside and salvaged, which the view's notice then says. Only one table can
// have a data folder open. The caller closes the table.
func Open(options Options) (*Table, error) {
	lock, err := store.Lock(options.Dir)
	if err != nil {
		return nil, err
	}
	t, err := open(options, nil)
	if errors.Is(err, store.ErrDamaged) {
		var saved store.Salvaged
		saved, err = store.Salvage(options.Dir)
		if err == nil {
			t, err = open(options, []string{salvageReport(saved)})
		}
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	t.lock = lock
	_, warnings := t.room.Games()
	t.do(func() { t.room.Announce(view.Warning, warnings...) })
	return t, nil
}

// open opens the database and the room. damage is what to say first.
func open(options Options, damage []string) (*Table, error) {
	if store.Emptied(options.Dir) {
		return nil, store.ErrDamaged
	}
	data, err := OpenData(options)
	if err != nil {
		return nil, err
	}
	var r *room.Room
	err = data.store.Check()
	if err == nil {
		r, err = room.Open(data.store, folder{options}, damage)
	}
	if err != nil {
		_ = data.Close() // the first error is the news
		return nil, err
	}
	return &Table{Client: newClient(r.Host(), data), data: data}, nil
}

func salvageReport(saved store.Salvaged) string {
	report := fmt.Sprintf("The database was damaged. It has been set aside in the data folder as %s, "+
		"and what could be read is saved: %s and %s.",
		saved.SetAside, words.Count(saved.Matches, "match"), words.Count(saved.Tags, "tag"))
	if saved.CutShort > 0 {
		report += fmt.Sprintf(" The last moves of %s are lost.", words.Count(saved.CutShort, "match"))
	}
	return report
}
