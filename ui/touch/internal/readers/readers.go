// Package readers is the screens that find, set up and diagnose tag readers. They
// work on the [Devices] that they are given, and ask the table only for its PIN
// and to ignore trial taps.
package readers

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gavel/hw"
	"gavel/tracker/view"
	"gavel/tracker/words"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// Chooser chooses readers and diagnoses them. Only ForThisRun never waits.
type Chooser interface {
	Candidates() []hw.Candidate
	Choose(specs []hw.Spec) error
	ForThisRun() bool
	Examine(ctx context.Context) []view.Check
}

// Devices is what these screens work on. Either may be nil.
type Devices struct {
	Rack    *hw.Rack
	Chooser Chooser
}

// Each of these may take seconds, and none need wait for another.
const (
	findLane    screen.Lane = "find readers"
	probeLane   screen.Lane = "probe a reader"
	chooseLane  screen.Lane = "choose readers"
	checkUpLane screen.Lane = "check-up"
)

// Open shows the readers in use, and leads to finding and diagnosing them.
func Open(w screen.Window, d Devices) { w.Open(&readersScreen{Devices: d}) }

// CanChoose reports whether the readers can be changed, and not only looked at.
func (d Devices) CanChoose() bool { return d.Chooser != nil && d.Rack != nil }

// specsInUse is the readers that the rack runs.
func (d Devices) specsInUse() (specs []hw.Spec) {
	for _, stats := range d.Rack.Stats() {
		if spec, err := hw.ParseSpec(stats.Reader); err == nil {
			specs = append(specs, spec)
		}
	}
	return specs
}

var longPath = regexp.MustCompile(`/[^\s,]{16,}([^\s,]{20})`)

// shortPaths cuts the name of a port under /dev/serial/by-id to its end. Whole,
// it is wider than the screen.
func shortPaths(text string) string { return longPath.ReplaceAllString(text, "…$1") }

// readerName names a reader for people.
func readerName(spec hw.Spec) string {
	name := map[hw.Kind]string{
		hw.PN532: "PN532", hw.MFRC522: "RC522", hw.Keyboard: "USB keyboard reader", hw.Simulated: "Simulated reader",
	}[spec.Kind]
	if spec.Port != "" {
		name += " on " + filepath.Base(shortPaths(spec.Port))
	}
	if spec.Seat > 0 {
		name += fmt.Sprint(", seat ", spec.Seat)
	}
	return name
}

func findingsText(findings []hw.Finding) string {
	var lines []string
	for _, finding := range findings {
		lines = append(lines, finding.Problem+" "+finding.Remedy)
	}
	return shortPaths(strings.Join(lines, "\n"))
}

// readersScreen is the readers in use, with their health.
type readersScreen struct {
	Devices
	kit.Pager
}

func (*readersScreen) Stays() {}

func (s *readersScreen) Draw(f *screen.Frame, b kit.Box) {
	const toolsWidth = 380
	if !s.CanChoose() {
		body, bar := f.Page(b, "Readers")
		s.List(f.Frame, body, &bar, s.rows(f))
		return
	}
	checkUp := kit.Button{Label: "Check-up", Icon: icon.Check, Do: func() { openCheckUp(f, s.Devices) }}
	figures := kit.Button{Label: "Read rate", Icon: icon.Pulse}
	add := kit.Button{Label: "Find a reader", Icon: icon.Search, Look: kit.Primary}
	inUse := len(s.Rack.Stats())
	if inUse > 0 {
		figures.Do = func() { openFigures(f, s.Devices) }
		add.Label = "Add a reader"
	}
	if inUse < hw.MaxReaders {
		add.Do = func() { openFinder(f, s.Devices) }
	}
	f.Buttons(b.TopRight(toolsWidth), checkUp, figures)
	body, bar := f.PageBeside(b, toolsWidth, "Readers")
	f.Button(bar.CutRight(220), add)
	rows := s.rows(f)
	if rows == nil {
		f.Passages(body,
			kit.Say("No reader is in use", kit.Bold(24).Centred()),
			kit.Say("Everything works by touch. With a reader, a tap on it stands in for finding the card.",
				kit.Plain(18).In(kit.Muted).Centred()))
	} else if s.Chooser.ForThisRun() {
		rows = append(rows, kit.Row{
			Note: "--reader named these for this run. A change made here is remembered, with all of them.",
			Icon: icon.Info,
		})
	}
	s.List(f.Frame, body, &bar, rows)
}

// rows has the failing readers first.
func (s *readersScreen) rows(f *screen.Frame) []kit.Row {
	var failing, others []kit.Row
	for _, reader := range f.View().Readers {
		r := kit.Row{Title: words.Capital(string(reader.Name)), Text: "Starting", Icon: icon.Reader}
		if spec, err := hw.ParseSpec(string(reader.Name)); err == nil {
			r.Title, r.Note = readerName(spec), shortPaths(spec.String())
			if s.CanChoose() {
				r.Link, r.Do = "Change", func() { openReader(f, s.Devices, spec, slices.Index(s.specsInUse(), spec)) }
			}
		}
		if reader.OK {
			r.Text, r.Icon, r.Ink = "Ready", icon.Check, kit.Green
		}
		if reader.Problem == "" {
			others = append(others, r)
		} else {
			r.Text, r.Icon, r.Ink = shortPaths(reader.Problem), icon.Warning, kit.Red
			failing = append(failing, r)
		}
	}
	return append(failing, others...)
}
