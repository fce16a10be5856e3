package laws

import (
	"fmt"

	"gavel/tracker/internal/phrase"
	"gavel/tracker/words"
)

func times(n int) string {
	switch n {
	case 1:
		return "once"
	case 2:
		return "twice"
	}
	return fmt.Sprintf("%d times", n)
}

// arrow is "Health 20 → 15".
func arrow(what string, from, to int) phrase.Phrase {
	return phrase.Of("%s %s", what, phrase.Change(from, to))
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// deed words a step that can wait, without its subject: "lose", "2 health".
func (s *step) deed() (verb, rest string) {
	switch s.op {
	case opLose:
		return "lose", fmt.Sprintf("%d %s", s.n, s.pool)
	case opLoseAll:
		return "lose", "all " + s.pool.String()
	case opGain:
		return "gain", fmt.Sprintf("%d %s", s.n, s.pool)
	}
	return "skip", words.Count(s.n, "turn")
}
