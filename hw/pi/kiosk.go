package pi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// kioskVariable is set for what runs under cage.
const kioskVariable = "GAVEL_KIOSK"

// InKiosk reports whether this is the appliance's own table.
func InKiosk() bool { return os.Getenv(kioskVariable) != "" }

// RunKiosk replaces this process with cage, showing a command. That should follow
// [Machine.WatchScreens], and open its window once there is a screen.
func (m Machine) RunKiosk(command ...string) error {
	cage, err := exec.LookPath("cage")
	if err != nil {
		return errors.New("cage is not installed: run sudo gavel appliance on")
	}
	r, err := m.record()
	if err != nil {
		return err
	}
	args := []string{"cage", "-s"}
	// cage turned the screen itself up to 0.1.4, and has left it to wlr-randr since.
	if help, _ := exec.Command(cage, "-h").CombinedOutput(); bytes.Contains(help, []byte("\n -r")) {
		args = append(args, slices.Repeat([]string{"-r"}, r.turn()/90)...)
	}
	env := append(os.Environ(), kioskVariable+"=1")
	if m.hasInputDevice() {
		env = slices.DeleteFunc(env, func(setting string) bool { return strings.HasPrefix(setting, noDevices+"=") })
	}
	if os.Getenv("XCURSOR_PATH") == "" {
		themes := filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "cursors")
		if err := writeClearCursors(themes); err != nil {
			return err
		}
		env = append(env, "XCURSOR_PATH="+themes)
	}
	return syscall.Exec(cage, slices.Concat(args, []string{"--"}, command), env)
}

// noDevices is the unit's leave for cage to start with nothing to touch or type on.
// With it, Debian 12's cage finds its devices only when one of them stirs, and so
// loses the first touch. It is therefore taken back when it is not needed.
const noDevices = "WLR_LIBINPUT_NO_DEVICES"

var inputDevice = regexp.MustCompile(`(?m)^E:ID_INPUT_(TOUCHSCREEN|MOUSE|KEY)=1$`)

// hasInputDevice asks udev's database, where 13 is the number of input devices.
func (m Machine) hasInputDevice() bool {
	entries, _ := filepath.Glob(m.path("/run/udev/data/c13:*"))
	return slices.ContainsFunc(entries, func(entry string) bool {
		facts, _ := os.ReadFile(entry)
		return inputDevice.Match(facts) && !bytes.Contains(facts, []byte("E:LIBINPUT_IGNORE_DEVICE=1"))
	})
}

// writeClearCursors makes a default theme whose arrow is one clear pixel. cage
// has no switch for the cursor, and many touchscreens claim to be a mouse too.
func writeClearCursors(themes string) error {
	const image, size = 0xfffd0002, 24
	file, err := binary.Append([]byte("Xcur"), binary.LittleEndian, []uint32{
		16, 0x10000, 1, // the header's length, the version, one entry
		image, size, 28, // that entry, and where it is
		36, image, size, 1, // its header's length, type, nominal size and version
		1, 1, 0, 0, 0, // width, height, hot spot and delay
		0, // the pixel
	})
	for _, name := range []string{"default", "left_ptr"} {
		err = errors.Join(err, writeInFolder(filepath.Join(themes, "default", "cursors", name), file))
	}
	return err
}
