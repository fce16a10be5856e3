//go:build cgo && linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gavel/cmd/internal/cmdtest"
	"gavel/hw"
	"gavel/hw/hwtest"
)

// patience is generous, because the machine may be busy.
const patience = 2 * time.Minute

const bounce = 300 * time.Millisecond

// desk is the real program in a window under Xvfb, with a finger and a reader.
type desk struct {
	t                     testing.TB
	binary, data, display string
	width, height         int
	random                *rand.Rand

	reader *hwtest.Serial
	uids   map[string]hw.UID

	program    *exec.Cmd
	exited     chan struct{}
	output     bytes.Buffer
	transcript string
	touches    int
	last       spot
}

// picture is a line of the window's transcript.
type picture struct {
	Width, Height, Touches int
	Goroutines             int
	Busy                   bool
	Texts                  []string
	Targets                []spot
}

type spot struct {
	Label string
	X, Y  int
}

// newDesk starts a display, and makes an empty data folder.
func newDesk(t testing.TB, width, height int) *desk {
	t.Helper()
	return newDeskFor(t, cmdtest.Binary(t, "gavel"), width, height)
}

func newDeskFor(t testing.TB, binary string, width, height int, serverArgs ...string) *desk {
	t.Helper()
	for _, tool := range []string{"Xvfb", "xdotool"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Fatalf("%s is missing; make test installs it", tool)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
		"-screen", "0", fmt.Sprintf("%dx%dx24", width, height))
	server.Args = append(server.Args, serverArgs...)
	announced, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(announced).ReadString('\n')
	if err != nil {
		t.Fatal("Xvfb named no display: ", err)
	}
	return &desk{
		t: t, binary: binary, data: t.TempDir(), display: ":" + strings.TrimSpace(number), width: width, height: height,
		random: rand.New(rand.NewPCG(1, 2)), uids: map[string]hw.UID{},
	}
}

func (d *desk) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = append(os.Environ(),
		"DISPLAY="+d.display, "LC_ALL=C.UTF-8", "XDG_CONFIG_HOME="+filepath.Join(d.data, "config"))
	return command
}

