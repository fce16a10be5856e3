package store

import (
	"cmp"
	"database/sql"
	"slices"

	"gavel/tracker/view"
)

// list is a table of rows of text whose first column is the key: the tags, or the settings.
type list struct {
	name    string
	columns int
	// Each query gives the columns, and then the checksum. remove gives the checksum alone.
	selectAll, insert, remove string
	total                     func(*tally) *total
}

var (
	tagList = list{
		name: "tags", columns: 3,
		selectAll: `SELECT uid, kind, name, sum FROM tags ORDER BY uid`,
		insert:    `INSERT INTO tags (uid, kind, name, sum) VALUES (?, ?, ?, ?)`,
		remove:    `DELETE FROM tags WHERE uid = ? RETURNING sum`,
		total:     func(t *tally) *total { return &t.Tags },
	}
	settingList = list{
		name: "settings", columns: 2,
		selectAll: `SELECT name, value, sum FROM settings ORDER BY name`,
		insert:    `INSERT INTO settings (name, value, sum) VALUES (?, ?, ?)`,
		remove:    `DELETE FROM settings WHERE name = ? RETURNING sum`,
		total:     func(t *tally) *total { return &t.Settings },
	}
)

// listRow is one row of a list.
type listRow []string

func (r listRow) sum() int64 { return fields(nil).texts(r...).sum() }

// total is the number of a list's rows, and the sum of their checksums.
type total struct {
	Count int   `json:"count"`
	Sum   int64 `json:"sum"`
}

func totalOf(rows []listRow) total {
	t := total{Count: len(rows)}
	for _, row := range rows {
		t.Sum += row.sum()
	}
	return t
}

// query returns the rows that are whole. If any is not, that is its error.
func (l list) query(d *database, query string, args ...any) (whole []listRow, err error) {
	var garbled error
	err = d.each(func(rows *sql.Rows) error {
		row := make(listRow, l.columns)
		var sum int64
		var values []any
		for i := range row {
			values = append(values, &row[i])
		}
		if rows.Scan(append(values, &sum)...) == nil && d.holds(sum, row.sum()) {
			whole = append(whole, row)
		} else {
			garbled = damage("one of the %s fails its checksum", l.name)
		}
		return nil
	}, query, args...)
	return whole, cmp.Or(err, garbled)
}

// all is query for the whole list, and also knows if a row is missing.
func (l list) all(d *database) ([]listRow, error) {
	rows, err := l.query(d, l.selectAll)
	if err != nil || d.unchecked {
		return rows, err
	}
	t, err := d.tally()
	if err == nil && totalOf(rows) != *l.total(&t) {
		err = damage("some of the %s are missing", l.name)
	}
	return rows, err
}

// put stores a row, in place of any with its key.
func (l list) put(d *database, t *tally, row listRow) error {
	if err := l.forget(d, t, row[0]); err != nil {
		return err
	}
	var values []any
	for _, value := range row {
		values = append(values, value)
	}
	l.total(t).Count++
	l.total(t).Sum += row.sum()
	return d.exec(l.insert, append(values, row.sum())...)
}

func (l list) forget(d *database, t *tally, key string) error {
	return d.each(func(rows *sql.Rows) error {
		var sum int64
		err := rows.Scan(&sum)
		l.total(t).Count--
		l.total(t).Sum -= sum
		return err
	}, l.remove, key)
}

// Setting returns a setting, or "" if it has none.
func (s *Store) Setting(name string) (value string, err error) {
	err = s.read(func(d *database) (err error) {
		value, err = d.setting(name)
		return err
	})
	return value, err
}

// setting reads them all, since one that is not found may have been lost.
func (d *database) setting(name string) (string, error) {
	rows, err := settingList.all(d)
	for _, row := range rows {
		if row[0] == name {
			return row[1], nil
		}
	}
	return "", err
}

// SetSetting stores a setting.
func (s *Store) SetSetting(name, value string) error {
	return s.write(func(d *database, t *tally) error { return settingList.put(d, t, listRow{name, value}) })
}

// Tags lists every tag, by kind and name. With [ErrDamaged], it lists those that are whole.
func (s *Store) Tags() (tags []view.Tag, err error) {
	err = s.read(func(d *database) error {
		rows, err := tagList.all(d)
		for _, row := range rows {
			tags = append(tags, tagOf(row))
		}
		return err
	})
	slices.SortStableFunc(tags, func(a, b view.Tag) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return tags, err
}

// Tag looks up one tag. It returns nil for an unknown UID.
func (s *Store) Tag(uid view.Key) (tag *view.Tag, err error) {
	err = s.read(func(d *database) error {
		rows, err := tagList.query(d, `SELECT uid, kind, name, sum FROM tags WHERE uid = ?`, uid)
		if len(rows) > 0 {
			tag = new(tagOf(rows[0]))
		}
		return err
	})
	return tag, err
}

func tagOf(row listRow) view.Tag {
	return view.Tag{UID: view.Key(row[0]), Kind: view.TagKind(row[1]), Name: view.Key(row[2])}
}

// SaveTags stores tags and forgets others, all or nothing. A known UID takes
// its new meaning.
func (s *Store) SaveTags(tags []view.Tag, forget ...view.Key) error {
	return s.write(func(d *database, t *tally) error {
		for _, uid := range forget {
			if err := tagList.forget(d, t, string(uid)); err != nil {
				return err
			}
		}
		for _, tag := range tags {
			if err := tagList.put(d, t, listRow{string(tag.UID), string(tag.Kind), string(tag.Name)}); err != nil {
				return err
			}
		}
		return nil
	})
}
