package bus

import (
	"errors"
	"slices"
	"testing"

	"periph.io/x/conn/v3/driver/driverreg"
	"periph.io/x/conn/v3/gpio"
)

func TestFindLine(t *testing.T) {
	// The start of a Pi 3's lines under kernel 6.1, and then a line that is not on the header.
	names := []string{"ID_SDA", "ID_SCL", "SDA1", "SCL1", "GPIO40"}
	byName := func(name string) (int, error) {
		if offset := slices.Index(names, name); offset >= 0 {
			return offset, nil
		}
		return 0, errors.New("not found")
	}
	const none = -1
	for _, c := range []struct {
		chip, pin string
		want      int
	}{
		{"pinctrl-bcm2835", "GPIO2", 2},
		{"pinctrl-bcm2711", "GPIO27", 27},
		{"pinctrl-rp1", "GPIO25", 25},
		{"pinctrl-bcm2835", "GPIO40", 4},
		{"pinctrl-bcm2835", "GPIO48", none}, // The SD card's clock.
		{"gpio-brcmstb@107d508500", "GPIO2", none},
		{"another board's", "GPIO40", 4},
	} {
		if got, found := findLine(c.chip, c.pin, byName); found != (c.want != none) || found && got != c.want {
			t.Errorf("%s on %s: got %d, %v", c.pin, c.chip, got, found)
		}
	}
}

// periph's drivers can be registered only until they have been started, and to
// start them is what can close the terminal's input.
func TestAPinStartsNoneOfPeriphsDrivers(t *testing.T) {
	var machine Machine
	if _, err := machine.OpenPin("GPIO999", gpio.Low); !errors.Is(err, ErrPin) {
		t.Errorf("a pin that no board has gave %v", err)
	}
	if err := driverreg.Register(idleDriver(t.TempDir())); err != nil {
		t.Error(err)
	}
}

type idleDriver string

func (d idleDriver) String() string        { return string(d) }
func (idleDriver) Prerequisites() []string { return nil }
func (idleDriver) After() []string         { return nil }
func (idleDriver) Init() (bool, error)     { return false, nil }
