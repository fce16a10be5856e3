package event

import (
	"encoding/csv"
	"io"
	"strconv"
	"time"

	"gavel/tracker/internal/textfile"
)

// WriteStandings writes [Hub.Standings] as CSV.
func (h *Hub) WriteStandings(w io.Writer) error {
	rows := [][]string{{"rank", "player", "points", "played", "won", "drawn", "lost"}}
	for _, s := range h.Standings() {
		row := []string{strconv.Itoa(s.Rank), textfile.Cell(string(s.Name))}
		for _, n := range []int{s.Points, s.Won + s.Drawn + s.Lost, s.Won, s.Drawn, s.Lost} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteResults writes CSV with a row for each player of each match that counts.
func (h *Hub) WriteResults(w io.Writer) error {
	rows := [][]string{
		{"match", "table", "number", "game", "started", "moves", "ending", "seat", "player", "result", "points"},
	}
	for _, m := range h.Matches() {
		s := m.Summary
		if s.Result == nil || m.Struck {
			continue
		}
		for seat, name := range s.Players {
			outcome, points := score(s.Result, seat)
			rows = append(rows, []string{
				m.ID, textfile.Cell(string(m.Table)), strconv.FormatInt(s.ID, 10), string(s.Game),
				s.Started.Format(time.RFC3339), strconv.Itoa(s.Moves), textfile.Cell(s.Result.Ending),
				strconv.Itoa(seat + 1), textfile.Cell(string(name)), outcome, strconv.Itoa(points),
			})
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
