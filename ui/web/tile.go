package web

import (
	"strconv"
	"strings"
	"time"

	"gavel/tracker/event"
	"gavel/tracker/view"
)

// wallState is the whole wall at one moment.
type wallState struct {
	Tables []tile      `json:"tables"`
	Round  *view.Round `json:"round"`
	// Results changes whenever the standings may have.
	Results int                `json:"results"`
	Problem string             `json:"problem,omitempty"`
	Disk    *event.DiskTrouble `json:"disk,omitempty"`
}

// tile is a table at a glance.
type tile struct {
	ID      string        `json:"id"`
	Name    view.Key      `json:"name"`
	Readers []view.Reader `json:"readers,omitempty"`
	// Called is when it called the referee, and Quiet when it was last heard.
	Called time.Time `json:"called,omitzero"`
	Quiet  time.Time `json:"quiet,omitzero"`
	// Outside says that it has a match that is no part of the event.
	Outside bool       `json:"outside,omitempty"`
	Match   *tileMatch `json:"match"`
}

type tileMatch struct {
	ID        int64      `json:"id"`
	Title     string     `json:"title"`
	Headline  string     `json:"headline"`
	LogLength int        `json:"logLength"`
	Clock     view.Clock `json:"clock"`
	Over      bool       `json:"over,omitempty"`
	// Measure names the seats' figures.
	Measure string     `json:"measure"`
	Seats   []tileSeat `json:"seats"`
}

type tileSeat struct {
	Name   view.Key `json:"name"`
	Figure string   `json:"figure"`
	// Mark is "to-play", "winner" or "out".
	Mark string `json:"mark,omitempty"`
}

func tileOf(table event.Table, now time.Time) tile {
	// Counted back from now, in case this machine's clock has been set since.
	asOfNow := func(then time.Time) time.Time { return now.Add(then.Sub(now)) }
	t := tile{ID: table.ID, Name: table.Name, Readers: table.View.Readers, Outside: table.Outside}
	if !table.Called.IsZero() {
		t.Called = asOfNow(table.Called)
	}
	if table.Quiet {
		t.Quiet = asOfNow(table.Heard)
	}
	m := table.View.Match
	if m == nil {
		return t
	}
	t.Match = &tileMatch{
		ID: m.ID, Title: m.Title, Headline: m.Headline, LogLength: m.LogLength,
		Clock: clockOf(table, now), Over: m.Result != nil,
	}
	for i, seat := range m.Seats {
		s := tileSeat{Name: seat.Name}
		t.Match.Measure, s.Figure = figureOf(seat)
		switch {
		case m.Result != nil && m.Result.Winner == i:
			s.Mark = "winner"
		case seat.Out:
			s.Mark, s.Figure = "out", "out"
		case m.ToPlay == i:
			s.Mark = "to-play"
		}
		t.Match.Seats = append(t.Match.Seats, s)
	}
	return t
}

func figureOf(seat view.Seat) (measure, figure string) {
	if seat.Rows == nil {
		if seat.Pools != nil {
			figure = strconv.Itoa(seat.Pools.Health)
		}
		return "health", figure
	}
	var bars []string
	for _, row := range seat.Rows {
		bars = append(bars, strconv.Itoa(len(row.Bar.Pieces)))
	}
	return "bars", strings.Join(bars, " / ")
}
