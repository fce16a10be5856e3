//go:build unix

package hw_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gavel/hw"
	"gavel/hw/internal/bus"
	"gavel/hw/internal/nfc"
)

// scratchPi is a root folder whose devices belong to someone else, and to a
// group that the user is not in.
type scratchPi struct {
	hw.System
	t *testing.T
	// group owns the devices.
	group int
}

func newScratchPi(t *testing.T) scratchPi {
	pi := scratchPi{System: hw.System{Root: t.TempDir(), User: os.Getuid() + 1000}, t: t, group: os.Getgid()}
	pi.write("/proc/device-tree/model", "Raspberry Pi 4 Model B Rev 1.4\x00", 0o444)
	return pi
}

func (pi scratchPi) write(name, text string, mode fs.FileMode) {
	path := filepath.Join(pi.Root, name)
	_ = os.Remove(path)
	err := errors.Join(
		os.MkdirAll(filepath.Dir(path), 0o755),
		os.WriteFile(path, []byte(text), mode),
		os.Chmod(path, mode))
	if err != nil {
		pi.t.Fatal(err)
	}
}

// devices makes some files in /dev. One written as "serial0>ttyS0" is a link.
func (pi scratchPi) devices(names ...string) {
	for _, name := range names {
		name, target, isLink := strings.Cut(name, ">")
		pi.write("/dev/"+name, "", 0o666)
		if !isLink {
			continue
		}
		path := filepath.Join(pi.Root, "dev", name)
		if err := errors.Join(os.Remove(path), os.Symlink(target, path)); err != nil {
			pi.t.Fatal(err)
		}
	}
}

func (pi scratchPi) expect(spec string, want ...string) {
	pi.t.Helper()
	expectFindings(pi.t, pi.Check(parse(pi.t, spec, spec)), want...)
}

func TestCheckFindsBusesThatAreOff(t *testing.T) {
	pi := newScratchPi(t)
	pi.write("/boot/firmware/config.txt", "#dtparam=spi=on\n", 0o644)
	pi.expect(onSPI, "do_spi 0")
	pi.expect(onI2C, "do_i2c 0")
	pi.expect("mfrc522:spi:SPI1.2", "dtoverlay")
	pi.expect(onSerial, "Plug the USB adapter in")
	pi.expect("pn532:uart:/dev/serial0", "serial port is not enabled")
	pi.expect("keyboard")
	pi.expect("sim,led=GPIO24", "no GPIO pins")

	pi.write("/boot/firmware/config.txt", "\uFEFFdtparam=spi=on # reader\r\ndtparam=i2c_arm=on\r\n", 0o644)
	pi.expect(onSPI, "so restart")
	pi.expect(onI2C, "i2c-dev")

	pi.write("/dev/serial0", "", 0o666)
	pi.write("/boot/cmdline.txt", "console=serial0,115200 console=tty1", 0o644)
	pi.expect("pn532:uart:/dev/serial0", "login shell")

	pi.write("/proc/device-tree/model", "", 0o444)
	pi.expect(onSPI, "not a Raspberry Pi")
}

func TestCheckFindsMissingGroups(t *testing.T) {
	pi := newScratchPi(t)
	pi.write("/dev/spidev0.0", "", 0o660)
	pi.write("/dev/gpiochip0", "", 0o660)
	pi.write("/etc/group", "adm:x:99999:\nreaders:x:"+strconv.Itoa(pi.group)+":\n", 0o644)
	pi.expect(onSPI, "usermod -aG readers")
	pi.expect(onSPI+",reset=GPIO25", "/dev/spidev0.0", "/dev/gpiochip0")
	pi.Groups = []int{pi.group}
	pi.expect(onSPI + ",reset=GPIO25")
	pi.write("/dev/spidev0.0", "", 0o600)
	pi.expect(onSPI, "udev rule")
	pi.User = 0
	pi.expect(onSPI, "running as root")
}

