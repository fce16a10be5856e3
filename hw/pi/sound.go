package pi

import (
	"path/filepath"
	"regexp"
	"strings"
)

// SoundCard is one of ALSA's cards that can play.
type SoundCard struct {
	// ID lasts from one boot to the next, which a card's number does not.
	ID   string
	Name string
	// USB is set for what someone has plugged in, and HDMI for what is heard only
	// if the screen has speakers.
	USB, HDMI bool
}

// Device is the card as aplay knows it. Unlike plughw, this goes through the
// card's own ALSA set-up, without which a Pi's HDMI takes no ordinary samples.
func (c SoundCard) Device() string { return "sysdefault:CARD=" + c.ID }

// cardLine matches " 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0".
var cardLine = regexp.MustCompile(`(?m)^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$`)

// SoundCards lists the cards by their numbers. ALSA's own choice is card 0.
func (m Machine) SoundCards() (cards []SoundCard) {
	for _, line := range cardLine.FindAllStringSubmatch(m.read("/proc/asound/cards"), -1) {
		number, id, driver, name := line[1], line[2], line[3], line[4]
		// A webcam's microphone is a card too.
		if outputs, _ := filepath.Glob(m.path("/dev/snd/pcmC" + number + "D*p")); outputs == nil {
			continue
		}
		cards = append(cards, SoundCard{
			ID:   id,
			Name: strings.TrimSpace(name),
			USB:  driver == "USB-Audio",
			HDMI: strings.Contains(strings.ToUpper(name), "HDMI"),
		})
	}
	return cards
}
