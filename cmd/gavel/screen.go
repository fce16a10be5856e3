package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync"
	"time"

	"gavel/hw/pi"
	"gavel/tracker/view"
	"gavel/ui/touch"
)

// The window notes these for the doctor, who may be asked from a shell with no display.
const (
	rendererSetting = "renderer"
	// screensSetting is the appliance's screens, as JSON.
	screensSetting = "screens"
)

// note stores a setting if it has changed. A note that is lost costs the doctor a line.
func (s *session) note(name, value string) {
	if s.table == nil {
		return
	}
	if known, err := s.table.Data().Setting(name); err == nil && known != value {
		_ = s.table.Data().SetSetting(name, value)
	}
}

// screenWatcher is [pi.Machine.WatchScreens].
type screenWatcher func(ctx context.Context, show func([]pi.Screen)) error

// awaitScreen returns once the appliance has a screen, and X knows of it. Meanwhile
// the readers, the pages and the watchdog go on. The channel holds the latest
// screens from then on. It is nil if ctx ends first, or on an error.
func (s *session) awaitScreen(
	ctx context.Context, watch screenWatcher, xHasOne func() (bool, error),
) (<-chan []touch.Screen, error) {
	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	latest, plugged, lost := make(chan []touch.Screen, 1), make(chan struct{}), make(chan error, 1)
	onNone := sync.OnceFunc(func() { go s.feedWatchdog(waiting, func() {}) })
	onSome := sync.OnceFunc(func() { close(plugged) })
	go func() {
		lost <- watch(ctx, func(screens []pi.Screen) {
			text, _ := json.Marshal(screens) // strings and numbers cannot fail
			s.note(screensSetting, string(text))
			if len(screens) == 0 {
				fmt.Fprintln(os.Stderr, "No screen is plugged in. The table goes on without one.")
				onNone()
				return
			}
			replace(latest, screens)
			onSome()
		})
	}()
	select {
	case <-plugged:
	case err := <-lost:
		return nil, err
	}
	for {
		switch has, err := xHasOne(); {
		case err != nil:
			return nil, err
		case has:
			return latest, nil
		}
		select {
		case <-time.After(time.Second):
		case err := <-lost:
			return nil, err
		}
	}
}

// replace makes these the only screens in a channel that has one sender and room for one.
func replace(latest chan []touch.Screen, screens []pi.Screen) {
	var places []touch.Screen
	for _, screen := range screens {
		places = append(places, touch.Screen{Area: screen.Area, Turned: screen.Turned})
	}
	select {
	case <-latest:
	default:
	}
	latest <- places
}

// screen never fails: a table that is drawn slowly still plays.
func (e examiner) screen() []view.Check {
	var screens []pi.Screen
	checks := []view.Check{e.judgeRenderer(e.setting(rendererSetting))}
	if json.Unmarshal([]byte(e.setting(screensSetting)), &screens) != nil {
		return checks // it is not the appliance
	}
	if len(screens) == 0 {
		return append(checks, view.Check{
			Tone: view.Warning, Text: "When the table last looked, no screen was plugged in.",
			Remedy: "Plug one in: HDMI at any time, DSI only with the power off.",
		})
	}
	table := screens[0]
	check := view.Check{Tone: view.Good, Text: fmt.Sprintf("The table is on %s, at %d × %d, turned by %d°.",
		table.Port, table.Area.Dx(), table.Area.Dy(), table.Turned)}
	for _, other := range screens[1:] {
		check.Text += fmt.Sprintf(" %s shows the match.", other.Port)
		check.Remedy = "If that is the touchscreen, run: sudo gavel appliance on --screen " + other.Port
	}
	return append(checks, check)
}

// softwareRenderer matches Mesa's renderers that use no GPU.
var softwareRenderer = regexp.MustCompile(`(?i)llvmpipe|softpipe|swrast|software rasterizer`)

func (e examiner) judgeRenderer(renderer string) view.Check {
	switch {
	case renderer == "":
		return view.Check{Text: "The window has not been opened yet, so its renderer is not known."}
	case !softwareRenderer.MatchString(renderer):
		return view.Check{Tone: view.Good, Text: fmt.Sprintf("The window was last drawn by %s.", renderer)}
	}
	remedy := "Install this machine's graphics driver, if it has a GPU."
	if strings.HasPrefix(e.systemFile("proc/device-tree/model"), "Raspberry Pi") {
		remedy = "Run `sudo apt update && sudo apt full-upgrade`, and restart: a Pi 5's DSI screen needs " +
			"Raspberry Pi OS's own Mesa, or Mesa 24.3. See too that config.txt has dtoverlay=vc4-kms-v3d."
	}
	text := fmt.Sprintf("The window was last drawn by %s, in software, which is slow.", renderer)
	return view.Check{Tone: view.Warning, Text: text, Remedy: remedy}
}
