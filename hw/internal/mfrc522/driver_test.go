package mfrc522

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"periph.io/x/conn/v3/physic"
	"periph.io/x/conn/v3/spi"

	"gavel/hw/internal/bus"
	"gavel/hw/internal/emu"
	"gavel/hw/internal/nfc"
)

// recorder notes each transfer as "sent" or "sent > received".
type recorder struct {
	spi.Conn
	log []string
}

func (c *recorder) Tx(w, r []byte) error {
	err := c.Conn.Tx(w, r)
	line := fmt.Sprintf("% X", w)
	if len(r) > 0 {
		line += fmt.Sprintf(" > % X", r[1:])
	}
	c.log = append(c.log, line)
	return err
}

// started returns a driver whose field is on, with these tags awake in it.
func started(t *testing.T, uids ...string) (*Driver, *recorder) {
	field, board := &emu.Field{}, emu.NewBoard()
	for _, uid := range uids {
		field.Lay(emu.FromHex(uid))
	}
	board.WireSPI("SPI0.0", "", NewEmulator(field, Quirks{}))
	port, _ := board.OpenSPI("SPI0.0")
	wire := &recorder{}
	device, _ := bus.ConnectSPI(recordedPort{port, wire}, physic.MegaHertz, bus.NewLock())
	d := New(device)
	if _, err := d.Start(); err != nil {
		t.Fatal(err)
	}
	if err := d.Field(true); err != nil {
		t.Fatal(err)
	}
	time.Sleep(nfc.PowerUp)
	return d, wire
}

func TestGoldenTransfers(t *testing.T) {
	// 12 loads the FIFO and 92 reads it, 1A is BitFraming, 8C Error and 9C Coll.
	const fifo5, fifo3, fifo2 = "92 92 92 92 92 00 > ", "92 92 92 00 > ", "92 92 00 > "
	for uids, want := range map[string][]string{
		"": {
			"02 0F", "EE 00 > 92", "28 83",
			"02 00", "08 7F", "14 80", "12 26", "1A 07", "02 0C", "1A 87", "88 00 > 41",
		},
		"04A1B2C3D4E580": {
			"12 26", fifo2 + "44 00",
			"12 93 20", "1A 00", fifo5 + "88 04 A1 B2 9F", "12 93 70 88 04 A1 B2 9F AE 4B", fifo3 + "04 DA 17",
			"12 95 20", fifo5 + "C3 D4 E5 80 72", "12 95 70 C3 D4 E5 80 72 3B B1", fifo3 + "00 FE 51", "12 50 00 57 CD",
		},
		"86A083EE 169A0A3B": {
			"12 93 20", "1A 00", "8C 00 > 08", fifo5 + "06 00 00 00 00", "9C 00 > 05",
			"12 93 25 16", "1A 55", fifo5 + "00 9A 0A 3B BD", "12 93 70 16 9A 0A 3B BD 3B 2B", "1A 00",
		},
		"04A1B201020304 04A3B201020304 04A3B601020304": {
			"12 93 20", fifo5 + "88 04 01 00 00", "9C 00 > 12",
			"12 93 42 88 04 03", "1A 22", fifo3 + "A0 02 00", "9C 00 > 0B",
			"12 93 53 88 04 A3 06", "1A 33", fifo2 + "B0 99", "12 93 70 88 04 A3 B6 99 40 FC",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			d, wire := started(t, strings.Fields(uids)...)
			if tags, err := d.List(); err != nil || len(tags) != len(strings.Fields(uids)) {
				t.Fatalf("%s: got %X, %v", uids, tags, err)
			}
			rest := wire.log
			for _, line := range want {
				at := slices.Index(rest, line)
				if at < 0 {
					t.Fatalf("%s: no %q in its place in\n%s", uids, line, strings.Join(wire.log, "\n"))
				}
				rest = rest[at+1:]
			}
		})
	}
}

func TestEmulatorIsStrict(t *testing.T) {
	for name, spoil := range map[string]setting{
		"no 100% ASK": {regTxASK, 0}, "antenna off": {regTxControl, antennaOff}, "another speed": {regTxMode, 0x10},
	} {
		synctest.Test(t, func(t *testing.T) {
			d, _ := started(t, "DEADBEEF")
			d.write(spoil.reg, spoil.value)
			if tags, _ := d.List(); len(tags) != 0 {
				t.Errorf("%s: the tag was read", name)
			}
			before := d.read(regComIrq)
			d.write(regComIrq, 0)
			if before == 0 || d.read(regComIrq) != before {
				t.Error("writing 00 must clear no interrupt flag")
			}
		})
	}
}

// recordedPort puts a recorder on the connection that it makes.
type recordedPort struct {
	spi.PortCloser
	wire *recorder
}

func (p recordedPort) Connect(clock physic.Frequency, mode spi.Mode, bits int) (spi.Conn, error) {
	conn, err := p.PortCloser.Connect(clock, mode, bits)
	p.wire.Conn = conn
	return p.wire, err
}
