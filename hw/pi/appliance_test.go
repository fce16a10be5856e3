package pi

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const stockConfig = "#dtparam=spi=on\ndtparam=audio=on\ndtoverlay=vc4-kms-v3d\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

// scratch is a folder that stands for Raspberry Pi OS Lite, with some more files.
func scratch(t *testing.T, more map[string]string) Machine {
	t.Helper()
	m := Machine{Root: t.TempDir()}
	files := map[string]string{
		"/etc/passwd": "root:x:0:0::/root:/bin/sh\nann:x:1000:1000::/home/ann:/bin/sh\n",
		"/etc/group": "root:x:0:\nann:x:1000:\nsudo:x:27:ann\nvideo:x:44:ann\nrender:x:105:\ninput:x:102:\n" +
			"spi:x:999:ann\ngpio:x:997:\ndialout:x:20:\n",
	}
	maps.Copy(files, more)
	for name, text := range files {
		must(t, writeInFolder(m.path(name), []byte(text)))
	}
	return m
}

// files is every file's text and every link's target.
func files(t *testing.T, m Machine) map[string]string {
	t.Helper()
	all := map[string]string{}
	must(t, filepath.WalkDir(m.Root, func(path string, entry fs.DirEntry, err error) error {
		if name := strings.TrimPrefix(path, m.Root); err == nil && !entry.IsDir() {
			all[name], err = os.Readlink(path)
			if err != nil {
				all[name] = m.read(name)
			}
		}
		return nil
	}))
	return all
}

// apply checks that planning changes nothing, and returns the plan in words.
func apply(t *testing.T, m Machine, planner func() (*Plan, error)) (text string) {
	t.Helper()
	before := files(t, m)
	plan, err := planner()
	must(t, err)
	if !maps.Equal(before, files(t, m)) {
		t.Error("planning changed something")
	}
	must(t, plan.Apply())
	for _, step := range plan.Steps {
		text += step.Text + "\n"
	}
	again, err := planner()
	if must(t, err); len(again.Steps) > 0 {
		t.Errorf("a second run would still: %s", again.Steps[0].Text)
	}
	return text + strings.Join(plan.Notes, "\n")
}

func on(t *testing.T, m Machine, setup Setup) string {
	t.Helper()
	return apply(t, m, func() (*Plan, error) { return m.On(setup) })
}

func TestOnAndOff(t *testing.T) {
	const signpost = "This file has moved to /boot/firmware/config.txt\n"
	m := scratch(t, map[string]string{
		"/boot/firmware/config.txt": stockConfig, "/boot/config.txt": signpost, packagedUnit: unit,
		"/var/lib/dpkg/info/udisks2.md5sums": "", "/home/ann/.local/share/gavel/gavel.db": "",
	})
	before := files(t, m)
	if m.DataDir() != "" {
		t.Error("it is the appliance already")
	}
	contains(t, on(t, m, Setup{User: "ann"}), "Add the user gavel", "Turn SPI on", "Start Gavel at boot",
		"sudo apt install cage xwayland seatd wlr-randr polkitd\n", "stays in /home/ann/.local/share/gavel")

	now := files(t, m)
	if !spiIsOn(now["/boot/firmware/config.txt"]) || now["/boot/config.txt"] != signpost ||
		now[unitLink] != packagedUnit || m.has(copiedUnit) {
		t.Errorf("the boot files are wrong: %q", now)
	}
	contains(t, now["/etc/passwd"], ":/var/lib/gavel:/usr/sbin/nologin\n")
	contains(t, fmt.Sprint(m.groupsOf("gavel"), m.groupsOf("ann")),
		"[dialout gpio input render spi video] [gavel spi sudo video]")
	for name, want := range map[string]string{dataDir: "dgrwxrwx---", dataDir + "/gavel.db": "-rw-rw----",
		polkitFile: "-rw-r--r--"} {
		info, err := os.Stat(m.path(name))
		if must(t, err); info.Mode().String() != want {
			t.Errorf("%s is %v, want %s", name, info.Mode(), want)
		}
	}

	must(t, os.WriteFile(filepath.Join(m.DataDir(), "gavel.db"), []byte("matches"), 0))
	apply(t, m, m.Off)
	after := files(t, m)
	if after[dataDir+"/gavel.db"] != "matches" || m.DataDir() != "" {
		t.Error("the data is lost, or still the default")
	}
	contains(t, fmt.Sprint(m.groupsOf("gavel"), m.groupsOf("ann")), "[] [spi sudo video]")
	kept := func(name, _ string) bool {
		return strings.HasPrefix(name, "/etc/passwd") || strings.HasPrefix(name, "/etc/group") ||
			name == "/etc/.pwd.lock" || strings.HasPrefix(name, dataDir)
	}
	maps.DeleteFunc(before, kept)
	if maps.DeleteFunc(after, kept); !maps.Equal(before, after) {
		t.Errorf("the files were\n%q\nand are now\n%q", before, after)
	}

	on(t, m, Setup{})
	if m.read(dataDir+"/gavel.db") != "matches" {
		t.Error("turning it on again lost the data")
	}
}

