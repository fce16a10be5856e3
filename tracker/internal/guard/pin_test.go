package guard

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

type keptSettings map[string]string

func (s keptSettings) Setting(name string) (string, error) { return s[name], nil }

func (s keptSettings) SetSetting(name, value string) error {
	s[name] = value
	return nil
}

func TestThePINLastsTwoMinutesAndSlowsGuessing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		settings := keptSettings{}
		first, _ := OpenPIN(settings)
		if first.Check() != nil || first.Set("12a4") == nil || first.Set("4711") != nil {
			t.Fatal("a table with no PIN is locked, or takes the wrong ones")
		}
		pin, _ := OpenPIN(settings)
		for range 5 {
			if pin.Unlock("0000") == nil {
				t.Fatal("a wrong PIN unlocks")
			}
		}
		if err := pin.Unlock("4711"); err == nil || !strings.Contains(err.Error(), "30 seconds") {
			t.Fatalf("the sixth try gives %v", err)
		}
		time.Sleep(30 * time.Second)
		if err := pin.Unlock("4711"); err != nil {
			t.Fatal(err)
		}
		time.Sleep(119 * time.Second)
		open := pin.Check()
		time.Sleep(time.Second)
		if open != nil || !errors.Is(pin.Check(), ErrLocked) {
			t.Errorf("after 119 s: %v; after 120: %v", open, pin.Check())
		}
	})
}
