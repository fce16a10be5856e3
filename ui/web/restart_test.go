package web

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// running is the real program, at a terminal table with --listen.
type running struct {
	input io.WriteCloser
	url   string
	kill  func()
}

func runGavel(t *testing.T, program, dir, address string) running {
	t.Helper()
	command := exec.Command(program, "--headless", "--data", dir, "--listen", address)
	input, err := command.StdinPipe()
	must(t, err)
	messages, err := command.StderrPipe()
	must(t, err)
	must(t, command.Start())
	kill := func() { _, _ = command.Process.Kill(), command.Wait() }
	t.Cleanup(kill)
	defer time.AfterFunc(patience, func() { _ = command.Process.Kill() }).Stop()
	var said []string
	for lines := bufio.NewScanner(messages); lines.Scan(); said = append(said, lines.Text()) {
		if url, ok := strings.CutPrefix(lines.Text(), "The referee display is at "); ok {
			return running{input, url, kill}
		}
	}
	t.Fatalf("Gavel gave no address, but said %q", said)
	return running{}
}

func TestThePageSurvivesARestart(t *testing.T) {
	program := filepath.Join(t.TempDir(), "gavel")
	b := newTab(t)
	if out, err := exec.Command("go", "build", "-o", program, "gavel/cmd/gavel").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, game := range []struct{ before, shown, after, then string }{
		{annAndBo + "\nAnn: Striking > Bo", "19 health", "Bo: Heavy Striking > Ann", "16 health"},
		{"game: stattrition\nplayers: Ann, Bo\nAnn: check > filled", "Supply 19", "Ann: gain > top pool", "Supply 18"},
	} {
		dir := t.TempDir()
		first := runGavel(t, program, dir, "127.0.0.1:0")
		b.Open(first.url)
		b.Eval("window.samePage = true")
		fmt.Fprintln(first.input, game.before)
		b.Sees("main", game.shown)

		first.kill()
		b.Sees("#stale", "Not live")
		b.Sees("main", game.shown)

		second := runGavel(t, program, dir, strings.Trim(strings.TrimPrefix(first.url, "http:"), "/"))
		fmt.Fprintln(second.input, game.after)
		must(t, second.input.Close()) // with --listen the table stays open
		b.Sees("main", game.then)
		b.Is(`[window.samePage, document.getElementById("stale").textContent]`, "true,")
	}
}
