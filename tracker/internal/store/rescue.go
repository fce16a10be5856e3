package store

import (
	"bytes"
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// source is a database from which rows can be rescued.
type source struct {
	*database
	// tally is zero if it cannot be read.
	tally tally
	// backedUp is zero unless this is a backup.
	backedUp time.Time
}

func (s *source) holdsAnything() bool {
	matches, _ := s.summaries(0, -1)
	tags, _ := tagList.query(s.database, tagList.selectAll)
	return s.tally.ID != 0 || len(matches) > 0 || len(tags) > 0
}

// rescue copies into a new database the newest form of each row that any source holds whole.
type rescue struct {
	// sources come newest first.
	sources []*source
	// known is the latest tally that has been found.
	known     tally
	cardFiles map[int64]string
	report    Salvaged
	// unread is the first error of reading. The rescue goes on without what it has cost.
	unread error
}

func newRescue(cardFiles []string) *rescue {
	r := &rescue{cardFiles: map[int64]string{}}
	for _, text := range cardFiles {
		r.cardFiles[cardFileID(text)] = text
	}
	return r
}

func (r *rescue) close() {
	for _, s := range r.sources {
		_ = s.close() // it was only read
	}
}

// used notes that a source has given something that those before it lack.
func (r *rescue) used(s *source) {
	if r.report.Backup.IsZero() {
		r.report.Backup = s.backedUp
	}
}

// copyTo fills a new database and its tally. Its error is one of writing.
func (r *rescue) copyTo(d *database, t *tally) (err error) {
	*t = tally{ID: cmp.Or(r.known.ID, newID()), Serial: r.known.Serial + 1, LastID: r.known.LastID}
	for _, id := range r.matchIDs() {
		if err := r.copyMatch(d, t, id); err != nil {
			return err
		}
	}
	r.report.TagsDiffer, err = r.copyList(d, t, tagList)
	if err != nil {
		return err
	}
	r.report.SettingsDiffer, err = r.copyList(d, t, settingList)
	r.report.Matches, r.report.Tags = t.Matches, t.Tags.Count
	r.report.LostMatches = max(r.known.Matches-t.Matches, 0)
	r.report.LostMoves = max(r.known.Moves-t.Moves, 0)
	r.report.LostTags = max(r.known.Tags.Count-t.Tags.Count, 0)
	return err
}

// matchIDs is every ID that a match may have, in order.
func (r *rescue) matchIDs() (ids []int64) {
	for _, s := range r.sources {
		err := s.each(func(rows *sql.Rows) error {
			ids = append(ids, 0)
			return rows.Scan(&ids[len(ids)-1])
		}, `SELECT id FROM matches`)
		r.unread = cmp.Or(r.unread, err)
	}
	if r.unread != nil {
		// A damaged page ends a scan, but what lies beyond it can still be looked up.
		last := r.known.Newest
		if !r.report.Counted {
			const beyond = 2000
			last = max(last, int64(len(ids))) + beyond
		}
		for id := range last {
			ids = append(ids, id+1)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// copyList reports whether the result differs from what the database held.
func (r *rescue) copyList(d *database, t *tally, l list) (differs bool, err error) {
	want := *l.total(&r.known)
	var merged []listRow
	have := map[string]bool{}
	for _, s := range r.sources {
		rows := r.readList(s, l)
		if r.known.ID != 0 && !s.unchecked && totalOf(rows) == want {
			merged = rows
			if len(rows) > 0 {
				r.used(s)
			}
			break
		}
		// An older source would also bring back rows that were removed.
		if r.report.Counted && len(merged) >= want.Count {
			continue
		}
		for _, row := range rows {
			if !have[row[0]] {
				merged, have[row[0]] = append(merged, row), true
				r.used(s)
			}
		}
	}
	for _, row := range merged {
		if err := l.put(d, t, row); err != nil {
			return false, err
		}
	}
	return r.report.Counted && *l.total(t) != want, nil
}

// readList comes from both ends if need be, since a damaged page ends a scan.
func (r *rescue) readList(s *source, l list) (rows []listRow) {
	have := map[string]bool{}
	for _, query := range []string{l.selectAll, l.selectAll + " DESC"} {
		found, err := l.query(s.database, query)
		for _, row := range found {
			if !have[row[0]] {
				rows, have[row[0]] = append(rows, row), true
			}
		}
		if err == nil {
			break
		}
		r.unread = cmp.Or(r.unread, err)
	}
	return rows
}

// copyMatch copies a match as far as its log is whole, if any source has its header.
func (r *rescue) copyMatch(d *database, t *tally, id int64) error {
	row, sources := r.readMatch(id)
	if !row.headerWhole {
		return nil
	}
	log := r.readLog(&row, sources)
	written := row.progress.entries
	if id == r.known.Latest {
		written = max(written, r.known.LatestEntries)
	}
	// A result that was stored stands, even if the last moves that led to it are lost.
	result := "null"
	upToDate := row.progressWhole && row.progress.entries >= max(written, len(log.Entries))
	if upToDate {
		result = row.progress.result
	}
	cutShort := len(log.Entries) < written
	if !upToDate || !row.boardWhole || cutShort && result == "null" {
		r.report.Stale = append(r.report.Stale, id)
	}
	if cutShort {
		r.report.CutShort++
		log.note(LostEntriesNote, fmt.Sprintf("The database was damaged, and the log lost %s here.",
			words.Count(written-len(log.Entries), "item")))
	}
	base, baseFound := r.readCardFile(row.header.baseCards, sources)
	house, houseFound := r.readCardFile(row.header.houseCards, sources)
	if !baseFound || !houseFound {
		r.report.Cardless++
		log.note(LostCardsNote,
			"The database was damaged, and lost a card file of this match. The built-in cards stand in for it.")
	}
	row.header.baseCards, row.header.houseCards = cardFileID(base), cardFileID(house)
	row.startLog()
	if err := cmp.Or(d.putCardFile(base), d.putCardFile(house), d.appendEntries(t, &row, log.Entries)); err != nil {
		return err
	}
	row.progress.moves, row.progress.result = len(log.Standing), result
	row.progress.fingerprint = Fingerprints(log.Standing)[len(log.Standing)]
	return d.insertMatch(t, &row)
}

// readMatch puts a row together from its parts that are whole. It also returns
// the sources that do not hold another match under that ID.
func (r *rescue) readMatch(id int64) (best matchRow, sources []*source) {
	best.id = id
	for _, s := range r.sources {
		row, err := s.matchRow(id)
		r.unread = cmp.Or(r.unread, err)
		if row.headerWhole && best.headerWhole && !bytes.Equal(row.header.seed, best.header.seed) {
			continue
		}
		sources = append(sources, s)
		if row.headerWhole && !best.headerWhole {
			best.header, best.headerWhole = row.header, true
			r.used(s)
		}
		further := !best.progressWhole || row.progress.entries > best.progress.entries
		sameButWhole := row.progress.entries == best.progress.entries && row.boardWhole && !best.boardWhole
		if row.progressWhole && (further || sameButWhole) {
			best.progress, best.progressWhole = row.progress, true
			best.board, best.boardWhole = "", row.boardWhole
			if row.boardWhole {
				best.board = row.board
			}
		}
	}
	return best, sources
}

// readLog lets each source go on where the others have stopped, until none can.
func (r *rescue) readLog(row *matchRow, sources []*source) *logReader {
	log := row.logReader()
	for before := -1; len(log.Entries) > before; {
		before = len(log.Entries)
		for _, s := range sources {
			had := len(log.Entries)
			r.unread = cmp.Or(r.unread, log.readOn(s.database))
			if len(log.Entries) > had {
				r.used(s)
			}
		}
	}
	return log
}

func (r *rescue) readCardFile(id int64, sources []*source) (text string, found bool) {
	if text, ok := r.cardFiles[id]; ok {
		return text, true
	}
	for _, s := range sources {
		if text, err := s.cardFile(id); err == nil {
			r.cardFiles[id] = text
			return text, true
		}
	}
	return "", false
}

// The notes that a salvage leaves in a log.
const (
	LostEntriesNote NoteKind = "lost-entries"
	LostCardsNote   NoteKind = "lost-cards"
)

func (l *logReader) note(kind NoteKind, text string) {
	line := game.Line{Kind: view.Play, Seat: view.NoSeat, Text: phrase.Own(text), Tone: view.Bad}
	e := &Entry{Number: len(l.Entries) + 1, Kind: view.NoteEntry, Extra: Encode(Extra{Note: kind})}
	e.Lines = Encode(game.StoreLines([]game.Line{line}))
	if len(l.Entries) > 0 {
		e.After = l.Entries[len(l.Entries)-1].After
	}
	l.Add(e)
}
