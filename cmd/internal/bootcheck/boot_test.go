//go:build linux

package bootcheck

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gavel/tracker/view"
)

// A Demi-Fist takes 5 health and a Law of Striking 1. Each player starts with 20.
var theMatch = []string{
	"Ann: Law of Striking > Bo",
	"Bo: Law of Striking > Ann",
	"Ann: Demi-Fist > Bo",
	"Bo: Incorrectly Label Terrorist > Ann",
}

func TestAnEveningOnANewAppliance(t *testing.T) {
	g := newGuest(t)
	g.install("new.deb")
	g.reboot()

	g.step("the first boot")
	if p := g.until("the table", func(p picture) bool { return len(p.Targets) > 0 }); !p.says("Play now") {
		t.Fatalf("the first screen says %q", p.Texts)
	}
	if keyboards := g.shell("udevadm info --export-db | grep -c ID_INPUT_KEYBOARD=1 || true"); keyboards != "0" {
		t.Fatalf("the guest has %s keyboards", keyboards)
	}
	g.screenshot("welcome", panel)
	g.doctorSays("drawn by llvmpipe", "in software", "The table is on Virtual-1, at 800 × 480, turned by 90°")
	g.await("systemd to hear from the table", func() bool {
		_, active := g.try("systemctl is-active gavel")
		return active
	})
	g.enrol()
	chooseTheSound(g)

	g.step("a new game, by touch")
	g.touch("New game", "Add player", "A", "n", "n", "Done", "Add player", "B", "o", "Done", "Who starts", "Start")
	g.standing(20, 20, "Ann")
	g.tap("card,Law of Striking")
	g.see("Ann plays Law of Striking")
	g.screenshot("target", panel)
	g.touch("Bo")
	g.standing(20, 19, "Bo")

	g.step("a card rests on the glass")
	menu, _ := g.locate("Menu")
	g.inject(g.press(restingCard, menu))
	g.tap("card,Law of Striking")
	g.see("Bo plays Law of Striking")
	g.touch("Ann")
	g.standing(19, 19, "Ann")
	g.see("Ann's turn")
	g.screenshot("resting-card", panel)
	g.shell("sleep 3") // which makes it no touch
	before := g.latest()
	g.inject(g.lift(restingCard))
	if p := g.until("the lifting", func(p picture) bool { return p.Touches > before.Touches }); !p.says("Ann's turn") {
		t.Fatalf("lifting the card pressed something: %q", p.Texts)
	}

	g.step("the power is cut")
	g.tap("card,Demi-Fist")
	g.see("Ann plays Demi-Fist")
	g.touch("Bo")
	g.see("Bo's turn")
	g.cutPower()
	g.powerOn()
	g.see("resumed")
	g.screenshot("after-power-cut", panel)
	g.resume()
	g.standing(19, 14, "Bo")
	g.wantMoves(theMatch[:3]...)
	g.doctorSays("Sound goes to HDA Intel")

	g.step("kill -9")
	g.signalTable("KILL")
	g.see("resumed")
	g.standing(19, 14, "Bo")

	g.step("a hang, which the unit's own watchdog ends")
	g.signalTable("STOP")
	g.resume()
	g.standing(19, 14, "Bo")
	g.doctorSays("which is how the watchdog ends a hang")

	g.step("to the end")
	// Bo spends 6 and then 4 of his 10 fatigue, which costs him 12 of his 14 health.
	g.tap("card,Incorrectly Label Terrorist")
	g.see("Bo plays Incorrectly")
	g.touch("Ann")
	g.see("Ann's turn")
	g.tap("card,Law of Striking")
	g.tap("seat,2")
	g.tap("card,Forced Demon Summoning")
	g.see("Bo plays Forced Demon Summoning")
	g.touch("Ann")
	g.see("Ann's turn")
	g.tap("card,Law of Striking")
	g.see("Ann plays Law of Striking")
	g.touch("Bo")
	g.see("Ann wins")
	g.screenshot("result", panel)
	g.wantMoves(append(theMatch, theMatch[0], "Bo: Forced Demon Summoning > Ann", theMatch[0])...)

	g.step("the stick, and shutting down")
	g.plugUSB("stick", fields{"driver": "usb-storage", "drive": "stick"})
	g.await("the stick", func() bool {
		_, found := g.try("udisksctl info --block-device /dev/sda | grep vfat")
		return found
	})
	g.choose("USB stick")
	g.touch("Copy to the stick")
	g.see("the stick can come out")
	g.shell("mount -o ro /dev/sda /mnt; grep 'Ann: Demi-Fist > Bo' /mnt/gavel/matches/*; umount /mnt")
	g.touch("Back", "Shut down")
	confirm, _ := g.locate("Shut down")
	g.inject(g.press(finger, confirm), g.lift(finger))
	g.awaitOff()
}

// chooseTheSound listens at the far end of two sound cards. It leaves the built-in one chosen.
func chooseTheSound(g *guest) {
	g.step("sound")
	heardOn := func(card, touch string) {
		g.t.Helper()
		recording := filepath.Join(g.dir, card+".wav")
		before, _ := os.ReadFile(recording)
		g.touch(touch)
		g.await("a tune on "+card, func() bool {
			now, _ := os.ReadFile(recording)
			fresh := now[min(len(before), len(now)):]
			return len(fresh)-bytes.Count(fresh, []byte{0}) > 10_000
		})
		g.until("the tune's end", func(p picture) bool { return !p.says("Playing") })
	}
	g.plugUSB("speaker", fields{"driver": "usb-audio", "audiodev": "usb"})
	g.choose("Sound")
	g.see("Now QEMU USB Audio")
	heardOn("usb", "Play a tune")
	heardOn("jack", "HDA Intel")
	g.screenshot("sound", panel)

	g.shell("chmod 0 /dev/snd/pcmC0D0p")
	g.touch("Play a tune")
	g.see("could not be played", "Permission denied")
	g.screenshot("sound-failure", panel)
	g.shell("chmod 660 /dev/snd/pcmC0D0p")
	g.touch("Back", "Back")
}