// run runs a program to its end, and returns what it wrote.
func (d *desk) run(name string, args ...string) string {
	d.t.Helper()
	out, err := d.command(name, args...).CombinedOutput()
	if err != nil {
		d.t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return string(out)
}

// gavel runs one of the program's commands on the desk's data.
func (d *desk) gavel(args ...string) string {
	d.t.Helper()
	return d.run(d.binary, append(args, "--data", d.data)...)
}

// file saves a text, and returns its path.
func (d *desk) file(text string) string {
	d.t.Helper()
	path := filepath.Join(d.t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		d.t.Fatal(err)
	}
	return path
}

// enrol imports a tag for each meaning, such as "card,Steal" or "seat,2", and
// gives the desk an emulated PN532. The tags' UIDs are returned in order.
func (d *desk) enrol(meanings ...string) (uids []hw.UID) {
	d.t.Helper()
	list := "uid,kind,name\n"
	for i, meaning := range meanings {
		uids = append(uids, hw.UID(fmt.Sprintf("04A1B2C3D4%04X", i)))
		d.uids[meaning] = uids[i]
		list += fmt.Sprintf("%s,%s\n", uids[i], meaning)
	}
	d.gavel("tags", "import", d.file(list))
	d.reader = hwtest.NewSerial(d.t)
	return uids
}

// open starts the table, and waits for its window to fill the display.
func (d *desk) open(args ...string) {
	d.t.Helper()
	if d.reader != nil {
		args = append(args, "--reader", "pn532:uart:"+d.reader.Path)
	}
	d.transcript, d.touches = filepath.Join(d.t.TempDir(), "transcript"), 0
	program, exited := d.command(d.binary, append(args, "--data", d.data)...), make(chan struct{})
	program.Env = append(program.Env, transcriptVariable+"="+d.transcript)
	d.output.Reset()
	program.Stdout, program.Stderr = &d.output, &d.output
	if err := program.Start(); err != nil {
		d.t.Fatal(err)
	}
	go func() {
		_ = program.Wait() // its state is read from program
		close(exited)
	}()
	d.program, d.exited = program, exited
	d.t.Cleanup(func() {
		_ = program.Process.Kill()
		<-exited
	})
	// With no window manager, it falls to the test to place the window.
	var window string
	d.until("a window", func(picture) bool {
		out, err := d.command("xdotool", "search", "--onlyvisible", "--name", "^Gavel$").Output()
		window = strings.TrimSpace(string(out))
		return err == nil
	})
	d.run("xdotool", "windowmove", window, "0", "0",
		"windowsize", window, strconv.Itoa(d.width), strconv.Itoa(d.height), "windowfocus", window)
	d.until("the window's size", func(p picture) bool { return p.Width == d.width && p.Height == d.height })
}

// stop signals the table, and returns its exit code and all that it wrote.
func (d *desk) stop(signal syscall.Signal) (code int, output string) {
	d.t.Helper()
	_ = d.program.Process.Signal(signal) // it may have quit by itself
	select {
	case <-d.exited:
	case <-time.After(patience):
		d.t.Fatalf("the table outlived %v", signal)
	}
	return d.program.ProcessState.ExitCode(), d.output.String()
}

// until waits for the window to be at rest on a picture that passes a test.
func (d *desk) until(what string, passes func(picture) bool) picture {
	d.t.Helper()
	for limit := time.After(patience); ; {
		var p picture
		if lines := bytes.Split(tail(d.transcript), []byte("\n")); len(lines) > 1 {
			if err := json.Unmarshal(lines[len(lines)-2], &p); err != nil {
				d.t.Fatal(err)
			}
			if p.Touches == d.touches && !p.Busy && passes(p) {
				return p
			}
		}
		select {
		case <-time.After(10 * time.Millisecond):
		case <-d.exited:
			d.t.Fatalf("the table ended while the test waited for %s:\n%s", what, &d.output)
		case <-limit:
			d.t.Fatalf("waited in vain for %s, after %d touches: %+v", what, d.touches, p)
		}
	}
}

// tail is the end of a file that may not be there yet.
func tail(path string) []byte {
	const size = 64 << 10
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	_, _ = file.Seek(-size, io.SeekEnd) // a shorter file is read whole
	text, _ := io.ReadAll(file)
	return text
}

// see waits until the window says each of these.
func (d *desk) see(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		d.until(strconv.Quote(text), func(p picture) bool {
			return slices.ContainsFunc(p.Texts, func(shown string) bool { return strings.Contains(shown, text) })
		})
	}
}

// touch clicks each label in turn, once it is there. As a finger does, it lands
// off the middle and moves a few pixels before it lifts.
func (d *desk) touch(labels ...string) {
	d.t.Helper()
	for _, label := range labels {
		labelled := func(s spot) bool { return s.Label == label }
		offered := func(p picture) bool { return slices.ContainsFunc(p.Targets, labelled) }
		targets := d.until("the target "+label, offered).Targets
		at := targets[slices.IndexFunc(targets, labelled)]
		// The window takes a quick second touch in one place for part of the first.
		if dx, dy := at.X-d.last.X, at.Y-d.last.Y; max(dx, -dx, dy, -dy) < d.height/8 {
			time.Sleep(bounce)
		}
		d.last = at
		near := func(n int) string { return strconv.Itoa(n + d.random.IntN(17) - 8) }
		drift := func() string { return strconv.Itoa((3 + d.random.IntN(3)) * (2*d.random.IntN(2) - 1)) }
		d.run("xdotool", "mousemove", near(at.X), near(at.Y), "mousedown", "1",
			"mousemove_relative", "--", drift(), drift(), "mouseup", "1")
		d.touches++
	}
}

// tap lays an enrolled tag on the reader, and lifts it.
func (d *desk) tap(meaning string) {
	d.t.Helper()
	d.until("the last touch", func(picture) bool { return true })
	d.reader.Tap(d.uids[meaning])
}

// write types on a real keyboard. A carriage return is the Enter key.
func (d *desk) write(text string) {
	d.t.Helper()
	d.until("the last touch", func(picture) bool { return true })
	d.run("xdotool", "type", text)
}
