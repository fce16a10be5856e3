package play_test

import (
	"testing"

	"gavel/ui/touch/internal/touchtest"
)

func TestMendingAPlay(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers+"Ann: Striking > Bo\nBo: Demi-Fist > Cy\n")
	r.Touch("Change target", "Ann")
	r.WantHealth(15, 19, 20)
	r.Touch("Undo Demi-Fist")
	r.WantHealth(20, 19, 20)
	r.Touch("Redo Demi-Fist", "Log")
	r.WantHealth(15, 19, 20)
	r.Want("Undone", "Bo plays Demi-Fist on Cy")

	r.Touch("Next page", "Ann plays Law of Striking", "Rewind to here")
	r.Want("This takes back 1 move", "Bo's turn")
	r.WantHealth(15, 19, 20)
	r.Touch("Rewind to here")
	r.WantHealth(20, 19, 20)
	r.Want("Redo Demi-Fist")
}

func TestACorrectionTakesAnOptionalReason(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers)
	r.Touch("Menu", "Referee's tools", "Set a pool", "Bo", "Health", "7", "OK")
	r.Want("Health 20 → 7")
	r.Check("confirm")
	r.Touch("Confirm", "Menu", "Referee's tools", "Set a pool", "Cy", "Health")
	r.Write("12\n")
	r.Touch("Add a reason")
	r.Write("Miscounted\n")
	r.WantHealth(20, 7, 12)
	r.Touch("Log")
	r.Want("Correction", "reason: Miscounted")
}
