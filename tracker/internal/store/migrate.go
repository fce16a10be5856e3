package store

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"gavel/tracker/internal/disk"
)

// format1 has no checksums. Its statements stand here to the letter, since a
// database is compared with them.
var format1 = schema{format: 1, pageSize: 4096, tables: []string{
	`CREATE TABLE settings (
	name  TEXT PRIMARY KEY,
	value TEXT NOT NULL
) WITHOUT ROWID`,
	`CREATE TABLE tags (
	uid  TEXT PRIMARY KEY,
	kind TEXT NOT NULL,
	name TEXT NOT NULL
) WITHOUT ROWID`,
	`CREATE TABLE card_files (
	id   INTEGER PRIMARY KEY,
	text TEXT NOT NULL
)`,
	`CREATE TABLE matches (
	id          INTEGER PRIMARY KEY,
	started     INTEGER NOT NULL, -- Unix seconds
	game        TEXT NOT NULL,
	players     TEXT NOT NULL,    -- JSON
	rules       TEXT NOT NULL,    -- JSON, defaults too
	timer       TEXT NOT NULL,    -- JSON
	drawn       INTEGER NOT NULL, -- whether the table drew the starter
	base_cards  INTEGER NOT NULL,
	house_cards INTEGER NOT NULL,
	seed        BLOB NOT NULL,
	opening     TEXT NOT NULL,    -- JSON: the numbers before the first move
	-- The rest follows the log.
	entries     INTEGER NOT NULL,
	moves       INTEGER NOT NULL,
	result      TEXT NOT NULL,    -- JSON, null while under way
	board       TEXT NOT NULL     -- JSON
)`,
	`CREATE TABLE entries (
	match_id INTEGER NOT NULL,
	number   INTEGER NOT NULL,
	kind     TEXT NOT NULL,
	count    INTEGER NOT NULL, -- moves that an undo or a redo covers
	move     TEXT NOT NULL,    -- JSON, secrets included
	public   TEXT NOT NULL,    -- notation, secrets left out
	lines    TEXT NOT NULL,    -- JSON: what happened, in words
	numbers  TEXT NOT NULL,    -- JSON: the numbers after a move
	turn     INTEGER NOT NULL,
	before   TEXT NOT NULL,    -- JSON: the clock
	after    TEXT NOT NULL,
	PRIMARY KEY (match_id, number)
)`,
}}

// format1Views show the tables of format 1 with the columns of format 2, so that
// one set of queries reads both.
const format1Views = `WITH
	tally AS (SELECT 1 AS id, 0 AS sum, json_object(
		'matches', (SELECT count(*) FROM main.matches), 'newest', (SELECT max(id) FROM main.matches)) AS json),
	settings AS (SELECT name, value, 0 AS sum FROM main.settings),
	tags AS (SELECT uid, kind, name, 0 AS sum FROM main.tags),
	matches AS (SELECT id, started, game, players, rules, timer, drawn, '{}' AS extra, base_cards, house_cards,
		seed, opening, 0 AS header_sum, entries, moves, result, 0 AS chain, 0 AS fingerprint, 0 AS progress_sum,
		0 AS board_sum, board FROM main.matches)
	`

// asFormat2 makes a query of format 2 work on format 1.
func asFormat2(statement string) string {
	switch {
	case statement == selectEntries:
		return `SELECT number, kind, count, move, public, lines, numbers, turn, before, after, '', 0
			FROM entries WHERE match_id = ?1 AND number >= ?2 ORDER BY number`
	case strings.HasPrefix(statement, "SELECT"):
		return format1Views + statement
	}
	return statement
}

func (d *database) readAsFormat1() { d.format1, d.unchecked = true, true }

// migrate replaces a database of format 1 with one of the newest format, and
// keeps the old one, so that the release that made it can be gone back to.
// The caller holds the folder's lock. The last step is one rename, and until
// then the old file holds everything, so an interrupted migration is done again.
func (f folder) migrate() error {
	// Nobody else may have the file open: they would write to the one that is replaced.
	old, err := connect(f.database(), "_pragma=locking_mode(EXCLUSIVE)&"+toWrite)
	if err != nil {
		return err
	}
	defer old.close()
	if format, err := old.format(); err != nil || format != format1.format {
		return err
	}
	if err := old.checkPages(""); err != nil {
		return err
	}
	old.readAsFormat1()
	work, err := f.workFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(string(work))
	if err := work.fillFrom(old); err != nil {
		return err
	}
	// This moves the write-ahead log into the file, so that its copy lacks nothing.
	if err := errors.Join(old.exec(`PRAGMA wal_checkpoint(TRUNCATE)`), old.close()); err != nil {
		return err
	}
	kept := fmt.Sprintf("%s.format-%d", f.database(), format1.format)
	// A witness can be left from before a return to the older release.
	if err := disk.Remove(kept+"-wal", kept+"-shm", f.file(witnessName), f.file(clockName)); err != nil {
		return err
	}
	if err := disk.Copy(f.database(), kept); err != nil {
		return err
	}
	disk.Resemble(kept, f.database())
	return f.install(work.database())
}

// Reseal makes the checksums fit a closed database that has been edited by
// other means. It is for tests, whose edits stand for what another release stored.
func Reseal(dir string) error {
	f := folder(dir)
	edited, err := connect(f.database(), toWrite)
	if err != nil {
		return err
	}
	defer edited.close()
	edited.unchecked = true
	work, err := f.workFolder()
	if err != nil {
		return err
	}
	defer os.RemoveAll(string(work))
	if err := errors.Join(work.fillFrom(edited), edited.close()); err != nil {
		return err
	}
	return f.install(work.database())
}
