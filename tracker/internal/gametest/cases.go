// Package gametest holds the checks that every rules engine must pass.
package gametest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/notation"
	"gavel/tracker/view"
)

// Run plays the cases in the files that pattern matches, and returns the
// actions and cards that their accepted moves used.
//
// A file opens with header lines that all its cases share. "== name" starts a
// case, which may add or replace header lines. A move that starts with "!"
// must be refused. A move may end in "#= expectation; expectation":
//
//	Ann 18/10/5    Ann 3+1/2+0    Ann out    Ann skips 1    Ann cards 2
//	next Bo        winner Ann     draw       supply 17
//	field empty    field Backstabbing, Law of Hunting
//	says WORDS     a line told of the move, or its refusal, holds the words
//	ruling 2.1     the refusal cites this ruling
func Run(t *testing.T, g game.Game, pattern string) map[view.Key]bool {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases match %s (%v)", pattern, err)
	}
	used := map[view.Key]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		parts := strings.Split("\n"+string(text), "\n== ")
		for _, part := range parts[1:] {
			name, body, _ := strings.Cut(part, "\n")
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) { runCase(t, g, parts[0]+"\n"+body, used) })
		}
	}
	return used
}

// Play reads a match file that must be playable.
func Play(t testing.TB, g game.Game, text string) *notation.Match {
	t.Helper()
	match, err := notation.Read(strings.NewReader(text), []game.Game{g}, func(*notation.Match, notation.Step) {})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return match
}

func runCase(t *testing.T, g game.Game, text string, used map[view.Key]bool) {
	header, moves := map[string]string{}, []string(nil)
	for line := range strings.Lines(text) {
		switch key, _, _ := strings.Cut(line, ":"); {
		case strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#"):
		case key == "game" || key == "rules" || key == "players":
			header[key] = line
		case key == "cards":
			header[key] += line
		default:
			moves = append(moves, strings.TrimSpace(line))
		}
	}
	match := Play(t, g, header["game"]+header["rules"]+header["cards"]+header["players"])
	names, state := notation.NewNames(match.Setup.Players, match.Deck), match.State
	for _, text := range moves {
		text, mustRefuse := strings.CutPrefix(text, "!")
		line, err := notation.Split(text)
		if line == nil {
			t.Fatalf("%s: not a move (%v)", text, err)
		}
		move, result, err := names.Play(state, line)
		if mustRefuse != (err != nil) {
			t.Fatalf("%s\nshould be refused: %t; refusal: %v", text, mustRefuse, err)
		}
		var said []string
		if mustRefuse {
			said = []string{err.Error()}
		} else {
			state, used[move.Action], used[result.Card] = result.Next, true, true
			for _, told := range game.Tell(result.Events, names.Players) {
				said = append(said, told.Text.String())
			}
		}
		_, expectations, _ := strings.Cut(text, "#=")
		for want := range strings.SplitSeq(expectations, ";") {
			want = strings.TrimSpace(want)
			if want == "" {
				continue
			}
			if got := observe(want, state.Numbers(), strings.Join(said, "\n"), err); got != want {
				t.Fatalf("%s\nwant %s, got %s", text, want, got)
			}
		}
	}
}

// observe spells what is so about an expectation's subject, as an expectation.
func observe(want string, state view.State, said string, refused error) string {
	subject, rest, _ := strings.Cut(want, " ")
	switch refusal, isRefusal := errors.AsType[*view.Refusal](refused); {
	case subject == "says" && strings.Contains(said, rest), subject == "draw" && state.Draw:
		return want
	case subject == "says":
		return said
	case subject == "ruling" && isRefusal:
		return "ruling " + string(refusal.Ruling)
	case subject == "next" && state.Next != nil:
		return "next " + string(*state.Next)
	case subject == "winner" && state.Winner != nil:
		return "winner " + string(*state.Winner)
	case subject == "supply" && state.Supply != nil:
		return fmt.Sprint("supply ", *state.Supply)
	case subject == "field" && len(state.Field) == 0:
		return "field empty"
	case subject == "field":
		var names []string
		for _, card := range slices.Sorted(slices.Values(state.Field)) {
			names = append(names, string(card))
		}
		return "field " + strings.Join(names, ", ")
	}
	for _, player := range state.Players {
		if string(player.Name) == subject {
			return subject + " " + observePlayer(rest, player)
		}
	}
	return "no " + subject
}

func observePlayer(want string, p view.Player) string {
	switch {
	case strings.HasPrefix(want, "skips"):
		return fmt.Sprint("skips ", p.Skips)
	case strings.HasPrefix(want, "cards"):
		return fmt.Sprint("cards ", p.Cards)
	case p.StattritionNumbers != nil:
		return fmt.Sprintf("%d+%d/%d+%d", p.Top.Bar, p.Top.Pool, p.Bottom.Bar, p.Bottom.Pool)
	case p.Out:
		return "out"
	}
	return fmt.Sprintf("%d/%d/%d", p.Health, p.Fatigue, p.Mana)
}
