package hw

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"gavel/hw/internal/board"
	"gavel/hw/internal/bus"
)

// System is a computer, as far as its files tell. Its methods read folders
// and settings, and never open a port.
type System struct {
	// Root is the folder that stands for /.
	Root string
	// User and Groups are the numbers that the program runs under.
	User   int
	Groups []int
}

// ThisSystem describes the running program's computer.
func ThisSystem() System {
	groups, _ := os.Getgroups() // Some systems have none.
	return System{Root: "/", User: os.Geteuid(), Groups: append(groups, os.Getegid())}
}

// Candidate is a reader that might be connected.
type Candidate struct {
	Spec Spec
	// Label names it for a list: "PN532 on SPI".
	Label string
	// Default says that it is the manual's wiring, which may be probed unasked.
	// Probe no other candidate until the user has picked it.
	Default bool
	// Findings say why it cannot work as the system is now.
	Findings []Finding
}

// defaultReset is the reset pin of the manual's wiring.
const defaultReset = "GPIO25"

// Candidates lists the manual's three wirings, then a reader for each other
// port that is present, and last the keyboard and simulated readers.
func (s System) Candidates() []Candidate {
	var all []Candidate
	addDefault := func(label string, spec Spec) {
		spec.Reset = defaultReset
		all = append(all, Candidate{Spec: spec, Label: label, Default: true})
	}
	addDefault("PN532 on SPI", Spec{Kind: PN532, Bus: SPI, Port: "SPI0.0"})
	addDefault("RC522 on SPI", Spec{Kind: MFRC522, Bus: SPI, Port: "SPI0.0"})
	addDefault("PN532 on I2C", Spec{Kind: PN532, Bus: I2C, Port: "I2C1"})
	add := func(label string, spec Spec) {
		listed := slices.ContainsFunc(all, func(c Candidate) bool { return c.Default && c.Spec.Port == spec.Port })
		if !listed && spec.check() == nil {
			all = append(all, Candidate{Spec: spec, Label: label})
		}
	}
	for _, path := range s.board().SerialPorts() {
		add("PN532 on "+s.board().Device(path), Spec{Kind: PN532, Bus: UART, Port: path})
	}
	for _, path := range s.board().Glob("/dev/spidev*") {
		port := portOfFile.Replace(strings.ToUpper(path))
		add("PN532 on "+port, Spec{Kind: PN532, Bus: SPI, Port: port})
		add("RC522 on "+port, Spec{Kind: MFRC522, Bus: SPI, Port: port})
	}
	for _, path := range s.board().Glob("/dev/i2c-*") {
		port := portOfFile.Replace(strings.ToUpper(path))
		add("PN532 on "+port, Spec{Kind: PN532, Bus: I2C, Port: port})
	}
	add("USB keyboard reader", Spec{Kind: Keyboard})
	add("Simulated reader", Spec{Kind: Simulated})
	for i, c := range all {
		all[i].Findings = s.obstacles(c.Spec, []Spec{c.Spec})
	}
	return all
}

// Check lists what stands in the way of these readers, or is unwise: a bus
// that is not enabled, a missing group, running as root. Each comes once.
func (s System) Check(specs []Spec) []Finding {
	var all []Finding
	if s.User == 0 {
		all = append(all, Finding{
			"Gavel is running as root, which no reader needs.",
			"Run it as an ordinary user who is in the groups spi, i2c, gpio and dialout.",
		})
	}
	for _, spec := range specs {
		for _, f := range s.obstacles(spec, specs) {
			if !slices.Contains(all, f) {
				all = append(all, f)
			}
		}
	}
	return all
}

// CheckPins says why the kernel will not give these readers one of their pins.
// Its SPI driver holds the select pins of each port that is enabled, GPIO8 and
// GPIO7 as a rule, whether or not anything is wired to them.
func (s System) CheckPins(specs []Spec) error {
	for _, spec := range specs {
		if held := s.heldSelects(spec, specs); len(held) > 0 {
			return fmt.Errorf("reader %q: %s %s", spec, held[0].Problem, held[0].Remedy)
		}
	}
	return nil
}

// heldSelects finds the pins of one reader that the SPI driver holds, or will once
// the ports of all the readers are enabled.
func (s System) heldSelects(spec Spec, all []Spec) (found []Finding) {
	// SPI0's two ports are enabled together.
	onSPI0 := slices.ContainsFunc(all, func(other Spec) bool { return strings.HasPrefix(other.Port, "SPI0.") })
	for _, port := range slices.Sorted(maps.Keys(board.OwnSelect)) {
		pin := board.OwnSelect[port]
		enabled := s.board().Has(bus.Device(port)) || port == spec.Port || onSPI0 && strings.HasPrefix(port, "SPI0.")
		if !enabled || !slices.Contains(spec.pins(), pin) || s.board().FreesSelect(port) {
			continue
		}
		remedy := "Move the wire to another pin."
		if pin == spec.Select {
			remedy = fmt.Sprintf("Give the reader as on %s with no cs=, or move the wire to another pin.", port)
		}
		found = append(found, Finding{fmt.Sprintf("The kernel holds %s as the select of %s.", pin, port), remedy})
	}
	return found
}

