package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"gavel/tracker/view"
)

// ErrNoMatch is matched by the error for an ID that no match has.
var ErrNoMatch = errors.New("there is no match")

// Summary is what a list of matches needs.
type Summary struct {
	ID      int64
	Started time.Time
	Game    view.GameID
	Players []view.Key
	Rules   map[view.Key]view.Key
	Timer   view.Timer
	// Drawn says that the first move is the table's draw of the starter.
	Drawn bool
	// Dealt says that Gavel deals the cards and pieces.
	Dealt bool
	// Entries counts the log, and Moves the moves that stand.
	Entries, Moves int
	// Result is nil while the match is under way.
	Result *view.Result
}

// Match is a stored match, without its log.
type Match struct {
	Summary
	// Base and House are the card files that it began with.
	Base, House string
	// Seed decides its coins. It never leaves the database.
	Seed    []byte
	Opening JSON[view.State]
	Board   JSON[view.Board]
}

const (
	summaryColumns = `m.id, started, game, players, rules, timer, drawn, entries, moves, result`
	currentSetting = "current-match"
)

// Save adds entries to a match's log and updates the match, all or nothing. A
// match with no ID is new: it gets one, and becomes the current match.
func (s *Store) Save(m *Match, entries []*Entry) error {
	saved := *m
	err := s.write(func(tx *sql.Tx) (err error) {
		if m.ID != 0 {
			_, err = tx.Exec(`UPDATE matches SET entries = ?, moves = ?, result = ?, board = ? WHERE id = ?`,
				m.Entries, m.Moves, Encode(m.Result), m.Board, m.ID)
		} else if err = insertMatch(tx, &saved); err == nil {
			err = setSetting(tx, currentSetting, strconv.FormatInt(saved.ID, 10))
		}
		if err != nil {
			return err
		}
		return insertEntries(tx, saved.ID, entries)
	})
	if err == nil {
		m.ID = saved.ID
	}
	return err
}

func insertMatch(tx *sql.Tx, m *Match) error {
	base, err := cardFileID(tx, m.Base)
	if err != nil {
		return err
	}
	house, err := cardFileID(tx, m.House)
	if err != nil {
		return err
	}
	return tx.QueryRow(`INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		m.Started.Unix(), m.Game, Encode(m.Players), Encode(m.Rules), Encode(m.Timer), m.Drawn, base, house,
		m.Seed, m.Opening, m.Entries, m.Moves, Encode(m.Result), m.Board).Scan(&m.ID)
}

func cardFileID(tx *sql.Tx, text string) (id int64, err error) {
	err = tx.QueryRow(`SELECT id FROM card_files WHERE text = ?`, text).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		err = tx.QueryRow(`INSERT INTO card_files (text) VALUES (?) RETURNING id`, text).Scan(&id)
	}
	return id, err
}

// Match reads one match.
func (s *Store) Match(id int64) (m Match, err error) {
	var base, house int64
	err = s.each(func(rows *sql.Rows) (err error) {
		m.Summary, err = scanSummary(rows, &base, &house, &m.Seed, &m.Opening, &m.Board)
		return err
	}, `SELECT `+summaryColumns+`, base_cards, house_cards, seed, opening, board FROM matches m WHERE id = ?`, id)
	if err != nil {
		return Match{}, err
	}
	if m.ID == 0 {
		return m, fmt.Errorf("%w %d", ErrNoMatch, id)
	}
	cardFile := func(id int64, text *string) error {
		return s.each(func(rows *sql.Rows) error { return rows.Scan(text) }, `SELECT text FROM card_files WHERE id = ?`, id)
	}
	if err = cardFile(house, &m.House); err == nil {
		err = cardFile(base, &m.Base)
	}
	return m, err
}

// Summaries lists matches, newest first. A negative limit means all.
func (s *Store) Summaries(skip, limit int) (list []Summary, err error) {
	err = s.each(func(rows *sql.Rows) error {
		summary, err := scanSummary(rows)
		list = append(list, summary)
		return err
	}, `SELECT `+summaryColumns+` FROM matches m ORDER BY id DESC LIMIT ? OFFSET ?`, limit, skip)
	return list, err
}

func scanSummary(rows *sql.Rows, more ...any) (m Summary, err error) {
	var started int64
	var players, rules, timer, result []byte
	columns := []any{&m.ID, &started, &m.Game, &players, &rules, &timer, &m.Drawn, &m.Entries, &m.Moves, &result}
	if err := rows.Scan(append(columns, more...)...); err != nil {
		return m, err
	}
	m.Started = time.Unix(started, 0)
	err = errors.Join(json.Unmarshal(players, &m.Players), json.Unmarshal(rules, &m.Rules),
		json.Unmarshal(timer, &m.Timer), json.Unmarshal(result, &m.Result))
	if err == nil && m.Result != nil && (m.Result.Winner < view.NoSeat || m.Result.Winner >= len(m.Players)) {
		err = errors.New("the winner has no seat")
	}
	return m, err
}

// Count is the number of stored matches.
func (s *Store) Count() (n int, err error) {
	err = s.each(func(rows *sql.Rows) error { return rows.Scan(&n) }, `SELECT count(*) FROM matches`)
	return n, err
}

// Current is the ID of the match that was last on the table, or 0.
func (s *Store) Current() (int64, error) {
	value, err := s.Setting(currentSetting)
	if err != nil || value != "" {
		id, _ := strconv.ParseInt(value, 10, 64)
		return id, err
	}
	// The setting can be lost to damage. Then the newest match is the best guess.
	newest, err := s.Summaries(0, 1)
	if len(newest) == 0 {
		return 0, err
	}
	return newest[0].ID, err
}

// SetCurrent says which match is on the table. 0 means none.
func (s *Store) SetCurrent(id int64) error {
	return s.SetSetting(currentSetting, strconv.FormatInt(id, 10))
}
