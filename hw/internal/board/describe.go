package board

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

// Describe lists the board, its buses and their settings, one fact a line. It
// picks what it takes from each file, since a serial number, a host's name or a
// password may stand on the next line. groups are the user's.
func (b Board) Describe(groups []int) (lines []string) {
	add := func(what, value string) {
		if value != "" {
			lines = append(lines, what+": "+value)
		}
	}
	add("Board", cmp.Or(b.Model(), b.read("/sys/class/dmi/id/product_name"), "unknown"))
	add("Revision", b.field("/proc/cpuinfo", "Revision", ":"))
	add("Memory", b.field("/proc/meminfo", "MemTotal", ":"))
	add("System", b.field("/etc/os-release", "PRETTY_NAME", "="))
	add("Kernel", b.read("/proc/sys/kernel/osrelease"))
	add("Consoles", strings.Join(b.consoles(), ", "))
	for _, setting := range b.Settings() {
		name, _, _ := strings.Cut(setting, "=")
		forModels := name == "[all]" || strings.HasPrefix(name, "[pi") || strings.HasPrefix(name, "[cm")
		if forModels || slices.Contains([]string{"dtparam", "dtoverlay", "enable_uart", "gpio"}, name) {
			add("config.txt", setting)
		}
	}
	var devices []string
	for _, pattern := range []string{"spidev*", "i2c-*", "gpiochip*", "serial[0-9]", "ttyAMA*", "ttyUSB*", "ttyACM*"} {
		devices = append(devices, b.Glob("/dev/"+pattern)...)
	}
	for _, name := range devices {
		add(name, b.describeDevice(name, groups))
	}
	if devices == nil {
		add("Buses", "no SPI, I2C, GPIO or serial device")
	}
	return lines
}

// field finds a value in a file of lines such as "Revision : d04170".
func (b Board) field(file, name, separator string) string {
	for line := range strings.Lines(b.read(file)) {
		if key, value, _ := strings.Cut(line, separator); strings.TrimSpace(key) == name {
			return strings.Trim(value, "\" \t\r\n")
		}
	}
	return ""
}

func (b Board) describeDevice(name string, groups []int) string {
	if target, err := os.Readlink(b.Path(name)); err == nil {
		return "a link to " + target
	}
	info, err := os.Stat(b.Path(name))
	if err != nil {
		return "gone"
	}
	text := info.Mode().Perm().String()
	if _, group, known := Owner(info); known {
		text += fmt.Sprintf(", group %s", b.systemGroup(group))
		if !slices.Contains(groups, group) {
			text += ", which this user is not in"
		}
	}
	if driver := "/sys/class/tty/" + b.Device(name) + "/device/driver"; b.Has(driver) {
		text += ", driver " + b.Device(driver)
	}
	return text
}

// systemGroup gives only the number of a group that may bear a person's name.
func (b Board) systemGroup(id int) string {
	const firstPersonalGroup = 1000
	if id >= firstPersonalGroup {
		return strconv.Itoa(id)
	}
	return cmp.Or(b.GroupName(id), strconv.Itoa(id))
}
