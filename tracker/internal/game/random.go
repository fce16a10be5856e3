package game

import (
	"math/rand/v2"
	"strconv"

	"gavel/tracker/view"
)

// Complete answers a move's questions with pick until the move is whole or
// refused. Optional questions are left unanswered.
func Complete(state State, move Move, pick func(*Question) view.Key) (Move, Result) {
	for {
		result := Play(state, move)
		if result.Refusal != nil || result.Next != nil {
			return move, result
		}
		move = move.With(pick(result.Question))
	}
}

// FirstAnswer is the first legal answer to a question.
func FirstAnswer(q *Question) view.Key {
	for _, option := range q.Options {
		if option.Barred == nil {
			return option.Value
		}
	}
	return typedAnswer(q, q.Min)
}

// RandomAnswer is a legal answer to a question, drawn from rng.
func RandomAnswer(q *Question, rng *rand.Rand) view.Key {
	var answer view.Key
	open := 0
	for _, option := range q.Options {
		if option.Barred == nil {
			open++
			if rng.IntN(open) == 0 {
				answer = option.Value
			}
		}
	}
	if open > 0 {
		return answer
	}
	// Small numbers are the ones that matter in play.
	return typedAnswer(q, min(q.Min+rng.IntN(5), q.Max))
}

func typedAnswer(q *Question, number int) view.Key {
	if q.Kind == view.AskText {
		return "as agreed"
	}
	return view.Key(strconv.Itoa(number))
}
