//go:build cgo && linux

package main

import (
	"slices"
	"strings"
	"syscall"
	"testing"
)

func TestAWholeMatchOfStattritionInTheWindow(t *testing.T) {
	d := newDesk(t, 800, 480)
	uids := d.enrol(slices.Concat(
		slices.Repeat([]string{"piece,filled"}, 10),
		slices.Repeat([]string{"piece,blank"}, 10),
		slices.Repeat([]string{"piece,x"}, 12),
		[]string{"card,×2 Turn", "card,Swap Bar 1", "card,Deny Card Action"})...)
	filled, blank, x := uids[:10], uids[10:20], uids[20:32]
	for name, uid := range map[string]int{"first": 0, "Ann 1": 1, "Ann 2": 2, "Bo 1": 3} {
		d.uids[name] = filled[uid]
	}
	d.uids["Bo 2"], d.uids["Bo 3"], d.uids["Ann's X"], d.uids["Bo's X"] = blank[0], blank[1], x[0], x[1]
	// tap lays a piece or a card, waits for its question, and touches the answers.
	tap := func(name, asked string, answers ...string) {
		t.Helper()
		d.tap(name)
		d.see(asked)
		d.touch(answers...)
	}
	d.open("--from", d.file("game: stattrition\nplayers: Ann, Bo\n"))
	d.see("Ready", "Put 3 X pieces face up in each of the four bars")

	tap("first", "Check this piece", "Ann")
	d.see("Ann checks a piece, and it is filled", "Ann's first piece")
	tap("Ann 1", "Ann gains this piece", "top pool")
	tap("Bo 1", "Bo gains this piece", "top pool")
	tap("Ann 2", "Ann gains this piece", "bottom pool")
	tap("Bo 2", "Bo gains this piece", "top pool")
	d.see("Ann's turn", "supply 16 → 15")

	// A tap and a touch are a whole attack, whose row shows only afterwards.
	tap("Bo 1", "That piece is Bo's")
	tap("Ann 1", "Ann attacks with this piece", "pool")
	d.see("Ann attacks with a filled piece", "Bo's top pool loses 1: 2 → 1")
	tap("Bo 1", "This piece has just left Bo's top pool", "Confirm")
	d.see("The piece that left Bo's top pool was filled")
	tap("Ann 1", "already discarded", "Done")

	tap("Bo's X", "Bo gains this piece", "Buy", "top bar")
	d.see("Bo draws 2 cards")
	tap("Ann's X", "Ann gains this piece", "Buy", "bottom bar")
	tap("Bo 3", "Bo gains this piece", "bottom pool")

	// Bo's top bar is down to 2. Ann's ×2 Turn empties it, and Bo lets it.
	tap("card,×2 Turn", "Which pool does the piece come from?")
	tap("Ann 2", "Ann plays ×2 Turn with this piece", "bar", "Allow")
	d.see("Bo must refill", "Bo's top bar loses 2: 2 → 0")
	tap("Bo 3", "pool beside the empty bar")
	tap("Bo 2", "Bo refills", "Confirm")

	// He denies the next card, and loses to the one after.
	tap("card,Swap Bar 1", "Ann plays Swap Bar 1", "top")
	tap("card,Deny Card Action", "Bo plays Deny Card Action", "Play")
	d.see("Bo's turn", "Ann's Swap Bar 1 is denied")
	d.touch("Gain", "bottom pool", "Buy", "top bar", "Buy", "bottom bar")
	tap("card,Swap Bar 1", "Ann plays Swap Bar 1", "top", "Allow")
	d.see("Ann wins: Bo's top bar is empty, and so is the pool beside it")

	export := d.gavel("matches", "export", "last")
	replay := d.run(d.program.Path, "replay", d.file(export))
	if !strings.Contains(replay, "Ann wins") || !strings.Contains(export, "blank@"+string(blank[1])) {
		t.Errorf("the stored match is:\n%s\nand replays as:\n%s", export, replay)
	}
	if code, output := d.stop(syscall.SIGTERM); code != 0 || output != "" {
		t.Errorf("the table ended with code %d, saying %q", code, output)
	}
}

func TestScreenshotsOfStattrition(t *testing.T) {
	d := screenshotDesk(t)
	uid := d.enrol("piece,blank")[0]
	const header = "game: stattrition\ntimer: 30\nplayers: Ann, Bo\n"
	d.open("--from", d.file(header))
	d.see("Ready")
	d.shoot("stattrition-set-up")
	d.stop(syscall.SIGTERM)
	d.open("--from", d.file(header+`Ann: check > filled
Ann: gain > top pool
Bo: gain > top pool
Ann: buy > top bar
Bo: buy > bottom bar
Ann: gain > bottom pool > blank@`+string(uid)+`
Bo: gain > bottom pool
Ann: gain > top bar
Bo: gain > top pool
Ann: Swap Bar 2 > top
Bo: allow
Ann: done
Bo: attack > top pool > blank > bar
Bo: done
`))
	d.see("Ready")
	d.shoot("stattrition")
	d.tap("piece,blank")
	d.see("Ann attacks with this piece")
	d.shoot("stattrition-attack")
}
