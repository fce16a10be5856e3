package tracker_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gavel/tracker"
	"gavel/tracker/internal/store"
	"gavel/tracker/view"
)

// sitting is a table, and the hands of the people around it.
type sitting struct {
	testing.TB
	*tracker.Table
	// Client is the table's own, or another of its clients.
	*tracker.Client
	dir string
}

func openTable(tb testing.TB, dir string) *sitting {
	tb.Helper()
	table, err := tracker.Open(tracker.Options{Dir: dir})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = table.Close() })
	return &sitting{TB: tb, Table: table, Client: table.Client, dir: dir}
}

// Close closes the table, whichever client the sitting has.
func (s *sitting) Close() error { return s.Table.Close() }

// sit begins Laws and Stuff with the rest of a header, and any moves.
func sit(tb testing.TB, lines ...string) *sitting {
	tb.Helper()
	s := openTable(tb, tb.TempDir())
	s.enter(append([]string{"game: Laws and Stuff"}, lines...)...)
	return s
}

// reopen closes the table and opens it again. Any statements make its database
// look as if another release had written it.
func (s *sitting) reopen(statements ...string) {
	s.Helper()
	s.must(s.Close())
	if statements != nil {
		s.edit(statements...)
		s.must(store.Reseal(s.dir))
	}
	*s = *openTable(s.TB, s.dir)
}

// damage is reopen with statements that nobody meant, and with no backup.
func (s *sitting) damage(statements ...string) {
	s.Helper()
	s.must(s.Close())
	s.must(os.RemoveAll(filepath.Join(s.dir, "backups")))
	s.edit(statements...)
	s.reopen()
}

// edit runs statements on the database, behind the table's back.
func (s *sitting) edit(statements ...string) {
	s.Helper()
	db, err := sql.Open("sqlite", filepath.Join(s.dir, "gavel.db"))
	s.must(err)
	for _, statement := range statements {
		_, err = db.Exec(statement)
		s.must(err)
	}
	s.must(db.Close())
}

func (s *sitting) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *sitting) enter(lines ...string) {
	s.Helper()
	for _, line := range lines {
		if err := s.Enter(line); err != nil {
			s.Fatalf("%s: %v", line, err)
		}
	}
}

func (s *sitting) match() *view.Match { return s.View().Match }

// tag is the practice tag of a card, of a seat's number, or for "", of undo.
func (s *sitting) tag(name view.Key) view.Key {
	set := s.PracticeTags()
	return set[slices.IndexFunc(set, func(tag view.Tag) bool { return tag.Name == name })].UID
}

func (s *sitting) tap(names ...view.Key) {
	for _, name := range names {
		s.Tap(tracker.Tap{UIDs: []view.Key{s.tag(name)}})
	}
}

// button finds what a screen would show under a label.
func (s *sitting) button(label string) view.Choice {
	s.Helper()
	var shown []view.Choice
	add := func(choices ...*view.Choice) {
		for _, choice := range choices {
			if choice != nil {
				shown = append(shown, *choice)
			}
		}
	}
	switch v := s.View(); {
	case v.Dispute != nil:
		shown = v.Dispute.Choices
	case v.Match.Draft != nil:
		if q := v.Match.Draft.Question; q != nil {
			shown = slices.Clone(q.Options)
		}
		add(v.Match.Draft.Confirm, v.Match.Draft.Back, &v.Match.Draft.Cancel)
	default:
		c := v.Match.Controls
		shown = slices.Concat(c.Main, c.Cards, c.Interrupts, c.Referee)
		add(c.Undo, c.Redo, c.ChangeTarget, c.Pause)
	}
	var labels []string
	for _, choice := range shown {
		labels = append(labels, choice.Label)
		if choice.Label == label {
			return choice
		}
	}
	s.Fatalf("no %q among %q; notice: %+v", label, labels, s.View().Notice)
	return view.Choice{}
}

func (s *sitting) touch(labels ...string) {
	s.Helper()
	for _, label := range labels {
		s.must(s.Press(s.button(label).Press))
	}
}

// pools checks every seat's health/fatigue/mana.
func (s *sitting) pools(want string) {
	s.Helper()
	var got []string
	for _, p := range s.View().Players {
		got = append(got, fmt.Sprintf("%d/%d/%d", p.Health, p.Fatigue, p.Mana))
	}
	s.equal(strings.Join(got, " "), want)
}

func (s *sitting) equal(got, want string) {
	s.Helper()
	if got != want {
		s.Fatalf("got %q, want %q", got, want)
	}
}

func (s *sitting) contains(got, want string) {
	s.Helper()
	if !strings.Contains(got, want) {
		s.Fatalf("%q does not hold %q", got, want)
	}
}

func (s *sitting) noticed(want string) {
	s.Helper()
	if s.View().Notice == nil {
		s.Fatalf("no notice; want %q", want)
	}
	s.contains(s.View().Notice.Text, want)
}

// logged checks the words of the log's last entry.
func (s *sitting) logged(want string) {
	s.Helper()
	recent := s.match().Recent
	var told []string
	for _, line := range recent[len(recent)-1].Lines {
		told = append(told, line.Text)
	}
	s.contains(strings.Join(told, "\n"), want)
}

func (s *sitting) export(secrets tracker.Secrets) string {
	s.Helper()
	var file strings.Builder
	s.must(s.Data().Export(&file, s.match().ID, secrets))
	return file.String()
}

// moves checks the moves that stand.
func (s *sitting) moves(want ...string) {
	s.Helper()
	_, rest, _ := strings.Cut(s.export(tracker.WithSecrets), "players:")
	_, moves, _ := strings.Cut(rest, "\n")
	s.equal(strings.TrimSpace(moves), strings.Join(want, "\n"))
}

func briefs(lines []view.Line) string {
	var all []string
	for _, line := range lines {
		all = append(all, line.Brief)
	}
	return strings.Join(all, "; ")
}
