package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gavel/tracker/view"
	"gavel/ui/touch/internal/board"
	"gavel/ui/touch/internal/history"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// SeatedSize is the least size that can be read from a seat.
const SeatedSize = 16

// drawLastMove tells the last move in the strip. Where the whole would need small
// print it says less, and a touch shows the rest.
func drawLastMove(f *screen.Frame, b kit.Box, m *view.Match) {
	entry, after := latest(m.Recent)
	f.Target(b, "Last move", f.Opens(&history.Entry{Entry: entry}))
	b = b.Pad(12, 4)
	f.Icon(b.CutRight(12), icon.Next, kit.Muted)

	words := kit.Plain(19).AtLeast(SeatedSize)
	head := kit.Say(board.Familiar(m, entry.Headline()), kit.Bold(19).AtLeast(SeatedSize))
	if slices.ContainsFunc(entry.Lines, func(line view.Line) bool {
		return line.Kind == view.Opening && line.Ruling == board.TimerRuling
	}) {
		head.Text = "Out of time: " + head.Text
	}
	// What to do with the real cards has a line of its own, which a long move
	// cannot push out.
	foot := kit.Say(board.Familiar(m, board.Joined(entry.Lines, view.Chore)), words.In(kit.Green))
	switch {
	case after != nil:
		foot = kit.Say(board.Familiar(m, after.Text), words.In(screen.ToneInk(after.Tone, kit.Muted)))
	case len(m.Recent) == 1 && len(entry.Lines) == 1:
		foot = kit.Say(firstHint(f), words.In(kit.Muted))
	case kit.Plain(SeatedSize).Width(foot.Text) > b.W:
		foot.Text = board.Familiar(m, briefChores(entry.Lines))
	}

	outcomes := slices.DeleteFunc(slices.Clone(board.AfterHeadline(entry)), func(line view.Line) bool {
		return line.Kind == view.Chore ||
			slices.ContainsFunc(m.Coming, func(beside view.Line) bool { return beside.Text == line.Text })
	})
	for left := 0; ; left++ {
		story := kit.Say(board.Familiar(m, board.Joined(outcomes, view.Play, view.Outcome)), words)
		if left > 0 {
			story.Text += fmt.Sprintf(" · +%d more", left)
		}
		switch {
		case fitSeated(b, head, story, foot):
			f.Passages(b, head, story, foot)
		case foot.Text != "" && seatedWidth(head)+2*kit.Gap+seatedWidth(foot) <= b.W && fitSeated(b, head, story):
			top := b.TakeTop(SeatedSize*kit.Leading + 2)
			f.Passages(top.CutRight(seatedWidth(foot)), foot)
			f.Passages(top, head)
			f.Passages(b, story)
		case len(outcomes) > 1:
			least := 0
			for i, line := range outcomes {
				if weight(line) <= weight(outcomes[least]) {
					least = i
				}
			}
			outcomes = slices.Delete(outcomes, least, least+1)
			continue
		default:
			if foot.Text != "" {
				f.Passages(b.TakeBottom(SeatedSize*kit.Leading), foot)
			}
			if story.Text != "" && !fitSeated(b, head, story) {
				head.Text = "" // Undo names the card
			}
			f.Passages(b, head, story)
		}
		return
	}
}

// latest is the entry to tell. One that says only "Bo is done" or "Time is up"
// would hide the move before it, so it comes after that one.
func latest(entries []view.Entry) (entry view.Entry, after *view.Line) {
	last := entries[len(entries)-1]
	if len(entries) > 1 && len(last.Lines) == 1 && last.Lines[0].Brief == "" &&
		(last.Kind == view.MoveEntry || last.Kind == view.TimeoutEntry) {
		if before := entries[len(entries)-2]; before.Kind == view.MoveEntry && !before.Undone && len(before.Lines) > 1 {
			return before, &last.Lines[0]
		}
	}
	return last, nil
}

// weight is how much an outcome would be missed: sums most, then changes of a number.
func weight(line view.Line) (weight int) {
	if strings.Contains(line.Text, " = ") {
		weight += 4
	}
	if strings.Contains(line.Text, "→") {
		weight++
	}
	return weight + map[view.Tone]int{view.Bad: 4, view.Warning: 2, view.Good: 2}[line.Tone]
}

func seatedWidth(p kit.Passage) float32 {
	p.Style.Size = SeatedSize
	return p.Style.Width(p.Text)
}

func fitSeated(b kit.Box, passages ...kit.Passage) bool {
	for _, p := range passages {
		p.Style.Size = SeatedSize
		b.H -= p.Style.Height(p.Text, b.W)
	}
	return b.H >= 0
}

// briefChores joins the chores that are alike: "Put back: Steal, Hunting".
func briefChores(lines []view.Line) string {
	var chores []string
	for _, line := range lines {
		if line.Kind != view.Chore {
			continue
		}
		deed, thing, _ := strings.Cut(line.Brief, ": ")
		if at := slices.IndexFunc(chores, func(chore string) bool { return strings.HasPrefix(chore, deed+": ") }); at >= 0 {
			chores[at] += ", " + thing
		} else {
			chores = append(chores, cmp.Or(line.Brief, line.Text))
		}
	}
	return kit.Dotted(chores...)
}
