package readers

import (
	"context"
	"fmt"
	"slices"
	"time"

	"gavel/hw"
	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/tracker/words"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/kit/icon"
	"gavel/ui/touch/internal/screen"
	"gavel/ui/touch/internal/simreader"
)

// checkUpScreen is gavel doctor on the screen.
type checkUpScreen struct {
	Devices
	// checks is nil while they are being made.
	checks []view.Check
	kit.Pager
}

func (*checkUpScreen) Stays() {}

func openCheckUp(w screen.Window, d Devices) {
	s := &checkUpScreen{Devices: d}
	w.Open(s)
	s.examine(w)
}

func (s *checkUpScreen) examine(w screen.Window) {
	*s = checkUpScreen{Devices: s.Devices}
	var checks []view.Check
	w.AskIn(checkUpLane, func(*tracker.Table) error {
		checks = s.Chooser.Examine(context.Background())
		return nil
	}, func() {
		gravity := []view.Tone{view.Bad, view.Warning, view.Good, view.Neutral}
		slices.SortStableFunc(checks, func(a, b view.Check) int {
			return slices.Index(gravity, a.Tone) - slices.Index(gravity, b.Tone)
		})
		s.checks = checks
	})
}

func (s *checkUpScreen) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, "Check-up")
	if s.checks == nil {
		f.Text(body, "Checking…", kit.Bold(24).In(kit.Muted).Centred())
		return
	}
	f.Button(bar.CutRight(200), kit.Button{Label: "Check again", Icon: icon.Again, Do: func() { s.examine(f) }})
	var rows []kit.Row
	for _, check := range s.checks {
		r := kit.Row{
			Title: shortPaths(check.Topic), Text: shortPaths(check.Text), Icon: screen.ToneIcon(check.Tone),
			Ink: screen.ToneInk(check.Tone, kit.Muted),
		}
		if check.Remedy != "" {
			r.Text += "\n" + check.Remedy
		}
		rows = append(rows, r)
	}
	s.List(f.Frame, body, &bar, rows)
}

// figuresScreen shows each reader's read rate and timing as they change. It
// shows no UID, since a piece's would tell that piece from the rest.
type figuresScreen struct {
	Devices
	kit.Pager
}

func (*figuresScreen) Stays() {}

func openFigures(w screen.Window, d Devices) {
	w.Ask(func(table *tracker.Table) error {
		table.TryReaders(true)
		return nil
	}, nil)
	w.Open(&figuresScreen{Devices: d})
}

func (s *figuresScreen) Leave(w screen.Window) {
	if sim := simreader.In(s.Rack); sim != nil {
		sim.Lift(simreader.StrayTag)
	}
	w.Ask(func(table *tracker.Table) error {
		table.TryReaders(false)
		return nil
	}, nil)
}

func (s *figuresScreen) Draw(f *screen.Frame, b kit.Box) {
	body, bar := f.Page(b, "Read rate and timing")
	f.RedrawIn(time.Second)
	all := s.Rack.Stats()
	s.Grid(f.Frame, []kit.Box{body}, &bar, len(all), func(i int, b kit.Box) { drawFigures(f, b, all[i]) })
	if sim := simreader.In(s.Rack); sim != nil {
		lay := kit.Button{Label: "Lay a tag", Do: func() { sim.Lay(simreader.StrayTag) }}
		if slices.Contains(sim.Lying(), simreader.StrayTag) {
			lay = kit.Button{Label: "Lift it", Do: func() { sim.Lift(simreader.StrayTag) }}
		}
		f.Button(bar.CutRight(120), lay)
	}
	f.Text(bar, "Leave any tag on the reader: taps play nothing here. To send us the figures, take a photo.",
		kit.Plain(15).In(kit.Muted).Brief())
}

func drawFigures(f *screen.Frame, b kit.Box, stats hw.Stats) {
	state := kit.Row{
		Title: shortPaths(stats.Reader), Text: kit.Dotted(stats.Chip, words.Count(len(stats.Lying), "tag")+" on it"),
		Icon: icon.Check, Ink: kit.Green,
	}
	if stats.Problem != "" {
		state.Text, state.Icon, state.Ink = shortPaths(stats.Problem), icon.Warning, kit.Red
	} else if len(stats.Findings) > 0 {
		state.Text, state.Icon, state.Ink = findingsText(stats.Findings[:1]), icon.Warning, kit.Amber
	}
	f.Row(b.CutTop(min(state.Height(b), b.H/2)), state)

	const none = "–"
	ms := func(d time.Duration) string {
		if d == 0 {
			return none
		}
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	rate := none
	if stats.Reads > 0 {
		rate = fmt.Sprintf("%.1f%%", 100*stats.ReadRate())
	}
	tiles := [][2]string{
		{rate, fmt.Sprintf("Read rate, of %d", stats.Reads+stats.Dropouts)}, {fmt.Sprint(stats.Arrivals), "Taps"},
		{fmt.Sprint(stats.FailedScans), fmt.Sprintf("Failed, of %d scans", stats.Scans)},
		{fmt.Sprint(stats.Restarts), "Restarts"},
		{fmt.Sprintf("%.0f", stats.ScansPerSecond), "Scans a second"}, {ms(stats.EmptyScan), "Empty scan"},
		{ms(stats.TagScan), "Scan with a tag"}, {ms(stats.SlowestScan), "Slowest scan"},
	}
	for i, cell := range b.Grid(4, 2) {
		f.Fill(cell, kit.Panel, kit.Corner)
		f.Passages(cell.Inset(4),
			kit.Say(tiles[i][0], kit.Bold(34).Centred()),
			kit.Say(tiles[i][1], kit.Plain(16).In(kit.Muted).Centred()))
	}
}
