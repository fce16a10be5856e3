package room

import (
	"gavel/tracker/internal/draft"
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
)

// play commits a draft, by the right of the hand's owner.
func (a Mover) play(h *Hand, d *draft.Draft) error {
	if d.AsksWho() {
		return match.Refusal("First say who plays it")
	}
	if q := d.Question(); q != nil && !q.Optional {
		return match.Refusal("%s needs one more answer: %s", d.Move.Action, q.Prompt)
	}
	c := a.room.change()
	if d.Mends != nil {
		// The PIN may have run out since the draft was begun.
		if err := h.owner.MayReferee(); err != nil {
			return err
		}
		c.TakeBack(d.Mends.Keep, match.Says(phrase.Of("Changed the target of: %s", d.Mends.Headline)))
	}
	return a.enter(h, c, d.Move, a.room.change)
}

// PlayLine takes a move that was typed, and has been judged on the public
// state. A whole one is played. A seat's may also stop at a coin or at another
// seat's question, and is then drafted.
func (a Mover) PlayLine(move game.Move, whole bool) error {
	if err := a.mayPlay(move.Seat, move.Action); err != nil {
		return err
	}
	r := a.room
	asked := draft.Asked(a.Position().State, move)
	for i, q := range asked {
		if err := a.mayAnswer(q, move.Answers[i]); err != nil {
			return err
		}
	}
	if !whole {
		return a.draftLine(move)
	}
	if err := a.mayDrop(a.hand.draft); err != nil {
		return err
	}
	opening := func() *match.Change {
		c := r.change()
		noteDropped(c, a.hand.draft)
		for _, q := range asked {
			if q.Seat != move.Seat && r.holder(q.Seat) != nil {
				noteTakenOver(c, q.Seat)
			}
		}
		return c
	}
	return a.enter(&a.hand, opening(), move, opening)
}

func (a Mover) draftLine(move game.Move) error {
	d, err := draft.Of(a.room.match, move, a.role != Shared)
	if err != nil {
		return err
	}
	if err := a.emptyHand(); err != nil {
		return err
	}
	return a.put(&a.hand, d, Commit)
}

// enter is where a move enters the match, at the end of a change. The public
// state has accepted it, so any refusal rests on something hidden. That is
// logged in its place, in a change made afresh, and in words that give nothing
// away: nobody can test a guess unseen.
func (a Mover) enter(h *Hand, c *match.Change, move game.Move, afresh func() *match.Change) error {
	if err := h.owner.mayPlay(move.Seat, move.Action); err != nil {
		return err
	}
	if seat, awaited := a.room.awaitedSeat(); awaited && seat == move.Seat && h.owner.role == Shared {
		noteTakenOver(c, seat)
	}
	result, refused := c.Play(move)
	if refused == nil {
		if move.Seat != game.Referee {
			a.room.pin.Lock()
		}
		return a.conclude(c, h)
	}
	neutral := result.Refusal
	if !result.Contradicts {
		neutral = c.Now().State.Contradiction(move.Seat)
	}
	c = afresh()
	noteRefused(c, move, neutral)
	if err := a.conclude(c, h); err != nil {
		return err
	}
	return neutral
}

func noteRefused(c *match.Change, move game.Move, refused *game.Refusal) {
	c.Note(move.Action, phrase.Of("Refused: %s, %s. %s", c.Match.Name(move.Seat), move.Action, refused.Reason))
}

// conclude commits a change that ends a hand's draft.
func (a Mover) conclude(c *match.Change, h *Hand) error {
	if err := a.room.conclude(c, h); err != nil {
		return err
	}
	if c.OnlyNotes() {
		a.Dismiss()
	}
	return nil
}