func TestOffLeavesWhatWasThere(t *testing.T) {
	const config = "dtparam=i2c_arm=on,spi=on\r\n"
	m := scratch(t, map[string]string{
		"/boot/config.txt": config,
		"/etc/passwd":      "gavel:x:1000:1000::/home/gavel:/bin/sh\n",
		"/etc/group":       "gavel:x:1000:\nsudo:x:27:gavel\nvideo:x:44:gavel\nspi:x:999:\n",
	})
	on(t, m, Setup{User: "gavel"})
	if m.read(copiedUnit) != unit || files(t, m)[unitLink] != copiedUnit {
		t.Error("without the package there is no unit")
	}
	apply(t, m, m.Off)
	if got := m.groupsOf("gavel"); !slices.Equal(got, []string{"sudo", "video"}) ||
		m.read("/boot/config.txt") != config || m.has(copiedUnit) {
		t.Errorf("the groups are %v, and the files %q", got, files(t, m))
	}
}

func TestEditsToConfigSurviveOff(t *testing.T) {
	m := scratch(t, map[string]string{"/boot/config.txt": stockConfig})
	on(t, m, Setup{})
	must(t, m.edit("/boot/config.txt", func(config string) string {
		return strings.Replace(config, blockEnd, "dtparam=i2c_arm=on\n"+blockEnd, 1) + "enable_uart=1\n"
	})())
	apply(t, m, m.Off)
	const want = stockConfig + "\n[all]\ndtparam=i2c_arm=on\nenable_uart=1\n"
	if got := m.read("/boot/config.txt"); got != want {
		t.Errorf("config.txt is %q, want %q", got, want)
	}
}

func TestSPIIsOn(t *testing.T) {
	for config, want := range map[string]bool{
		"":                                       false,
		"#dtparam=spi=on":                        false,
		"dtparam=spi=on # readers":               true,
		"dtparam=spi":                            true,
		"dtparam=spi0=on":                        false,
		"dtparam=spi=on\ndtparam=spi=off":        false,
		"[pi5]\ndtparam=spi=on":                  false,
		"[pi5]\n[all]\ndtparam=audio=on,spi=on":  true,
		"dtparam=spi=on\n[pi4]\ndtparam=spi=off": false,
		"dtparam=spi=off" + spiBlock:             true,
	} {
		if spiIsOn(config) != want {
			t.Errorf("spiIsOn(%q) is %v", config, !want)
		}
	}
}

func TestTouchesTurnWithThePicture(t *testing.T) {
	m := scratch(t, nil)
	// Where the picture's top left corner lies on the panel, once it is turned clockwise.
	for degrees, corner := range map[int][2]int{90: {1, 0}, 180: {1, 1}, 270: {0, 1}} {
		on(t, m, Setup{Rotate: &degrees})
		on(t, m, Setup{}) // keeps it
		_, matrix, _ := strings.Cut(m.read(udevFile), `MATRIX}="`)
		var a, b, c, d, e, f int
		_, err := fmt.Sscanf(matrix, "%d %d %d %d %d %d", &a, &b, &c, &d, &e, &f)
		must(t, err)
		if x, y := corner[0], corner[1]; a*x+b*y+c != 0 || d*x+e*y+f != 0 || a*e-b*d != 1 {
			t.Errorf("at %d°, %s does not turn a touch at %v to the top left", degrees, matrix, corner)
		}
	}
	if on(t, m, Setup{Rotate: new(0)}); m.read(udevFile) != udevRules {
		t.Error("the touches are still turned")
	}
}