func TestCandidates(t *testing.T) {
	pi := newScratchPi(t)
	pi.devices("spidev0.0", "spidev0.1", "gpiochip0", "i2c-3", "ttyUSB0", "ttyUSB1", "ttyS0")
	pi.devices("serial/by-id/usb-FTDI>../../ttyUSB1")
	var got []string
	for _, c := range pi.Candidates() {
		line := c.Label + " = " + c.Spec.String()
		if c.Default {
			line += " (default)"
		}
		if len(c.Findings) > 0 {
			line += " " + c.Findings[0].Problem
		}
		got = append(got, line)
	}
	want := []string{
		"PN532 on SPI = pn532:spi:SPI0.0,reset=GPIO25 (default)",
		"RC522 on SPI = mfrc522:spi:SPI0.0,reset=GPIO25 (default)",
		"PN532 on I2C = pn532:i2c:I2C1,reset=GPIO25 (default) I2C is not enabled: there is no /dev/i2c-1.",
		"PN532 on ttyUSB1 = pn532:uart:/dev/serial/by-id/usb-FTDI",
		"PN532 on ttyUSB0 = pn532:uart:/dev/ttyUSB0",
		"PN532 on SPI0.1 = pn532:spi:SPI0.1",
		"RC522 on SPI0.1 = mfrc522:spi:SPI0.1",
		"PN532 on I2C3 = pn532:i2c:I2C3",
		"USB keyboard reader = keyboard",
		"Simulated reader = sim",
	}
	if !slices.Equal(got, want) {
		t.Errorf("\ngot  %q\nwant %q", got, want)
	}
}

func TestProbeOfThisMachinesFiles(t *testing.T) {
	pi := newScratchPi(t)
	pi.write("/notes.txt", "kept", 0o644)
	rack := hw.NewRack(hw.Handler{})
	defer rack.Close()
	for name, want := range map[string]string{"absent": "there is no", "notes.txt": "Invalid serial port"} {
		spec := hw.Spec{Kind: hw.PN532, Bus: hw.UART, Port: filepath.Join(pi.Root, name)}
		expectFindings(t, rack.Probe(t.Context(), spec).Findings, want)
	}
	if text, _ := os.ReadFile(filepath.Join(pi.Root, "notes.txt")); string(text) != "kept" {
		t.Errorf("a file that is no port was written to: %q", text)
	}
}

