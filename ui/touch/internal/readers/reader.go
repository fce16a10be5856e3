package readers

import (
	"context"
	"fmt"
	"slices"

	"gavel/hw"
	"gavel/tracker"
	"gavel/tracker/words"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
)

// readerScreen sets one reader up. Nothing changes until it is put to use.
type readerScreen struct {
	Devices
	spec hw.Spec
	// others stay in use, and at is this one's place among them.
	others []hw.Spec
	at     int
	inUse  bool
	// replaces names a reader of another kind that has this one's port.
	replaces string
	// report is nil while tried is being probed.
	tried  hw.Spec
	report *hw.Report
}

func (*readerScreen) Stays() {}

// openReader shows a reader that is to replace the one at a place in the rack,
// or that is new if that is -1.
func openReader(w screen.Window, d Devices, spec hw.Spec, at int) {
	s := &readerScreen{Devices: d, spec: spec, others: d.specsInUse(), at: at}
	if at >= 0 {
		s.inUse = s.others[at] == spec
		if !s.inUse {
			s.replaces = readerName(s.others[at])
		}
		s.others = slices.Delete(s.others, at, at+1)
	} else {
		s.at = len(s.others)
	}
	w.Open(s)
	if hw.CheckSpecs(s.all()) == nil {
		s.try(w)
	}
}

func (s *readerScreen) all() []hw.Spec { return slices.Insert(slices.Clone(s.others), s.at, s.spec) }

func (s *readerScreen) try(w screen.Window) {
	spec := s.spec
	s.tried, s.report = spec, nil
	var report hw.Report
	w.AskIn(probeLane, func(*tracker.Table) error {
		// The system's files tell more than a port that will not open.
		for _, c := range s.Chooser.Candidates() {
			if c.Spec == spec {
				report.Findings = c.Findings
			}
		}
		if report.Findings == nil {
			report = s.Rack.Probe(context.Background(), spec)
		}
		return nil
	}, func() {
		if s.tried == spec {
			s.report = &report
		}
	})
}

// choose needs the PIN, since a reader can stop the clock or speak for a seat.
func (s *readerScreen) choose(w screen.Window, specs []hw.Spec) {
	w.AskIn(chooseLane, func(table *tracker.Table) error {
		if err := table.CheckPIN(); err != nil {
			return err
		}
		return s.Chooser.Choose(specs)
	}, func() {
		screen.CloseAny[*finderScreen](w)
		w.Close(s)
	})
}

func (s *readerScreen) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, readerName(s.spec))
	settings := s.settings(f)
	for i, cell := range body.CutTop(2*60+kit.Gap).Grid(3, 2)[:len(settings)] {
		f.Button(cell, settings[i])
	}
	use := kit.Button{Label: "Use it", Icon: icon.Check, Look: kit.Primary}
	try := kit.Button{Label: "Try it", Icon: icon.Search}
	clash := hw.CheckSpecs(s.all())
	f.Row(body, s.status(clash))
	if clash == nil {
		use.Do = func() { s.choose(f, s.all()) }
		try.Do = func() { s.try(f) }
		if s.hasBeenTried() && s.report != nil && s.report.Findings != nil {
			use.Look = kit.Ordinary
		}
	}
	f.Button(bar.CutRight(190), use)
	f.Button(bar.CutRight(160), try)
	if s.inUse {
		f.Button(bar.CutRight(160), kit.Button{
			Label: "Remove", Icon: icon.Close, Look: kit.Danger, Do: func() { s.choose(f, s.others) },
		})
	}
}

// hasBeenTried reports whether the last probe was of these settings. A seat, a
// buzzer or a light makes no difference to a probe.
func (s *readerScreen) hasBeenTried() bool {
	tried := s.tried
	tried.Seat, tried.Buzzer, tried.LED = s.spec.Seat, s.spec.Buzzer, s.spec.LED
	return tried == s.spec
}

// status says whether the reader works. clash is why it cannot stand beside the others, or nil.
func (s *readerScreen) status(clash error) kit.Row {
	row := kit.Row{Note: shortPaths(s.spec.String()), Icon: icon.Info}
	switch {
	case clash != nil:
		row.Title, row.Icon, row.Ink = "This cannot work yet", icon.Barred, kit.Red
		row.Text = words.Capital(shortPaths(clash.Error())) + "."
	case !s.hasBeenTried():
		row.Title = "Not tried with these settings"
	case s.report == nil:
		row.Title = "Trying it…"
	case s.report.Findings != nil:
		row.Title, row.Icon, row.Ink = "It does not work yet", icon.Warning, kit.Red
		row.Text = findingsText(s.report.Findings)
	case s.spec.Kind == hw.Keyboard:
		row.Title = "It shows itself only by typing"
		row.Text = "Use it, then tap a tag. If it types only digits, set what they stand for."
	default:
		row.Title, row.Icon, row.Ink = "It answers", icon.Check, kit.Green
		row.Text = s.report.Chip
	}
	if s.inUse && s.spec.Bus == hw.SPI && s.spec.Select == "" {
		row.Note += "\nTo add another reader to this port, first give this one a select pin."
	}
	if s.replaces != "" {
		row.Note += "\nIt would replace the " + s.replaces + "."
	}
	return row
}

func (s *readerScreen) settings(f *screen.Frame) []kit.Button {
	spec := &s.spec
	seats := []value[int]{{label: "Everyone's"}}
	for seat := 1; seat <= hw.MaxReaders; seat++ {
		seats = append(seats, value[int]{is: seat, label: fmt.Sprint("Seat ", seat)})
	}
	all := []kit.Button{setting(f, "Seat", "A seat's reader knows who tapped.", &spec.Seat, seats)}
	pin := func(name, about, none string, field *string) {
		// What the pin is to be checked against must not hold it already.
		was := *field
		*field = ""
		values := pinValues(none, s.all())
		*field = was
		all = append(all, setting(f, name, about, field, values))
	}
	if spec.Bus == hw.SPI {
		pin("Select pin", "To share one SPI port, every reader needs a pin of its own.", "The port's own", &spec.Select)
	}
	if spec.Bus != "" {
		pin("Reset pin", "With it, Gavel can restart a chip that is stuck.", "None", &spec.Reset)
	}
	pin("Buzzer", "An active buzzer sounds each tap, and the timer.", "None", &spec.Buzzer)
	pin("LED", "It flashes for each tap, and for the timer.", "None", &spec.LED)
	if spec.Bus == hw.SPI {
		all = append(all, setting(f, "Clock", "Long wires need a slower one.", &spec.KHz, []value[int]{
			{is: 100, label: "100 kHz"}, {is: 250, label: "250 kHz"}, {is: 500, label: "500 kHz"},
			{label: "1000 kHz", detail: "The usual"}, {is: 2000, label: "2000 kHz"}, {is: 4000, label: "4000 kHz"},
		}))
	}
	if spec.Kind == hw.Keyboard {
		all = append(all,
			setting(f, "It types", "This matters only if other readers are to know the same tags.", &spec.Format,
				[]value[hw.Format]{
					{label: "Go by its looks"}, {is: hw.Hex, label: "Hex"}, {is: hw.ReversedHex, label: "Reversed hex"},
					{is: hw.Decimal, label: "Decimal"}, {is: hw.ReversedDecimal, label: "Reversed decimal"},
				}))
	}
	return all
}
