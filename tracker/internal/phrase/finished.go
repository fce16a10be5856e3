package phrase

import "strings"

// finished is a sentence that was stored without its parts, as database format 1
// holds them. This file is all that reads such sentences, and nothing makes more.
type finished string

func (p finished) String() string { return string(p) }

func (p finished) write(w *writer) {
	sentence := string(p)
	w.figures.Sum = w.figures.Sum || strings.Contains(sentence, string(equals))
	w.figures.Change = w.figures.Change || strings.Contains(sentence, string(arrow))
	if w.Names != nil {
		sentence = w.Names.Finished(sentence)
	}
	w.part(finishedMark, sentence, finishedMark)
}

// CutFinished cuts a finished sentence at its first colon, which is how format 1
// set a chore's deed off from its thing. Both halves are nil for any other phrase.
func CutFinished(p Phrase) (before, after Phrase) {
	if sentence, ok := p.(finished); ok {
		if head, tail, found := strings.Cut(string(sentence), ": "); found {
			return finished(head), finished(tail)
		}
	}
	return nil, nil
}

// FinishedSubject is the move that a finished sentence says was undone or redone.
// It is nil for any other phrase.
func FinishedSubject(p Phrase) Phrase {
	deed, subject := CutFinished(p)
	if deed == finished("Undone") || deed == finished("Redone") {
		return subject
	}
	return nil
}
