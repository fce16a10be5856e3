package game

import "gavel/tracker/view"

// Barred is the refusal that a [Sandbox] uses for all, since nobody reads it.
var Barred = Refuse("", "That cannot be done")

// skipped stands for an optional question that a chooser has left open.
var skipped = &Question{Optional: true}

// Picker is where the [Asker] of a [Sandbox] gets its answers. It keeps the room
// that questions need from one move to the next.
type Picker struct {
	given   []uint8
	chooser Chooser
	choice  Choice
	values  []view.Key
}

// Asker begins a move, as [Sandbox.Play] describes.
func (p *Picker) Asker(given []uint8, chooser Chooser) Asker {
	p.given, p.chooser = given, chooser
	return Asker{picker: p}
}

// pick is Choose, in a sandbox.
func (a *Asker) pick(q *Question, values []view.Key, barred func(i int) *Refusal) (int, bool) {
	if a.refusal != nil || a.question != nil {
		return 0, false
	}
	p := a.picker
	if a.used < len(p.given) {
		i := int(p.given[a.used])
		a.used++
		if i >= len(values) || barred != nil && barred(i) != nil {
			a.refusal = Barred
		}
		return i, a.refusal == nil
	}
	open := p.choice.Open[:0]
	for i := range values {
		if barred == nil || barred(i) == nil {
			open = append(open, uint8(i))
		}
	}
	talk := q.StopsClock && q.Kind != view.AskPlayer
	p.choice = Choice{Kind: q.Kind, Seat: q.Seat, Optional: q.Optional, Talk: talk, Values: values, Open: open}
	i := Unanswered
	if len(open) > 0 {
		i = p.chooser.Choose(&p.choice)
	}
	switch {
	case i != Unanswered:
		a.used++
		return i, true
	case q.Optional:
		a.question = skipped
	default:
		a.refusal = Barred
	}
	return 0, false
}

// pickSuggested is Take, in a sandbox: the answer is one of the question's options.
func (a *Asker) pickSuggested(q *Question) (view.Key, bool) {
	p := a.picker
	p.values = p.values[:0]
	for _, option := range q.Options {
		p.values = append(p.values, option.Value)
	}
	i, ok := a.pick(q, p.values, func(i int) *Refusal { return q.Options[i].Barred })
	if !ok {
		return "", false
	}
	return p.values[i], true
}
