package phrase

import "strings"

// Storage is the voice for the disk. It keeps the parts, in little more room
// than the sentence takes: "\t{Cy} loses 5 + 1 [Hunting]=6 health: 20^14".
var Storage = Voice{stores: true}

// The marks of a stored phrase. They are a file format, so never change one.
const (
	// partsFollow opens it. No finished sentence opens so, since names and texts
	// hold no control characters.
	partsFollow = '\t'

	playerOpens, playerShuts = '{', '}'
	cardOpens, cardShuts     = '[', ']'
	ownMark                  = '~'
	finishedMark             = '|'
	arrowMark                = '^'
	equalsMark               = '='
	// escape takes the meaning out of the mark that follows it.
	escape = '\\'
)

func isMark(c byte) bool {
	switch c {
	case playerOpens, playerShuts, cardOpens, cardShuts, ownMark, finishedMark, arrowMark, equalsMark, escape:
		return true
	}
	return false
}

func appendEscaped(stored []byte, text string) []byte {
	for i := range len(text) {
		if isMark(text[i]) {
			stored = append(stored, escape)
		}
		stored = append(stored, text[i])
	}
	return stored
}

// Load is the phrase that [Storage] said. Any other text is a finished sentence,
// as database format 1 holds them.
func Load(text string) Phrase {
	switch {
	case text == "":
		return nil
	case text[0] == partsFollow:
		return stored(text[1:])
	}
	return finished(text)
}

// stored is parts between their marks.
type stored string

func (p stored) String() string { return Printed.Say(p) }

func (p stored) write(w *writer) {
	for rest := string(p); rest != ""; {
		var text string
		var mark byte
		text, mark, rest = untilMark(rest)
		w.words(text)
		switch mark {
		case arrowMark:
			arrow.write(w)
		case equalsMark:
			equals.write(w)
		case playerOpens:
			text, _, rest = untilMark(rest)
			Player(text).write(w)
		case cardOpens:
			text, _, rest = untilMark(rest)
			Card(text).write(w)
		case ownMark:
			text, _, rest = untilMark(rest)
			Own(text).write(w)
		case finishedMark:
			text, _, rest = untilMark(rest)
			finished(text).write(w)
		}
	}
}

// untilMark cuts stored text at its first mark, which is 0 if it has none.
func untilMark(stored string) (text string, mark byte, rest string) {
	var unescaped strings.Builder
	from := 0
	for i := 0; i < len(stored); i++ {
		switch {
		case stored[i] == escape:
			unescaped.WriteString(stored[from:i])
			i++
			from = i
		case isMark(stored[i]):
			return unescaped.String() + stored[from:i], stored[i], stored[i+1:]
		}
	}
	return unescaped.String() + stored[from:], 0, ""
}
