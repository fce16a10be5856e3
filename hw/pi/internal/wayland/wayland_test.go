package wayland

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

// The real compositors are met by make boot-check. These tests hold the order of things.

func TestTheWireFormat(t *testing.T) {
	// wl_registry.bind(7, "wl_output", 2, new id 4), on a little-endian machine.
	const want = "02000000" + "00002400" + "07000000" + "0a000000" +
		"776c5f6f7574707574000000" + "02000000" + "04000000"
	var sent bytes.Buffer
	(&client{conn: &sent, lastID: 3}).bind(7, outputInterface)
	if got := hex.EncodeToString(sent.Bytes()); got != want {
		t.Errorf("sent %s, want %s", got, want)
	}
}

func event(object uint32, opcode uint16, words ...uint32) message {
	return message{object: object, opcode: opcode}.with(words...)
}

func global(number uint32, kind string) message {
	return event(registry, registryGlobal, number).withText(kind).with(3)
}

func geometry(object, transform uint32) message {
	return event(object, outputGeometry, 0, 0, 90, 150, 0).withText("make").withText("model").with(transform)
}

func done(callback uint32) message { return event(callback, 0, 0) }

func TestOutputsAreReportedOnlyWhenWhole(t *testing.T) {
	// The client numbers its objects in the order in which it makes them.
	script := []message{
		global(1, adjustInterface), global(2, managerInterface), // 4
		done(3), done(5),
		global(9, outputInterface), // 6, and 7 for its place
		geometry(6, 0), event(7, xdgNamed).withText("DSI-1"), event(7, xdgLogicalSize, 720, 1280),
		done(8), done(9),
		geometry(6, 3), event(7, xdgLogicalSize, 1280, 720), done(10), event(7, xdgLogicalPosition, 1920, 0),
		done(11), done(12),
		global(10, "wl_seat"), done(13),
		event(registry, registryGlobalRemove, 9), done(14),
		event(display, displayError, 6, 1).withText("no such thing"),
	}
	var events bytes.Buffer
	for _, m := range script {
		events.Write(m.bytes())
	}
	var reports []string
	err := watch(struct {
		io.Reader
		io.Writer
	}{&events, io.Discard}, func(outputs []Output) { reports = append(reports, fmt.Sprint(outputs)) })
	want := []string{
		"[]", "[{DSI-1 (0,0) (720,1280) (90,150) 0 true}]", "[{DSI-1 (1920,0) (1280,720) (90,150) 270 true}]", "[]",
	}
	if !slices.Equal(reports, want) || !strings.Contains(err.Error(), "no such thing") {
		t.Errorf("it reported %q, and ended with %v", reports, err)
	}
}
