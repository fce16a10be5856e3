package term

import (
	"errors"
	"io"
	"strings"
	"testing"

	"gavel/tracker"
)

const header = "game: Laws and Stuff\nplayers: Ann, Bo\n"

func play(t *testing.T, options Options, input string) (out, errs string) {
	t.Helper()
	table, err := tracker.Open(tracker.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	var stdout, stderr strings.Builder
	options.In, options.Out, options.Err = strings.NewReader(input), &stdout, &stderr
	if err := Run(t.Context(), table, options); err != nil {
		t.Fatal(err)
	}
	return stdout.String(), stderr.String()
}

func holds(t *testing.T, text string, wanted ...string) {
	t.Helper()
	rest := text
	for _, want := range wanted {
		var found bool
		_, rest, found = strings.Cut(rest, want)
		if !found {
			t.Fatalf("no %q, in its turn, in:\n%s", want, text)
		}
	}
}

func TestJSONIsWhatReplayWrites(t *testing.T) {
	const match = header + "\nAnn: Backstabbing > Bo # one\n# two\nBo: Revenge > Ann\nAnn: concede\n"
	var replayed strings.Builder
	if err := Replay(&replayed, "f", strings.NewReader(match), tracker.Options{}, true); err != nil {
		t.Fatal(err)
	}
	holds(t, replayed.String(), `{"line":4,"next":"Bo","winner":null,"field":["Backstabbing"],`+
		`"players":[{"name":"Ann","health":20,"fatigue":9,"mana":5,"skips":0,"out":false}`)
	if out, _ := play(t, Options{JSON: true}, match); out != replayed.String() {
		t.Errorf("the table wrote:\n%s\nand replay:\n%s", out, &replayed)
	}
}

func TestARefusedLineIsReportedAndPlayGoesOn(t *testing.T) {
	long := strings.Repeat("x", 20_000)
	input := "Ann: Pain\n" + header + "Bo: Pain\nredo\n" + long + "\nAnn: Pain\nUNDO # oops\nredo\n"
	out, errs := play(t, Options{JSON: true}, input)
	holds(t, errs, "stdin:1: no match is open", "stdin:4: ", "(ruling ", "stdin:5: there is nothing to redo",
		"stdin:6: the line is longer")
	holds(t, out, `{"line":7,`, `"health":19`, `{"line":8,`, `"health":20`, `{"line":9,`, `"health":19`)
	if n := strings.Count(out, "\n"); n != 3 {
		t.Errorf("%d states, want 3", n)
	}
}

func TestAMoveStepByStep(t *testing.T) {
	out, errs := play(t, Options{},
		"game: laws\nplayers: Ann, Play\ndemi-fist\nplay\ncharging\nplay\nluck\nAnn\ntails\nsteal\ncancel\nlog\n")
	holds(t, out, "Ann plays Demi-Fist", "Costs 3 mana", "Play  Health 20 → 15", "1. Ann plays Demi-Fist on Play",
		"Type play", "2. Play plays Law of Charging", "flip", "Ann loses 1 fatigue: 10 → 9",
		"Cancelled: Play plays Steal", "1. Ann plays")
	if errs != "" {
		t.Error(errs)
	}
}

func TestRewindAsksFirst(t *testing.T) {
	out, _ := play(t, Options{}, header+"Ann: Pain\nBo: Pain\nrewind 0\nrewind 0 yes\n")
	holds(t, out, "This takes back 2 moves", "type: rewind 0 yes", "3. Rewound 2 moves, to the start")
}

func TestATypedSecretIsRubbedOut(t *testing.T) {
	for _, secret := range []string{"secret law\nabuse\n", "Ann: Secret Law > Abuse\n"} {
		_, out := play(t, Options{Interactive: true, JSON: true}, header+secret)
		_, after, rubbed := strings.Cut(out, "\x1b[1A\x1b[2K")
		if !rubbed || strings.Contains(after, "Abuse") {
			t.Errorf("after %q:\n%s", secret, out)
		}
	}
}

func TestLookingThingsUp(t *testing.T) {
	out, errs := play(t, Options{}, header+"cards\ncard revenge\nwhy 1.4\nclock\nwhy 99\ncard revnge\n")
	holds(t, out, "Law of Striking", "(Law of Claw)", "not now:", "Law of Revenge", "Ruling 6.revenge", "Ruling 1.4",
		"[reading]", "spent on this turn")
	holds(t, errs, `there is no ruling "99"`, "did you mean Law of Revenge?")
}

func TestATypedPINIsRubbedOut(t *testing.T) {
	out, _ := play(t, Options{Interactive: true}, "unlock 1234\n")
	holds(t, out, rubOut)
}

func TestARefusedRulesLineSetsNoRule(t *testing.T) {
	out, _ := play(t, Options{}, "game: laws\nrules: replay-own=no, luck=off\nplayers: Ann, Bo\n")
	if strings.Contains(out, "House rule") {
		t.Error(out)
	}
}

func TestAStateThatCannotBeWrittenIsAnError(t *testing.T) {
	table, err := tracker.Open(tracker.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	_, closed := io.Pipe()
	_ = closed.Close()
	options := Options{In: strings.NewReader(header + "Ann: Pain\n"), Out: closed, Err: io.Discard, JSON: true}
	err = Run(t.Context(), table, options)
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("it gave %v", err)
	}
}

func TestAMisspeltSecretIsRubbedOutWithItsRefusal(t *testing.T) {
	_, out := play(t, Options{Interactive: true, JSON: true}, header+"secret law\npian\npain\n")
	holds(t, out, "Law of Luck\n"+rubOut+`there is no card "pian"; did you mean Law of Pain?`+"\n"+
		rubOut+rubOut+"  1. Ann plays Secret Law")
}

func TestAnEarlierResultCanBeReopened(t *testing.T) {
	out, errs := play(t, Options{}, header+"Ann: concede\n"+header+"reopen 9\nreopen 1\nundo\nBo: concede\n")
	holds(t, out, "Bo wins", "Match 2", "Match 1", "Undone: Ann concedes", "Ann wins")
	holds(t, errs, "there is no match 9")
}
