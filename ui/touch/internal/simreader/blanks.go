package simreader

import (
	"fmt"
	"slices"

	"gavel/hw"
	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// mostBlanks is how many numbered stickers the simulated reader has.
const mostBlanks = 9999

// BlankTag is a numbered sticker. No maker's code is F1.
func BlankTag(number int) hw.UID { return hw.UID(fmt.Sprintf("F1%012d", number)) }

func askBlank(done func(number int)) screen.Screen {
	return &screen.NumberPrompt{Title: "Which simulated tag?", Least: 1, Most: mostBlanks, Done: done}
}

// Blanks taps stickers on the simulated reader, for trying enrolment.
type Blanks struct {
	// last is the sticker that was tapped last, and newest the highest that was new.
	last, newest int
}

// Draw fills a strip with the buttons that tap them.
func (s *Blanks) Draw(f *screen.Frame, b kit.Box, sim *hw.Sim) {
	tap := func(number int) {
		s.last = number
		sim.Tap(BlankTag(number))
	}
	again := kit.Button{Label: "The same again"}
	if s.last > 0 {
		again.Detail, again.Do = fmt.Sprint("Tag ", s.last), func() { tap(s.last) }
	}
	f.Text(b.CutLeft(84), "Simulated reader", kit.Plain(15).In(kit.Muted).Centred())
	f.Buttons(b,
		kit.Button{Label: "A new tag", Icon: icon.Reader, Do: func() { s.fresh(f, tap) }},
		again,
		kit.Button{Label: "Tag number…", Do: f.Opens(askBlank(tap))},
		kit.Button{Label: "A phone", Weight: 0.7, Do: func() { sim.Tap(Phone) }})
}

// fresh finds a sticker that is not enrolled, nor on its way to the reader.
func (s *Blanks) fresh(w screen.Window, then func(number int)) {
	var enrolled []view.Tag
	w.Ask(func(table *tracker.Table) (err error) {
		enrolled, err = table.Data().Tags()
		return err
	}, func() {
		taken := func(tag view.Tag) bool { return tag.UID == view.Key(BlankTag(s.newest)) }
		s.newest++
		for slices.ContainsFunc(enrolled, taken) {
			s.newest++
		}
		then(s.newest)
	})
}
