package store

import (
	"database/sql"
	"errors"
	"fmt"
	"slices"

	sqlite3 "modernc.org/sqlite/lib"
)

// applicationID marks a database as Gavel's. It spells "GAVL".
const applicationID = 0x4741564C

// schema is one format of the database. A released one never changes.
type schema struct {
	format   int
	pageSize int
	tables   []string
}

// newest is the format that is written. A move writes whole pages, so they are
// small. The statements must still fit the first one, which is all that a salvage
// can replace; so what the columns hold is told by tally, matchRow and Entry.
var newest = schema{format: 2, pageSize: 2048, tables: []string{
	`CREATE TABLE tally (id INTEGER PRIMARY KEY, json TEXT, sum INT)`,
	`CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT, sum INT) STRICT, WITHOUT ROWID`,
	`CREATE TABLE tags (uid TEXT PRIMARY KEY, kind TEXT, name TEXT, sum INT) STRICT, WITHOUT ROWID`,
	`CREATE TABLE card_files (id INTEGER PRIMARY KEY, text TEXT)`,
	`CREATE TABLE matches (id INTEGER PRIMARY KEY,
	started INT, game TEXT, players TEXT, rules TEXT, timer TEXT, drawn INT, extra TEXT,
	base_cards INT, house_cards INT, seed BLOB, opening TEXT, header_sum INT,
	entries INT, moves INT, result TEXT, chain INT, fingerprint INT, progress_sum INT,
	board_sum INT, board TEXT)`,
	`CREATE TABLE entries (id INTEGER PRIMARY KEY, number INT, kind TEXT, count INT,
	move TEXT, public TEXT, lines TEXT, numbers TEXT, turn INT, before TEXT, after TEXT, extra TEXT, sum INT)`,
}}

// errForeign is a database that Gavel did not make.
var errForeign = errors.New(FileName + " belongs to another program")

// create lays a format out in an empty database, and then calls fill, all or nothing.
func (d *database) create(layout schema, fill func() error) error {
	// With a write-ahead log, readers in other processes never hold up a move.
	if err := d.exec(fmt.Sprintf(`PRAGMA page_size = %d; PRAGMA journal_mode = WAL`, layout.pageSize)); err != nil {
		return err
	}
	return d.transact(func() error {
		// Another process may have got here first.
		if format, err := d.format(); err != nil || format != 0 {
			return err
		}
		marks := fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, layout.format)
		for _, statement := range append([]string{marks}, layout.tables...) {
			if err := d.exec(statement); err != nil {
				return err
			}
		}
		return fill()
	})
}

// format is the database's format, or 0 if it holds nothing yet.
func (d *database) format() (int, error) {
	var format, id int
	var tables []string
	err := d.each(func(rows *sql.Rows) error {
		var table sql.NullString
		err := rows.Scan(&format, &id, &table)
		if table.Valid {
			tables = append(tables, table.String)
		}
		return err
	}, `SELECT user_version, application_id, sql FROM pragma_user_version, pragma_application_id
		LEFT JOIN sqlite_schema ON type = 'table'`)
	missing := func(table string) bool { return !slices.Contains(tables, table) }
	switch {
	case sqliteCode(err) == sqlite3.SQLITE_ERROR:
		return 0, damage("its list of tables cannot be read")
	case err != nil:
		return 0, err
	case format == 0 && tables == nil:
		return 0, nil
	case id != applicationID && slices.ContainsFunc(newest.tables, missing):
		return 0, Fault{errForeign, "choose another data folder"}
	case format > newest.format && id == applicationID:
		return 0, Fault{
			fmt.Errorf("%s was written by a newer Gavel (format %d; this one reads up to %d)",
				FileName, format, newest.format),
			"upgrade Gavel. If no newer one has used this folder, the file is damaged: " +
				"move it away, and start the table",
		}
	case format == format1.format && !slices.ContainsFunc(format1.tables, missing):
		return format, nil
	case format == newest.format && id == applicationID && !slices.ContainsFunc(newest.tables, missing):
		return format, nil
	}
	// SQLite takes damage to a name in the schema for a change that was meant.
	return 0, damage("its tables are not those of format %d", format)
}
