//go:build linux

package bootcheck

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// bounce is how soon the window takes a second touch for part of the first.
const bounce = 400 * time.Millisecond

// glass is the touchscreen, during one boot.
type glass struct {
	transcript string
	// stale is how much of the transcript an earlier process wrote.
	stale int
	// device is the agent's handle on the touch device.
	device   int
	contacts int
	down     int
}

// picture is a line of the window's transcript.
type picture struct {
	Width, Height, Touches int
	Busy                   bool
	Texts                  []string
	Targets                []target
}

type target struct {
	Label string
	X, Y  int
}

func (p picture) says(text string) bool {
	return slices.ContainsFunc(p.Texts, func(shown string) bool { return strings.Contains(shown, text) })
}

func (p picture) find(label string) (at image.Point, found bool) {
	for _, t := range p.Targets {
		if t.Label == label {
			return image.Pt(t.X, t.Y), true
		}
	}
	return at, false
}

// latest is empty until the window has shown something.
func (g *glass) latest() (p picture) {
	text, _ := os.ReadFile(g.transcript)
	if lines := bytes.Split(text[min(g.stale, len(text)):], []byte("\n")); len(lines) > 1 {
		_ = json.Unmarshal(lines[len(lines)-2], &p) // a kill may have cut a line
	}
	return p
}

// forget sets aside what the window has shown so far.
func (g *glass) forget() {
	text, _ := os.ReadFile(g.transcript)
	g.stale = len(text)
}

// until waits for the window to lie on its side, and to be at rest on a picture that passes a test.
func (g *guest) until(what string, passes func(picture) bool) (p picture) {
	g.t.Helper()
	g.await(what, func() bool {
		p = g.latest()
		return p.Width == panelHeight && p.Height == panelWidth && !p.Busy && passes(p)
	})
	return p
}

func (g *guest) see(texts ...string) {
	g.t.Helper()
	for _, text := range texts {
		g.until(strconv.Quote(text), func(p picture) bool { return p.says(text) })
	}
}

// locate waits for a target.
func (g *guest) locate(label string) (at image.Point, p picture) {
	g.t.Helper()
	p = g.until("the target "+label, func(p picture) (found bool) {
		at, found = p.find(label)
		return found
	})
	return at, p
}

// touch puts a finger on each label in turn, once it is there.
func (g *guest) touch(labels ...string) {
	g.t.Helper()
	for _, label := range labels {
		at, before := g.locate(label)
		g.inject(g.press(finger, at), g.lift(finger))
		g.until("the touch on "+label, func(p picture) bool { return p.Touches > before.Touches })
		time.Sleep(bounce)
	}
}

// choose touches an item of the menu, on whichever page it is.
func (g *guest) choose(item string) {
	g.t.Helper()
	g.touch("Menu")
	for range 3 {
		if _, found := g.latest().find(item); !found {
			g.touch("Next")
		}
	}
	g.touch(item)
}

// onPanel is where a point of the picture lies once that is turned clockwise by 90°.
func onPanel(at image.Point) image.Point { return image.Pt(panelWidth-1-at.Y, at.X) }

// event is the kernel's input_event.
type event struct {
	Time       [2]int64
	Type, Code uint16
	Value      int32
}

// From linux/input-event-codes.h.
const (
	evKey, evAbs                                            = 1, 3
	btnTouch                                                = 0x14a
	absMTSlot, absMTPositionX, absMTPositionY, absMTTracker = 0x2f, 0x35, 0x36, 0x39
)

// The touch device's slots.
const finger, restingCard = 0, 1

func axis(code uint16, value int) event { return event{Type: evAbs, Code: code, Value: int32(value)} }

// report ends what a panel says in one scan.
func (g *glass) report(events ...event) []event {
	return append(events, event{Type: evKey, Code: btnTouch, Value: int32(min(g.down, 1))}, event{})
}

func (g *glass) press(slot int, at image.Point) []event {
	g.contacts++
	g.down++
	at = onPanel(at)
	return g.report(axis(absMTSlot, slot), axis(absMTTracker, g.contacts),
		axis(absMTPositionX, at.X), axis(absMTPositionY, at.Y))
}

func (g *glass) lift(slot int) []event {
	g.down--
	return g.report(axis(absMTSlot, slot), axis(absMTTracker, -1))
}

// inject has the kernel's touch device report some scans.
func (g *guest) inject(scans ...[]event) {
	g.t.Helper()
	if g.device == 0 {
		g.must(g.agent.call("guest-file-open", fields{"path": "/dev/input/touchscreen", "mode": "r+"}, &g.device))
	}
	data, err := binary.Append(nil, binary.LittleEndian, slices.Concat(scans...))
	g.must(err)
	g.must(g.agent.call("guest-file-write", fields{"handle": g.device, "buf-b64": data}, nil))
	g.must(g.agent.call("guest-file-flush", fields{"handle": g.device}, nil))
}

// plug connects a screen or pulls it out, and has the kernel say so.
func (g *guest) plug(port string, in bool) {
	g.t.Helper()
	status := map[bool]string{true: "on", false: "off"}[in]
	g.shell(fmt.Sprintf("cd /sys/class/drm; echo %s >card0-%s/status; echo change >card0/uevent", status, port))
}

// capture is what a screen shows, to someone who has laid the panel on its side.
func (g *guest) capture(port string) *image.RGBA {
	g.t.Helper()
	path := filepath.Join(g.dir, "screen.png")
	head := slices.Index([]string{panel, tv}, port)
	g.must(g.monitor.call("screendump", fields{"filename": path, "format": "png", "device": "gpu", "head": head}, nil))
	data, err := os.ReadFile(path)
	g.must(err)
	raw, err := png.Decode(bytes.NewReader(data))
	g.must(err)
	seen, source := image.NewRGBA(raw.Bounds()), func(at image.Point) image.Point { return at }
	if port == panel {
		seen, source = image.NewRGBA(image.Rect(0, 0, panelHeight, panelWidth)), onPanel
	}
	for y := range seen.Rect.Dy() {
		for x := range seen.Rect.Dx() {
			from := source(image.Pt(x, y))
			seen.Set(x, y, raw.At(from.X, from.Y))
		}
	}
	return seen
}

// differing is the share of an area's pixels in which two pictures differ.
func differing(a, b *image.RGBA, area image.Rectangle) float64 {
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				count++
			}
		}
	}
	return float64(count) / float64(area.Dx()*area.Dy())
}

// screenshot keeps a screen's picture, once painting has caught up with the
// transcript: when nothing but a clock has changed for a while.
func (g *guest) screenshot(name, port string) *image.RGBA {
	g.t.Helper()
	seen := g.capture(port)
	for range 5 {
		before := seen
		g.shell("sleep 2") // by the guest's own clock
		seen = g.capture(port)
		if before.Rect == seen.Rect && differing(before, seen, seen.Rect) < 0.01 {
			break
		}
	}
	var file bytes.Buffer
	g.must(png.Encode(&file, seen))
	earlier, _ := filepath.Glob(filepath.Join(g.out, "*.png"))
	g.must(os.WriteFile(filepath.Join(g.out, fmt.Sprintf("%02d-%s.png", len(earlier)+1, name)), file.Bytes(), 0o644))
	return seen
}
