package pi

import (
	_ "embed"
	"fmt"
)

var (
	//go:embed udev.rules
	udevRules string
	//go:embed polkit.rules
	polkitRules string
)

const (
	// udev reads its files in the order of their names. This one must follow
	// 60-input-id.rules, which says what is a touchscreen, and come before
	// Raspberry Pi OS's 99-com.rules.
	udevFile = "/etc/udev/rules.d/70-gavel.rules"
	// earlyUdevFile is the first release's name for it, which sorts too early.
	earlyUdevFile = "/etc/udev/rules.d/60-gavel.rules"
	polkitFile    = "/etc/polkit-1/rules.d/60-gavel.rules"
)

// touchMatrices turn touches with the picture, which cage does not do.
var touchMatrices = map[int]string{0: "", 90: "0 1 0 -1 0 1", 180: "-1 0 1 0 -1 1", 270: "0 -1 1 1 0 0"}

const touchRule = `
# Touches turn with the picture.
ENV{ID_INPUT_TOUCHSCREEN}=="1", ENV{LIBINPUT_CALIBRATION_MATRIX}=%q
`

func (m Machine) planRules(plan *Plan, rotate int) {
	rules := udevRules
	if matrix := touchMatrices[rotate]; matrix != "" {
		rules += fmt.Sprintf(touchRule, matrix)
	}
	m.planWrite(plan, udevFile, rules, "the readers' buses, the touchscreen, and no cursor")
	m.planRemove(plan, earlyUdevFile)
	m.planWrite(plan, polkitFile, polkitRules, "the menu may shut down, and mount a USB stick")
}

// applyRules does for the input devices what a boot would. cage sees the result
// when it next starts.
func applyRules() error {
	if _, err := run("udevadm", "control", "--reload"); err != nil {
		return err
	}
	_, err := run("udevadm", "trigger", "--subsystem-match=input", "--settle")
	return err
}
