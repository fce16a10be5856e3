package rename

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file is the one place that looks for names in text. It is given what an
// author wrote (a card's text, a ruling, the wording between a phrase's parts),
// in which any word may have a display name, and the finished sentences of
// database format 1.

// ownWords are the marks round contract terms and a referee's reason in a
// finished sentence. What people wrote is theirs.
var ownWords = [][2]string{{"“", "”"}, {"(reason: ", ")"}}

// search renames whole words and phrases in one pass, so a new name is never
// renamed again.
func (n *Names) search(text string) string {
	var done strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		p := n.opening(text[at:])
		if p.to != p.from {
			done.WriteString(withArticleFor(text[copied:at], p.to))
			done.WriteString(p.to)
			copied = at + len(p.from)
		}
		at += len(p.from)
	}
	if copied == 0 {
		return text
	}
	return done.String() + text[copied:]
}

// opening is the start of text, and what it becomes.
func (n *Names) opening(text string) term {
	first := firstWord(text)
	for _, p := range n.terms[first] {
		if rest, ok := strings.CutPrefix(text, p.from); ok {
			last, _ := utf8.DecodeLastRuneInString(p.from)
			if next, _ := utf8.DecodeRuneInString(rest); !inWord(last) || !inWord(next) {
				return p
			}
		}
	}
	for _, marks := range ownWords {
		if strings.HasPrefix(text, marks[0]) {
			first = text[:max(strings.LastIndex(text, marks[1]), len(first))]
		}
	}
	return term{first, first}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// firstWord is the word that text starts with, or else its first character.
func firstWord(text string) string {
	switch end := strings.IndexFunc(text, func(r rune) bool { return !inWord(r) }); end {
	case -1:
		return text
	case 0:
		_, size := utf8.DecodeRuneInString(text)
		return text[:size]
	default:
		return text[:end]
	}
}

// withArticleFor makes a closing "a" or "an" agree with the name that follows.
func withArticleFor(before, name string) string {
	for _, article := range []string{"a ", "an ", "A ", "An "} {
		rest, ok := strings.CutSuffix(before, article)
		if last, _ := utf8.DecodeLastRuneInString(rest); !ok || inWord(last) {
			continue
		}
		if strings.ContainsAny(name[:1], "AEIOUaeiou") {
			return rest + article[:1] + "n "
		}
		return rest + article[:1] + " "
	}
	return before
}
