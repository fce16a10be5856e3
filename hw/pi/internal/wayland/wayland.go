// Package wayland follows a compositor's outputs. It speaks just enough of the
// protocol for that, over the socket that WAYLAND_DISPLAY names, and changes
// nothing. It exists because Debian 12's cage answers no wlr-randr, and its
// Xwayland hides the outputs' names.
package wayland

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
)

// Output is a screen.
type Output struct {
	Name string
	// Place and Size are in the compositor's space, so after any turn.
	Place, Size image.Point
	Millimetres image.Point
	// Turn is in degrees anticlockwise.
	Turn int
	// Adjustable says that the compositor lets wlr-randr change it.
	Adjustable bool
}

// Area is the output's part of the compositor's space.
func (o Output) Area() image.Rectangle { return image.Rectangle{Max: o.Size}.Add(o.Place) }

// The two objects that a client starts with.
const display, registry = 1, 2

// The requests and events in use, from wayland.xml and xdg-output-unstable-v1.xml.
const (
	displaySync, displayGetRegistry = 0, 1
	registryBind                    = 0
	managerGetXDGOutput             = 1

	displayError                                 = 0
	registryGlobal, registryGlobalRemove         = 0, 1
	outputGeometry                               = 0
	xdgLogicalPosition, xdgLogicalSize, xdgNamed = 0, 1, 3
)

const (
	outputInterface  = "wl_output"
	managerInterface = "zxdg_output_manager_v1"
	adjustInterface  = "zwlr_output_manager_v1"
	// version is the first of the manager's that gives names.
	version = 2
)

// WatchOutputs calls changed with the outputs, and again after each change,
// until ctx ends or the compositor does.
func WatchOutputs(ctx context.Context, changed func([]Output)) error {
	socket := cmp.Or(os.Getenv("WAYLAND_DISPLAY"), "wayland-0")
	if !filepath.IsAbs(socket) {
		socket = filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), socket)
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return fmt.Errorf("the compositor cannot be reached: %w", err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })() // which ends the reading
	err = watch(conn, changed)
	if ctx.Err() != nil {
		return nil
	}
	return fmt.Errorf("the compositor is lost: %w", err)
}

// client is what one connection knows.
type client struct {
	conn       io.Writer
	lastID     uint32
	manager    uint32
	adjustable bool
	outputs    []*output
}

// output has a number among the globals, and two objects that tell of it.
type output struct {
	Output
	global, object, xdgObject uint32
}

// watch reports only after a round trip that brought no news, and so never a
// change that is half told.
func watch(conn io.ReadWriter, changed func([]Output)) error {
	c := &client{conn: conn, lastID: registry}
	c.send(message{object: display, opcode: displayGetRegistry}.with(registry))
	roundTrip, news := c.sync(), false
	var reported []Output
	for events := bufio.NewReader(conn); ; {
		event, err := readMessage(events)
		if err != nil {
			return err
		}
		switch event.object {
		case display:
			if event.opcode == displayError {
				object, code := event.word(), event.word()
				return fmt.Errorf("error %d of object %d: %s", code, object, event.text())
			}
		case roundTrip:
			roundTrip = 0
			if now := c.list(); !news && (reported == nil || !slices.Equal(now, reported)) {
				reported = now
				changed(now)
			}
		default:
			c.handle(event)
			news = true
		}
		if news && roundTrip == 0 {
			roundTrip, news = c.sync(), false
		}
	}
}

// list leaves out an output that has no place yet. It is never nil.
func (c *client) list() []Output {
	outputs := []Output{}
	for _, o := range c.outputs {
		if !o.Area().Empty() {
			o.Adjustable = c.adjustable
			outputs = append(outputs, o.Output)
		}
	}
	return outputs
}

func (c *client) send(request message) {
	_, _ = c.conn.Write(request.bytes()) // a broken socket fails the next read too
}

func (c *client) newID() uint32 {
	c.lastID++
	return c.lastID
}

// sync returns the object that will be told when all earlier requests are answered.
func (c *client) sync() uint32 {
	callback := c.newID()
	c.send(message{object: display, opcode: displaySync}.with(callback))
	return callback
}

func (c *client) bind(global uint32, kind string) uint32 {
	object := c.newID()
	c.send(message{object: registry, opcode: registryBind}.with(global).withText(kind).with(version, object))
	return object
}

func (c *client) handle(event message) {
	if event.object == registry {
		c.handleGlobal(event)
		return
	}
	for _, o := range c.outputs {
		switch event.object {
		case o.object:
			o.handleOutput(event)
		case o.xdgObject:
			o.handleXDG(event)
		}
	}
}

func (c *client) handleGlobal(event message) {
	global := event.word()
	if event.opcode == registryGlobalRemove {
		c.outputs = slices.DeleteFunc(c.outputs, func(o *output) bool { return o.global == global })
		return
	}
	switch kind := event.text(); kind {
	case outputInterface:
		c.outputs = append(c.outputs, &output{global: global, object: c.bind(global, kind)})
	case managerInterface:
		c.manager = c.bind(global, kind)
	case adjustInterface:
		c.adjustable = true
	}
	// Outputs may be announced before the manager or after it.
	for _, o := range c.outputs {
		if c.manager != 0 && o.xdgObject == 0 {
			o.xdgObject = c.newID()
			c.send(message{object: c.manager, opcode: managerGetXDGOutput}.with(o.xdgObject, o.object))
		}
	}
}

func (o *output) handleOutput(event message) {
	if event.opcode != outputGeometry {
		return
	}
	_, _ = event.word(), event.word() // a place, which wlroots leaves at 0
	o.Millimetres = image.Pt(event.number(), event.number())
	_, _, _ = event.word(), event.text(), event.text() // subpixels, make and model
	o.Turn = event.number() % 4 * 90
}

func (o *output) handleXDG(event message) {
	switch event.opcode {
	case xdgLogicalPosition:
		o.Place = image.Pt(event.number(), event.number())
	case xdgLogicalSize:
		o.Size = image.Pt(event.number(), event.number())
	case xdgNamed:
		o.Name = event.text()
	}
}
