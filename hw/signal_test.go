//go:build unix

package hw_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"periph.io/x/conn/v3/gpio"

	"gavel/hw"
	"gavel/hw/internal/rig"
)

func TestBuzzerAndLED(t *testing.T) {
	onBench(t, rig.Quirks{}, []string{onSPI + ",buzzer=GPIO23,led=GPIO24", "sim,led=GPIO4"}, func(b *bench) {
		var mu sync.Mutex
		pulses, onSince := map[string][]time.Duration{}, map[string]time.Time{}
		for _, name := range []string{"GPIO23", "GPIO24"} {
			b.board.WirePin(name, func(level gpio.Level) {
				mu.Lock()
				defer mu.Unlock()
				if since, on := onSince[name]; on {
					pulses[name] = append(pulses[name], time.Since(since))
				}
				delete(onSince, name)
				if level == gpio.High {
					onSince[name] = time.Now()
				}
			})
		}
		b.start()
		counts := map[hw.Signal]int{hw.Accepted: 1, hw.Refused: 2, hw.FiveSecondsLeft: 3, hw.TimeUp: 1, 0: 0}
		for signal, count := range counts {
			b.rack.Signal(signal)
			time.Sleep(2 * time.Second)
			mu.Lock()
			got := pulses["GPIO23"]
			if len(got) != count || !slices.Equal(got, pulses["GPIO24"]) ||
				count == 1 && (got[0] > 500*ms) != (signal == hw.TimeUp) {
				b.Errorf("signal %d: %v", signal, pulses)
			}
			clear(pulses)
			mu.Unlock()
		}
		// A missing LED is worth a note, and stops no reader.
		b.expectNoComplaint()
		if found := b.rack.Stats()[1].Findings; len(found) != 1 || !strings.Contains(found[0].Problem, "GPIO4") {
			b.Errorf("findings: %v", found)
		}
		b.rack.Signal(hw.TimeUp)
		time.Sleep(100 * ms)
		b.rack.Close()
		if len(onSince) != 0 {
			b.Errorf("left on: %v", onSince)
		}
	})
}

// fakeAplay puts a script of that name first on the path.
func fakeAplay(t *testing.T, script string) (dir string) {
	dir = t.TempDir()
	program := fmt.Appendf(nil, "#!/bin/sh\ncd '%s'\n%s\n", dir, script)
	if err := os.WriteFile(filepath.Join(dir, "aplay"), program, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	return dir
}

func awaitFile(t *testing.T, path string) []byte {
	t.Helper()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(5 * ms) {
		if data, err := os.ReadFile(path); err == nil {
			return data
		}
	}
	t.Fatalf("no %s", path)
	return nil
}

func TestSpeakerPlaysFourSounds(t *testing.T) {
	dir := fakeAplay(t, `echo "$@" > args; cat > part; mv part pcm`)
	speaker := hw.NewSpeaker()
	defer speaker.Close()
	sounds := map[string]bool{}
	for _, signal := range []hw.Signal{hw.Accepted, hw.Refused, hw.FiveSecondsLeft, hw.TimeUp} {
		speaker.Play(signal)
		pcm := awaitFile(t, filepath.Join(dir, "pcm"))
		if seconds := float64(len(pcm)) / 2 / 22050; seconds < 0.05 || seconds > 1.5 || slices.Max(pcm) == 0 {
			t.Errorf("signal %d lasts %.2f s, or is silent", signal, seconds)
		}
		sounds[string(pcm)] = true
		if err := os.Remove(filepath.Join(dir, "pcm")); err != nil {
			t.Fatal(err)
		}
	}
	args := string(awaitFile(t, filepath.Join(dir, "args")))
	if len(sounds) != 4 || args != "-q -t raw -f S16_LE -c 1 -r 22050\n" {
		t.Errorf("%d different sounds, played with %q", len(sounds), args)
	}
}

// It would hang if Play waited for aplay, or if Close did.
func TestSpeakerNeverWaits(t *testing.T) {
	dir := fakeAplay(t, "touch started; exec sleep 1000")
	for _, path := range []string{os.Getenv("PATH"), t.TempDir()} {
		t.Setenv("PATH", path)
		speaker := hw.NewSpeaker()
		for range 1000 {
			speaker.Play(hw.TimeUp)
		}
		awaitFile(t, filepath.Join(dir, "started"))
		speaker.Close()
		speaker.Play(hw.Accepted)
	}
}

func TestSpeakerSaysWhyItIsSilent(t *testing.T) {
	fakeAplay(t, `case "$*" in *"-D hdmi") echo 'ALSA lib: no' >&2
		echo 'aplay: main:831: audio open error: 524' >&2; exit 1; esac`)
	device := "hdmi"
	speaker := hw.NewSpeakerOn(func() string { return device })
	defer speaker.Close()
	err := speaker.Test(t.Context())
	if fmt.Sprint(err, ", ", speaker.Failure()) != "audio open error: 524, audio open error: 524" {
		t.Errorf("the test said %v, and the failure is %v", err, speaker.Failure())
	}
	device = "usb"
	if err := speaker.Check(t.Context()); err != nil || speaker.Failure() != nil {
		t.Errorf("on a device that works, the check said %v, and the failure is %v", err, speaker.Failure())
	}
	t.Setenv("PATH", t.TempDir())
	if err := speaker.Check(t.Context()); fmt.Sprint(err) != "the program aplay is not installed" {
		t.Errorf("with no aplay, the check said %v", err)
	}
}
