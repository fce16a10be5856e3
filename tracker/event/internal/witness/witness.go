// Package witness remembers which records an event's bucket has held. A NATS server drops what it cannot read and
// carries on, so only a list that is kept apart can tell what is missing. The package is pure: the hub stores the list.
package witness

import (
	"maps"

	"gavel/tracker/view"
)

// Mark is what is remembered of a record.
type Mark struct {
	// Revision is the bucket's. It starts again in a bucket that has lost its end.
	Revision uint64 `json:"revision"`
	// LogLength is how far into its match the record goes.
	LogLength int `json:"logLength,omitempty"`
	// Table is set for a match, and Result for one that is over.
	Table  view.Key `json:"table,omitempty"`
	Result bool     `json:"result,omitempty"`
}

// List is a witness as it is stored.
type List struct {
	Bucket string          `json:"bucket"`
	Marks  map[string]Mark `json:"marks"`
}

// Witness compares each reading of a bucket with what it has seen before. It is for one goroutine at a time.
type Witness struct {
	bucket string
	marks  map[string]Mark
	// awaited is what the reading under way has yet to find, and lost what the last one did not.
	awaited, lost map[string]Mark
}

// New goes on from a stored list, if that is of this bucket.
func New(bucket string, stored List) *Witness {
	w := &Witness{bucket: bucket, marks: map[string]Mark{}}
	if stored.Bucket == bucket {
		maps.Copy(w.marks, stored.Marks)
	}
	return w
}

// List is a copy of all that has been seen.
func (w *Witness) List() List { return List{w.bucket, maps.Clone(w.marks)} }

// BeginReading says that all the bucket's records follow.
func (w *Witness) BeginReading() { w.awaited = maps.Clone(w.marks) }

// EndReading says that they have all come. Any that has not is lost.
func (w *Witness) EndReading() { w.lost, w.awaited = w.awaited, nil }

// Last is the mark of the record that was last seen under a key. Its revision is 0 if there was none.
func (w *Witness) Last(key string) Mark { return w.marks[key] }

// See notes a sound record, and reports whether it takes the place of a lost one.
func (w *Witness) See(key string, mark Mark) (wasLost bool) {
	_, wasLost = w.lost[key]
	w.Forget(key)
	w.marks[key] = mark
	return wasLost
}

// Forget stops looking for a record.
func (w *Witness) Forget(key string) {
	delete(w.marks, key)
	delete(w.awaited, key)
	delete(w.lost, key)
}

// Lost is the records that the bucket lacked, and that have not come again.
func (w *Witness) Lost() map[string]Mark { return maps.Clone(w.lost) }
