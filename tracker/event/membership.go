package event

import (
	"maps"
	"slices"
	"time"

	"gavel/tracker"
	"gavel/tracker/event/internal/wire"
	"gavel/tracker/view"
)

// membershipSetting holds a table's membership, as JSON.
const membershipSetting = "event"

// sameDay is how lately a match must have begun to be taken for the event's,
// when it began before the table had the right code.
const sameDay = 12 * time.Hour

// membership is what a table remembers of events.
type membership struct {
	// Table is the table's identity, which outlasts its names.
	Table  string `json:"table"`
	Ticket Ticket `json:"ticket"`
	// Joined stays set over a restart, and Lasting says whether to go on then.
	Joined  bool `json:"joined"`
	Lasting bool `json:"lasting"`
	// Accepted lists the codes that a hub has known.
	Accepted []string `json:"accepted,omitempty"`

	// Matches are those that belong to an event, by their IDs at the table.
	Matches map[int64]entrant `json:"matches,omitempty"`
	// Newest is the last match that has been looked at.
	Newest int64 `json:"newest"`
	// Dormant is an old unfinished match that lay on the table when it joined.
	// It belongs to the event only if play goes on in it.
	Dormant revision `json:"dormant,omitzero"`

	Called time.Time   `json:"called,omitzero"`
	Roster []view.Key  `json:"roster"`
	Round  *view.Round `json:"round,omitempty"`
}

// entrant is a match that belongs to an event.
type entrant struct {
	Code string `json:"code"`
	// ID is its name at the hub. It is random, so that no two tables' matches
	// share one, even if one table's disk is a copy of the other's.
	ID      string    `json:"id"`
	Started time.Time `json:"started"`
	// Settled is its log's length when the hub last took it with a result, or
	// 0 if the hub last took it without.
	Settled int `json:"settled,omitempty"`
}

// settled is what an entrant's Settled is when the hub is up to date.
func settled(match view.Summary) int {
	if match.Result == nil {
		return 0
	}
	return match.LogLength
}

// revision is one state of a stored match.
type revision struct {
	Match     int64 `json:"match"`
	LogLength int   `json:"logLength"`
}

func (m membership) clone() membership {
	m.Matches = maps.Clone(m.Matches)
	if m.Matches == nil {
		m.Matches = map[int64]entrant{}
	}
	return m
}

// has reports whether a match belongs to the ticket's event.
func (m *membership) has(id int64) bool {
	match, ok := m.Matches[id]
	return ok && match.Code == m.Ticket.Code
}

func (m *membership) enter(match view.Summary) {
	m.Matches[match.ID] = entrant{Code: m.Ticket.Code, ID: wire.NewID(), Started: match.Started}
}

// enrol takes in the matches that have begun since it last looked, and returns
// all those of the event.
func (m *membership) enrol(data *tracker.Data) (ours []view.Summary, err error) {
	if !m.Joined {
		return nil, nil
	}
	oldest := m.Newest
	if m.Dormant.Match != 0 {
		oldest = min(oldest, m.Dormant.Match)
	}
	for id := range m.Matches {
		if m.has(id) {
			oldest = min(oldest, id)
		}
	}
	matches, err := matchesFrom(data, oldest)
	if err != nil || len(matches) == 0 {
		return nil, err
	}
	for _, match := range matches {
		if match.ID > m.Newest {
			m.enter(match)
		} else if match.ID == m.Dormant.Match && match.LogLength > m.Dormant.LogLength {
			m.enter(match)
			m.Dormant = revision{}
		}
		if m.has(match.ID) {
			ours = append(ours, match)
		}
	}
	m.Newest = matches[0].ID
	return ours, nil
}

// matchesFrom lists the stored matches, newest first, at least back to an ID.
func matchesFrom(data *tracker.Data, oldest int64) (matches []view.Summary, err error) {
	for page := 8; ; page *= 4 {
		matches, err = data.Matches(0, page)
		if err != nil || len(matches) < page || matches[page-1].ID <= oldest {
			return matches, err
		}
	}
}

// forgetLost lets go of matches that a damaged database has lost, since later
// ones will have their IDs.
func (m *membership) forgetLost(data *tracker.Data) error {
	matches, err := data.Matches(0, 1)
	if err != nil {
		return err
	}
	var newest int64
	if len(matches) > 0 {
		newest = matches[0].ID
	}
	m.Newest = min(m.Newest, newest)
	maps.DeleteFunc(m.Matches, func(id int64, _ entrant) bool { return id > newest })
	return nil
}

// join changes to a ticket. onTable is the match on the table, or 0.
func (m *membership) join(data *tracker.Data, ticket Ticket, onTable int64) error {
	if _, err := m.enrol(data); err != nil {
		return err
	}
	if was := m.Ticket.Code; was != ticket.Code {
		m.Roster, m.Round = nil, nil
		// A code that no hub has known was mistyped.
		for id, match := range m.Matches {
			if match.Code == was && !slices.Contains(m.Accepted, was) && time.Since(match.Started) < sameDay {
				match.Code = ticket.Code
				m.Matches[id] = match
			}
		}
	}
	if m.Table == "" {
		m.Table = wire.NewID()
	}
	m.Ticket, m.Joined, m.Dormant = ticket, true, revision{}
	matches, err := matchesFrom(data, onTable)
	for _, match := range matches {
		m.Newest = max(m.Newest, match.ID)
		_, inAnEvent := m.Matches[match.ID]
		switch {
		case match.ID != onTable || match.Result != nil || m.has(match.ID):
		case time.Since(match.Started) < sameDay && !inAnEvent:
			m.enter(match)
		default:
			m.Dormant = revision{match.ID, match.LogLength}
		}
	}
	return err
}

// leave keeps the event's matches, in case the table comes back to it.
func (m *membership) leave(data *tracker.Data) error {
	_, err := m.enrol(data)
	m.Joined, m.Lasting, m.Called = false, false, time.Time{}
	return err
}
