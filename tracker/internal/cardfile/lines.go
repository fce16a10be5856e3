package cardfile

import (
	"strconv"
	"strings"

	"gavel/tracker/words"
)

// maxDepth bounds the nesting of lists, tables and dotted keys. The TOML
// decoder's work grows with the square of it.
const maxDepth = 12

// locator finds the line of every key and list item, which the TOML decoder
// does not tell. It runs first and judges nothing but depth, so it must come
// to an end on any text.
type locator struct {
	rest    string
	line    int
	lines   map[string]int // by path
	counts  map[string]int // how many tables each [[list]] has so far
	tooDeep int            // the line, if any
}

// join extends a path by a key or a list index.
func join(path, key string) string { return path + "\x00" + words.Clip(key) }

func locate(text string) *locator {
	l := &locator{rest: text, line: 1, lines: map[string]int{}, counts: map[string]int{}}
	table := ""
	for l.skipBlank(); l.rest != ""; l.skipBlank() {
		if l.take("[") {
			table = l.header()
		} else {
			l.pair(table, 0)
		}
	}
	return l
}

func (l *locator) header() string {
	list, path := l.take("["), ""
	keys := l.keys()
	for i, key := range keys {
		path = l.mark(join(path, key))
		if list && i == len(keys)-1 {
			l.counts[path]++
		}
		if n := l.counts[path]; n > 0 {
			path = l.mark(join(path, strconv.Itoa(n-1)))
		}
	}
	l.take("]")
	l.take("]")
	return path
}

// pair reads `key = value`, and always moves on by at least one byte.
func (l *locator) pair(path string, depth int) {
	keys := l.keys()
	for _, key := range keys {
		path = l.mark(join(path, key))
	}
	if !l.take("=") {
		l.advance(1)
		return
	}
	l.value(path, depth+len(keys))
}

func (l *locator) keys() []string {
	var keys []string
	for more := true; more && !l.refuseDepth(len(keys)); more = l.take(".") {
		l.skipBlank()
		key, ok := l.quoted()
		if !ok {
			key = l.until(" \t\r\n.=[]{},#\"'")
		}
		keys = append(keys, key)
		l.rest = strings.TrimLeft(l.rest, " \t")
	}
	return keys
}

func (l *locator) value(path string, depth int) {
	l.skipBlank()
	switch {
	case l.refuseDepth(depth):
	case l.take("["):
		for i := 0; l.another("]"); i++ {
			l.value(l.mark(join(path, strconv.Itoa(i))), depth+1)
		}
	case l.take("{"):
		for l.another("}") {
			l.pair(path, depth)
		}
	default:
		if _, ok := l.quoted(); !ok && l.until(",[]{}#\n") == "" {
			l.advance(1)
		}
	}
}

// another moves to the next item of a list or an inline table, if it has one.
func (l *locator) another(closer string) bool {
	l.skipBlank()
	l.take(",")
	l.skipBlank()
	return l.rest != "" && !l.take(closer)
}

// quoted reads a string of any of TOML's four kinds.
func (l *locator) quoted() (string, bool) {
	for _, quote := range []string{`"""`, `'''`, `"`, `'`} {
		if !l.take(quote) {
			continue
		}
		n := 0
		for ; n < len(l.rest) && !strings.HasPrefix(l.rest[n:], quote); n++ {
			if l.rest[n] == '\\' && quote[0] == '"' {
				n++
			}
		}
		text := l.advance(n)
		l.take(quote)
		if len(quote) > 1 { // a long string may end in two quotes of its own
			l.take(quote[:1])
			l.take(quote[:1])
		}
		return text, true
	}
	return "", false
}

func (l *locator) skipBlank() {
	for {
		l.advance(len(l.rest) - len(strings.TrimLeft(l.rest, " \t\r\n")))
		if !l.take("#") {
			return
		}
		l.until("\n")
	}
}

func (l *locator) refuseDepth(depth int) bool {
	if depth > maxDepth {
		l.tooDeep, l.rest = l.line, ""
	}
	return l.tooDeep > 0
}

func (l *locator) mark(path string) string {
	if l.lines[path] == 0 {
		l.lines[path] = l.line
	}
	return path
}

func (l *locator) take(prefix string) (found bool) {
	l.rest, found = strings.CutPrefix(l.rest, prefix)
	return found
}

func (l *locator) until(stops string) string {
	if n := strings.IndexAny(l.rest, stops); n >= 0 {
		return l.advance(n)
	}
	return l.advance(len(l.rest))
}

func (l *locator) advance(n int) string {
	passed := l.rest[:min(n, len(l.rest))]
	l.rest, l.line = l.rest[len(passed):], l.line+strings.Count(passed, "\n")
	return passed
}
