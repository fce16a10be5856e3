//go:build unix

package hwtest_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/hwtest"
)

// TestNFCList checks the emulator against libnfc, a client that we did not write.
func TestNFCList(t *testing.T) {
	if _, err := exec.LookPath("nfc-list"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal("nfc-list is missing: install libnfc-bin")
		}
		t.Skip("nfc-list is missing: install libnfc-bin")
	}
	for name, printed := range map[string]map[hw.UID]string{
		"no tag":  {},
		"one tag": {"04A1B2C3D4E580": "UID (NFCID1): 04  a1  b2  c3  d4  e5  80"},
		"a phone": {"08123456": "ATS: 78  80  70  02"},
		"three tags": {
			"04A1B2C3D4E580":       "UID (NFCID1): 04  a1  b2  c3  d4  e5  80",
			"DEADBEEF":             "UID (NFCID1): de  ad  be  ef",
			"04010203040506070809": "UID (NFCID1): 04  01  02  03  04  05  06  07  08  09",
		},
	} {
		t.Run(name, func(t *testing.T) {
			chip := hwtest.NewSerial(t)
			want := []string{"NFC device: "}
			for uid, line := range printed {
				chip.Lay(uid)
				want = append(want, line)
			}
			if len(printed) > 0 {
				want = append(want, fmt.Sprintf("%d ISO14443A passive target(s) found", len(printed)))
			}
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, "nfc-list", "-t", "1")
			cmd.Env = append(os.Environ(),
				"LIBNFC_DEVICE=pn532_uart:"+chip.Path, "LIBNFC_AUTO_SCAN=false", "LIBNFC_INTRUSIVE_SCAN=false")
			raw, err := cmd.CombinedOutput()
			// It exits with 0 whatever happens, so only its words count.
			out := string(raw)
			if err != nil || strings.Contains(strings.ToLower(out), "error") ||
				strings.Count(out, "UID (") != len(printed) {
				t.Fatalf("%v\n%s", err, out)
			}
			for _, line := range want {
				if !strings.Contains(out, line) {
					t.Errorf("no %q in\n%s", line, out)
				}
			}
		})
	}
}

func TestDriverOnARealSerialPort(t *testing.T) {
	const atBoot, card = hw.UID("DEADBEEF"), hw.UID("04A1B2C3D4E580")
	chip := hwtest.NewSerial(t)
	chip.Lay(atBoot)
	spec := hw.Spec{Kind: hw.PN532, Bus: hw.UART, Port: chip.Path, Seat: 2}
	for range 2 { // A second program finds the chip as the first one left it.
		arrivals := make(chan hw.Arrival, 10)
		rack := hw.NewRack(hw.Handler{Arrived: func(a hw.Arrival) { arrivals <- a }})
		if err := rack.Use([]hw.Spec{spec}); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			chip.Tap(card)
			select {
			case got := <-arrivals:
				want := hw.Arrival{Reader: spec.String(), Seat: 2, Tags: []hw.UID{card}}
				if !reflect.DeepEqual(got, want) {
					t.Errorf("got %+v, want %+v", got, want)
				}
			case <-time.After(time.Minute):
				t.Fatal("no arrival")
			}
		}
		rack.Close()
	}
}
