package stattrition

import (
	"cmp"
	"fmt"
	"strings"

	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

func (s *state) Board() view.Board {
	now, actor := s.now()
	board := view.Board{ToPlay: actor, Facts: []string{
		fmt.Sprint("Supply ", s.supply),
		fmt.Sprint("Deck ", s.undrawn),
		"Discarded: " + cmp.Or(s.discards.list(" · "), "nothing"),
	}}
	board.Stock = s.stock()
	board.Headline, board.Hint = s.guide(now, actor)
	switch now {
	case checking:
		board.ToPlay, board.SetUp = view.NoSeat, s.setUpSteps()
	case answering:
		board.Field = []view.FieldCard{{Name: s.pending.card.Name, Seat: s.turn.seat, Detail: "Waits to be allowed or denied"}}
		if s.pending.denied {
			board.Field[0].Detail = "Denied, unless the Deny is denied"
		} else {
			for _, a := range s.pending.plan {
				board.Coming = append(board.Coming, threat{a}.Tell(s.players))
			}
		}
	case over:
		board.Result = &view.Result{Winner: s.end.winner, Ending: s.end.how, Text: s.end.Tell(s.players).Text}
		board.Result.Why = capital(strings.TrimLeft(strings.TrimPrefix(board.Result.Text, board.Headline), ": "))
	}
	for seat := range s.sides {
		board.Seats = append(board.Seats, s.seatView(seat, now, seat == board.ToPlay))
	}
	return board
}

func (s *state) stock() *view.Stock {
	stock := &view.Stock{Supply: s.supply, Deck: s.undrawn}
	for _, v := range []value{filled, blank, cross, unknown} {
		if v != unknown || s.discards[v] > 0 {
			stock.Discards = append(stock.Discards, view.PieceCount{Value: v.face(), Count: s.discards[v]})
		}
	}
	return stock
}

func (s *state) seatView(seat int, now moment, toPlay bool) view.Seat {
	v := view.Seat{Name: s.players[seat], Rows: []view.Row{s.rowView(seat, top), s.rowView(seat, bottom)}}
	switch {
	case now == over && s.end.winner == seat:
		v.Status, v.StatusTone = "Winner", view.Good
	case toPlay && now == answering:
		v.Status, v.StatusTone = "May deny", view.Warning
	case toPlay && now == refilling:
		v.Status, v.StatusTone = "Must refill", view.Bad
	case toPlay:
		v.Status = "To play"
	}
	hand := some(s.sides[seat].hand, "card")
	v.Effects = []view.Effect{{Label: hand, Detail: "Holds " + hand + ".", Ruling: cardsRuling}}
	if s.sides[seat].refilled && now == attacking {
		v.Effects = append(v.Effects, view.Effect{
			Label: "Refill used", Tone: view.Bad, Ruling: refillRuling,
			Detail: "A whole attack turn allows one refill, so another empty bar would lose.",
		})
	}
	if s.setUp > 0 && seat == s.starter {
		v.Effects = append(v.Effects, view.Effect{Label: "First-turn piece", Detail: "Wins if the final count is level.", Ruling: endRuling})
	}
	return v
}

func (s *state) rowView(seat int, r row) view.Row {
	slots := func(at place) view.Slots {
		faces := []view.Face{}
		for _, p := range s.sides[seat].piles[at].pieces {
			faces = append(faces, p.shown().face())
		}
		return view.Slots{Size: s.size(at), Pieces: faces}
	}
	v := view.Row{Title: fmt.Sprintf("%s (%s)", capital(r.String()), s.stats[r]), Stat: s.stats[r].face(), Bar: slots(r.bar()), Pool: slots(r.pool())}
	switch len(v.Bar.Pieces) {
	case 0:
		v.Alert = "empty!"
	case 1:
		v.Alert = "last piece!"
	}
	return v
}

// guide says whose move it is, and what to do with the real pieces next.
func (s *state) guide(now moment, actor int) (headline, hint string) {
	switch now {
	case over:
		if headline = "A draw"; s.end.winner != view.NoSeat {
			headline = fmt.Sprintf("%s wins", s.players[s.end.winner])
		}
		return headline, "Gather the pieces and the cards for the next match"
	case checking:
		return "Set up the table", "Lay out the pieces and the deck, then check a piece"
	}
	name := s.players[actor]
	headline = fmt.Sprintf("%s's turn", name)
	switch now {
	case dealing:
		return fmt.Sprintf("%s's first piece", name), "Peek at a supply piece and put it face down in a pool"
	case attacking:
		return headline, "Attack with a second pool piece, or say done"
	case playing:
		return headline, "Play a second card, or say done"
	case answering:
		if headline = fmt.Sprintf("%s may deny %s", name, s.pending.card.Name); s.pending.denied || actor == s.turn.seat {
			headline = fmt.Sprintf("%s may deny the Deny", name)
		}
		return headline, "Move nothing yet: play a Deny card, or allow it"
	case refilling:
		r := s.emptyBars(actor).first().row()
		return fmt.Sprintf("%s must refill", name), fmt.Sprintf("Move pieces from the %s into the bar, or concede", r.pool())
	case closing:
		return headline, "The supply is empty: play one or two cards, or discard one"
	}
	return headline, s.turnHint(actor)
}

// turnHint lists what this turn can be.
func (s *state) turnHint(seat int) string {
	var open []view.Key
	add := func(possible bool, words view.Key) {
		if possible {
			open = append(open, words)
		}
	}
	add(s.gainBarred(seat) == nil, "gain a piece")
	add(s.attackBarred(seat) == nil, "attack from a pool")
	add(s.buyBarred(seat) == nil, "buy cards with an X")
	add(s.sides[seat].hand > 0, "play a card")
	add(s.passBarred(seat) == nil, "pass")
	return capital(game.Or(open))
}

func (s *state) setUpSteps() []view.Section {
	fill := fmt.Sprintf("Put %s face up in each of the four bars. The pools beside them stay empty.", some(s.barStart, "X piece"))
	if s.mixed {
		fill = fmt.Sprintf("Shuffle all %d pieces face down. Without looking, put %d in each of the four bars.", s.pieces.total(), s.barStart)
	}
	return []view.Section{
		{Title: "Two rows each", Text: fmt.Sprintf(
			"A row is a bar and a pool. Empty either of your opponent's bars to win. %s pieces attack the top row, %s ones the bottom.",
			capital(s.stats[top].String()), s.stats[bottom])},
		{Title: "Fill the bars", Text: fill},
		{Title: "Make the supply", Text: fmt.Sprintf(
			"Spread the other %d pieces face down between you, and mix them. Shuffle the %s into a deck. Hands start empty.", s.supply, some(s.undrawn, "card"))},
		{Title: "See who starts", Text: "Turn a supply piece over. If it is filled you start, and if not, your opponent does. The starter keeps it to break ties."},
	}
}