// Describe lists the board, its buses and their settings for a bug report, one
// fact a line. It gives no serial number, and no name of a user, host or network.
func (s System) Describe() []string { return s.board().Describe(s.Groups) }

func (s System) board() board.Board { return board.Board(s.Root) }

// obstacles stand in the way of one of a set of readers.
func (s System) obstacles(spec Spec, all []Spec) (found []Finding) {
	// On Windows a serial port is no file.
	if device := bus.Device(spec.Port); strings.HasPrefix(device, "/") {
		info, err := os.Stat(s.board().Path(device))
		if err != nil {
			return []Finding{s.missing(spec)}
		}
		found = s.access(device, info, usualGroup[spec.Bus])
	}
	return slices.Concat(found, s.pinObstacles(spec), s.heldSelects(spec, all), s.serialObstacles(spec))
}

func (s System) pinObstacles(spec Spec) []Finding {
	if len(spec.pins()) == 0 {
		return nil
	}
	for _, chip := range s.board().Glob("/dev/gpiochip*") {
		if info, err := os.Stat(s.board().Path(chip)); err == nil {
			return s.access(chip, info, "gpio")
		}
	}
	return []Finding{{
		"This computer has no GPIO pins: there is no /dev/gpiochip0.",
		"Leave out the options cs, reset, buzzer and led.",
	}}
}

// serialObstacles are why a serial port that opens may still be the wrong one, or not free.
func (s System) serialObstacles(spec Spec) []Finding {
	switch {
	case spec.Port == board.Serial && s.board().IsDebugSocket(spec.Port):
		return []Finding{otherSerialOnPi5}
	case spec.Bus == UART && s.board().IsConsole(spec.Port):
		return []Finding{{
			"A login shell is using the serial port.",
			"In `sudo raspi-config`, turn the serial port's login shell off, and restart.",
		}}
	}
	return nil
}

var otherSerialOnPi5 = Finding{
	"On a Pi 5, " + board.Serial + " is the small debug socket, not the header's pins 8 and 10.",
	"Use pn532:uart:" + board.Pi5Serial + ". Turn the serial port on in `sudo raspi-config` first, and restart.",
}

// missing looks for a reason that is more exact than the usual one.
func (s System) missing(spec Spec) Finding {
	switch {
	case spec.Port == board.Serial && s.board().IsPi5():
		return otherSerialOnPi5
	case spec.Port == board.Pi5Serial && s.board().IsPi() && !s.board().IsPi5():
		return Finding{
			fmt.Sprintf("There is no %s: that is a Pi 5's name for the header's serial port.", spec.Port),
			"Use pn532:uart:" + board.Serial + " on this Pi.",
		}
	case spec.Bus == UART:
		return missingPort(spec)
	case !s.board().IsPi():
		return Finding{
			fmt.Sprintf("There is no %s, and this is not a Raspberry Pi.", bus.Device(spec.Port)),
			"Use a USB keyboard reader, or a PN532 on a USB serial adapter.",
		}
	}
	const restart = "It is switched on in config.txt, so restart. If it is still missing, "
	found, settings := missingPort(spec), s.board().Settings()
	switch {
	case spec.Port == "SPI0.0" && slices.Contains(settings, "dtparam=spi=on"):
		found.Remedy = restart + "a display's overlay may have taken it."
	case spec.Port == "I2C1" && slices.Contains(settings, "dtparam=i2c_arm=on"):
		found.Remedy = restart + "add i2c-dev to /etc/modules."
	}
	return found
}

// access says why the user may not read and write a device, if so.
func (s System) access(device string, info fs.FileInfo, usual string) []Finding {
	owner, group, known := board.Owner(info)
	allows := func(shift int) bool { return info.Mode().Perm()>>shift&0o6 == 0o6 }
	switch {
	case !known || s.User == 0:
		return nil
	case s.User == owner && allows(6), s.User != owner && slices.Contains(s.Groups, group) && allows(3):
		return nil
	case s.User != owner && !slices.Contains(s.Groups, group) && allows(0):
		return nil
	}
	if name := s.board().GroupName(group); name != "" && name != "root" && allows(3) {
		return []Finding{forbidden(device, name)}
	}
	return []Finding{{
		fmt.Sprintf("Only root may open %s.", device),
		fmt.Sprintf("Give it to the group %s with a udev rule, and join that group.", usual),
	}}
}
