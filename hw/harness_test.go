package hw_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gavel/hw"
	"gavel/hw/internal/emu"
	"gavel/hw/internal/mfrc522"
	"gavel/hw/internal/pn532"
	"gavel/hw/internal/rig"
)

const (
	ms = time.Millisecond

	card  = hw.UID("04A1B2C3D4E580")
	token = hw.UID("DEADBEEF")
	long  = hw.UID("04010203040506070809")
	phone = hw.UID("08123456")

	onSPI    = "pn532:spi:SPI0.0"
	onI2C    = "pn532:i2c:I2C1"
	onSerial = "pn532:uart:/dev/ttyUSB0"
	rc522    = "mfrc522:spi:SPI0.0"
)

// setups are the ways of wiring that the benchmarks and the soak test cover.
var setups = []struct {
	name  string
	specs []string
}{
	{"pn532-spi", []string{onSPI}},
	{"pn532-uart", []string{onSerial}},
	{"pn532-i2c", []string{onI2C}},
	{"mfrc522", []string{rc522}},
	{"8-pn532", eightSeats(onSPI)},
	{"8-mfrc522", eightSeats(rc522)},
}

// eightSeats puts eight readers on one bus, taking the given kinds in turn.
func eightSeats(kinds ...string) (specs []string) {
	for i, pin := range []int{5, 6, 12, 13, 16, 22, 26, 27} {
		specs = append(specs, fmt.Sprintf("%s,cs=GPIO%d,seat=%d", kinds[i%len(kinds)], pin, i+1))
	}
	return specs
}

// allQuirks sets each unconfirmed fact the other way, alone and all together.
func allQuirks(kind hw.Kind) map[string]rig.Quirks {
	all := map[string]rig.Quirks{
		"plain":       {},
		"quick tags":  {Tags: emu.TagQuirks{PowerUp: ms, PowerDown: 5 * ms}},
		"loser rests": {Tags: emu.TagQuirks{LoserRests: true}},
		"everything": {
			Tags: emu.TagQuirks{PowerUp: ms, PowerDown: 5 * ms, LoserRests: true},
			PN532: pn532.Quirks{
				AckTime: 15 * ms, ErrorWithoutAck: true, ErrorOnBadChecksum: true, BusyIgnoresCommands: true,
				LosesFirstCommand: true, WorksAfterReset: true, DeselectLeavesAwake: true,
				Tail: 0xFF, Padding: -1, Dribble: true,
			},
			MFRC522: mfrc522.Quirks{
				Version: 0xB2, CollisionInLevel: true, CollidingBitSet: true, ShortFIFO: true,
				CollisionSpoilsParity: true, AlignedBitsSet: true, OtherDefaults: true, AbsentReadsZero: true,
			},
		},
	}
	if kind == hw.PN532 {
		for name, q := range map[string]pn532.Quirks{
			"slow ack": {AckTime: 15 * ms}, "error without ack": {ErrorWithoutAck: true},
			"error on bad checksum": {ErrorOnBadChecksum: true}, "busy ignores": {BusyIgnoresCommands: true},
			"loses first": {LosesFirstCommand: true}, "works after reset": {WorksAfterReset: true},
			"deselect leaves awake": {DeselectLeavesAwake: true}, "tail FF": {Tail: 0xFF},
			"no preamble": {Padding: -1}, "padding": {Padding: 4}, "dribble": {Dribble: true},
		} {
			all[name] = rig.Quirks{PN532: q}
		}
		return all
	}
	for name, q := range map[string]mfrc522.Quirks{
		"clone": {Version: 0x12}, "collision in level": {CollisionInLevel: true},
		"colliding bit set": {CollidingBitSet: true},
		"short fifo":        {ShortFIFO: true}, "spoilt parity": {CollisionSpoilsParity: true},
		"aligned bits":   {AlignedBitsSet: true},
		"other defaults": {OtherDefaults: true}, "absent reads 00": {AbsentReadsZero: true},
	} {
		all[name] = rig.Quirks{MFRC522: q}
	}
	return all
}

// bench is a rack on an emulated board, and all that the rack has reported.
// The embedded reader is the first one.
type bench struct {
	rig.Reader
	testing.TB
	board   *emu.Board
	specs   []hw.Spec
	readers []rig.Reader
	rack    *hw.Rack

	mu       sync.Mutex
	arrivals []hw.Arrival
	healths  [][]hw.Health
}

func parse(tb testing.TB, texts ...string) (specs []hw.Spec) {
	tb.Helper()
	for _, text := range texts {
		spec, err := hw.ParseSpec(text)
		if err != nil {
			tb.Fatal(err)
		}
		specs = append(specs, spec)
	}
	return specs
}

