//go:build linux

package bootcheck

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"gavel/hw/hwtest"
)

// patience is generous: the guest is often emulated, on a machine that is busy.
const patience = 15 * time.Minute

// The panel is upright by nature, like the Touch Display 2. The television is larger.
const (
	panelWidth, panelHeight = 480, 800
	tvWidth                 = 1024
	panel, tv               = "Virtual-1", "Virtual-2"
)

// guest is one machine and its disk, through any number of boots.
type guest struct {
	t *testing.T
	// image is the base system, dir this machine's own files, and out what is kept to look at.
	image, dir, out string
	reader          *hwtest.Serial
	glass

	boots          int
	qemu           *exec.Cmd
	exited         chan struct{}
	monitor, agent *channel
}

// setting is one of the variables that the Makefile gives.
func setting(t *testing.T, name string) string {
	value := os.Getenv("GAVEL_BOOT_" + name)
	if value == "" {
		t.Skip("make boot-check runs this")
	}
	return value
}

// newGuest has plain Debian on its disk, and the packages new.deb and old.deb on a second one.
func newGuest(t *testing.T) *guest {
	g := &guest{t: t, image: setting(t, "IMAGE"), dir: t.TempDir(), out: filepath.Join(setting(t, "OUT"), t.Name())}
	t.Parallel() // each guest has one processor
	g.must(os.RemoveAll(g.out))
	g.must(os.MkdirAll(g.out, 0o755))
	g.reader = hwtest.NewSerial(t)
	g.onHost("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", filepath.Join(g.image, "disk"), "disk")
	g.onHost("cp", setting(t, "NEW"), "new.deb")
	g.onHost("cp", setting(t, "OLD"), "old.deb")
	g.onHost("tar", "-cf", "packages", "new.deb", "old.deb")
	g.onHost("/sbin/mkfs.vfat", "-C", "stick", "32768")
	t.Cleanup(func() {
		if g.qemu != nil {
			defer g.cutPower()
			if t.Failed() && g.agent != nil {
				g.screenshot("failed", panel)
			}
		}
	})
	return g
}

func (g *guest) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func (g *guest) onHost(program string, args ...string) {
	g.t.Helper()
	command := exec.Command(program, args...)
	command.Dir = g.dir
	if said, err := command.CombinedOutput(); err != nil {
		g.t.Fatalf("%s: %v\n%s", program, err, said)
	}
}

// step names what comes next in the log.
func (g *guest) step(what string) {
	g.t.Helper()
	g.t.Log(time.Now().Format(time.TimeOnly), what)
}

// within reports whether something comes true before a time is up.
func (g *guest) within(limit time.Duration, done func() bool) bool {
	for start, pause := time.Now(), 20*time.Millisecond; time.Since(start) < limit; pause = min(2*pause, time.Second) {
		if done() {
			return true
		}
		time.Sleep(pause)
	}
	return false
}

func (g *guest) await(what string, done func() bool) {
	g.t.Helper()
	if !g.within(patience, done) {
		g.t.Fatalf("waited in vain for %s. The window last showed %+v", what, g.latest())
	}
}

// accelerator is KVM where the processor has it. Inside another virtual machine,
// /dev/kvm may open and then run nothing.
func accelerator() []string {
	cpus, _ := os.ReadFile("/proc/cpuinfo")
	const readAndWrite = 6
	if regexp.MustCompile(`\b(vmx|svm)\b`).Match(cpus) && syscall.Access("/dev/kvm", readAndWrite) == nil {
		return []string{"-accel", "kvm"}
	}
	// The guest's clock counts instructions, so a busy host trips none of its time limits.
	return []string{"-accel", "tcg", "-icount", "shift=0"}
}

// hardware is QEMU's options. Its files are in the guest's own folder.
const hardware = `-machine q35,i8042=off -cpu Nehalem -smp 1 -m 2048 -nodefaults -display none -no-reboot
	-drive file=disk,if=virtio -drive file=packages,if=virtio,format=raw,readonly=on
	-device virtio-gpu-pci,id=gpu,max_outputs=2,edid=off,xres=%d,yres=%d
	-audiodev wav,id=jack,path=jack.wav -device intel-hda -device hda-output,audiodev=jack
	-audiodev wav,id=usb,path=usb.wav -device qemu-xhci
	-drive file=stick,id=stick,if=none,format=raw
	-qmp unix:monitor,server=on,wait=off -device virtio-serial-pci
	-chardev socket,id=agent,path=agent,server=on,wait=off
	-device virtserialport,chardev=agent,name=org.qemu.guest_agent.0
	-chardev file,id=transcript,path=transcript -device virtserialport,chardev=transcript,name=transcript`

