package history

import (
	"slices"
	"strconv"

	"gavel/tracker/view"
	"gavel/ui/touch/internal/board"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
)

// mostPoints is how many turns a line shows. A longer match is sampled.
const mostPoints = 120

// drawChart draws a line for each player. Each carries its seat's number, so that
// nobody has to tell them apart by colour.
func drawChart(f *screen.Frame, b kit.Box, chart view.Chart, players []view.Key) {
	legend := b.CutRight(204)
	f.Fill(legend, kit.Panel, kit.Corner)
	legend = legend.Inset(10)
	f.Fill(b, kit.Panel, kit.Corner)
	b = b.Pad(14, 8)
	f.Text(b.CutTop(22), chart.Title+" after each turn", kit.Bold(15).In(kit.Muted))

	turns, top := 0, 1
	for seat, series := range chart.Series {
		if len(series) == 0 {
			return
		}
		turns, top = max(turns, len(series)-1), max(top, slices.Max(series))
		entry := legend.TakeTop(40)
		f.Text(entry.CutRight(30), strconv.Itoa(series[len(series)-1]), kit.Bold(18).Right())
		board.DrawSeatName(f, entry, seat, string(players[seat]), false)
	}
	if turns == 0 {
		f.Text(b, "No turn has been played", kit.Plain(20).In(kit.Muted).Centred())
		return
	}
	step := (top + 4) / 5
	if step > 2 {
		step = (step + 4) / 5 * 5
	}
	top = (top + step - 1) / step * step

	scale := kit.Plain(13).In(kit.Muted)
	axis := b.TakeBottom(18)
	labels := b.CutLeft(36)
	plot := b.Pad(12, 12)
	x := func(turn int) float32 { return plot.X + plot.W*float32(turn)/float32(turns) }
	y := func(value int) float32 { return plot.Bottom() - plot.H*float32(value)/float32(top) }
	for value := 0; value <= top; value += step {
		f.Fill(kit.Rect(b.X, y(value), b.W, 1), kit.Raised, 0)
		f.Text(kit.Rect(labels.X, y(value)-9, labels.W, 18), strconv.Itoa(value), scale.Right())
	}
	f.Text(kit.Rect(b.X, axis.Y, 100, axis.H), "Start", scale)
	f.Text(axis.CutRight(100), "Turn "+strconv.Itoa(turns), scale.Right())

	stride := turns/mostPoints + 1
	for seat, series := range chart.Series {
		// A slight shift keeps lines that run together from hiding each other.
		shift := 1.5 * (float32(seat) - float32(len(chart.Series)-1)/2)
		for from := 0; from < len(series)-1; from += stride {
			to := min(from+stride, len(series)-1)
			f.Line(x(from), y(series[from])+shift, x(to), y(series[to])+shift, board.SeatInk(seat), 2.5)
		}
	}
	// The seats take turns along the chart to show their numbers, twice each.
	badges := 2 * len(chart.Series)
	for i := range badges {
		seat, at := i%len(chart.Series), float32(turns)*float32(i+1)/float32(badges)
		series := chart.Series[seat]
		from, to := min(int(at), len(series)-1), min(int(at)+1, len(series)-1)
		height := y(series[from]) + (y(series[to])-y(series[from]))*(at-float32(from))
		board.DrawSeatBadge(f, kit.Rect(plot.X+plot.W*float32(i+1)/float32(badges), height, 0, 0), seat,
			board.SeatInk(seat))
	}
}
