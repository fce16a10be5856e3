// Package roster reads an event's list of players from a file, as people save one, and puts names in order. It is
// pure: no network, no clock and no files of its own.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/textfile"
	"gavel/tracker/view"
)

// MaxNames is the most that a roster holds.
const MaxNames = 2000

var limits = textfile.Limits{Size: 1 << 20, Line: 16 << 10}

// ByName returns the order that people expect of names, with 9 before 10. It is for one goroutine.
func ByName() func(a, b view.Key) int {
	order := collate.New(language.Und, collate.Numeric, collate.IgnoreCase)
	return func(a, b view.Key) int {
		return cmp.Or(order.CompareString(string(a), string(b)), cmp.Compare(a, b))
	}
}

// Read returns the names in a list or a CSV file, in order.
func Read(file io.Reader) ([]view.Key, error) {
	text, err := textfile.Read(file, limits)
	if err != nil {
		return nil, err
	}
	sheet := findSheet(text)
	names, lines := []view.Key{}, map[string]int{}
	for rows := textfile.Rows(text, sheet.separator); ; {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			slices.SortFunc(names, ByName())
			return names, nil
		} else if err != nil {
			return nil, err
		}
		line, _ := rows.FieldPos(0)
		if line <= sheet.headingLine || remark.MatchString(row[0]) || nameColumns(row) != nil {
			continue
		}
		name, err := sheet.name(row)
		first, again := lines[game.FoldName(string(name))]
		switch {
		case err != nil:
		case name == "":
			continue
		case again:
			err = fmt.Errorf("%s is on line %d too: give each player a name of their own", name, first)
		case len(names) == MaxNames:
			err = fmt.Errorf("a roster has at most %d names", MaxNames)
		default:
			err = checkName(name)
		}
		if err != nil {
			return nil, &textfile.LineError{Line: line, Err: err}
		}
		names, lines[game.FoldName(string(name))] = append(names, name), line
	}
}

func checkName(name view.Key) error {
	if err := game.CheckText(string(name), game.MaxName); err != nil {
		return fmt.Errorf("the name %w", err)
	}
	return nil
}

// remark opens a row that is not a player's: a comment, Excel's hint at the
// separator, the fence of a pasted block, or a sheet's sums.
var remark = regexp.MustCompile("^(# |sep=|```|(?i:(grand )?totals?:?)$)")

// sheet is where a file's names stand.
type sheet struct {
	separator rune
	// columns are joined to make a name. With no headings there are none.
	columns            []int
	headingLine, width int
}

const separators = ",;\t|"

func findSheet(text string) sheet {
	number := 0
	for line := range strings.Lines(text) {
		number++
		var best sheet
		for _, separator := range separators {
			row, _ := textfile.Rows(line, separator).Read()
			if columns := nameColumns(row); columns != nil && len(row) > best.width {
				best = sheet{separator, columns, number, len(row)}
			}
		}
		if best.columns != nil {
			return best
		}
	}
	for _, separator := range "\t;" {
		if strings.ContainsRune(text, separator) {
			return sheet{separator: separator}
		}
	}
	return sheet{separator: ','}
}

// nameColumns is nil unless the row is headings.
func nameColumns(row []string) []int {
	find := func(headings ...string) int {
		for _, heading := range headings {
			at := slices.IndexFunc(row, func(cell string) bool { return game.FoldCard(cell) == heading })
			if at >= 0 {
				return at
			}
		}
		return -1
	}
	first, last := find("firstname", "givenname", "forename"), find("lastname", "familyname", "surname")
	whole := find("playername", "fullname", "name", "names", "player", "players", "participant", "participants")
	switch {
	case first >= 0 && last >= 0:
		return []int{first, last}
	case whole >= 0 && last >= 0:
		return []int{whole, last}
	case whole >= 0:
		return []int{whole}
	case first >= 0:
		return []int{first}
	}
	return nil
}

// bullet is what numbers or marks the items of a typed list.
var bullet = regexp.MustCompile(`^(\d+[.)]|[-*•]) `)

// name is empty in a row that has none.
func (s sheet) name(row []string) (view.Key, error) {
	var parts []string
	for i, cell := range row {
		// A note may have several lines, but not the rows below.
		_, below, broken := strings.Cut(strings.TrimSpace(cell), "\n")
		if broken && strings.Count(below, string(s.separator)) >= s.width-1 {
			return "", errors.New("a quote is opened and never closed")
		}
		if value := textfile.Value(row, i); value != "" {
			parts = append(parts, value)
		}
	}
	if s.width > 1 {
		parts = nil
		for _, column := range s.columns {
			parts = append(parts, textfile.Value(row, column))
		}
		return game.Tidy(strings.Join(parts, " ")), nil
	}
	if len(parts) == 2 && strings.Trim(parts[0], "0123456789") == "" {
		parts = parts[1:] // the row's number
	}
	if len(parts) > 1 {
		return "", errors.New(`there is more than one value: head the column of names with "name", ` +
			`or put a name that holds a comma in double quotes`)
	}
	return view.Key(bullet.ReplaceAllString(string(game.Tidy(strings.Join(parts, ""))), "")), nil
}
