package textfile

import (
	"encoding/csv"
	"strings"
)

// Separators are what spreadsheets put between the cells of a CSV file.
const Separators = ",;\t|"

// Rows reads CSV as loosely as people write it.
func Rows(text string, separator rune) *csv.Reader {
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes = separator, -1, true
	rows.TrimLeadingSpace = separator != '\t'
	return rows
}

// Value is one cell of a row, without the marks that keep it text in a
// spreadsheet. It is empty if the row is too short.
func Value(row []string, column int) string {
	if column >= len(row) {
		return ""
	}
	cell := strings.TrimSpace(row[column])
	if strings.HasPrefix(cell, `="`) {
		cell = strings.Trim(cell[1:], `"`)
	}
	return strings.TrimPrefix(cell, "'")
}

// Cell keeps a user's text from running as a formula when a spreadsheet opens
// the CSV that holds it.
func Cell(text string) string {
	trimmed := strings.TrimLeft(text, " ")
	if trimmed != "" && strings.ContainsRune("=+-@\t\r", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}