// newBench wires the readers, and does not start them.
func newBench(tb testing.TB, quirks rig.Quirks, specs ...string) *bench {
	b := &bench{TB: tb, board: emu.NewBoard(), specs: parse(tb, specs...)}
	for _, spec := range b.specs {
		if spec.Bus != "" {
			wiring := rig.Spec{
				Kind: string(spec.Kind), Bus: string(spec.Bus), Port: spec.Port, Select: spec.Select, Reset: spec.Reset,
			}
			b.readers = append(b.readers, rig.Wire(b.board, wiring, quirks))
			b.Reader = b.readers[0]
		}
	}
	b.rack = hw.NewRackOn(b.board, hw.Handler{
		Arrived: func(a hw.Arrival) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.arrivals = append(b.arrivals, a)
		},
		Changed: func(all []hw.Health) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.healths = append(b.healths, all)
		},
	})
	tb.Cleanup(func() {
		b.rack.Close()
		if open := b.board.OpenPorts(); open != 0 {
			tb.Errorf("%d ports were left open", open)
		}
		if held := b.board.HeldPins(); held != nil {
			tb.Errorf("%v were not released", held)
		}
	})
	return b
}

// onBench runs a test on a fake clock.
func onBench(t *testing.T, quirks rig.Quirks, specs []string, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) { test(newBench(t, quirks, specs...)) })
}

// eachReader runs a test for each driver and transport.
func eachReader(t *testing.T, test func(*bench)) {
	for _, setup := range setups[:4] {
		t.Run(setup.name, func(t *testing.T) { onBench(t, rig.Quirks{}, setup.specs, test) })
	}
}

// bothWays is eachReader with all the unconfirmed facts one way, and all the other.
func bothWays(t *testing.T, test func(*bench)) { eachQuirk(t, test, "plain", "everything") }

// eachQuirk is eachReader with each setting of the unconfirmed facts, or the named ones.
func eachQuirk(t *testing.T, test func(*bench), only ...string) {
	for _, setup := range setups[:4] {
		quirks := allQuirks(parse(t, setup.specs...)[0].Kind)
		for _, name := range slices.Sorted(maps.Keys(quirks)) {
			if len(only) == 0 || slices.Contains(only, name) {
				t.Run(setup.name+"/"+name, func(t *testing.T) { onBench(t, quirks[name], setup.specs, test) })
			}
		}
	}
}

// start gives the readers a second to settle.
func (b *bench) start() {
	b.Helper()
	if err := b.rack.Use(b.specs); err != nil {
		b.Fatal(err)
	}
	time.Sleep(time.Second)
}

func raw(uid hw.UID) []byte { return emu.FromHex(string(uid)) }

// lay and lift change the first reader's field, and then let some time pass.
func (b *bench) lay(wait time.Duration, uids ...hw.UID) {
	for _, uid := range uids {
		b.Field.Lay(raw(uid))
	}
	time.Sleep(wait)
}

func (b *bench) lift(wait time.Duration, uids ...hw.UID) {
	for _, uid := range uids {
		b.Field.Lift(raw(uid))
	}
	time.Sleep(wait)
}

// taken returns the arrivals since it was last called.
func (b *bench) taken() []hw.Arrival {
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	got := b.arrivals
	b.arrivals = nil
	return got
}

// expect checks the new arrivals, each written as its tags with + between, or "foreign".
func (b *bench) expect(want ...hw.UID) {
	b.Helper()
	var got []hw.UID
	for _, a := range b.taken() {
		var text hw.UID
		if a.Foreign {
			text = "foreign"
		}
		for _, uid := range a.Tags {
			text += "+" + uid
		}
		got = append(got, hw.UID(strings.TrimPrefix(string(text), "+")))
	}
	if !reflect.DeepEqual(got, want) {
		b.Fatalf("arrivals: got %v, want %v", got, want)
	}
}

// history returns every health report so far.
func (b *bench) history() [][]hw.Health {
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.healths)
}

func (b *bench) health() []hw.Health {
	history := b.history()
	return history[len(history)-1]
}

func (b *bench) expectOK() {
	b.Helper()
	for _, h := range b.health() {
		if !h.OK || h.Problem != "" {
			b.Fatalf("not healthy: %+v", h)
		}
	}
}

// expectNoComplaint checks that no reader has ever reported a problem.
func (b *bench) expectNoComplaint() {
	b.Helper()
	for _, h := range slices.Concat(b.history()...) {
		if h.Problem != "" {
			b.Fatalf("a problem was reported: %+v", h)
		}
	}
	b.expectOK()
}

func (b *bench) expectProblem(words ...string) {
	b.Helper()
	h := b.health()[0]
	for _, word := range words {
		if h.OK || !strings.Contains(h.Problem, word) {
			b.Fatalf("want a problem with %q, got %+v", word, h)
		}
	}
}
