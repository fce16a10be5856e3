package hw_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gavel/hw"
	"gavel/hw/internal/nfc"
)

// The contract of nfc.Chip, for every driver and transport, with every
// unconfirmed fact both ways.

type driver struct {
	*bench
	chip nfc.Chip
}

func (b *bench) driver() driver {
	b.Helper()
	chip, port, err := hw.OpenChip(b.board, b.specs[0])
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = port.Close() })
	if version, err := chip.Start(); err != nil || version == "" || b.Field.On() {
		b.Fatalf("Start gave %q and %v, and the field is on: %v", version, err, b.Field.On())
	}
	return driver{b, chip}
}

func (d driver) scan() ([]nfc.Tag, error) {
	time.Sleep(nfc.PowerDown)
	if err := d.chip.Field(true); err != nil {
		return nil, err
	}
	time.Sleep(nfc.PowerUp)
	tags, err := d.chip.List()
	return tags, errors.Join(err, d.chip.Field(false))
}

// reads lays exactly these tags, and expects a scan to list them.
func (d driver) reads(uids ...[]byte) {
	d.Helper()
	for _, uid := range uids {
		d.Field.Lay(uid)
		defer d.Field.Lift(uid)
	}
	tags, err := d.scan()
	var got [][]byte
	for _, tag := range tags {
		got = append(got, tag.UID)
	}
	slices.SortFunc(got, bytes.Compare)
	want := slices.SortedFunc(slices.Values(uids), bytes.Compare)
	if err != nil || !slices.EqualFunc(got, want, bytes.Equal) {
		d.Fatalf("got %X and %v, want %X", got, err, want)
	}
}

// hidesSecondTag says whether tags cannot be halted, so that a listing ends at
// the first one.
func (d driver) hidesSecondTag() bool {
	d.lay(0, card)
	defer d.lift(0, card)
	_, _ = d.scan()
	return d.Field.Reads(raw(card)) == 0
}

func TestContractListsTags(t *testing.T) {
	eachQuirk(t, func(b *bench) {
		d := b.driver()
		d.reads()
		// The last two have 88 where a cascade tag could be, and zeros at both ends.
		for _, uid := range []hw.UID{card, token, long, "04A1B288D4E580", "00000100"} {
			d.reads(raw(uid))
		}
		if err := d.chip.Check(); err != nil {
			b.Fatal(err)
		}
		if !d.hidesSecondTag() {
			d.reads(raw(card), raw(token), raw(long))
		}
	})
}

func TestContractTellsForeignTags(t *testing.T) {
	eachQuirk(t, func(b *bench) {
		d := b.driver()
		for _, c := range []struct {
			uid     hw.UID
			sak     byte
			foreign bool
		}{{card, 0x00, false}, {token, 0x08, false}, {card, 0x20, true}, {phone, 0x20, true}, {phone, 0x08, true}} {
			b.Field.LayWithSAK(raw(c.uid), c.sak)
			tags, err := d.scan()
			if err != nil || len(tags) != 1 || tags[0].SAK != c.sak || tags[0].Foreign() != c.foreign {
				b.Fatalf("%+v: got %X, %v", c, tags, err)
			}
			b.lift(0, c.uid)
		}
	})
}

func TestContractNeverTakesAFaultForAnEmptyField(t *testing.T) {
	eachQuirk(t, func(b *bench) {
		d := b.driver()
		b.Connect(false)
		start := time.Now()
		_, scanErr := d.scan()
		_, startErr := d.chip.Start()
		for _, err := range []error{scanErr, d.chip.Check(), startErr} {
			if !errors.Is(err, nfc.ErrNoAnswer) {
				b.Fatalf("with no chip: %v", err)
			}
		}
		if took := time.Since(start); took > time.Second {
			b.Fatalf("giving up took %v", took)
		}
		b.Connect(true)
		time.Sleep(100 * ms)
		if _, err := d.chip.Start(); err != nil {
			b.Fatal(err)
		}
		for frames := range 6 {
			b.lay(0, card)
			b.Garble(frames)
			tags, err := d.scan()
			if len(tags) > 1 || len(tags) == 1 && !bytes.Equal(tags[0].UID, raw(card)) || len(tags) == 0 && err == nil {
				b.Fatalf("with %d garbled frames: got %X, %v", frames, tags, err)
			}
			b.Garble(0)
			_, _ = d.scan() // It may have left the field on.
			d.reads(raw(card))
		}
	})
}

// flipped returns a copy of uid with some bits changed.
func flipped(uid []byte, bits ...int) []byte {
	uid = bytes.Clone(uid)
	for _, bit := range bits {
		uid[bit/8] ^= 1 << (bit % 8)
	}
	return uid
}

// The MFRC522's driver resolves collisions itself, so it gets their quirks too.
func eachCollider(t *testing.T, test func(driver)) {
	eachReader(t, func(b *bench) { test(b.driver()) })
	for _, name := range []string{
		"loser rests", "collision in level", "colliding bit set", "short fifo",
		"spoilt parity", "aligned bits", "everything",
	} {
		t.Run("mfrc522/"+name, func(t *testing.T) {
			onBench(t, allQuirks(hw.MFRC522)[name], []string{rc522}, func(b *bench) { test(b.driver()) })
		})
	}
}

func TestContractCollisionAtEachBit(t *testing.T) {
	eachCollider(t, func(d driver) {
		for _, uid := range [][]byte{raw(token), raw(card), raw(long)} {
			for bit := range 8 * len(uid) {
				d.reads(uid, flipped(uid, bit))
			}
		}
	})
}

// Three tags make a second collision, whose position chips may count in two ways.
func TestContractManyTags(t *testing.T) {
	eachCollider(t, func(d driver) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			uid := raw([]hw.UID{"FFFFFFFF", "04FFFFFFFFFFFF", long}[random.IntN(3)])
			first := random.IntN(8 * len(uid))
			uids := map[string][]byte{"": uid}
			for range 2 + random.IntN(3) {
				bit := min(first+random.IntN(16), 8*len(uid)-1)
				uids[fmt.Sprint(bit)] = flipped(uid, bit)
			}
			var all [][]byte
			for _, uid := range uids {
				all = append(all, uid)
			}
			d.reads(all...)
		}
	})
}
