package store

import (
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"sync"
	"time"

	"gavel/tracker/internal/disk"
)

// tally says what a database holds. It is one row, rewritten with every change but
// the commonest: one more move of the latest match shows in that match's own row.
type tally struct {
	// ID tells this database, and its backups, from all others.
	ID uint32 `json:"id"`
	// Serial counts the changes.
	Serial int64 `json:"serial"`

	Matches int `json:"matches"`
	// Newest is the highest ID that a match has, and LastID the highest ever given.
	Newest int64 `json:"newest"`
	LastID int64 `json:"lastID"`
	// Moves counts the moves of all matches, also those that were undone.
	Moves int `json:"moves"`
	// Latest is the match that was last added to, and LatestEntries the length of its log.
	Latest        int64 `json:"latest"`
	LatestEntries int   `json:"latestEntries"`

	Tags     total `json:"tags"`
	Settings total `json:"settings"`
}

func newID() uint32 { return max(rand.Uint32(), 1) }

func (d *database) tally() (tally, error) {
	var text string
	var sum int64
	if err := d.each(into(&text, &sum), `SELECT json, sum FROM tally WHERE id = 1`); err != nil {
		return tally{}, err
	}
	var t tally
	if !d.holds(sum, fields(text).sum()) || json.Unmarshal([]byte(text), &t) != nil {
		return tally{}, damage("its tally of what it holds fails its checksum")
	}
	latest, err := d.matchRow(t.Latest)
	if err == nil && latest.progressWhole { // else whoever reads that match will hear of it
		t = t.afterMoves(max(latest.progress.entries-t.LatestEntries, 0))
	}
	return t, nil
}

// afterMoves is the tally after so many changes that each add one move to the latest match.
func (t tally) afterMoves(n int) tally {
	t.Serial += int64(n)
	t.Moves += n
	t.LatestEntries += n
	return t
}

func (d *database) putTally(t tally) error {
	text := string(Encode(t))
	return d.exec(`INSERT INTO tally (id, json, sum) VALUES (1, ?1, ?2)
		ON CONFLICT (id) DO UPDATE SET json = ?1, sum = ?2`, text, fields(text).sum())
}

const (
	witnessName = "gavel.witness"
	// witnessSyncAfter keeps the witness's sync out of a move's way. A crash cannot
	// lose the witness, and a power cut only leaves it this much behind.
	witnessSyncAfter = time.Second
)

// Testimony is what the witness had to say when a database was opened.
type Testimony int

// What a witness can say.
const (
	// NoWitness is a database that is new, or was put here without one.
	NoWitness Testimony = iota
	// Witnessed is a database that the witness knows.
	Witnessed
	// WitnessDamaged leaves open whether the latest changes are all there.
	WitnessDamaged
	// OtherDatabase is not the one that was last used in the folder.
	OtherDatabase
)

// readWitness returns the tally as it was after the last change. The database's
// own, if it is read afterwards, cannot be older unless changes have been lost.
func (f folder) readWitness() (tally, Testimony) {
	// Another process may be writing it at this moment.
	for range 3 {
		file, err := os.ReadFile(f.file(witnessName))
		if errors.Is(err, fs.ErrNotExist) {
			return tally{}, NoWitness
		}
		if t, whole := unseal[tally](file); whole {
			return t, Witnessed
		}
	}
	return tally{}, WitnessDamaged
}

// witness writes the witness.
type witness struct {
	mu sync.Mutex
	// syncing is set while a sync is due.
	syncing *time.Timer
}

// write has no error to give: the change is stored, and a witness that lags accuses nobody.
func (w *witness) write(f folder, t tally) {
	if f.overwrite(witnessName, seal(t)) != nil {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.syncing == nil {
		w.syncing = time.AfterFunc(witnessSyncAfter, func() { w.sync(f) })
	}
}

// sync does now what is due.
func (w *witness) sync(f folder) {
	w.mu.Lock()
	due := w.syncing
	w.syncing = nil
	w.mu.Unlock()
	if due != nil {
		due.Stop()
		_ = disk.SyncData(f.file(witnessName)) // as in write
	}
}
