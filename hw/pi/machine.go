package pi

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

const (
	dataDir    = "/var/lib/gavel"
	database   = "gavel.db"
	recordFile = "/etc/gavel-appliance.json"
)

// Machine is a system's files.
type Machine struct {
	// Root is "/" for the running system. Under any other folder, such as a
	// mounted SD card, files are changed and nothing is installed or started.
	Root string
}

// This is the running system.
var This = Machine{Root: "/"}

func (m Machine) live() bool {
	root, err := os.Stat(m.Root)
	slash, _ := os.Stat("/")
	return err == nil && os.SameFile(root, slash)
}

// running reports whether systemd runs on this machine, as it does not in a chroot.
func (m Machine) running() bool { return m.live() && m.has("/run/systemd/system") }

func (m Machine) path(name string) string { return filepath.Join(m.Root, name) }

// has does not follow a link, which under another root would lead out of it.
func (m Machine) has(name string) bool {
	_, err := os.Lstat(m.path(name))
	return err == nil
}

// read returns "" for a file that cannot be read.
func (m Machine) read(name string) string {
	text, _ := os.ReadFile(m.path(name))
	return string(text)
}

// DataDir is the appliance's data folder, or "" if the machine is not one.
func (m Machine) DataDir() string {
	if !m.has(recordFile) {
		return ""
	}
	return m.path(dataDir)
}

// record is what a machine remembers of being made the appliance.
type record struct {
	// Rotate is in degrees clockwise.
	Rotate int `json:"rotate"`
	// Screen is the touchscreen's port, if the owner has named it.
	Screen string       `json:"screen,omitempty"`
	Joined []membership `json:"joined"`
}

// turn is the rotation as Wayland counts it, in degrees anticlockwise.
func (r record) turn() int { return (360 - r.Rotate) % 360 }

func (m Machine) record() (r record, err error) {
	if m.has(recordFile) {
		if err := json.Unmarshal([]byte(m.read(recordFile)), &r); err != nil {
			return r, fmt.Errorf("%s cannot be read (%w): delete it, and run gavel appliance on again",
				m.path(recordFile), err)
		}
	}
	return r, nil
}

// Plan is what would be changed. It has no steps if all is as it should be.
type Plan struct {
	Steps []Step
	// Notes is what the user should know besides.
	Notes []string
}

// Step is one change.
type Step struct {
	Text string
	do   func() error
}

func (p *Plan) add(text string, do func() error) { p.Steps = append(p.Steps, Step{text, do}) }

func (p *Plan) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

// Apply makes the changes, up to the first that fails. A new plan then holds the rest.
func (p *Plan) Apply() error {
	for _, step := range p.Steps {
		if err := step.do(); err != nil {
			return fmt.Errorf("stopped at “%s”: %w", step.Text, err)
		}
	}
	return nil
}

func (m Machine) planWrite(plan *Plan, name, content, why string) {
	if m.read(name) == content {
		return
	}
	plan.add(fmt.Sprintf("Write %s: %s", name, why), func() error {
		if err := writeInFolder(m.path(name), []byte(content)); err != nil {
			return err
		}
		return os.Chmod(m.path(name), 0o644) // whatever the umask: polkit and the table are not root
	})
}

func (m Machine) planRemove(plan *Plan, name string) {
	if m.has(name) {
		plan.add("Remove "+name, func() error { return os.Remove(m.path(name)) })
	}
}
