package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"gavel/tracker/view"
)

// audio never fails: the screen shows all that a sound says.
func (e examiner) audio() []view.Check {
	check := view.Check{Topic: "Audio", Tone: view.Warning}
	outputs, _ := filepath.Glob(filepath.Join(e.system.Root, "dev/snd/pcmC*p"))
	_, noPlayer := exec.LookPath("aplay")
	switch {
	case runtime.GOOS != "linux":
		check.Tone, check.Text = view.Neutral, "Gavel makes sounds only on Linux."
	case noPlayer != nil:
		check.Text, check.Remedy = "There is no aplay, so Gavel is silent.", "Run `sudo apt install alsa-utils`, or wire a buzzer."
	case len(outputs) == 0:
		check.Text, check.Remedy = "There is no sound card, so Gavel is silent.", "Plug in a USB speaker, or wire a buzzer."
	case forbidsControl(outputs[0]):
		check.Text, check.Remedy = "This user may not use the sound card.", "Run `sudo usermod -aG audio $USER`, and log in again."
	default:
		check.Tone, check.Text = view.Good, "There is a sound card, and aplay to play on it."
	}
	return []view.Check{check}
}

// forbidsControl tries the control file of an output's card. To open the output
// itself would wait for whatever is playing.
func forbidsControl(output string) bool {
	card, _, _ := strings.Cut(strings.TrimPrefix(filepath.Base(output), "pcm"), "D")
	file, err := os.Open(filepath.Join(filepath.Dir(output), "control"+card))
	if err == nil {
		_ = file.Close() // nothing was written
	}
	return os.IsPermission(err)
}
