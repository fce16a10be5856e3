package pi

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestAHungCheckStarvesTheWatchdog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		answers, heard := make(chan struct{}, 4), make(chan string, 100)
		for range cap(answers) {
			answers <- struct{}{}
		}
		start := time.Now()
		go feed(ctx, 20*time.Second, func() { <-answers }, func(state string) {
			heard <- fmt.Sprint(state, " ", time.Since(start))
		})
		time.Sleep(time.Hour)
		for _, want := range []string{"READY=1 0s", "WATCHDOG=1 5s", "WATCHDOG=1 10s", "WATCHDOG=1 15s"} {
			contains(t, <-heard, want)
		}
		if len(heard) > 0 {
			t.Errorf("a hung table said %s", <-heard)
		}
		close(answers)
	})
}

func TestACrashLeavesAReport(t *testing.T) {
	if dir := os.Getenv("CRASH_IN"); dir != "" {
		must(t, RecordCrashes(dir, "gavel 1.2.3"))
		if cause := os.Getenv("CRASH_WITH"); cause != "" {
			var goroutines sync.WaitGroup
			goroutines.Go(func() { panic(cause) })
			goroutines.Wait()
		}
		return
	}
	dir := t.TempDir()
	start := func(cause string) []Crash {
		table := exec.Command(os.Args[0], "-test.run=^TestACrashLeavesAReport$")
		table.Env = append(os.Environ(), "CRASH_IN="+dir, "CRASH_WITH="+cause)
		if err := table.Run(); (err != nil) != (cause != "") {
			t.Fatalf("with %q the table ended in %v", cause, err)
		}
		return Crashes(dir)
	}
	if crashes := start(""); len(crashes) > 0 {
		t.Fatalf("a clean run left %v", crashes)
	}
	start("first")
	if crashes := start("second"); len(crashes) != 2 || !strings.HasPrefix(crashes[0].Cause, "panic: second") {
		t.Fatalf("two crashes left %v", crashes)
	}
	crashes := start("")
	if len(crashes) != 2 {
		t.Fatalf("after a restart there are %v", crashes)
	}
	report, err := os.ReadFile(crashes[1].Path)
	must(t, err)
	contains(t, string(report), "gavel 1.2.3\npanic: first", "running_test.go")

	for i := range 2 * keptReports {
		must(t, os.WriteFile(filepath.Join(dir, crashFolder, fmt.Sprint(i, ".txt")), report, 0o600))
	}
	if n := len(start("")); n != keptReports {
		t.Errorf("%d reports are kept, want %d", n, keptReports)
	}
}

// programs puts shell scripts in place of the system's programs, and returns
// their folder. They find it in $HERE, and each call is added to $HERE/calls.
func programs(t *testing.T, scripts map[string]string) Machine {
	t.Helper()
	dir := t.TempDir()
	for name, script := range scripts {
		text := "#!/bin/sh\necho " + name + " \"$@\" >>\"$HERE/calls\"\n" + script + "\n"
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700))
	}
	t.Setenv("HERE", dir)
	t.Setenv("PATH", dir)
	return Machine{Root: dir}
}

const (
	sdCard = `{"path":"/dev/mmcblk0","tran":null,"size":9000,"mountpoints":[null],` +
		`"children":[{"path":"/dev/mmcblk0p1","fstype":"vfat","size":500,"mountpoints":[null]}]}`
	bootDisk = `{"path":"/dev/sda","tran":"usb","size":9000,"mountpoints":[null],` +
		`"children":[{"path":"/dev/sda1","fstype":"vfat","size":500,"mountpoints":["/boot/firmware"]}]}`
	noCard = `{"path":"/dev/sdc","tran":"usb","size":0,"mountpoints":[null]}`
	// A Mac gives a stick a small EFI partition first.
	macStick = `{"path":"/dev/sdb","tran":"usb","size":8000,"mountpoints":[null],` +
		`"children":[{"path":"/dev/sdb1","fstype":"vfat","size":200,"mountpoints":[null]},` +
		`{"path":"/dev/sdb2","fstype":"exfat","size":7800,"mountpoints":[$AT]}]}`
	bareStick = `{"path":"/dev/sdd","tran":"usb","fstype":"vfat","size":8000,"mountpoints":["/media/ann/STICK"]}`
)

func plugIn(t *testing.T, devices ...string) Machine {
	t.Helper()
	listing := strings.ReplaceAll(`{"blockdevices":[`+strings.Join(devices, ",")+`]}`, `"`, `\"`)
	return programs(t, map[string]string{
		"lsblk": `AT=null; [ -s "$HERE/mounted" ] && AT='"/media/gavel/MY STICK"'; echo "` + listing + `"`,
		"udisksctl": `[ -z "$REFUSE" ] || { echo "$REFUSE" >&2; exit 1; }; if [ "$1" = mount ]; then echo yes; ` +
			`fi >"$HERE/mounted"`,
	})
}