func TestTheRulesSortBetweenUdevsAndThePis(t *testing.T) {
	if name := filepath.Base(udevFile); name < "60-input-id.rules" || name > "99-com.rules" {
		t.Errorf("udev would read %s out of turn", name)
	}
}

// firstRelease is an appliance as the first release left it, turned by 90°.
func firstRelease(t *testing.T) Machine {
	firstLine, _, _ := strings.Cut(unit, "\n")
	return scratch(t, map[string]string{
		recordFile:    "{\n\t\"rotate\": 90,\n\t\"joined\": null\n}\n",
		earlyUdevFile: `ENV{ID_INPUT_TOUCHSCREEN}=="1", ENV{LIBINPUT_CALIBRATION_MATRIX}="0 1 0 -1 0 1"`,
		copiedUnit:    firstLine + "\n[Service]\n", "/boot/config.txt": stockConfig,
	})
}

func TestAnUpgradeRenewsTheRulesAndNothingElse(t *testing.T) {
	m := firstRelease(t)
	apply(t, m, m.Refresh)
	contains(t, m.read(udevFile), `MATRIX}="0 1 0 -1 0 1"`)
	if m.has(earlyUdevFile) || m.read(copiedUnit) != unit || m.has(unitLink) ||
		m.read("/boot/config.txt") != stockConfig {
		t.Errorf("the files are %q", files(t, m))
	}
	if laptop := scratch(t, nil); apply(t, laptop, laptop.Refresh) != "" {
		t.Error("a machine that is no appliance was changed")
	}
}

func TestOnAndOffRemoveTheFirstReleasesRules(t *testing.T) {
	turnedOn, turnedOff := firstRelease(t), firstRelease(t)
	on(t, turnedOn, Setup{})
	apply(t, turnedOff, turnedOff.Off)
	if turnedOn.has(earlyUdevFile) || turnedOff.has(earlyUdevFile) {
		t.Error("they are still there")
	}
}

func TestTheTouchscreensPortIsRemembered(t *testing.T) {
	m := scratch(t, map[string]string{"/sys/class/drm/card1-HDMI-A-2/status": "",
		"/sys/class/drm/card0-DSI-1/status": ""})
	on(t, m, Setup{Screen: "hdmi-a-2"})
	on(t, m, Setup{})
	contains(t, m.read(recordFile), `"screen": "HDMI-A-2"`)
	_, err := m.On(Setup{Screen: "HDMI-2"})
	contains(t, fmt.Sprint(err), `no screen port "HDMI-2": give DSI-1, HDMI-A-2, or auto`)
	if on(t, m, Setup{Screen: "auto"}); strings.Contains(m.read(recordFile), "screen") {
		t.Error("auto kept the port")
	}
}

func TestOnRefuses(t *testing.T) {
	desktop := scratch(t, map[string]string{"/etc/systemd/system/display-manager.service": ""})
	for want, try := range map[string]struct {
		Machine
		Setup
	}{
		"by 45 degrees":       {scratch(t, nil), Setup{Rotate: new(45)}},
		`no user "bo"`:        {scratch(t, nil), Setup{User: "bo"}},
		"not a system's root": {Machine: Machine{Root: t.TempDir()}},
		"starts a desktop":    {Machine: desktop},
		"cannot be read":      {Machine: scratch(t, map[string]string{recordFile: "{"})},
	} {
		_, err := try.On(try.Setup)
		contains(t, fmt.Sprint(err), want)
	}
	must(t, os.Symlink("/lib/systemd/system/multi-user.target", desktop.path("/etc/systemd/system/default.target")))
	on(t, desktop, Setup{})
}

func TestAFailedRunGoesOn(t *testing.T) {
	m := scratch(t, map[string]string{"/etc/polkit-1": "in the way"})
	plan, err := m.On(Setup{User: "ann"})
	must(t, err)
	contains(t, fmt.Sprint(plan.Apply()), "stopped at “Write /etc/polkit-1")
	if m.has(unitLink) {
		t.Error("half an appliance would start at boot")
	}
	must(t, os.Remove(m.path("/etc/polkit-1")))
	if rest := on(t, m, Setup{User: "ann"}); strings.Contains(rest, "Add") {
		t.Errorf("it began again:\n%s", rest)
	}
	contains(t, apply(t, m, m.Off), "Take ann out of the group gavel")
}
