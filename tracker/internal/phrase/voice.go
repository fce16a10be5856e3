package phrase

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"gavel/tracker/view"
)

// Voice turns phrases into text. The zero voice uses the printed names.
type Voice struct {
	// Names, if set, has the display names.
	Names Names
	// Called gives the players who go by another name than their full one.
	Called map[Player]string

	stores bool
}

// Names puts display names in.
type Names interface {
	// Words takes a card's name, or wording that holds no player's name and
	// nobody's own words.
	Words(text string) string
	// Finished takes a whole sentence that was stored without its parts.
	Finished(sentence string) string
}

// Printed is the voice that renames nothing.
var Printed Voice

// Say words a phrase.
func (v Voice) Say(p Phrase) string {
	text, _ := v.SayWithFigures(p)
	return text
}

// Figures is what a phrase does with numbers.
type Figures struct {
	// Sum and Change say that it holds a [Sum] or a [Change].
	Sum, Change bool
}

// SayWithFigures is [Voice.Say], and also tells what arithmetic was said.
func (v Voice) SayWithFigures(p Phrase) (string, Figures) {
	if p == nil {
		return "", Figures{}
	}
	if v.Names == nil && !v.stores {
		switch p.(type) {
		case Words, Card, Own:
			return p.String(), Figures{}
		}
	}
	w := writers.Get().(*writer)
	defer writers.Put(w)
	*w = writer{Voice: v, text: w.text[:0]}
	if v.stores {
		w.text = append(w.text, partsFollow)
	}
	p.write(w)
	w.endWords()
	return string(w.text), w.figures
}

// Ruling is an ID as it is shown, since people read those too: "6.bombs".
func (v Voice) Ruling(id view.RulingID) view.RulingID {
	if v.Names == nil {
		return id
	}
	return view.RulingID(strings.ReplaceAll(v.Names.Words(string(id)), " ", "-"))
}

// writer is one phrase being said.
type writer struct {
	Voice
	text []byte
	// wordsFrom is where the game's own words at the end of text begin. They are
	// renamed together, so that "a" can become "an".
	wordsFrom int
	figures   Figures
}

var writers = sync.Pool{New: func() any { return new(writer) }}

func (w *writer) words(text string) {
	if w.stores {
		w.text = appendEscaped(w.text, text)
		return
	}
	w.text = append(w.text, text...)
}

func (w *writer) endWords() {
	if w.Names != nil && w.wordsFrom < len(w.text) {
		renamed := w.Names.Words(string(w.text[w.wordsFrom:]))
		w.text = append(w.text[:w.wordsFrom], renamed...)
	}
}

// part adds a part that is ready to be shown, or else stores it between marks.
func (w *writer) part(open byte, text string, shut byte) {
	if w.stores {
		w.text = append(appendEscaped(append(w.text, open), text), shut)
		return
	}
	w.verbatim(text)
}

func (w *writer) verbatim(text string) {
	w.endWords()
	w.text = append(w.text, text...)
	w.wordsFrom = len(w.text)
}

func (p Words) write(w *writer) { w.words(string(p)) }
func (p Own) write(w *writer)   { w.part(ownMark, string(p), ownMark) }

func (p Card) write(w *writer) {
	name := string(p)
	if w.Names != nil {
		name = w.Names.Words(name)
	}
	w.part(cardOpens, name, cardShuts)
}

func (p Player) write(w *writer) {
	name, familiar := w.Called[p]
	if !familiar {
		name = string(p)
	}
	w.part(playerOpens, name, playerShuts)
}

func (p sign) write(w *writer) {
	mark := byte(arrowMark)
	if p == arrow {
		w.figures.Change = true
	} else {
		w.figures.Sum, mark = true, equalsMark
	}
	if w.stores {
		w.text = append(w.text, mark)
		return
	}
	w.words(string(p))
}

func (p *filled) write(w *writer) {
	rest := p.format
	for _, part := range p.parts {
		wording, verbOn, _ := strings.Cut(rest, "%")
		w.words(wording)
		w.fill(part)
		rest = verbOn[min(1, len(verbOn)):] // the verb is one letter
	}
	w.words(rest)
}

func (w *writer) fill(part any) {
	switch part := part.(type) {
	case nil:
	case int:
		w.text = strconv.AppendInt(w.text, int64(part), 10)
	case string:
		w.words(part)
	case Phrase:
		part.write(w)
	case error:
		OfError(part).write(w)
	case fmt.Stringer:
		w.words(part.String())
	default:
		w.words(fmt.Sprint(part))
	}
}

func (p *list) write(w *writer) {
	for i, item := range p.items {
		switch i {
		case 0:
		case len(p.items) - 1:
			w.words(p.beforeLast)
		default:
			w.words(p.between)
		}
		w.fill(item)
	}
}
