package readers

import (
	"context"

	"gavel/hw"
	"gavel/tracker"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// finderScreen lists what might be connected. Of that it tries only the
// manual's wirings: anything else is probed once it has been picked.
type finderScreen struct {
	Devices
	candidates []hw.Candidate
	reports    map[hw.Spec]hw.Report
	looking    bool
	kit.Pager
}

func (*finderScreen) Stays() {}

func openFinder(w screen.Window, d Devices) {
	s := &finderScreen{Devices: d}
	w.Open(s)
	s.look(w)
}

func (s *finderScreen) look(w screen.Window) {
	s.looking = true
	var candidates []hw.Candidate
	w.AskIn(findLane, func(*tracker.Table) error {
		candidates = s.Chooser.Candidates()
		return nil
	}, func() {
		s.candidates, s.reports = candidates, nil
		reports := map[hw.Spec]hw.Report{}
		w.AskIn(findLane, func(*tracker.Table) error {
			for _, c := range candidates {
				if c.Default && c.Findings == nil {
					reports[c.Spec] = s.Rack.Probe(context.Background(), c.Spec)
				}
			}
			return nil
		}, func() { s.reports, s.looking = reports, false })
	})
}

func (s *finderScreen) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, "Find a reader")
	again := kit.Button{Label: "Looking…", Icon: icon.Search}
	if !s.looking {
		again.Label, again.Do = "Look again", func() { s.look(f) }
	}
	f.Button(bar.CutRight(200), again)
	s.Grid(f.Frame, body.Grid(2, 4), &bar, len(s.candidates), func(i int, cell kit.Box) {
		c := s.candidates[i]
		bt := kit.Button{
			Label: c.Label, Detail: "Not tried. Touch to try it.", Icon: icon.Reader,
			Do: func() { pickReader(f, s.Devices, c) },
		}
		switch report, tried := s.reports[c.Spec]; {
		case c.Findings != nil:
			bt.Detail, bt.Icon, bt.Look = shortPaths(c.Findings[0].Problem), icon.Barred, kit.Barred
		case tried && report.Findings == nil:
			bt.Detail, bt.Icon, bt.Look = "Found: "+report.Chip, icon.Check, kit.Chosen
		case tried:
			bt.Detail, bt.Icon = report.Findings[0].Problem, icon.Close
		case c.Default:
			bt.Detail = "Trying it…"
		case c.Spec.Kind == hw.Keyboard:
			bt.Detail = "One that types each tag's number"
		case c.Spec.Kind == hw.Simulated:
			bt.Detail = "To try Gavel with no hardware"
		}
		f.Button(cell, bt)
	})
}

// pickReader opens a candidate as a new reader, or in place of one that it
// cannot stand beside.
func pickReader(w screen.Window, d Devices, c hw.Candidate) {
	spec := c.Spec
	for i, other := range d.specsInUse() {
		sameBus := other.Port == spec.Port && other.Select == "" && spec.Port != ""
		switch {
		case other.Kind == spec.Kind && (sameBus || spec.Port == ""):
			openReader(w, d, other, i)
			return
		case sameBus:
			openReader(w, d, spec, i)
			return
		}
	}
	if !pinIsFree(spec.Reset, d.specsInUse()) {
		spec.Reset = ""
	}
	openReader(w, d, spec, -1)
}
