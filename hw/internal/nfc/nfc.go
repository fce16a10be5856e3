// Package nfc is the part of ISO 14443-3 type A that Gavel needs: finding the
// tags in a field and reading their UIDs. It owns the contract that every
// driver meets, [Chip], and touches no bus itself.
package nfc

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	// PowerUp is how long a field must be on before its tags can answer.
	PowerUp = 5 * time.Millisecond
	// PowerDown is how long it must be off before they have forgotten their state.
	PowerDown = 10 * time.Millisecond
	// MaxTags bounds one listing. Real antennas give up much sooner.
	MaxTags = 12
)

var (
	// ErrUnclear means that the chip works, and that something in its field
	// answered but could not be read. It is no evidence that a tag has gone.
	ErrUnclear = errors.New("a tag's answer was unclear")
	// ErrGarbled means that the wires to the chip delivered nonsense.
	ErrGarbled = errors.New("garbled answer")
	// ErrNoAnswer means that the chip did not answer in time.
	ErrNoAnswer = errors.New("no answer")
	// ErrOverload means that the chip has switched its antenna off to save it.
	ErrOverload = errors.New("the antenna is too hot or draws too much")
)

// Chip is a reader chip's driver. One goroutine uses it at a time, and every
// wait inside it is bounded.
type Chip interface {
	// Start sets the chip up from whatever state it is in, leaves the field
	// off, and names the chip and its version.
	Start() (version string, err error)
	// Check mends or reports settings that the chip has silently lost.
	Check() error
	// Field switches the antenna.
	Field(on bool) error
	// List reads the tags that are awake and halts each, so that they stay
	// quiet until the field has been off. Tags read before an error are returned.
	List() ([]Tag, error)
}

// Tag is what a tag tells about itself when it is selected.
type Tag struct {
	UID []byte
	SAK byte
}

// RandomUID says whether uid is of the kind that changes at each power-up.
func RandomUID(uid []byte) bool { return len(uid) == 4 && uid[0] == 0x08 }

// ValidUID says whether uid has one of the three lengths that tags use.
func ValidUID(uid []byte) bool { return len(uid) == 4 || len(uid) == 7 || len(uid) == 10 }

// Foreign says whether the tag is a phone, a bank card or the like.
func (t Tag) Foreign() bool { return t.SAK&SAKSmartCard != 0 || RandomUID(t.UID) }

// List implements [Chip.List] from a chip's two steps. next selects up to
// atOnce of the tags that are awake, and halt halts what it has selected.
func List(atOnce int, next func() ([]Tag, error), halt func() error) ([]Tag, error) {
	var tags []Tag
	for len(tags) < MaxTags {
		found, err := next()
		for _, tag := range found {
			if slices.ContainsFunc(tags, func(t Tag) bool { return bytes.Equal(t.UID, tag.UID) }) {
				return tags, err // It will not be halted, so this is as far as we get.
			}
			tags = append(tags, tag)
		}
		if err != nil || len(found) < atOnce {
			return tags, err
		}
		if err := halt(); err != nil {
			return tags, err
		}
	}
	return tags, fmt.Errorf("%w: too many tags", ErrUnclear)
}
