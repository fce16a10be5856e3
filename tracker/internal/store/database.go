package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"

	"modernc.org/sqlite"
)

// A sync that leaves out the file's times spares the file system a write to its
// own journal. Where there is no such call, SQLite keeps to the full one.
func init() { _, _ = sqlite.Fdatasync(true) }

// How a database is opened.
const (
	// toWrite keeps the write-ahead log short: overwriting it is cheaper than making it grow.
	toWrite = "_pragma=synchronous(FULL)&_pragma=wal_autocheckpoint(200)"
	// toRead never moves the write-ahead log into the file, so damage to it stays as it was found.
	toRead = "mode=ro"
	// toReadTidily removes its side files again, which toRead cannot.
	toReadTidily = "mode=rw&_pragma=query_only(ON)"
	// toReadAlone needs no side files, but would miss what is in one.
	toReadAlone = "mode=ro&immutable=1"
	inMemory    = "mode=memory"
)

// database is one connection to one SQLite file. It is not safe for concurrent use.
type database struct {
	pool     *sql.DB
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	// format1 says that the file is read as format 1.
	format1 bool
	// unchecked takes every checksum for right.
	unchecked bool
}

func connect(path, options string) (*database, error) {
	name := url.URL{
		Scheme:   "file",
		Opaque:   (&url.URL{Path: path}).EscapedPath(),
		RawQuery: "_pragma=busy_timeout(10000)&" + options,
	}
	pool, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	conn, err := pool.Conn(context.Background())
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return &database{pool: pool, conn: conn, prepared: map[string]*sql.Stmt{}}, nil
}

// close may be called again.
func (d *database) close() error {
	for _, statement := range d.prepared {
		_ = statement.Close() // it can only repeat the error of its last use
	}
	clear(d.prepared)
	_ = d.conn.Close() // this hands it to the pool, which does the closing
	return d.pool.Close()
}

// prepare parses each statement once: that takes longer than most take to run.
func (d *database) prepare(text string) (*sql.Stmt, error) {
	if statement, ok := d.prepared[text]; ok {
		return statement, nil
	}
	whole := text
	if d.format1 {
		whole = asFormat2(text)
	}
	statement, err := d.conn.PrepareContext(context.Background(), whole)
	if err == nil {
		d.prepared[text] = statement
	}
	return statement, err
}

func (d *database) exec(text string, args ...any) error {
	statement, err := d.prepare(text) //nolint:sqlclosecheck // it is kept until close
	if err == nil {
		_, err = statement.Exec(args...)
	}
	return err
}

// each runs a query, and calls scan for each row. A row that scan refuses is damage.
func (d *database) each(scan func(*sql.Rows) error, query string, args ...any) error {
	statement, err := d.prepare(query) //nolint:sqlclosecheck // it is kept until close
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return damage("%w", err)
		}
	}
	return rows.Err()
}

// into is a scan for each, for a query that has one row at most.
func into(values ...any) func(*sql.Rows) error {
	return func(rows *sql.Rows) error { return rows.Scan(values...) }
}

// snapshot lets read see the database at one moment, whoever else writes to it.
func (d *database) snapshot(read func() error) error { return d.between(`BEGIN`, read, `ROLLBACK`) }

// transact makes a change, all or nothing.
func (d *database) transact(change func() error) error {
	return d.between(`BEGIN IMMEDIATE`, change, `COMMIT`)
}

func (d *database) between(begin string, do func() error, end string) error {
	if err := d.exec(begin); err != nil {
		return err
	}
	err := do()
	if err == nil {
		err = d.exec(end)
	}
	if err != nil {
		_ = d.exec(`ROLLBACK`) // SQLite may have rolled back already; the first error is the news
	}
	return err
}

// holds reports whether a row's stored checksum is that of its values.
func (d *database) holds(stored, computed int64) bool { return d.unchecked || stored == computed }

// checkPages has SQLite look for damage to the structure of a table, or for "", of the file.
func (d *database) checkPages(table string) error {
	pragma := `PRAGMA quick_check`
	if table != "" {
		pragma += fmt.Sprintf("(%s)", table)
	}
	var verdict string
	if err := d.each(into(&verdict), pragma); err != nil || verdict == "ok" {
		return err
	}
	return damage("its pages do not fit together")
}
