package pi

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"log"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gavel/hw/pi/internal/wayland"
)

// anyScreen is the [Setup.Screen] that leaves the choice to Gavel.
const anyScreen = "auto"

// Screen is one of the appliance's screens. cage spreads a single window over
// all of them, and spreads the touchscreen's touches likewise.
type Screen struct {
	// Port is the kernel's name for it, such as DSI-1.
	Port string
	// Area is its part of the window, in pixels.
	Area image.Rectangle
	// Turned is how far cage turns its picture, in degrees clockwise.
	Turned int
}

// WatchScreens calls show with the screens under cage, and again whenever they
// change, until ctx ends or cage does. The first is the table's, and is kept
// turned as the appliance was told. With nothing plugged in there are none.
func (m Machine) WatchScreens(ctx context.Context, show func([]Screen)) error {
	r, err := m.record()
	if err != nil {
		return err
	}
	return wayland.WatchOutputs(ctx, func(outputs []wayland.Output) {
		outputs = tableFirst(outputs, r.Screen)
		if args := arrangement(outputs, r.turn()); args != nil {
			err := arrange(args)
			if err == nil {
				return // cage is about to tell of the change
			}
			log.Print(err)
		}
		show(screensOf(outputs))
	})
}

// TurnScreen finishes turning the table's screen, once. Elsewhere than on the
// appliance it does nothing. [Machine.WatchScreens] also keeps it so.
func TurnScreen() error {
	if !InKiosk() {
		return nil
	}
	ctx, stop := context.WithTimeout(context.Background(), commandLimit)
	defer stop()
	return This.WatchScreens(ctx, func([]Screen) { stop() })
}

// builtIn matches the ports that no television is plugged into.
var builtIn = regexp.MustCompile(`^(DSI|DPI|SPI|eDP|LVDS)-`)

// tableFirst judges which screen takes touches, since nothing ties a touch
// device to a port: the one that was named, else a built-in one, else the smallest.
func tableFirst(outputs []wayland.Output, named string) []wayland.Output {
	rank := func(o wayland.Output) int {
		switch {
		case o.Name == named:
			return 0
		case builtIn.MatchString(o.Name):
			return 1
		}
		return 2
	}
	return slices.SortedFunc(slices.Values(outputs), func(a, b wayland.Output) int {
		return cmp.Or(
			cmp.Compare(rank(a), rank(b)),
			cmp.Compare(a.Size.X*a.Size.Y, b.Size.X*b.Size.Y),
			cmp.Compare(a.Millimetres.X, b.Millimetres.X),
			cmp.Compare(a.Name, b.Name),
		)
	})
}

// widest is the most pixels that an audience's screen gets. The window spans all
// the screens, and a Pi 4 draws none that is wider than 4,096.
const widest = 2048

// arrangement is what wlr-randr must be told for the first screen alone to be
// turned, with the others in a row beside it. It is nil if nothing is to be done.
func arrangement(outputs []wayland.Output, turn int) (args []string) {
	if len(outputs) == 0 || !outputs[0].Adjustable {
		return nil
	}
	// Once one screen has been changed, cage no longer keeps them apart itself.
	var place image.Point
	inOrder := true
	for i, o := range outputs {
		transform := "normal"
		if turn != 0 {
			transform = strconv.Itoa(turn)
		}
		args = append(args, "--output", o.Name, "--transform", transform, "--pos", fmt.Sprintf("%d,0", place.X))
		inOrder = inOrder && o.Turn == turn && o.Place == place
		width := o.Size.X
		if (o.Turn-turn)%180 != 0 {
			width = o.Size.Y
		}
		// Past twice the limit, a screen would ask to be halved for ever.
		if i > 0 && width > widest && width <= 2*widest {
			args, width, inOrder = append(args, "--scale", "2"), width/2, false
		}
		place.X += width
		turn = 0
	}
	if inOrder {
		return nil
	}
	return args
}

// arrange tries a few times, since cage refuses while another screen is arriving.
func arrange(args []string) (err error) {
	for try := range 3 {
		time.Sleep(time.Duration(try) * 200 * time.Millisecond)
		_, err = run("wlr-randr", args...)
		if err == nil {
			return nil
		}
	}
	return fmt.Errorf("the screen cannot be turned: %w", err)
}

func screensOf(outputs []wayland.Output) (screens []Screen) {
	var window image.Rectangle
	for _, o := range outputs {
		window = window.Union(o.Area())
	}
	for _, o := range outputs {
		screens = append(screens, Screen{Port: o.Name, Area: o.Area().Sub(window.Min), Turned: (360 - o.Turn) % 360})
	}
	return screens
}

var portName = regexp.MustCompile(`^[A-Za-z][A-Za-z-]*-[0-9]+$`)

// screenPort checks a [Setup.Screen], and returns what to record of it.
func (m Machine) screenPort(name string) (string, error) {
	if name == anyScreen {
		return "", nil
	}
	var ports []string
	folders, _ := filepath.Glob(m.path("/sys/class/drm/card*-*"))
	for _, folder := range folders {
		_, port, _ := strings.Cut(filepath.Base(folder), "-")
		if strings.EqualFold(port, name) {
			return port, nil
		}
		ports = append(ports, port)
	}
	if ports == nil { // a mounted SD card does not know its ports
		if portName.MatchString(name) {
			return name, nil
		}
		ports = []string{"a name such as HDMI-A-2"}
	}
	return "", fmt.Errorf("there is no screen port %q: give %s, or %s", name, strings.Join(ports, ", "), anyScreen)
}
