package bus

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/warthog618/go-gpiocdev"
	"periph.io/x/conn/v3/gpio"
)

// Pins do not go through periph. Its gpioioctl driver, as of host v3.8.5, closes
// file descriptor 0 where one chip has two names, as on a Pi 5, and never asks
// again for a line that was once busy.

// headerChips are the labels of the chips behind a Pi's header. A chip's number
// in /dev differs from one kernel to the next.
var headerChips = []string{"pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835"}

const lastHeaderPin = 27

var errNoSuchPin = errors.New("this computer has no such pin")

// requestLine gets a line from the kernel. It is at its level from the first
// moment, so that a select or a reset does not twitch.
func requestLine(name string, level gpio.Level) (Pin, error) {
	failure := errNoSuchPin
	for _, device := range gpiocdev.Chips() {
		pin, err := requestFromChip(device, name, level)
		switch {
		case errors.Is(err, errNoSuchPin): // Another chip may have it.
		case errors.Is(err, fs.ErrPermission):
			failure = err
		default:
			return pin, err
		}
	}
	return nil, failure
}

func requestFromChip(device, name string, level gpio.Level) (Pin, error) {
	chip, err := gpiocdev.NewChip(device, gpiocdev.WithConsumer("gavel"))
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if err != nil {
		return nil, errNoSuchPin // It is a link to another chip, such as a Pi 5's gpiochip4.
	}
	defer chip.Close() // A line outlives it.
	offset, found := findLine(chip.Label, name, chip.FindLine)
	if !found {
		return nil, errNoSuchPin
	}
	requested, err := chip.RequestLine(offset, gpiocdev.AsOutput(lineValue(level)))
	if err == nil {
		return line{requested}, nil
	}
	if info, infoErr := chip.LineInfo(offset); infoErr == nil && info.Consumer != "" {
		return nil, fmt.Errorf("%q holds it", info.Consumer)
	}
	return nil, err
}

// findLine goes by number on a Pi's header, where some kernels name a line after
// its usual job, such as SDA1 for GPIO2. Any other line goes by name.
func findLine(chipLabel, name string, byName func(string) (int, error)) (offset int, found bool) {
	number, err := strconv.Atoi(strings.TrimPrefix(name, "GPIO"))
	if err == nil && number <= lastHeaderPin && slices.Contains(headerChips, chipLabel) {
		return number, true
	}
	offset, err = byName(name)
	return offset, err == nil
}

type line struct{ *gpiocdev.Line }

func (l line) Out(level gpio.Level) error { return l.SetValue(lineValue(level)) }

func lineValue(level gpio.Level) int {
	if level == gpio.High {
		return 1
	}
	return 0
}
