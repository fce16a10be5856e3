package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

// MaxText is the most characters in contract terms or a referee's reason.
const MaxText = 500

// Asker hands a move's answers to an engine, one question at a time. When an
// answer is missing or barred it stops, and the engine unwinds. Nothing blocks
// in mid-effect: the move is simply tried again with one more answer.
type Asker struct {
	move     Move
	used     int
	coins    int
	public   []view.Key // nil until it differs from the move's answers
	question *Question
	refusal  *Refusal
	picker   *Picker // in a sandbox, it stands in for the move
}

// NewAsker starts at the move's first answer.
func NewAsker(move Move) Asker { return Asker{move: move} }

// Stopped reports whether the move is refused or waits for an answer.
func (a *Asker) Stopped() bool {
	return a.refusal != nil || a.question != nil && !a.question.Optional
}

// Taken counts the answers that have been taken.
func (a *Asker) Taken() int { return a.used }

// Refuse stops the move. The first refusal stands.
func (a *Asker) Refuse(refusal *Refusal) {
	if !a.Stopped() {
		a.refusal = refusal
	}
}

// Choose returns the index of the next answer among values. barred, which may
// be nil, says why a value cannot be chosen. A secret question also takes
// Hidden, and gives -1 for it.
func (a *Asker) Choose(q Question, values []view.Key, barred func(i int) *Refusal) (int, bool) {
	if a.picker != nil {
		return a.pick(&q, values, barred)
	}
	if a.Stopped() {
		return 0, false
	}
	if a.used == len(a.move.Answers) {
		q.Options = make([]Option, len(values))
		for i, value := range values {
			q.Options[i].Value = value
			if barred != nil {
				q.Options[i].Barred = barred(i)
			}
		}
	}
	answer, ok := a.Take(q)
	if !ok {
		return 0, false
	}
	if q.Secret && answer == Hidden {
		return -1, true
	}
	i := slices.Index(values, answer)
	if i < 0 {
		a.Refuse(Refuse("", `%s does not answer "%s"`, phrase.Quoted(answer), q.Prompt))
	} else if barred != nil {
		a.Refuse(barred(i))
	}
	return i, !a.Stopped()
}

// Label words the options of the question that Choose has just left open, if
// it has. Labels cost nothing when the question is answered.
func (a *Asker) Label(label func(i int) phrase.Phrase) {
	if a.question != nil {
		for i := range a.question.Options {
			a.question.Options[i].Label = label(i)
		}
	}
}

// Number returns the next answer as a whole number from q.Min to q.Max.
func (a *Asker) Number(q Question) (int, bool) {
	q.Kind = view.AskNumber
	answer, ok := a.Take(q)
	if !ok {
		return 0, false
	}
	n, err := strconv.Atoi(string(answer))
	if err != nil || n < q.Min || n > q.Max {
		a.Refuse(Refuse("", "%s is not a whole number from %d to %d", phrase.Quoted(answer), q.Min, q.Max))
	}
	return n, !a.Stopped()
}

// Text returns the next answer as a player's own words.
func (a *Asker) Text(q Question) (view.Key, bool) {
	q.Kind, q.Max = view.AskText, MaxText
	answer, ok := a.Take(q)
	if !ok {
		return "", false
	}
	if err := CheckText(string(answer), MaxText); err != nil {
		a.Refuse(Refuse("", "The text %s", err))
	}
	return answer, !a.Stopped()
}

// Reason returns the optional last answer of a referee's move, or "".
func (a *Asker) Reason() view.Key {
	reason, _ := a.Text(Question{Seat: Referee, Prompt: phrase.Words("What is the reason?"), Optional: true})
	return reason
}

// Take returns the next answer unchecked, or else records the question.
func (a *Asker) Take(q Question) (view.Key, bool) {
	if a.picker != nil {
		return a.pickSuggested(&q)
	}
	if a.refusal != nil || a.question != nil {
		return "", false
	}
	if a.used == len(a.move.Answers) {
		asked := q // a copy, so that q stays off the heap when it is answered
		a.question = &asked
		return "", false
	}
	answer := a.move.Answers[a.used]
	a.used++
	if q.Secret {
		a.Publish(Hidden)
	}
	if q.Kind == view.AskCoin {
		a.coins++
	}
	return answer, true
}

// Publish sets how an export shows the answer that was just taken.
func (a *Asker) Publish(as view.Key) {
	if a.public == nil {
		a.public = slices.Clone(a.move.Answers)
	}
	a.public[a.used-1] = as
}

// Result ends the move. next counts only if the move is whole.
func (a *Asker) Result(next State, events []Event) Result {
	if !a.Stopped() && a.used < len(a.move.Answers) {
		a.refusal = Refuse("", "%s asks nothing more here, so there is one answer too many", a.move.Action)
	}
	if a.refusal != nil {
		return Result{Refusal: a.refusal}
	}
	result := Result{Question: a.question, Events: events, Public: a.move, Coins: a.coins}
	result.Public.Discarded = ""
	if a.public != nil {
		result.Public.Answers = a.public
	}
	if !a.Stopped() {
		result.Next = next
	}
	return result
}

// CheckText says what is wrong with a name or a text, in words that follow
// "The name". Control characters are refused here, once, so that no terminal
// or match file ever has to carry them.
func CheckText(text string, limit int) error {
	switch {
	case strings.TrimSpace(text) == "":
		return errors.New("is empty")
	case !utf8.ValidString(text):
		return errors.New("is not valid UTF-8")
	case utf8.RuneCountInString(text) > limit:
		return fmt.Errorf("is longer than %d characters", limit)
	}
	for _, r := range text {
		if (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return fmt.Errorf("holds the control character %U", r)
		}
	}
	return nil
}
