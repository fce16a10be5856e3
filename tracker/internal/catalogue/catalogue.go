// Package catalogue knows a match again when its file is imported: by the stamp
// that an export begins with, and by its moves. It only reads the store.
package catalogue

import (
	"slices"

	"gavel/tracker/internal/store"
)

// Catalogue is what imports remember of the stored matches, so that the
// thousandth file is compared with them as quickly as the first. It is not
// safe for concurrent use.
type Catalogue struct {
	// serial is that of the store which matches describes. It is 0 until they are read.
	serial  int64
	matches []listed
}

// listed is one stored match.
type listed struct {
	store.Summary
	// prefixes[n] is the fingerprint of its first n moves. It is nil until it is needed.
	prefixes []store.Fingerprint
}

// Update reads the list again if anything else has written to the store.
func (c *Catalogue) Update(s *store.Store) error {
	serial, err := s.Serial()
	if err != nil || serial == c.serial {
		return err
	}
	stored, err := s.Summaries(0, -1)
	if err != nil {
		return err
	}
	c.serial, c.matches = serial, nil
	for _, summary := range slices.Backward(stored) {
		c.matches = append(c.matches, listed{Summary: summary})
	}
	return nil
}

// Stored notes the one write that has added a match, or brought one up to date.
func (c *Catalogue) Stored(summary store.Summary, prefixes []store.Fingerprint) {
	c.serial++
	summary.Fingerprint = prefixes[len(prefixes)-1]
	if n := len(c.matches); n == 0 || summary.ID > c.matches[n-1].ID {
		c.matches = append(c.matches, listed{Summary: summary})
		return
	}
	at := slices.IndexFunc(c.matches, func(m listed) bool { return m.ID == summary.ID })
	c.matches[at] = listed{Summary: summary}
}

// Likely lists, newest first, the stored matches that an incoming one may be a
// copy of. With a starting time, one of the two may be further on than the other.
func (c *Catalogue) Likely(s *store.Store, incoming store.Summary, prefixes []store.Fingerprint, dated bool) (
	ids []int64, err error,
) {
	moves := len(prefixes) - 1
	for i := len(c.matches) - 1; i >= 0; i-- {
		m := &c.matches[i]
		if dated && !sameStart(&m.Summary, &incoming) || !dated && m.Moves != moves {
			continue
		}
		shared := min(m.Moves, moves)
		ours := m.Fingerprint
		if ours == 0 || shared < m.Moves {
			if m.prefixes == nil {
				log, err := s.Journal(m.ID)
				if err != nil {
					return nil, err
				}
				m.prefixes = store.Fingerprints(log.Standing)
			}
			// A table may have taken moves back since the list was read.
			ours = m.prefixes[min(shared, len(m.prefixes)-1)]
		}
		if ours == prefixes[shared] && slices.Equal(m.Players, incoming.Players) {
			ids = append(ids, m.ID)
		}
	}
	return ids, nil
}

func sameStart(a, b *store.Summary) bool {
	return a.Started.Unix() == b.Started.Unix() && (a.Identity == b.Identity || a.Identity == "" || b.Identity == "")
}
