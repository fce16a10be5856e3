package tags

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/textfile"
	"gavel/tracker/view"
)

// MaxTags is how many tags a list, and so a data folder, may hold.
const MaxTags = 200_000

// Limits bound a tag list. They leave room for MaxTags with the longest UIDs and
// names. A full set of both games takes about 5 KiB.
var Limits = textfile.Limits{Size: 64 << 20, Line: 4 << 10}

var headings = []string{"uid", "kind", "name"}

// Read reads a whole tag list, or says what is wrong with its first bad line.
// The columns may come in any order, among others, under title rows. With no
// row of headings they are uid, kind, name.
func Read(r io.Reader, cards []view.Key) ([]view.Tag, error) {
	text, err := textfile.Read(r, Limits)
	if err != nil {
		return nil, err
	}
	sheet := findLayout(text)
	var list []view.Tag
	type meaning struct {
		view.Tag
		line int
	}
	seen := map[view.Key]meaning{}
	for rows := textfile.Rows(text, sheet.separator); ; {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		line, _ := rows.FieldPos(0)
		if sheet.skips(row, line) {
			continue
		}
		if sheet.swallowsRows(row) {
			return nil, &textfile.LineError{Line: line, Err: errors.New("a quote is opened and never closed")}
		}
		tag, err := Parse(sheet.cell(row, 0), sheet.cell(row, 1), sheet.cell(row, 2), cards)
		switch first, again := seen[tag.UID]; {
		case err != nil && sheet.headingLine == 0 && len(list) == 0 && sheet.isTitle(row):
		case err != nil && slices.ContainsFunc(row, func(cell string) bool { return game.FoldCard(cell) == headings[0] }):
			return nil, &textfile.LineError{Line: line, Err: errors.New("a column is missing: the headings must include uid, kind and name")}
		case err != nil:
			return nil, &textfile.LineError{Line: line, Err: err}
		case again && first.Tag != tag:
			return nil, &textfile.LineError{Line: line, Err: fmt.Errorf("the UID %s already means something else, on line %d", tag.UID, first.line)}
		case !again:
			list, seen[tag.UID] = append(list, tag), meaning{tag, line}
		}
	}
	if len(list) == 0 && sheet.headingLine == 0 {
		return nil, errors.New("the file holds no tags; it should have the columns uid,kind,name")
	}
	return list, nil
}

// layout is where a list's values stand.
type layout struct {
	separator rune
	// columns holds the places of uid, kind and name.
	columns [3]int
	// headingLine is 0 if there is none.
	headingLine int
}

func findLayout(text string) layout {
	plain := layout{separator: ',', columns: [3]int{0, 1, 2}}
	number := 0
	for line := range strings.Lines(text) {
		number++
		for _, separator := range textfile.Separators {
			row, _ := textfile.Rows(line, separator).Read()
			if columns, ok := findHeadings(row); ok {
				return layout{separator, columns, number}
			}
			if len(row) < 2 {
				continue
			}
			// A tag before any headings: so those are not under a title, and no tag is skipped.
			if slices.Contains(kinds, view.Key(game.FoldCard(row[1]))) {
				plain.separator = separator
				return plain
			}
		}
	}
	return plain
}

func findHeadings(row []string) (columns [3]int, ok bool) {
	for i, heading := range headings {
		columns[i] = slices.IndexFunc(row, func(cell string) bool { return game.FoldCard(cell) == heading })
	}
	return columns, !slices.Contains(columns[:], -1)
}

// skips reports whether a row is a title, headings, a comment or empty.
func (l layout) skips(row []string, line int) bool {
	_, isHeadings := findHeadings(row)
	return line <= l.headingLine || isHeadings || strings.HasPrefix(row[0], "#") || strings.HasPrefix(row[0], "sep=") ||
		l.cell(row, 0)+l.cell(row, 1)+l.cell(row, 2) == ""
}

// isTitle reports whether a row is words alone, rather than a tag gone wrong.
func (l layout) isTitle(row []string) bool {
	_, err := ParseUID(l.cell(row, 0))
	return err != nil && l.cell(row, 1)+l.cell(row, 2) == ""
}

// swallowsRows reports whether an unclosed quote has drawn the rows below into
// this one. Their tags would be lost without a word.
func (l layout) swallowsRows(row []string) bool {
	return slices.ContainsFunc(row, func(cell string) bool {
		_, below, _ := strings.Cut(cell, "\n")
		return strings.Count(below, string(l.separator)) >= len(headings)-1
	})
}

func (l layout) cell(row []string, column int) string {
	return string(game.Tidy(textfile.Value(row, l.columns[column])))
}

// Write writes a tag list.
func Write(w io.Writer, list []view.Tag) error {
	rows := [][]string{headings}
	for _, tag := range list {
		rows = append(rows, []string{string(tag.UID), string(tag.Kind), textfile.Cell(string(tag.Name))})
	}
	return csv.NewWriter(w).WriteAll(rows)
}
