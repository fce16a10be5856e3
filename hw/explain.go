package hw

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"gavel/hw/internal/board"
	"gavel/hw/internal/bus"
	"gavel/hw/internal/nfc"
)

// Finding is something that is wrong, and how to mend it. Both are sentences.
type Finding struct {
	Problem, Remedy string
}

// errStuck stands for a call that has not come back from the kernel.
var errStuck = errors.New("the bus is stuck")

// explain words a reader's fault for [Health].
func (r *Rack) explain(s Spec, err error) string {
	found := r.findings(s, err)
	text := found[0].Problem
	for _, f := range found {
		text += " " + f.Remedy
	}
	return text
}

// findings asks the system, if there is one, what it knows of a fault, so that a
// running reader's fault reads as it does in the check-up.
func (r *Rack) findings(s Spec, err error) []Finding {
	var known []Finding
	switch {
	case r.system == nil:
	case errors.Is(err, bus.ErrPin):
		known = r.system.heldSelects(s, []Spec{s})
	case errors.Is(err, fs.ErrNotExist):
		known = []Finding{r.system.missing(s)}
	case errors.Is(err, nfc.ErrNoAnswer), errors.Is(err, nfc.ErrGarbled), errors.Is(err, fs.ErrPermission):
		known = r.system.serialObstacles(s)
	}
	if len(known) > 0 {
		return known
	}
	return findings(s, err)
}

// findings gives the possible causes of a reader's fault, the likeliest first.
func findings(s Spec, err error) []Finding {
	switch {
	case errors.Is(err, bus.ErrPin):
		return []Finding{pinFinding(err)}
	case errors.Is(err, fs.ErrNotExist):
		return []Finding{missingPort(s)}
	case errors.Is(err, fs.ErrPermission):
		return []Finding{forbidden(bus.Device(s.Port), usualGroup[s.Bus])}
	case errors.Is(err, bus.ErrBusy):
		return []Finding{{
			fmt.Sprintf("%s is in use by another program.", s.Port),
			"Close that program. If it is Gavel, its reader screen shows these checks.",
		}}
	case errors.Is(err, errStuck):
		return []Finding{{
			fmt.Sprintf("Reader not connected: %s is stuck.", cmp.Or(s.Port, "its bus")),
			"Switch the reader's power off and on. With a reset wire, Gavel does that itself.",
		}}
	case errors.Is(err, nfc.ErrUnclear):
		return []Finding{{
			"Something on the reader cannot be read.",
			"Lift everything off it, tap one tag at a time, and keep metal away.",
		}}
	case errors.Is(err, nfc.ErrOverload):
		return []Finding{{
			"The reader has switched its antenna off: it is too hot or draws too much.",
			"Move it away from metal, and let it cool.",
		}}
	case errors.Is(err, nfc.ErrGarbled):
		remedy := "Shorten and reseat the wires: " + wires(s) + "."
		if s.Bus == SPI {
			remedy += " Or slow the clock with khz=250."
		}
		return []Finding{{"The reader's answers are garbled.", remedy}}
	}
	silent := Finding{
		fmt.Sprintf("Reader not connected: no answer on %s.", s.Port),
		"Check the wires: " + wires(s) + ".",
	}
	if !errors.Is(err, nfc.ErrNoAnswer) {
		silent.Problem = fmt.Sprintf("Reader not connected: %s failed (%v).", s.Port, err)
		return []Finding{silent}
	}
	if s.Kind != PN532 {
		return []Finding{silent}
	}
	// A chip that is set to another bus is just as silent as one that is absent.
	return []Finding{silent, {
		"The board's mode switches may be set for another bus.",
		fmt.Sprintf("Set the mode switches to %s, then switch the power off and on.", modeSwitches[s.Bus]),
	}}
}

var (
	usualGroup   = map[Bus]string{SPI: "spi", I2C: "i2c", UART: "dialout"}
	modeSwitches = map[Bus]string{
		SPI:  "SPI (on most boards 1 off, 2 on)",
		I2C:  "I2C (on most boards 1 on, 2 off)",
		UART: "HSU (on most boards both off)",
	}
)

func wires(s Spec) string {
	list := "3.3 V, ground, "
	switch {
	case s.Bus == I2C:
		list += "SDA and SCL"
	case s.Bus == UART:
		list += "TX to RX and RX to TX"
	case s.Kind == MFRC522:
		list += "SCK, MOSI, MISO, SDA (its select), and RST, which must be high"
	default:
		list += "SCK, MOSI, MISO and SS"
	}
	return list
}

func missingPort(s Spec) Finding {
	switch {
	case s.Port == "SPI0.0" || s.Port == "SPI0.1":
		return Finding{
			fmt.Sprintf("SPI is not enabled: there is no %s.", bus.Device(s.Port)),
			"Run `sudo raspi-config nonint do_spi 0`, and restart.",
		}
	case s.Port == "I2C1":
		return Finding{
			fmt.Sprintf("I2C is not enabled: there is no %s.", bus.Device(s.Port)),
			"Run `sudo raspi-config nonint do_i2c 0`, and restart.",
		}
	case s.Bus != UART || isExtraSerial(s.Port):
		return Finding{
			fmt.Sprintf("%s is not enabled: there is no %s.", s.Port, bus.Device(s.Port)),
			"Add its dtoverlay line to /boot/firmware/config.txt, and restart.",
		}
	case s.Port == board.Serial || s.Port == board.Pi5Serial:
		return Finding{
			fmt.Sprintf("The serial port is not enabled: there is no %s.", s.Port),
			"In `sudo raspi-config`, turn the serial port on and its login shell off, and restart.",
		}
	}
	return Finding{
		fmt.Sprintf("Reader not connected: there is no %s.", s.Port),
		"Plug the USB adapter in. Its name under /dev/serial/by-id stays the same when it is replugged.",
	}
}

// isExtraSerial says whether a port is one of those that an overlay gives a Pi 4 or 5.
func isExtraSerial(port string) bool {
	return strings.HasPrefix(port, "/dev/ttyAMA") && port != board.Pi5Serial
}

func forbidden(device, group string) Finding {
	return Finding{
		fmt.Sprintf("This user may not open %s.", device),
		fmt.Sprintf("Join its group with `sudo usermod -aG %s $USER`, and log in again.", group),
	}
}

func pinFinding(err error) Finding {
	return Finding{
		fmt.Sprintf("%v.", err),
		"Check the pin's name, that no overlay or program uses it, and that this user is in the group gpio.",
	}
}
