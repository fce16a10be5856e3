package twins

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gavel/tracker"
	"gavel/tracker/view"
)

// input is a tap, or else a touch.
type input struct {
	tag   view.Key
	press view.Press
}

// player taps and touches at random, slips included.
type player struct {
	rng    *rand.Rand
	setup  view.Setup
	pieces []view.Tag
	// tapped lists the pieces tapped so far, and held is the draft's.
	tapped []view.Key
	held   view.Key
	// shown is the pieces whose values are no secret.
	shown map[view.Key]bool
	// seated says that what Seat knows must not differ either.
	seated bool
}

func newPlayer(game view.GameID, rng *rand.Rand, mixed bool) *player {
	setup := view.Setup{Game: game, Players: []view.Key{"Ann", "Bo"}}
	p := &player{rng: rng, setup: setup, shown: map[view.Key]bool{}}
	if game != view.Stattrition {
		return p
	}
	if mixed {
		p.setup.Rules = map[view.Key]view.Key{"start": "mixed"}
	}
	for i := range 32 {
		value := []view.Key{"filled", "blank", "x", "x"}[i/10]
		piece := view.Tag{UID: view.Key(fmt.Sprintf("04AB00000000%02X", i)), Name: value}
		p.pieces = append(p.pieces, piece)
		// Unless the start is mixed, everyone knows where the X pieces are.
		p.shown[piece.UID] = piece.Name == "x" && !mixed
	}
	return p
}

// otherPieces is the same tags, with the values that are still hidden shuffled.
func (p *player) otherPieces() []view.Tag {
	other := slices.Clone(p.pieces)
	var hidden []*view.Key
	for i, piece := range other {
		if !p.shown[piece.UID] {
			hidden = append(hidden, &other[i].Name)
		}
	}
	p.rng.Shuffle(len(hidden), func(i, j int) { *hidden[i], *hidden[j] = *hidden[j], *hidden[i] })
	return other
}

// note follows a step, and reports whether it played or tried to play a move
// that may state a hidden value.
func (p *player) note(in input, before, after *view.Match) (claims bool) {
	if after.LogLength > before.LogLength {
		last := after.Recent[len(after.Recent)-1]
		is := func(action string) bool {
			return strings.Contains(string(last.Move), ": "+action) || last.Lines[0].Topic == view.Key(action)
		}
		// A refill shows nothing, but the piece tapped for it may be the wrong one.
		claims = (last.Kind == view.MoveEntry || last.Kind == view.NoteEntry) && !is("gain") && !is("Secret Law")
		ofSeat := p.seated && strings.HasPrefix(string(last.Move), string(p.setup.Players[Seat]))
		p.shown[p.held] = p.shown[p.held] || claims && !is("refill") || ofSeat
	}
	if after.Draft == nil {
		p.held = ""
	} else if in.tag != "" && (before.Draft == nil || before.Draft.Cancel.Press != after.Draft.Cancel.Press) {
		p.held = in.tag
	}
	return claims
}

// next chooses a step, and the same step for the twin. They differ only when
// they answer a secret question.
func (p *player) next(table *tracker.Table) (own, other input) {
	m := table.View().Match
	switch d := m.Draft; {
	case m.Waiting != nil:
		own = input{press: m.Waiting.TakeOver.Press}
	case d == nil || d.Question == nil || !d.Question.Secret:
		own = p.choose(m)
	case p.seated && d.Seat == Seat:
		own = p.secret(table, d.Question)
	default:
		return p.secret(table, d.Question), p.secret(table, d.Question)
	}
	return own, own
}

// secret touches a card, or taps it. The twins must do the same of the two, so
// that depends on the moment.
func (p *player) secret(table *tracker.Table, q *view.Question) input {
	choice := p.pick(q.Options)
	if q.Typed.Step%2 == 1 {
		return input{press: choice.Press}
	}
	tags := table.PracticeTags()
	at := slices.IndexFunc(tags, func(tag view.Tag) bool { return tag.Name == choice.Press.Value })
	return input{tag: tags[at].UID}
}

func (p *player) choose(m *view.Match) input {
	roll, d := p.rng.IntN(100), m.Draft
	switch {
	case p.pieces != nil && (d == nil && roll < 65 || roll < 10):
		return input{tag: p.piece()}
	case d != nil && roll < 15:
		return input{press: d.Cancel.Press}
	case d != nil && d.Question != nil:
		return input{press: p.answer(d.Question)}
	case d != nil:
		return input{press: d.Confirm.Press}
	case roll >= 97 && m.Controls.Undo != nil:
		return input{press: m.Controls.Undo.Press}
	case roll >= 92 && m.Controls.Redo != nil:
		return input{press: m.Controls.Redo.Press}
	}
	choices := slices.Concat(m.Controls.Main, m.Controls.Cards, m.Controls.Interrupts)
	choices = slices.DeleteFunc(choices, func(c view.Choice) bool {
		return c.Press.Value == "concede" || c.Press.Value == "draw"
	})
	secret := slices.IndexFunc(choices, func(c view.Choice) bool { return c.Press.Value == "Secret Law" })
	if secret >= 0 && choices[secret].Barred == nil && roll < 40 {
		return input{press: choices[secret].Press}
	}
	return input{press: p.pick(choices).Press}
}

// piece is as likely one that is in play as a new one.
func (p *player) piece() view.Key {
	if recent := p.tapped[max(len(p.tapped)-8, 0):]; len(recent) > 0 && p.rng.IntN(2) == 0 {
		return recent[p.rng.IntN(len(recent))]
	}
	uid := p.pieces[p.rng.IntN(len(p.pieces))].UID
	if p.shown[uid] {
		uid = p.pieces[p.rng.IntN(len(p.pieces))].UID
	}
	p.tapped = append(p.tapped, uid)
	return uid
}

func (p *player) answer(q *view.Question) view.Press {
	press := q.Typed
	switch {
	case q.Kind == view.AskCoin:
		return p.pick(q.Options[1:]).Press // not the table's flip, which differs by match
	case len(q.Options) > 0:
		return p.pick(q.Options).Press
	case q.Kind == view.AskNumber:
		press.Value = view.Key(fmt.Sprint(q.Min))
	default:
		press.Value = "as agreed"
	}
	return press
}

// pick is an open choice, if there is one.
func (p *player) pick(choices []view.Choice) view.Choice {
	open := slices.DeleteFunc(slices.Clone(choices), func(c view.Choice) bool { return c.Barred != nil })
	if len(open) > 0 {
		choices = open
	}
	return choices[p.rng.IntN(len(choices))]
}
