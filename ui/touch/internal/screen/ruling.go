package screen

import (
	"strings"
	"unicode"

	"gavel/tracker/view"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
)

// ReadingRuling is why the clock stops while a ruling is open.
const ReadingRuling = "Reading a ruling"

var markMeanings = map[string]string{
	"text":    "[text] the author says so",
	"reading": "[reading] the best reading of the author",
	"ours":    "[ours] the author's text is silent or broken",
}

// rulingLink names a ruling by its number, where it has no more than that.
func rulingLink(id view.RulingID) string {
	if strings.ContainsFunc(string(id), unicode.IsLetter) {
		return "Ruling"
	}
	return "Ruling " + string(id)
}

func opensRuling(w Window, id view.RulingID) func() { return w.Opens(&Ruling{ID: id}) }

// WithRuling puts a ruling one touch away from a row, if there is one.
func WithRuling(w Window, r kit.Row, id view.RulingID) kit.Row {
	if w.Reference().Ruling(id) != nil {
		r.Link, r.Do = rulingLink(id), opensRuling(w, id)
	}
	return r
}

// Ruling is one ruling.
type Ruling struct {
	ID view.RulingID
	// About is the refusal that led here, if any.
	About string
}

// HoldsClock implements [ClockHolder].
func (*Ruling) HoldsClock() string { return ReadingRuling }

// Draw implements [Screen].
func (s *Ruling) Draw(f *Frame, b kit.Box) {
	body, _ := f.Page(b, rulingLink(s.ID))
	if s.About != "" {
		about := kit.Row{Text: s.About, Icon: icon.Barred, Ink: kit.Red}
		f.Row(body.CutTop(about.Height(body)), about)
	}
	if ruling := f.Reference().Ruling(s.ID); ruling != nil {
		r := RulingRow(*ruling)
		f.Fill(body, kit.Panel, kit.Corner)
		f.Passages(body.Pad(20, 14),
			kit.Say(r.Title, kit.Bold(26).In(kit.Accent).Top()),
			kit.Say(r.Text, kit.Plain(23)),
			kit.Say("\n"+r.Note, kit.Plain(18).In(kit.Muted)))
	}
}

// RulingRow is a ruling in full.
func RulingRow(ruling view.Ruling) kit.Row {
	var marks []string
	for _, mark := range ruling.Marks {
		marks = append(marks, markMeanings[mark])
	}
	return kit.Row{Title: ruling.Title, Text: ruling.Text, Note: kit.Dotted(marks...), Ink: kit.Accent}
}
