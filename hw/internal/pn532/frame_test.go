package pn532

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"testing"

	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
)

var fromHex = emu.FromHex

// Golden frames. libnfc 1.8.0 accepts these.
const (
	getVersion    = "00 00 FF 02 FE D4 02 2A 00"
	versionReply  = "00 00 FF 06 FA D5 03 32 01 06 07 E8 00"
	samShort      = "00 00 FF 03 FD D4 14 01 17 00"
	samLong       = "00 00 FF 05 FB D4 14 01 14 01 02 00"
	samReply      = "00 00 FF 02 FE D5 15 16 00"
	finiteRetries = "00 00 FF 06 FA D4 32 05 FF 01 02 F3 00"
	fieldOff      = "00 00 FF 04 FC D4 32 01 00 F9 00"
	fieldOn       = "00 00 FF 04 FC D4 32 01 01 F8 00"
	configReply   = "00 00 FF 02 FE D5 33 F8 00"
	listOne       = "00 00 FF 04 FC D4 4A 01 00 E1 00"
	noTarget      = "00 00 FF 03 FD D5 4B 00 E0 00"
	oneNTAG       = "00 00 FF 0F F1 D5 4B 01 01 00 44 00 07 04 A1 B2 C3 D4 E5 80 40 00"
	listTwo       = "00 00 FF 04 FC D4 4A 02 00 E0 00"
	twoTags       = "00 00 FF 18 E8 D5 4B 02 01 00 44 00 07 04 A1 B2 C3 D4 E5 80 02 00 04 08 04 DE AD BE EF F5 00"
	phoneWithATS  = "00 00 FF 11 EF D5 4B 01 01 00 04 20 04 08 12 34 56 05 78 80 70 02 A3 00"
	deselectAll   = "00 00 FF 03 FD D4 44 00 E8 00"
	deselectReply = "00 00 FF 03 FD D5 45 00 E6 00"
	releaseAll    = "00 00 FF 03 FD D4 52 00 DA 00"
	releaseReply  = "00 00 FF 03 FD D5 53 00 D8 00"
	echo          = "00 00 FF 09 F7 D4 00 00 6C 69 62 6E 66 63 BE 00"
	echoReply     = "00 00 FF 09 F7 D5 01 00 6C 69 62 6E 66 63 BC 00"
	errorFrame    = "00 00 FF 01 FF 7F 81 00"
)

func goldenFrames() (frames [][]byte) {
	for _, text := range []string{
		getVersion, versionReply, samShort, samLong, samReply, finiteRetries, fieldOff, fieldOn, configReply, listOne,
		noTarget, oneNTAG, phoneWithATS, deselectAll, deselectReply, releaseAll, releaseReply,
		echo, echoReply, errorFrame, listTwo, twoTags,
	} {
		frames = append(frames, fromHex(text))
	}
	extended := fromHex("00 00 FF FF FF 01 09 F6 D4 00 00")
	for i := range 262 {
		extended = append(extended, byte(i))
	}
	return append(frames, append(extended, 0x9D, 0x00))
}

func TestGoldenFrames(t *testing.T) {
	for _, raw := range goldenFrames() {
		for _, stream := range [][]byte{raw, raw[1:], slices.Concat(fromHex("FF FF 55 00 00"), raw, fromHex("FF FF"))} {
			if f, _, err := parse(stream); err != nil || !bytes.Equal(encode(f.data), raw) {
				t.Errorf("% X: got %X, %v", stream, f.data, err)
			}
		}
		for end := range len(raw) - 1 {
			_, rest, err := parse(raw[:end])
			if !errors.Is(err, errIncomplete) {
				t.Fatalf("% X: got %v", raw[:end], err)
			}
			if f, _, err := parse(slices.Concat(rest, raw[end:])); err != nil || !bytes.Equal(encode(f.data), raw) {
				t.Fatalf("% X, cut after %d bytes: got %X, %v", raw, end, f.data, err)
			}
		}
		for bit := 3 * 8; bit < 8*(len(raw)-1); bit++ {
			spoilt := bytes.Clone(raw)
			spoilt[bit/8] ^= 1 << (bit % 8)
			if f, _, err := parse(spoilt); err == nil && f.kind == dataFrame {
				t.Fatalf("% X passed", spoilt)
			}
		}
	}
	for kind, text := range map[frameKind]string{ackFrame: "00 00 FF 00 FF 00", nackFrame: "00 00 FF FF 00 00"} {
		if f, _, err := parse(fromHex(text)); err != nil || f.kind != kind {
			t.Errorf("%s: got %v, %v", text, f, err)
		}
	}
}

func TestTargets(t *testing.T) {
	replyOf := func(golden string) []byte {
		f, _, _ := parse(fromHex(golden))
		return f.data[2:]
	}
	phone := nfc.Tag{UID: fromHex("08123456"), SAK: 0x20}
	ntag := nfc.Tag{UID: fromHex("04A1B2C3D4E580")}
	classic := nfc.Tag{UID: fromHex("DEADBEEF"), SAK: 0x08}
	for _, c := range []struct {
		reply []byte
		want  []nfc.Tag
	}{
		{replyOf(noTarget), nil},
		{replyOf(phoneWithATS), []nfc.Tag{phone}},
		{replyOf(twoTags), []nfc.Tag{ntag, classic}},
		{fromHex("02 01 0004 20 04 08123456 05 78807002 02 0004 08 04 DEADBEEF"), []nfc.Tag{phone, classic}},
		{fromHex("02 01 0004 20 04 08123456 02 0004 08 04 DEADBEEF"), []nfc.Tag{phone, classic}},
	} {
		if got, err := parseTargets(c.reply); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("% X: got %X, %v", c.reply, got, err)
		}
	}
	for _, reply := range []string{"", "00 01", "03", "01 01 0004 08 04 DEAD", "02 01 0004 08 04 DEADBEEF"} {
		if got, err := parseTargets(fromHex(reply)); !errors.Is(err, nfc.ErrGarbled) {
			t.Errorf("%s: got %X, %v", reply, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, raw := range append(goldenFrames(), ack, nack, nil) {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		if len(stream) > 0 && len(stream) <= maxData {
			if got, _, err := parse(encode(stream)); err != nil || !bytes.Equal(got.data, stream) {
				t.Fatalf("framed and parsed again, it is %X, %v", got.data, err)
			}
		}
		tags, _ := parseTargets(stream)
		for _, tag := range tags {
			if !nfc.ValidUID(tag.UID) {
				t.Fatalf("a target with the UID %X", tag.UID)
			}
		}
		for {
			got, rest, err := parse(stream)
			switch {
			case !bytes.HasSuffix(stream, rest):
				t.Fatalf("the rest %X is not the stream's end", rest)
			case errors.Is(err, errIncomplete):
				if len(rest) > maxFrame {
					t.Fatalf("it waits with %d bytes in hand", len(rest))
				}
				return
			case len(rest) == len(stream):
				t.Fatal("no progress")
			case err == nil && got.kind == dataFrame:
				if len(got.data) == 0 || !bytes.Contains(stream, append(got.data, -sum(got.data))) {
					t.Fatalf("%X is not in the stream with its checksum", got.data)
				}
			}
			stream = rest
		}
	})
}
