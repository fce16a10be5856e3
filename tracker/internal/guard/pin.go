// Package guard owns who may do what: the referee's PIN, the room code and the
// tokens of phones.
//
// It keeps players from each other's seats and from the referee's tools. It is
// no defence against someone who can read the data folder. It touches the
// settings that it is handed and the time of day, and nothing else.
package guard

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// ErrLocked is the error for something that needs the referee's PIN first.
var ErrLocked = errors.New("that needs the referee's PIN")

const (
	pinSetting = "pin"
	// unlockedFor is how long the PIN lasts, unless a player moves first.
	unlockedFor = 2 * time.Minute
	// After pinTries wrong ones in a row, each further try waits pinWait.
	pinTries = 5
	pinWait  = 30 * time.Second
)

var pinForm = regexp.MustCompile(`^[0-9]{4,8}$`)

// Settings is where the guard keeps what must outlast a restart.
type Settings interface {
	Setting(name string) (string, error)
	SetSetting(name, value string) error
}

// PIN is the referee's PIN, and whether it has been given. It is not safe for
// concurrent use.
type PIN struct {
	settings Settings
	// hash is empty when there is no PIN.
	hash string
	// openUntil is when the PIN that was given runs out.
	openUntil time.Time
	wrong     int
	nextTry   time.Time
}

// OpenPIN reads the stored PIN. It begins locked.
func OpenPIN(settings Settings) (*PIN, error) {
	hash, err := settings.Setting(pinSetting)
	return &PIN{settings: settings, hash: hash}, err
}

// IsSet reports whether there is a PIN.
func (p *PIN) IsSet() bool { return p.hash != "" }

// Check returns [ErrLocked] if the PIN is needed now.
func (p *PIN) Check() error {
	if _, open := p.TimeLeft(); p.IsSet() && !open {
		return ErrLocked
	}
	return nil
}

// TimeLeft is how long the PIN that was given still lasts, or false.
func (p *PIN) TimeLeft() (time.Duration, bool) {
	left := time.Until(p.openUntil)
	return left, left > 0
}

// Unlock takes the PIN, which then lasts for two minutes.
func (p *PIN) Unlock(pin string) error {
	if wait := time.Until(p.nextTry); wait > 0 {
		return fmt.Errorf("too many wrong PINs: wait %.0f seconds", max(wait.Seconds(), 1))
	}
	salt, _, _ := strings.Cut(p.hash, ":")
	if p.IsSet() && p.hash != hashPIN(salt, pin) {
		p.wrong++
		if p.wrong >= pinTries {
			p.nextTry = time.Now().Add(pinWait)
		}
		return errors.New("that is not the PIN")
	}
	p.wrong = 0
	p.openUntil = time.Now().Add(unlockedFor)
	return nil
}

// Renew keeps the PIN from running out while the referee is at work.
func (p *PIN) Renew() {
	if _, open := p.TimeLeft(); open {
		p.openUntil = time.Now().Add(unlockedFor)
	}
}

// Lock makes the PIN needed again.
func (p *PIN) Lock() { p.openUntil = time.Time{} }

// Set stores a new PIN of 4 to 8 digits, or none for "". It does not ask for the old one.
func (p *PIN) Set(pin string) error {
	hash := ""
	if pin != "" {
		if !pinForm.MatchString(pin) {
			return errors.New("a PIN is 4 to 8 digits")
		}
		hash = hashPIN(rand.Text(), pin)
	}
	if err := p.settings.SetSetting(pinSetting, hash); err != nil {
		return err
	}
	p.hash = hash
	p.Lock()
	return nil
}

func hashPIN(salt, pin string) string {
	return fmt.Sprintf("%s:%x", salt, sha256.Sum256([]byte(salt+pin)))
}
