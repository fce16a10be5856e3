package tracker

import (
	"io"
	"slices"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/match"
	"gavel/tracker/internal/notation"
	"gavel/tracker/internal/store"
)

// Secrets says what an export does with what the players have hidden.
type Secrets int

// What an export can do with secrets.
const (
	// SecretsOnceOver leaves them out while the match is under way.
	SecretsOnceOver Secrets = iota
	WithSecrets
	WithoutSecrets
)

// Export writes a stored match as a match file.
func (d *Data) Export(w io.Writer, id int64, secrets Secrets) error {
	record, log, setup, err := d.read(id)
	if err != nil {
		return err
	}
	// A table may have taken the result back between the two reads.
	over := record.Result != nil && len(log.Entries) == record.Entries
	var moves []game.Move
	if secrets == WithSecrets || secrets == SecretsOnceOver && over {
		for _, entry := range log.Standing {
			moves = append(moves, entry.Move)
		}
	} else {
		moves = disclosedMoves(setup, log.Standing)
	}
	_, err = io.WriteString(w, matchText(setup, log.Standing, moves))
	return err
}

func (d *Data) read(id int64) (record store.Match, log store.Journal, setup game.Setup, err error) {
	if record, err = d.store.Match(id); err != nil {
		return record, log, setup, err
	}
	if log, err = d.store.Journal(id); err != nil {
		return record, log, setup, err
	}
	setup, err = match.SetupOf(record, games)
	return record, log, setup, err
}

// matchText writes entries as they were shown, but the first ones as these moves.
func matchText(setup game.Setup, entries []*store.Entry, moves []game.Move) string {
	var text strings.Builder
	text.WriteString(notation.FormatHeader(setup))
	for i, entry := range entries {
		if i < len(moves) {
			text.WriteString(notation.Format(moves[i], setup.Players))
		} else {
			text.WriteString(string(entry.Public))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// disclosedMoves is the public moves with each revealed secret filled in, as
// far as they still replay. It is nil if they come out the same without, as
// nearly all do: only a player who holds secrets under two different cards
// leaves a reader unable to tell which card a reveal has freed.
func disclosedMoves(setup game.Setup, entries []*store.Entry) (moves []game.Move) {
	if !slices.ContainsFunc(entries, func(e *store.Entry) bool { return strings.Contains(string(e.Public), string(game.Hidden)) }) {
		return nil
	}
	_, state, err := setup.Begin()
	if err != nil {
		return nil
	}
	blind, needed := state, false
	var engineMoves []int // their places in moves
	for i, entry := range entries {
		result, difference := match.Replay(state, entry)
		if difference != "" {
			break
		}
		if !needed {
			seen, difference := match.Replay(blind, &store.Entry{Move: result.Public, Numbers: entry.Numbers})
			blind, needed = seen.Next, difference != ""
		}
		state, moves = result.Next, append(moves, result.Public)
		if !slices.Contains(game.ClockActions, entry.Move.Action) {
			engineMoves = append(engineMoves, i)
		}
		if shown := result.Discloses; shown != nil {
			moves[engineMoves[shown.Move]].Answers[shown.Answer] = shown.Was
		}
	}
	if !needed {
		return nil
	}
	return moves
}