func TestARunningReadersFaultAgreesWithTheCheck(t *testing.T) {
	spec := parse(t, onSPI, onSPI)[0]
	systems := map[string]hw.System{"do_spi 0": newScratchPi(t).System, "not a Raspberry Pi": {Root: t.TempDir()}}
	for want, system := range systems {
		if got := hw.ExplainOn(system, spec, fs.ErrNotExist); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

const pi5 = "Raspberry Pi 5 Model B Rev 1.0\x00"

func TestTheHeadersSerialPortIsFoundOnEachPi(t *testing.T) {
	for _, c := range []struct {
		name, model, compatible string
		devices                 []string
		want                    string
	}{
		{"a Pi 5", pi5, "", []string{"ttyAMA0", "ttyAMA10", "serial0>ttyAMA10"}, "/dev/ttyAMA0"},
		{"with enable_uart=1", pi5, "", []string{"ttyAMA0", "ttyAMA10", "serial0>ttyAMA0"}, "/dev/ttyAMA0"},
		{"with the port off", pi5, "", []string{"ttyAMA10", "serial0>ttyAMA10"}, ""},
		{
			"a Compute Module 5", "Raspberry Pi Compute Module 5", "raspberrypi,5-compute-module\x00brcm,bcm2712\x00",
			[]string{"ttyAMA0", "ttyAMA2", "ttyAMA10", "serial0>ttyAMA10"}, "/dev/ttyAMA0 /dev/ttyAMA2",
		},
		{
			"a Pi 4 with Bluetooth", "Raspberry Pi 4 Model B", "raspberrypi,4-model-b\x00brcm,bcm2711\x00",
			[]string{"ttyS0", "ttyAMA0", "ttyAMA3", "serial0>ttyS0", "serial1>ttyAMA0"}, "/dev/serial0 /dev/ttyAMA3",
		},
		{"with Bluetooth off", "Raspberry Pi 4 Model B", "", []string{"ttyAMA0", "serial0>ttyAMA0"}, "/dev/serial0"},
	} {
		pi := newScratchPi(t)
		pi.write("/proc/device-tree/model", c.model, 0o444)
		pi.write("/proc/device-tree/compatible", c.compatible, 0o444)
		pi.devices(c.devices...)
		var ports []string
		for _, candidate := range pi.Candidates() {
			if candidate.Spec.Bus == hw.UART {
				ports = append(ports, candidate.Spec.Port)
			}
		}
		if got := strings.Join(ports, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCheckKnowsAPi5sSerialPorts(t *testing.T) {
	const usual, header = "pn532:uart:/dev/serial0", "pn532:uart:/dev/ttyAMA0"
	pi := newScratchPi(t)
	pi.expect(header, "Use "+usual)
	pi.expect("pn532:uart:/dev/ttyAMA3", "dtoverlay")

	pi.write("/proc/device-tree/model", pi5, 0o444)
	pi.write("/boot/firmware/cmdline.txt", "console=serial0,115200 console=tty1\n", 0o644)
	pi.devices("ttyAMA10", "serial0>ttyAMA10")
	pi.expect(header, "serial port is not enabled")
	pi.expect(usual, "Use "+header)
	if got := hw.ExplainOn(pi.System, parse(t, usual)[0], nfc.ErrNoAnswer); !strings.Contains(got, header) {
		t.Errorf("a running reader's fault reads %q", got)
	}
	pi.devices("ttyAMA0")
	pi.expect(header) // The shell is on the debug socket.
	pi.devices("serial0>ttyAMA0")
	pi.expect(header, "login shell")
	pi.write("/boot/firmware/cmdline.txt", "console=tty1\n", 0o644)
	pi.expect(usual)
	if hw.CheckSpecs(parse(t, header+",led=GPIO14")) == nil {
		t.Error("the port's own pin was accepted")
	}
}

func TestPinsThatTheSPIDriverHolds(t *testing.T) {
	const held, free = true, false
	for _, c := range []struct {
		spec, config string
		devices      []string
		want         bool
	}{
		{onSPI + ",reset=GPIO7", "", nil, held},
		{onSPI + ",cs=GPIO8", "", nil, held},
		{onSPI + ",cs=GPIO5,led=GPIO8", "#dtoverlay=spi0-0cs", nil, held},
		{"mfrc522:spi:SPI0.1,reset=GPIO8", "", nil, held},
		{onI2C + ",buzzer=GPIO7", "", []string{"spidev0.0", "spidev0.1"}, held},
		{onI2C + ",buzzer=GPIO7", "", nil, free},
		{onSPI + ",cs=GPIO8,reset=GPIO7", "dtoverlay=spi0-0cs", nil, free},
		{onSPI + ",reset=GPIO7", "dtoverlay=spi0-1cs", nil, free},
		{onSPI + ",cs=GPIO8", "dtoverlay=spi0-1cs", nil, held},
		{onSPI + ",reset=GPIO7", "dtoverlay=spi0-2cs", nil, held},
		{onSPI + ",reset=GPIO7", "dtoverlay=spi0-2cs,cs1_pin=5", nil, free},
		{onSPI + ",cs=GPIO16", "dtoverlay=spi1-3cs", []string{"spidev1.0", "spidev1.1", "spidev1.2"}, held},
		{onSPI + ",cs=GPIO16", "dtoverlay=spi1-1cs", []string{"spidev1.0"}, free},
	} {
		pi := newScratchPi(t)
		pi.write("/boot/firmware/config.txt", c.config+"\n", 0o644)
		pi.devices(c.devices...)
		specs := parse(t, c.spec)
		if err := pi.CheckPins(specs); (err != nil) != c.want {
			t.Errorf("%+v: got %v", c, err)
		}
		pi.devices("gpiochip0", "i2c-1", filepath.Base(bus.Device(specs[0].Port)))
		if c.want == free {
			pi.expect(c.spec)
			continue
		}
		pi.expect(c.spec, "The kernel holds")
		if got := hw.ExplainOn(pi.System, specs[0], bus.ErrPin); !strings.Contains(got, "The kernel holds") {
			t.Errorf("%+v: a running reader's fault reads %q", c, got)
		}
	}
}
