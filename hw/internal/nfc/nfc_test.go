package nfc_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
)

var fromHex = emu.FromHex

func TestCRC(t *testing.T) {
	for data, crc := range map[string]string{
		"00 00": "A0 1E", "12 34": "26 CF", "50 00": "57 CD", "30 00": "02 A8", "30 04": "26 EE", "3A 04 07": "1F 43",
		"A2 04 03 00 FE 00": "E2 51", "00": "FE 51", "04": "DA 17", "08": "B6 DD", "20": "FC 70", "60": "F8 32",
		"31 32 33 34 35 36 37 38 39": "05 BF", "00 04 04 02 01 00 0F 03": "80 91",
	} {
		if got := nfc.WithCRC(fromHex(data)...).Bytes(); !bytes.Equal(got, fromHex(data+crc)) {
			t.Errorf("%s: got % X, want the CRC %s", data, got, crc)
		}
	}
}

// air returns a powered field, and a way to talk to it that notes each exchange.
func air(uids ...string) (*emu.Field, nfc.Transceiver, *[]string) {
	field, log := &emu.Field{}, new([]string)
	for _, uid := range uids {
		field.Lay(fromHex(uid))
	}
	field.Switch(time.Now(), true)
	return field, func(frame nfc.Bits) (nfc.Answer, error) {
		answer := field.Exchange(time.Now().Add(time.Hour), frame)
		*log = append(*log, fmt.Sprintf("% X -> % X", frame.Bytes(), answer.Bits.Bytes()))
		return answer, nil
	}, log
}

func TestGoldenActivations(t *testing.T) {
	for uid, want := range map[string][]string{
		"04A1B2C3D4E580": {
			"26 -> 44 00",
			"93 20 -> 88 04 A1 B2 9F", "93 70 88 04 A1 B2 9F AE 4B -> 04 DA 17",
			"95 20 -> C3 D4 E5 80 72", "95 70 C3 D4 E5 80 72 3B B1 -> 00 FE 51",
		},
		"DEADBEEF": {"26 -> 04 00", "93 20 -> DE AD BE EF 22", "93 70 DE AD BE EF 22 B9 9C -> 08 B6 DD"},
		"04010203040506070809": {
			"26 -> 84 00",
			"93 20 -> 88 04 01 02 8F", "93 70 88 04 01 02 8F 96 6E -> 04 DA 17",
			"95 20 -> 88 03 04 05 8A", "95 70 88 03 04 05 8A 62 42 -> 04 DA 17",
			"97 20 -> 06 07 08 09 00", "97 70 06 07 08 09 00 89 CB -> 00 FE 51",
		},
	} {
		_, send, log := air(uid)
		tags, err := send.List()
		if err != nil || len(tags) != 1 || !bytes.Equal(tags[0].UID, fromHex(uid)) {
			t.Errorf("%s: got %X, %v", uid, tags, err)
		}
		want = append(want, "50 00 57 CD -> ", "26 -> ")
		if !slices.Equal(*log, want) {
			t.Errorf("%s:\ngot  %q\nwant %q", uid, *log, want)
		}
	}
}

func TestTagStates(t *testing.T) {
	field, send, _ := air("DEADBEEF")
	answers := func(request byte) bool {
		answer, _ := send(nfc.ToBits(request)[:nfc.ShortFrame])
		return len(answer.Bits) > 0
	}
	for i, want := range []bool{true, false, true, false} {
		if answers(nfc.REQA) != want {
			t.Fatalf("naive poll %d: a resting tag must answer every second one", i)
		}
	}
	if _, err := send.List(); err != nil || answers(nfc.REQA) {
		t.Fatalf("a halted tag answered REQA, or %v", err)
	}
	if !answers(nfc.WUPA) || answers(nfc.WUPA) || answers(nfc.REQA) {
		t.Fatal("a halted tag must wake at WUPA, and fall back to being halted")
	}
	now := time.Now()
	field.Switch(now, false)
	field.Switch(now.Add(nfc.PowerDown/2), true)
	if answers(nfc.REQA) {
		t.Fatal("a short gap in the field reset the tag")
	}
	field.Switch(now, false)
	field.Switch(now.Add(nfc.PowerDown), true)
	early := field.Exchange(now.Add(nfc.PowerDown+nfc.PowerUp/2), nfc.ToBits(nfc.REQA)[:nfc.ShortFrame])
	if len(early.Bits) > 0 {
		t.Fatal("the tag answered before it had powered up")
	}
	if !answers(nfc.REQA) {
		t.Fatal("losing the field did not wipe the halted mark")
	}
}

func TestTooManyTags(t *testing.T) {
	var uids []string
	for i := range nfc.MaxTags + 1 {
		uids = append(uids, fmt.Sprintf("11%06X", i))
	}
	_, send, _ := air(uids...)
	if tags, err := send.List(); len(tags) != nfc.MaxTags || !errors.Is(err, nfc.ErrUnclear) {
		t.Errorf("got %d tags and %v", len(tags), err)
	}
}