func TestStickIsMountedOnlyWhileItIsUsed(t *testing.T) {
	system := plugIn(t, sdCard, bootDisk, noCard, macStick)
	err := WithStick(func(at Stick) error { return errors.New("full: " + string(at)) })
	contains(t, fmt.Sprint(err), "full: /media/gavel/MY STICK")
	contains(t, system.read("calls"), "udisksctl mount --no-user-interaction --block-device /dev/sdb2",
		"udisksctl unmount --no-user-interaction --block-device /dev/sdb2")

	system = plugIn(t, bareStick)
	must(t, WithStick(func(at Stick) error { contains(t, string(at), "/media/ann/STICK"); return nil }))
	if strings.Contains(system.read("calls"), "udisksctl") {
		t.Error("the desktop's own mount was touched")
	}
}

func TestStickProblems(t *testing.T) {
	t.Setenv("REFUSE", "Not authorized")
	for want, devices := range map[string][]string{
		"no USB stick was found":                       {sdCard, bootDisk, noCard},
		"2 USB drives":                                 {macStick, bareStick},
		"format it as FAT32":                           {strings.Replace(bareStick, "vfat", "apfs", 1)},
		"cannot be mounted: udisksctl: Not authorized": {macStick},
	} {
		plugIn(t, devices...)
		contains(t, fmt.Sprint(WithStick(func(Stick) error { return nil })), want)
	}
	programs(t, nil)
	contains(t, fmt.Sprint(WithStick(nil)), "lsblk is not installed")
}

func TestStickLosesNothing(t *testing.T) {
	stick := Machine{Root: t.TempDir()}
	for _, text := range []string{"a\n", "a\nb\n", "c\n", "c\n"} {
		must(t, Stick(stick.Root).Write("gavel/tags.csv", []byte(text)))
	}
	all := files(t, stick)
	contains(t, fmt.Sprintf("%d %q", len(all), all), `2 map["/gavel/earlier/`, `-tags.csv":"a\nb\n"`,
		`"/gavel/tags.csv":"c\n"`)
}

func TestReplaceFile(t *testing.T) {
	dir := Machine{Root: t.TempDir()}
	must(t, os.WriteFile(dir.path("real"), []byte("old"), 0o600))
	must(t, os.Symlink("real", dir.path("link")))
	must(t, ReplaceFile(dir.path("link"), []byte("new")))
	info, err := os.Stat(dir.path("real"))
	must(t, err)
	contains(t, fmt.Sprint(files(t, dir), info.Mode()), "map[/link:real /real:new] -rw-------")
	contains(t, fmt.Sprint(ReplaceFile(dir.path("no/file"), nil)),
		"no/file cannot be written: no such file or directory")
	contains(t, fmt.Sprint(ReplaceFile(dir.Root, nil)), "cannot be written: is a directory")
}

func TestPowerOff(t *testing.T) {
	system := programs(t, map[string]string{"systemctl": "echo Access denied >&2; exit 1"})
	contains(t, fmt.Sprint(PowerOff()), "systemctl: Access denied")
	contains(t, system.read("calls"), "systemctl --no-ask-password poweroff")
}

func TestKioskTurnsTheScreenWithEitherCage(t *testing.T) {
	if root := os.Getenv("KIOSK_ROOT"); root != "" {
		must(t, Machine{Root: root}.RunKiosk("gavel", "--fullscreen"))
	}
	m := scratch(t, map[string]string{recordFile: `{"rotate": 90}`})
	// Both count anticlockwise, whatever cage's help says.
	for help, want := range map[string]string{
		" -r Rotate": "cage -s -r -r -r -- gavel --fullscreen\n1 ",
		" -s Allow":  "cage -s -- gavel --fullscreen\n1 ",
	} {
		system := programs(t, map[string]string{"cage": `printf 'Usage\n` + help + `\n'; ` +
			`echo "$GAVEL_KIOSK $XCURSOR_PATH" >>"$HERE/calls"`})
		service := exec.Command(os.Args[0], "-test.run=^TestKioskTurns")
		service.Env = append(os.Environ(), "KIOSK_ROOT="+m.Root, "XDG_RUNTIME_DIR="+system.Root, "XCURSOR_PATH=")
		must(t, service.Run())
		contains(t, system.read("calls"), want+system.path("cursors"))
		contains(t, system.read("cursors/default/cursors/left_ptr"), "Xcur")
	}
}

func TestWhatCountsAsAnInputDevice(t *testing.T) {
	for facts, want := range map[string]bool{
		"E:ID_INPUT=1\nE:ID_INPUT_TOUCHSCREEN=1\n":       true,
		"E:ID_INPUT=1\nE:ID_INPUT_KEY=1\n":               true,
		"E:ID_INPUT=1\nE:ID_INPUT_SWITCH=1\n":            false,
		"E:ID_INPUT_KEY=1\nE:LIBINPUT_IGNORE_DEVICE=1\n": false,
	} {
		if got := scratch(t, map[string]string{"/run/udev/data/c13:64": facts}).hasInputDevice(); got != want {
			t.Errorf("with %q, it is %v", facts, got)
		}
	}
}
