package admin_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"gavel/ui/touch/internal/touchtest"
)

func TestCopyingByStick(t *testing.T) {
	r := touchtest.New(t, touchtest.LawsMatch(touchtest.ShortNames[:2]))
	r.Machine.CopyToStick = func() (string, error) { return "", errors.New("no USB stick was found") }
	r.Machine.CopyFromStick = func() (string, error) {
		return "3 matches added.", errors.Join(slices.Repeat([]error{
			errors.New("old.match:4: " + strings.Repeat("it is wrong ", 12)),
		}, 9)...)
	}
	r.Visit("stick", "Menu", "USB stick")
	r.Visit("none", "Copy to the stick")
	r.Want("That did not work", "No USB stick was found")
	r.Touch("Copy from the stick")
	r.Want("Not everything was copied", "3 matches added.", "old.match:4")
	r.Visit("problems")

	// A slow stick holds up neither play nor the screen, and cannot be asked twice.
	finish := make(chan string)
	r.Machine.CopyToStick = func() (string, error) { return <-finish, nil }
	button, _ := r.Find("Copy to the stick")
	button.Do()
	r.Redraw()
	r.Want("Leave the stick in.")
	if again, ok := r.Find("Copy to the stick"); ok && again.Do != nil {
		t.Error("a second copy can be begun")
	}
	finish <- "Copied 77 tags and 12 matches."
	r.Await("the stick can come out")
	r.Check("done")

	if err := r.Table.SetPIN("1234"); err != nil {
		t.Fatal(err)
	}
	r.Enter("Ann: Charging")
	r.Touch("Copy from the stick")
	r.Want("Referee's PIN")
	r.WantNo("3 matches added.")
}

func TestShuttingDown(t *testing.T) {
	r := touchtest.New(t, touchtest.LawsMatch(touchtest.ShortNames[:2]))
	r.Touch("Menu")
	r.WantNo("Shut down", "USB stick")
	r.ToTable()

	answers := []error{errors.New("access denied"), nil}
	r.Machine.PowerOff = func() (err error) {
		err, answers = answers[0], answers[1:]
		return err
	}
	r.Touch("Menu")
	r.WantNo("Quit")
	r.Visit("ask", "Shut down")
	r.Touch("Stay", "Shut down", "Shut down")
	r.Want("Access denied")
	r.Visit("goodbye", "Close", "Shut down", "Shut down")
	r.Want("Shutting down")
}

func TestThePINGuardsUndo(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers+"Ann: Striking > Bo\n")
	r.Touch("Menu", "Referee's PIN")
	r.Write("1234\n1243\n")
	r.Want("not the same")
	r.Write("1234\n1234\n")
	r.Want("The PIN is set")
	r.Touch("Close", "Back", "Undo", "9", "8", "7", "6")
	r.WantNo("9876")
	r.Touch("OK")
	r.Want("not the PIN")
	r.Check("wrong")
	r.WantHealth(20, 19, 20)
	r.Touch("1", "2", "3", "4", "OK")
	r.WantHealth(20, 20, 20)

	r.Enter("Ann: Pain")
	r.Touch("Menu", "Referee's PIN", "Remove it")
	r.Write("1234\n")
	r.Want("The PIN is removed")
	r.Touch("Close", "Back", "Undo")
	r.WantHealth(20, 20, 20)
}