// powerOn returns once the guest takes commands.
func (g *guest) powerOn(kernelOptions ...string) {
	g.t.Helper()
	g.boots++
	g.glass = glass{transcript: filepath.Join(g.dir, "transcript")}
	kernelOptions = append(kernelOptions, "root=/dev/vda rw console=ttyS0 quiet panic=-1",
		"mitigations=off tsc=reliable", // or an emulated processor is several times slower
		"systemd.mask=serial-getty@ttyS0.service systemd.journald.forward_to_console=1")
	args := append(strings.Fields(fmt.Sprintf(hardware, panelWidth, panelHeight)),
		"-kernel", filepath.Join(g.image, "kernel"), "-initrd", filepath.Join(g.image, "initrd"),
		"-append", strings.Join(kernelOptions, " "),
		"-serial", "file:"+filepath.Join(g.out, fmt.Sprintf("journal-%d.txt", g.boots)),
		"-chardev", "serial,id=reader,path="+g.reader.Path, "-serial", "chardev:reader")
	qemu, exited := exec.Command("qemu-system-x86_64", append(args, accelerator()...)...), make(chan struct{})
	qemu.Dir, qemu.Stderr = g.dir, os.Stderr
	qemu.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	g.must(qemu.Start())
	go func() {
		_ = qemu.Wait() // it is mostly killed
		close(exited)
	}()
	g.qemu, g.exited, g.monitor, g.agent = qemu, exited, nil, nil

	g.monitor = g.dial("monitor")
	g.must(g.monitor.call("qmp_capabilities", nil, nil))
	g.agent = g.dial("agent")
	g.must(g.agent.call("guest-ping", nil, nil))
}

// cutPower loses all that the guest has not put on its disk.
func (g *guest) cutPower() {
	_ = g.qemu.Process.Kill() // it may be off already
	g.awaitOff()
}

func (g *guest) awaitOff() {
	g.t.Helper()
	select {
	case <-g.exited:
		g.qemu = nil
	case <-time.After(patience):
		g.t.Fatal("the machine stayed on")
	}
}

// reboot is an orderly one.
func (g *guest) reboot(kernelOptions ...string) {
	g.t.Helper()
	g.shell("systemd-run --on-active=1 --timer-property=AccuracySec=1ms systemctl reboot")
	g.awaitOff()
	g.powerOn(kernelOptions...)
}

// plugUSB adds a device, which the id "usb-"+name can take away again.
func (g *guest) plugUSB(name string, device fields) {
	g.t.Helper()
	device["id"] = "usb-" + name
	g.must(g.monitor.call("device_add", device, nil))
}

// shell runs a script as root in the guest, and returns all that it wrote.
func (g *guest) shell(script string) string {
	g.t.Helper()
	said, ok := g.try(script)
	if !ok {
		g.t.Fatalf("this failed: %s\n%s", script, said)
	}
	return said
}

func (g *guest) try(script string) (said string, ok bool) {
	g.t.Helper()
	var process struct{ PID int }
	command := fields{"path": "/bin/bash", "arg": []string{"-ec", "exec 2>&1; " + script}, "capture-output": true}
	g.must(g.agent.call("guest-exec", command, &process))
	var status struct {
		Exited           bool
		ExitCode, Signal int
		Out              []byte `json:"out-data"`
	}
	g.await(script, func() bool {
		g.must(g.agent.call("guest-exec-status", fields{"pid": process.PID}, &status))
		return status.Exited
	})
	return string(bytes.TrimSpace(status.Out)), status.ExitCode == 0 && status.Signal == 0
}

// channel speaks QMP, which both QEMU's monitor and its agent in the guest do.
type channel struct {
	conn    net.Conn
	answers *json.Decoder
}

// fields is a JSON object.
type fields map[string]any

func (g *guest) dial(name string) *channel {
	g.t.Helper()
	var conn net.Conn
	g.await("QEMU's "+name, func() bool {
		select {
		case <-g.exited:
			g.t.Fatal("QEMU has ended")
		default:
		}
		conn, _ = net.Dial("unix", filepath.Join(g.dir, name))
		return conn != nil
	})
	go func(exited <-chan struct{}) {
		<-exited
		_ = conn.Close()
	}(g.exited)
	return &channel{conn, json.NewDecoder(conn)}
}

func (c *channel) call(command string, arguments fields, result any) error {
	request := fields{"execute": command}
	if arguments != nil {
		request["arguments"] = arguments
	}
	err := errors.Join(c.conn.SetDeadline(time.Now().Add(patience)), json.NewEncoder(c.conn).Encode(request))
	for err == nil {
		var answer struct {
			Return json.RawMessage
			Error  *struct{ Desc string }
		}
		err = c.answers.Decode(&answer)
		switch {
		case answer.Error != nil:
			err = errors.New(answer.Error.Desc)
		case answer.Return != nil && result == nil:
			return nil
		case answer.Return != nil:
			return json.Unmarshal(answer.Return, result)
		} // anything else is a greeting or an event
	}
	return fmt.Errorf("%s: %w", command, err)
}
