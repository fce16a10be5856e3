package laws

import (
	"fmt"
	"slices"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

func (s *state) Board() view.Board {
	board := view.Board{ToPlay: nobody, Field: s.fieldCards()}
	for _, c := range s.contracts {
		if !s.over() {
			board.Contracts = append(board.Contracts, view.Contract{Number: c.number, Parties: c.parties, Terms: c.terms})
		}
	}
	shown := s
	if s.over() {
		board.Result = &view.Result{Winner: s.outcome.winner, Ending: string(s.outcome.ending), Text: s.outcome.Tell(s.names).Text}
		board.Headline = "Draw"
		if s.outcome.winner != nobody {
			board.Headline = string(s.names[s.outcome.winner]) + " wins"
		}
		board.Result.Why = capital(strings.TrimLeft(strings.TrimPrefix(board.Result.Text, board.Headline), ": "))
	} else {
		r := s.ahead()
		defer r.release()
		board.ToPlay, board.Headline, board.Hint = r.active, string(s.names[r.active])+"'s turn", s.hint()
		board.Coming = s.waitingLines(r)
		if len(board.Coming) == 0 {
			shown, board.Coming = &r.state, game.Tell(r.events, s.names)
		}
		if !r.cutShort() {
			board.Coming = append(board.Coming, r.warnings()...)
		}
	}
	board.Facts = shown.facts()
	for seat := range shown.players {
		board.Seats = append(board.Seats, shown.seat(seat, board.ToPlay))
	}
	return board
}

func warning(seat int, tone view.Tone, ruling view.RulingID, format string, args ...any) view.Line {
	return view.Line{Kind: view.Opening, Seat: seat, Tone: tone, Ruling: ruling, Text: fmt.Sprintf(format, args...)}
}

// waitingLines says why the start of the coming turn, which ahead has run, is
// not yet shown as done. It is empty if it is.
func (s *state) waitingLines(ahead *resolver) (lines []view.Line) {
	if coming := s.coming(); s.skipWaits() {
		lines = append(lines, warning(coming, view.Warning, "3.3", "%s's turn is about to be skipped. Anyone may cut in before or after that", s.names[coming]))
	}
	for seat, name := range s.names {
		if s.in(seat) && !ahead.in(seat) {
			lines = append(lines, warning(seat, view.Bad, "3.4", "The start of %s's turn will put %s out. This is the last chance to cut in", s.names[ahead.active], name))
		}
	}
	return lines
}

// warnings tells what the turn in progress must answer or beware of.
func (s *state) warnings() (lines []view.Line) {
	seat, name := s.active, s.names[s.active]
	st := s.standing(seat)
	order := st.order()
	if order != nil {
		lines = append(lines, warning(seat, view.Warning, "3.9", "%s must play %s, by order of %s", name, order.named.key, order.card.key))
	} else if st.firstPlayable() == nil {
		lines = append(lines, warning(seat, view.Warning, "3.6", "%s has nothing to play, and must pass", name))
	}
	bombs, harm := 0, 0
	for _, e := range s.told(func(e *effect) bool { return e.on == seat && s.appliesNow(e) }) {
		switch {
		case e.op == opBomb:
			bombs, harm = bombs+1, harm+e.amount
		case e.op == opLater:
			chip := e.chip(s.names)
			lines = append(lines, warning(seat, chip.Tone, chip.Ruling, "%s: %s", chip.Label, chip.Detail))
		case e.op == opOrder && order == nil:
			lines = append(lines, warning(seat, view.Neutral, "3.9", "%s cannot play %s, so that order lapses", name, e.step.named.key))
		}
	}
	if bombs > 0 {
		what := "A Bomb takes"
		if bombs > 1 {
			what = counted(bombs, "Bomb") + " take"
		}
		line := warning(seat, view.Bad, "6.bombs", "%s %d health from %s at the end of this turn%s", what, harm, name, st.bombAnswers(order))
		lines = slices.Insert(lines, 0, line)
	}
	return lines
}

// bombAnswers names the playable cards that would clear the player's Bombs.
func (st *standing) bombAnswers(order *step) string {
	var answers []view.Key
	for _, c := range st.turn {
		does := c
		if c.does(opCopyLand) {
			does = st.land
		}
		clears := slices.ContainsFunc(does.steps, func(s *step) bool { return s.op == opClearBombs && s.who != everyoneElse })
		if clears && st.mayPlay(c) && (order == nil || order.named == c) {
			answers = append(answers, c.key)
		}
	}
	if len(answers) == 0 {
		return ""
	}
	return ". Answer with " + game.Or(answers)
}

// hint is the rest of the round: "Then Ann, Bo · Di is skipped once".
func (s *state) hint() string {
	var then []string
	var skips [maxPlayers]int
	passed, left := 0, -1 // turns before the next one, and after it in the round
	for seat, skipped := range s.turnOrder() {
		if left < 0 {
			if passed++; !skipped {
				left = max(len(s.queue)-passed, -1) + s.playersIn()
			}
			continue
		}
		if skipped {
			skips[seat]++
		} else {
			then = append(then, string(s.names[seat]))
		}
		if left = max(left-1, 0); left == 0 && len(then) > 0 || len(then) == maxPlayers {
			break
		}
	}
	parts := []string{"Then " + strings.Join(then, ", ")}
	for seat, n := range skips {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%s is skipped %s", s.names[seat], times(n)))
		}
	}
	return strings.Join(parts, " · ")
}

func (s *state) facts() []string {
	facts := []string{"Land: " + s.land.short()}
	if seat := s.holderOf(ruler); seat != nobody {
		facts = append(facts, "Ruler: "+string(s.names[seat]))
	}
	for _, e := range s.told(func(e *effect) bool { return e.on == nobody }) {
		facts = append(facts, e.chip(s.names).Label)
	}
	for _, c := range s.cards {
		if s.bannedCards.has(c) {
			facts = append(facts, c.short()+" banned")
		}
	}
	if s.noTerrorist {
		facts = append(facts, "No terrorists")
	}
	return facts
}

func (s *state) seat(seat, toPlay int) view.Seat {
	p := &s.players[seat]
	shown := view.Seat{Name: s.names[seat], Out: p.out, Pools: new(p.pools.view())}
	switch {
	case p.out:
		shown.Status, shown.StatusTone = "Out", view.Bad
		return shown
	case seat == s.outcome.winner:
		shown.Status, shown.StatusTone = "Winner", view.Good
	case s.over():
	case seat == toPlay:
		shown.Status = "To play"
	case p.pools[fatigue] == 1:
		shown.Status, shown.StatusTone = "Last fatigue!", view.Warning
	case p.pools[mana] == 1:
		shown.Status, shown.StatusTone = "Last mana!", view.Warning
	}
	shown.Effects = s.chips(seat)
	return shown
}

// fieldCards lists the real cards that lie out. They move only when a move is
// made, so this does not look ahead.
func (s *state) fieldCards() (cards []view.FieldCard) {
	var seen cardSet
	for _, first := range s.effects {
		if seen.has(first.holder) {
			continue
		}
		seen.add(first.holder)
		var details []string
		for _, e := range s.told(func(e *effect) bool { return e.holder == first.holder }) {
			details = append(details, e.chip(s.names).Detail)
		}
		cards = append(cards, view.FieldCard{Name: first.holder.name(), Seat: first.by, Detail: strings.Join(details, ". ")})
	}
	slices.SortFunc(cards, func(a, b view.FieldCard) int { return strings.Compare(a.Name, b.Name) }) // as in Numbers
	return cards
}
