package pi

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"gavel/hw/pi/internal/wayland"
)

func output(name string, x, width, height, turn int) wayland.Output {
	return wayland.Output{
		Name: name, Place: image.Pt(x, 0), Size: image.Pt(width, height), Turn: turn, Adjustable: true,
	}
}

func TestWhichScreenGetsTheTable(t *testing.T) {
	tv, monitor := output("HDMI-A-1", 0, 1920, 1080, 0), output("HDMI-A-2", 0, 1920, 1080, 0)
	tv.Millimetres.X, monitor.Millimetres.X = 1200, 340
	for _, c := range []struct {
		other       wayland.Output
		named, want string
	}{
		{output("DSI-2", 0, 2560, 1600, 0), "", "DSI-2"},
		{output("HDMI-A-2", 0, 1024, 600, 0), "", "HDMI-A-2"},
		{monitor, "", "HDMI-A-2"},
		{output("DSI-1", 0, 800, 480, 0), "HDMI-A-1", "HDMI-A-1"},
		{output("DSI-1", 0, 800, 480, 0), "HDMI-A-2", "DSI-1"},
	} {
		for _, outputs := range [][]wayland.Output{{tv, c.other}, {c.other, tv}} {
			if got := tableFirst(outputs, c.named)[0].Name; got != c.want {
				t.Errorf("of %v, with %q named, the table is on %s", outputs, c.named, got)
			}
		}
	}
}

func TestOnlyTheTablesScreenIsTurned(t *testing.T) {
	const both = "--output DSI-1 --transform 270 --pos 0,0 --output HDMI-A-1 --transform normal --pos 1280,0"
	turned := output("DSI-1", 0, 1280, 720, 270)
	tv := func(x int) wayland.Output { return output("HDMI-A-1", x, 1920, 1080, 0) }
	fixed := output("DSI-1", 0, 720, 1280, 0)
	fixed.Adjustable = false
	for _, c := range []struct {
		when, want string
		outputs    []wayland.Output
	}{
		{"at the start", both, []wayland.Output{output("DSI-1", 1920, 720, 1280, 0), tv(0)}},
		{"overlapping", both, []wayland.Output{turned, tv(720)}},
		{"the other had the table", both, []wayland.Output{turned, output("HDMI-A-1", 1280, 1080, 1920, 270)}},
		{"in order", "", []wayland.Output{turned, tv(1280)}},
		{"at 4K", both + " --scale 2", []wayland.Output{turned, output("HDMI-A-1", 1280, 3840, 2160, 0)}},
		{"under the older cage", "", []wayland.Output{fixed}},
		{"nothing is plugged in", "", nil},
	} {
		if got := strings.Join(arrangement(c.outputs, 270), " "); got != c.want {
			t.Errorf("%s: wlr-randr is told %q, want %q", c.when, got, c.want)
		}
	}
}

func TestScreensAreMeasuredFromTheWindowsCorner(t *testing.T) {
	got := screensOf([]wayland.Output{output("DSI-1", 2020, 1280, 720, 270), output("HDMI-A-1", 100, 1920, 1080, 0)})
	contains(t, fmt.Sprint(got), "[{DSI-1 (1920,0)-(3200,720) 90} {HDMI-A-1 (0,0)-(1920,1080) 0}]")
}

func TestSoundCards(t *testing.T) {
	m := scratch(t, map[string]string{
		"/proc/asound/cards": ` 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 1 [C920           ]: USB-Audio - HD Pro Webcam C920
                      HD Pro Webcam C920 at usb-xhci-hcd.0-1, high speed
10 [UACDemoV10     ]: USB-Audio - Speaker - Mini
                      Jieli Technology at usb-xhci-hcd.1-1, full speed
`,
		"/dev/snd/pcmC0D0p": "", "/dev/snd/pcmC1D0c": "", "/dev/snd/pcmC10D0p": "",
	})
	cards := m.SoundCards()
	contains(t, fmt.Sprint(cards), "[{vc4hdmi0 vc4-hdmi-0 false true} {UACDemoV10 Speaker - Mini true false}]")
	contains(t, cards[0].Device(), "sysdefault:CARD=vc4hdmi0")
}
