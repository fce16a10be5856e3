package game

import (
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// The clock's moves are the same in every game. They are logged and exported
// like any other, and leave the position as it is.
const (
	Timeout view.Key = "timeout"
	Pause   view.Key = "pause"
	Extend  view.Key = "extend"
)

// Draw is the referee's move that ends a match in a draw, which every game has.
const Draw view.Key = "draw"

// TimerRuling is the ruling on the timer, which every game has.
const TimerRuling view.RulingID = "timer"

const maxExtension = 3600 // seconds

// ClockActions lists the clock's moves.
var ClockActions = []view.Key{Timeout, Pause, Extend}

// ClockOffers are the referee's buttons for the clock.
var ClockOffers = []Offer{
	{Seat: Referee, Action: Pause, Label: phrase.Words("Pause the clock"), Group: RefereeGroup},
	{Seat: Referee, Action: Extend, Label: phrase.Words("Extend the clock"), Group: RefereeGroup},
}

// Play tries any move: the game's own, or one of the clock's.
func Play(state State, move Move) Result {
	if move.Action != Timeout && move.Action != Pause && move.Action != Extend {
		return state.Play(move)
	}
	ask, event := NewAsker(move), clockEvent{move: move}
	refuse := func(reason phrase.Words) { ask.Refuse(&Refusal{Reason: reason, Ruling: TimerRuling}) }
	switch turn := state.Turn(); {
	case turn.Over:
		refuse("The match is over")
	case move.Action == Timeout:
		if move.Seat == Referee || move.Seat != turn.Seat {
			refuse("Only the player whose turn it is can run out of time")
		}
	case move.Seat != Referee:
		refuse("Only the referee can pause or extend the clock")
	case move.Action == Extend:
		event.seconds, _ = ask.Number(Question{
			Seat: Referee, Prompt: phrase.Words("How many more seconds?"), Min: 1, Max: maxExtension,
			Options: []Option{{Value: "10"}, {Value: "30"}, {Value: "60"}},
		})
		fallthrough
	default:
		event.reason = ask.Reason()
	}
	if ask.Stopped() {
		return ask.Result(nil, nil)
	}
	return ask.Result(state, []Event{event})
}

type clockEvent struct {
	move    Move
	seconds int
	reason  view.Key
}

func (e clockEvent) Tell(players []phrase.Player) Line {
	line := Line{Kind: view.Play, Seat: e.move.Seat, Ruling: TimerRuling}
	switch e.move.Action {
	case Timeout:
		line.Text = phrase.Of("Time is up: %s must stop searching and play", players[e.move.Seat])
		line.Tone = view.Warning
	case Pause:
		line.Text = phrase.Of("The referee pauses the clock%s", Because(e.reason))
	default:
		line.Text = phrase.Of("The referee adds %d s to this turn%s", e.seconds, Because(e.reason))
	}
	return line
}

// Because is a referee's reason as the end of a sentence, or nil if there is none.
func Because(reason view.Key) phrase.Phrase {
	if reason == "" {
		return nil
	}
	return phrase.Of(" (reason: %s)", phrase.Own(reason))
}