func TestAnUpgradeAndThenTheScreens(t *testing.T) {
	g := newGuest(t)
	g.install("old.deb")
	g.enrol()
	g.shell(`printf 'game: Laws and Stuff\nplayers: Ann, Bo\n' >/tmp/match
		gavel --headless --from /tmp/match </dev/null; systemctl start --no-block gavel`)

	g.step("the first release, by tags alone, since it does not turn touches")
	g.see("resumed")
	g.tap("card,Law of Striking")
	g.tap("seat,2")
	g.standing(20, 19, "Bo")
	g.screenshot("first-release", panel)

	g.step("the upgrade, with no reboot")
	old := g.tablePID()
	g.shell("dpkg --install /root/new.deb; while kill -0 " + old + "; do sleep 0.5; done")
	g.forget()
	g.resume()
	g.standing(20, 19, "Bo")
	g.wantMoves(theMatch[:1]...)
	g.tap("card,Law of Striking")
	g.see("Bo plays Law of Striking")
	g.touch("Ann")
	g.standing(19, 19, "Ann")
	g.see("Ann's turn")
	g.screenshot("upgraded", panel)

	g.step("the hub is off until it is enabled")
	if state, _ := g.try("systemctl is-enabled gavel-hub; true"); state != "disabled" {
		t.Errorf("the hub is %s", state)
	}
	g.shell("systemctl enable gavel-hub")

	g.step("a boot with no screen")
	g.reboot("video=" + panel + ":d")
	g.standing(19, 19, "Ann")
	waiting := g.tablePID()
	g.tap("card,Demi-Fist")
	g.tap("seat,2")
	g.standing(19, 14, "Bo")
	g.shell("systemctl is-active gavel")
	g.doctorSays("no screen was plugged in")
	g.await("the hub's wall", func() bool { return strings.Contains(g.get(8090, "/"), "<html") })
	g.shell(`test -n "$(ls /var/lib/gavel-hub/)"; systemctl stop gavel-hub`)

	g.step("a screen is plugged in")
	g.plug(panel, true)
	g.see("Bo's turn")
	g.screenshot("plugged-in", panel)
	if g.tablePID() != waiting {
		t.Error("the table was restarted while it waited")
	}

	g.step("a television is plugged in")
	g.plug(tv, true)
	g.await("the television's picture", func() bool {
		seen := g.capture(tv)
		return seen.Rect.Dx() == tvWidth && differing(seen, image.NewRGBA(seen.Rect), seen.Rect) > 0.5 && detailed(seen)
	})
	g.doctorSays("The table is on Virtual-1, at 800 × 480", "Virtual-2 shows the match")
	g.tap("card,Incorrectly Label Terrorist")
	g.see("Bo plays Incorrectly")
	g.screenshot("beside-a-television", panel)
	drafting := g.screenshot("television", tv)
	g.touch("Ann")
	g.see("Ann's turn")
	g.await("the television to follow", func() bool { return differing(drafting, g.capture(tv), drafting.Rect) > 0.02 })
	g.screenshot("television-follows", tv)
	g.plug(tv, false)

	g.step("the screen is pulled out, and plugged in again")
	g.plug(panel, false)
	g.await("the table to miss its screen", func() bool {
		said, _ := g.try("gavel doctor --seconds 0")
		return strings.Contains(said, "no screen")
	})
	g.tap("card,Law of Striking")
	g.page("the card", func(v view.View) bool { return v.Match != nil && v.Match.Draft != nil })
	g.plug(panel, true)
	// Debian 12's cage has ended with its screen, so there the match has been resumed.
	p := g.until("the window", func(p picture) bool { return p.says("resumed") || p.says("Ann plays Law of Striking") })
	if p.says("resumed") {
		g.resume()
	}
	wantFingerOnPicture(g, "Bo")
	g.touch("Bo")
	g.see("Bo's turn")
	g.screenshot("plugged-in-again", panel)
	g.wantMoves(append(theMatch, theMatch[0])...)
	g.wantReports(0)
}

// detailed reports whether a picture has more on it than a backdrop.
func detailed(seen *image.RGBA) bool {
	colours := map[[4]byte]bool{}
	for i := 0; i < len(seen.Pix); i += 4 {
		colours[[4]byte(seen.Pix[i:])] = true
	}
	return len(colours) > 100
}

// wantFingerOnPicture checks that picture and touches are turned alike, which the
// transcript cannot tell: what lights up on the panel is what the finger is on.
func wantFingerOnPicture(g *guest, label string) {
	g.t.Helper()
	g.await("the picture", func() bool { return detailed(g.capture(panel)) })
	at, p := g.locate(label)
	before := g.screenshot("before-the-finger", panel)
	g.inject(g.press(finger, at))
	around := image.Rectangle{at, at}.Inset(-20)
	g.await("the target to light up", func() bool { return differing(before, g.capture(panel), around) > 0.5 })
	// It slides off, and so presses nothing.
	g.inject(g.report(axis(absMTSlot, finger), axis(absMTPositionX, panelWidth-1), axis(absMTPositionY, 0)))
	g.inject(g.lift(finger))
	g.until("the lifting", func(now picture) bool { return now.Touches > p.Touches })
	time.Sleep(bounce)
}
