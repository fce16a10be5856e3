// Package pi makes a Raspberry Pi into the appliance, and is what Gavel needs of
// the machine once it is one: its screens and sound cards, the watchdog, crash
// reports, a USB stick and the power. It reads and writes the system's files and
// runs its programs, and knows nothing of games or windows.
package pi

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// commandLimit is generous, since unmounting waits for a slow stick.
const commandLimit = 2 * time.Minute

// run runs one of the system's programs. Its error is what the program said.
func run(program string, args ...string) (output string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	defer cancel()
	out, err := exec.CommandContext(ctx, program, args...).Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", fmt.Errorf("the program %s is not installed", program)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", program, err)
	}
	return string(out), nil
}

// PowerOff shuts the machine down. It returns once that has begun.
func PowerOff() error {
	_, err := run("systemctl", "--no-ask-password", "poweroff")
	return err
}
