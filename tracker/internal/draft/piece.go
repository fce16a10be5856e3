package draft

import (
	"slices"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/press"
	"gavel/tracker/view"
)

// tappedPiece is the piece that a draft is played with.
type tappedPiece struct {
	// sealed is its value and its tag, as an answer. Only the true move gets it.
	sealed view.Key
	// uses is all that the tap can mean, and use is the one being drafted.
	uses []game.Use
	use  *game.Use
	// given says that the draft holds the sealed answer.
	given bool
}

// WithPiece drafts what a tapped piece is likeliest to be for. The engine works
// that out from the tag alone, so the tap looks and sounds the same whatever the
// value. seat is the reader's, or [game.Anyone], and begun may be nil.
func WithPiece(m *match.Match, piece view.Tag, seat int, begun *Draft) (*Draft, error) {
	state, ok := m.Now().State.(game.PieceState)
	if !ok {
		return nil, match.Refusal("%s has no pieces", m.Setup.Game.Title)
	}
	tap := game.PieceTap{Tag: piece.UID, Seat: seat}
	// Another piece replaces the last one. A card that it paid for stays.
	if begun != nil && begun.Mends == nil && (!begun.HasPiece() || m.Reference.Card(begun.Move.Action) != nil) {
		tap.Begun = begun.Public
	}
	uses, refused := state.Tapped(tap)
	if refused != nil {
		return nil, refused
	}
	return draftUse(m, tappedPiece{sealed: piece.Name + "@" + piece.UID, uses: uses, use: &uses[0]}, nil)
}

// HasPiece reports whether the draft is played with a tapped piece.
func (d *Draft) HasPiece() bool { return d.piece != nil }

// HasUse reports whether a word names something that the draft's piece can be for.
func (d *Draft) HasUse(word string) bool { return d.findUse(word) != nil }

// Use puts the draft's piece to the use that a word names.
func (d *Draft) Use(word string) (*Draft, error) {
	use := d.findUse(word)
	if use == nil {
		return nil, match.Refusal("The piece cannot be used for that")
	}
	return draftUse(d.match, tappedPiece{sealed: d.piece.sealed, uses: d.piece.uses, use: use}, d)
}

func (d *Draft) findUse(word string) *game.Use {
	if d.piece == nil || len(d.piece.uses) < 2 {
		return nil
	}
	uses := d.piece.uses
	at := slices.IndexFunc(uses, func(u game.Use) bool { return game.FoldName(u.Word.String()) == game.FoldName(word) })
	if at < 0 {
		return nil
	}
	return &uses[at]
}

// draftUse drafts one use of a piece. instead is the draft of another, or nil.
func draftUse(m *match.Match, piece tappedPiece, instead *Draft) (*Draft, error) {
	move := piece.use.Move
	d, err := Begin(m, move.Seat, move.Action, false)
	for _, answer := range move.Answers {
		if err == nil {
			d, err = d.with(answer, answer)
		}
	}
	if err != nil {
		return nil, err
	}
	d.piece, d.Previous = &piece, instead
	return d.withPiece(), nil
}

// withPiece gives a draft its piece, once it asks for one.
func (d *Draft) withPiece() *Draft {
	for d.piece != nil && d.tried.Question != nil && d.tried.Question.Kind == view.AskPiece {
		piece := *d.piece
		if piece.given && d.tried.Question.Optional {
			break
		}
		answer := piece.sealed
		if piece.given {
			answer = game.Hidden
		}
		next, err := d.with(answer, game.Hidden)
		if err != nil {
			break
		}
		piece.given = true
		next.piece, next.Previous = &piece, d.Previous
		d = next
	}
	return d
}

// showUses adds a piece's other uses to the options of its first question, so
// that the likeliest use still takes one touch.
func (d *Draft) showUses(shown *view.Draft, step press.Step, v phrase.Voice) {
	piece := d.piece
	if piece == nil {
		return
	}
	shown.Title = v.Say(piece.use.Title)
	if len(piece.uses) == 1 || d.Previous != nil {
		return
	}
	undecided := shown.Question == nil
	if undecided {
		shown.Title, shown.Preview, shown.Confirm = "A piece is on the reader", nil, nil
		shown.Question = &view.Question{Kind: view.AskWord, Seat: shown.Seat, Prompt: "What is it for?"}
	}
	for i, use := range piece.uses {
		if undecided || piece.use != &piece.uses[i] {
			choice := step.Choice(v.Say(use.Word), press.Use)
			choice.Press.Value = view.Key(use.Word.String())
			line := game.Line{Kind: view.Play, Seat: view.NoSeat, Text: use.Title, Brief: use.Brief}
			choice.Preview = []view.Line{line.Shown(v)}
			shown.Question.Options = append(shown.Question.Options, choice)
		}
	}
}
