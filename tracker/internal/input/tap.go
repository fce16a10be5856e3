package input

import (
	"errors"
	"strconv"

	"gavel/tracker/internal/draft"
	"gavel/tracker/internal/enrol"
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/guard"
	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/internal/room"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Tap sends a tap to the enrolment or to play, and always answers with a sound.
// reader is the reader's seat, counted from 1, or 0 if it belongs to none.
func (in *Input) Tap(uids []view.Key, reader int) {
	var taken bool
	switch {
	case in.TryingReaders:
		taken = true
	case in.actor.Desk.IsOpen():
		in.room.PIN().Renew()
		taken = in.actor.Desk.Tap(uids)
	default:
		taken = in.tapInPlay(uids, reader)
	}
	if taken {
		in.actor.Sound(view.Accepted)
	} else {
		in.actor.Sound(view.Refused)
	}
}

// tapInPlay answers with a draft, a move or a notice.
func (in *Input) tapInPlay(uids []view.Key, reader int) (taken bool) {
	if in.room.Match() != nil {
		in.actor.Dismiss()
	} else {
		in.actor.DismissUnlessUrgent()
	}
	err := in.tap(uids, reader)
	if unknown, ok := errors.AsType[enrol.UnknownTag](err); ok {
		text := phrase.Own(words.Capital(err.Error()))
		in.actor.Say(room.Notice{Text: text, Tone: view.Bad, UnknownTag: view.Key(unknown)})
		return false
	}
	return in.actor.Refuse(err) == nil
}

func (in *Input) tap(uids []view.Key, reader int) error {
	if err := in.actor.MayManage(); err != nil {
		return err
	}
	tag, err := in.actor.Desk.Identify(uids)
	m := in.room.Match()
	switch {
	case err != nil:
		return err
	case m == nil:
		return room.ErrNoMatch
	case reader > len(m.Setup.Players):
		return match.Refusal("That reader belongs to seat %d, where nobody sits", reader)
	}
	tapper := game.Anyone
	if reader > 0 {
		tapper = reader - 1
	}
	switch tag.Kind {
	case view.CardTag:
		return in.tapCard(tag.Name, tapper)
	case view.PieceTag:
		return in.mover.BeginWithPiece(tag, tapper)
	case view.SeatTag:
		seat, _ := strconv.Atoi(string(tag.Name))
		return in.tapSeat(seat-1, tapper)
	}
	err = room.Rewinder{Actor: in.actor}.Undo()
	if errors.Is(err, guard.ErrLocked) {
		return match.Refusal("Taking back needs the referee's PIN. Use Undo, which asks for it")
	}
	return err
}

// tapCard drafts a card, or answers "which card?" with it. tapper is Anyone
// unless the reader knows.
func (in *Input) tapCard(name view.Key, tapper int) error {
	m, d := in.room.Match(), in.actor.Hand().Draft()
	card, ok := m.FindCard(string(name))
	if !ok {
		// Its name is left out, since it may have been meant as a secret.
		return match.Refusal("That card is not one of this match's")
	}
	if d != nil && d.Asks(view.AskCard) {
		if err := in.checkReader(tapper, d.Question().Seat); err != nil {
			return err
		}
		return in.mover.Answer(string(card), room.Propose)
	}
	if tapper == game.Anyone {
		return in.mover.Begin(in.actor.Position().ActorOf(card), card, room.Propose)
	}
	if d != nil && d.Move.Seat != tapper {
		// Someone else's slip must not cost a player their draft.
		if _, err := draft.Begin(m, tapper, card, false); err != nil {
			return err
		}
	}
	return in.mover.Begin(tapper, card, room.Propose)
}

// tapSeat lets a seat token stand in for a touch.
func (in *Input) tapSeat(seat, tapper int) error {
	m, d := in.room.Match(), in.actor.Hand().Draft()
	switch {
	case seat < 0 || seat >= len(m.Setup.Players):
		return match.Refusal("That token is for seat %d, where nobody sits", seat+1)
	case d == nil:
		return in.tapSeatAtRest(seat)
	case d.AsksWho():
		return in.mover.Who(seat)
	}
	q, answerer := d.Question(), d.Move.Seat
	if q != nil {
		answerer = q.Seat
	}
	if err := in.checkReader(tapper, answerer); err != nil {
		return err
	}
	switch {
	case d.Asks(view.AskPlayer):
		return in.mover.Answer(string(m.Setup.Players[seat]), room.Commit)
	case q != nil && q.Kind != view.AskCoin:
		return match.Refusal("A seat token does not answer this: %s", q.Prompt)
	case seat != d.Move.Seat:
		return match.Refusal("That is %s's token, and this is %s's move", m.Name(seat), m.Name(d.Move.Seat))
	case q != nil:
		return in.mover.Flip()
	}
	return in.mover.Confirm()
}

// tapSeatAtRest plays the one move that waits for this seat's touch, such as a
// skip to serve.
func (in *Input) tapSeatAtRest(seat int) error {
	m := in.room.Match()
	state := in.actor.Position().State
	var waiting []view.Key
	for _, offer := range state.Offers() {
		if offer.Group != game.MainGroup || offer.Seat != seat {
			continue
		}
		if game.Play(state, game.Move{Seat: seat, Action: offer.Action}).Refusal == nil {
			waiting = append(waiting, offer.Action)
		}
	}
	if len(waiting) != 1 {
		return match.Refusal("That is %s's token. Tap a card first", m.Name(seat))
	}
	return in.mover.Begin(seat, waiting[0], room.Commit)
}

// checkReader catches an answer from another seat's reader.
func (in *Input) checkReader(tapper, answerer int) error {
	if tapper == game.Anyone || answerer < 0 || tapper == answerer {
		return nil
	}
	m := in.room.Match()
	return match.Refusal("That was %s's reader, and the question is for %s", m.Name(tapper), m.Name(answerer))
}
