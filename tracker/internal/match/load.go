package match

import (
	"fmt"
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/store"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// UnplayableError is a stored match that can be looked at, but not played on.
type UnplayableError struct{ Cause error }

func (e UnplayableError) Error() string { return e.Cause.Error() }

// Load replays a stored match, with its clock paused. If a move now comes out
// differently, it says how, and the match's positions end before that move.
func Load(disk *store.Store, id int64, games []game.Game) (m *Match, difference string, err error) {
	record, err := disk.Match(id)
	if err != nil {
		return nil, "", err
	}
	log, err := disk.Journal(id)
	if err != nil {
		return nil, "", err
	}
	setup, err := SetupOf(record, games)
	if err == nil {
		m, err = setUp(setup)
	}
	if err != nil {
		err = fmt.Errorf("match %d cannot be played on, and stays in the history: %w", id, err)
		return nil, "", UnplayableError{err}
	}
	m.Record, m.Log = record, log
	if n := len(log.Entries); n > 0 {
		m.Clock = log.Entries[n-1].After.Decode()
	}
	if running, ok := disk.SavedClock(id, len(log.Entries)); ok {
		m.Clock.Spent = running.Spent
	}
	m.Clock.Paused = true
	for _, entry := range log.Standing {
		result, difference := Replay(m.Now().State, entry)
		if difference != "" && log.HasNote(store.LostCardsNote) {
			err = fmt.Errorf("match %d has lost its cards to damage, and stays in the history", id)
			return nil, "", UnplayableError{err}
		}
		if difference != "" {
			return m, fmt.Sprintf("Move %d, ‘%s’, %s.", m.Moves()+1, entry.Public, difference), nil
		}
		m.positions = append(m.positions, m.Now().after(entry.Move, result))
	}
	return m, "", nil
}

// SetupOf is the set-up of a stored match.
func SetupOf(record store.Match, games []game.Game) (game.Setup, error) {
	g, err := game.Named(string(record.Game), games)
	setup := game.Setup{Game: g, Players: record.Players, Rules: record.Rules, Timer: record.Timer, House: record.House}
	if record.Base != g.BuiltIn {
		setup.Base = record.Base
	}
	return setup, err
}

// Replay plays a stored move again, and says how its outcome differs from the
// stored one. Only numbers count: the wording may have improved.
func Replay(state game.State, entry *store.Entry) (result game.Result, difference string) {
	result = game.Play(state, entry.Move)
	switch {
	case result.Refusal != nil:
		return result, "is now refused: " + result.Refusal.Reason
	case result.Next == nil:
		return result, "now has one more question: “" + result.Question.Prompt + "”"
	}
	now := result.Next.Numbers()
	if store.Encode(now) == entry.Numbers {
		return result, ""
	}
	was, is := describeNumbers(entry.Numbers.Decode()), describeNumbers(now)
	if slices.Equal(was, is) {
		return result, "" // the same numbers, written by another release
	}
	for i := range min(len(was), len(is)) {
		if was[i] != is[i] {
			return result, fmt.Sprintf("left %s, and would now leave %s", was[i], is[i])
		}
	}
	return result, "now comes out differently"
}

func describeNumbers(state view.State) (facts []string) {
	for _, player := range state.Players {
		facts = append(facts, describePlayer(player))
	}
	switch {
	case state.Winner != nil:
		return append(facts, fmt.Sprintf("%s the winner", *state.Winner))
	case state.Next == nil:
		return append(facts, "a draw")
	case state.Supply != nil:
		facts = append(facts, fmt.Sprintf("a supply of %d", *state.Supply))
	}
	field := slices.Sorted(slices.Values(state.Field))
	return append(facts, fmt.Sprintf("%s to play", *state.Next), fmt.Sprintf("the field %v", field))
}

func describePlayer(p view.Player) string {
	switch {
	case p.StattritionNumbers != nil:
		return fmt.Sprintf("%s with bars of %d and %d, pools of %d and %d and %s",
			p.Name, p.Top.Bar, p.Bottom.Bar, p.Top.Pool, p.Bottom.Pool, words.Count(p.Cards, "card"))
	case p.LawsNumbers == nil || p.Out:
		return fmt.Sprintf("%s out", p.Name)
	}
	return fmt.Sprintf("%s at %d health, %d fatigue, %d mana and %s",
		p.Name, p.Health, p.Fatigue, p.Mana, words.Count(p.Skips, "skip"))
}

// CutBack takes back the moves that [Load] could not replay. With again, it
// plays them by today's rules, as far as they go. The moves as they were played
// stay in the log.
func (m *Match) CutBack(difference string, again bool) *Change {
	later := m.Log.Standing[m.Moves():]
	c := m.Change()
	c.TakeBack(m.Moves(), fmt.Sprintf("Took back %s, as the rules have changed. %s",
		words.Count(len(later), "move"), difference))
	for i := 0; again && i < len(later); i++ {
		if _, err := c.Play(later[i].Move); err != nil {
			c.Note("replay", fmt.Sprintf("The replay stops before ‘%s’: %v", later[i].Public, err))
			break
		}
	}
	c.Clock.Paused = true
	return c
}
