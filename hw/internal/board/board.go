// Package board tells what a computer is, and above all which Raspberry Pi and
// how it is set up. It reads folders and settings files, and opens no device.
package board

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Board is a computer, given as the folder that stands for its /.
type Board string

// Path is where one of the computer's files is.
func (b Board) Path(name string) string { return filepath.Join(string(b), name) }

// Has says whether a file is there.
func (b Board) Has(name string) bool {
	_, err := os.Stat(b.Path(name))
	return err == nil
}

// Glob returns names as the computer itself would spell them.
func (b Board) Glob(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(b.Path("/")), pattern[1:]) // The patterns are ours.
	for i := range names {
		names[i] = "/" + names[i]
	}
	return names
}

// Device follows links to the name that the kernel knows: ttyAMA0 for /dev/serial0.
func (b Board) Device(name string) string {
	if target, err := filepath.EvalSymlinks(b.Path(name)); err == nil {
		return filepath.Base(target)
	}
	return filepath.Base(name)
}

// GroupName is empty for a group that has none.
func (b Board) GroupName(id int) string {
	for line := range strings.Lines(b.read("/etc/group")) {
		if fields := strings.Split(line, ":"); len(fields) > 2 && fields[2] == strconv.Itoa(id) {
			return fields[0]
		}
	}
	return ""
}

// Model is empty unless the computer has a device tree.
func (b Board) Model() string { return b.read("/proc/device-tree/model") }

// IsPi says whether it is a Raspberry Pi.
func (b Board) IsPi() bool { return strings.HasPrefix(b.Model(), "Raspberry Pi") }

// IsPi5 includes the Pi 500 and the Compute Module 5, which have the same chip.
func (b Board) IsPi5() bool {
	return strings.HasPrefix(b.Model(), "Raspberry Pi 5") ||
		slices.Contains(strings.Split(b.read("/proc/device-tree/compatible"), "\x00"), "brcm,bcm2712")
}

// Settings are the lines of a Pi's config.txt, without comments.
func (b Board) Settings() (settings []string) {
	for line := range strings.Lines(b.bootFile("config.txt")) {
		setting, _, _ := strings.Cut(line, "#")
		settings = append(settings, strings.TrimSpace(setting))
	}
	return settings
}

func (b Board) bootFile(name string) string {
	if b.Has("/boot/firmware/" + name) {
		return b.read("/boot/firmware/" + name)
	}
	return b.read("/boot/" + name)
}

// read returns a file's text, or nothing: no computer has all of these files.
func (b Board) read(name string) string {
	text, _ := os.ReadFile(b.Path(name))
	return strings.Trim(string(text), "\uFEFF\x00\r\n ")
}
