package readers_test

import (
	"fmt"
	"slices"
	"testing"

	"gavel/hw/hwtest"
	"gavel/ui/touch/internal/touchtest"
)

func TestFindingAndChoosingReaders(t *testing.T) {
	r := touchtest.New(t, "")
	chips := hwtest.NewRig(t, "mfrc522:spi:SPI0.0,reset=GPIO25", "pn532:uart:/dev/ttyUSB0")
	readers := r.WithReaders(chips)
	chose := func(want string) {
		t.Helper()
		if readers.Chosen != want {
			t.Fatalf("chose %s, want %s", readers.Chosen, want)
		}
	}
	r.Visit("none", "Menu", "Readers")
	r.Visit("find", "Find a reader")
	r.Want("Found: ", "Another chip answers there", "Not tried")
	r.Visit("missing", "PN532 on I2C")
	r.Want("It does not work yet", "/dev/i2c-1")
	r.Visit("found", "Back", "RC522 on SPI")
	r.Want("It answers")
	r.Visit("pins", "Buzzer")
	for _, taken := range []string{"GPIO8", "GPIO10", "GPIO25"} {
		if slices.Contains(r.Labels(), taken) {
			t.Errorf("%s is offered", taken)
		}
	}
	r.Visit("seats", "GPIO18", "Seat")
	r.Touch("Seat 2", "Use it")
	const first = "mfrc522:spi:SPI0.0,reset=GPIO25,seat=2,buzzer=GPIO18"
	chose("[" + first + "]")
	r.Await("Ready")

	r.Touch("Add a reader", "PN532 on ttyUSB0")
	r.Want("It answers")
	r.Touch("Use it")
	r.Visit("keyboard", "Add a reader", "USB keyboard reader")
	r.Visit("formats", "It types")
	r.Touch("Decimal", "Use it")
	chose("[" + first + " pn532:uart:/dev/ttyUSB0 keyboard,format=decimal]")
	r.Await("USB keyboard reader")
	r.Check("three")
	r.Touch("PN532 on ttyUSB0", "Remove")
	chose("[" + first + " keyboard,format=decimal]")

	r.Visit("checkup", "Check-up")
	r.Want("I2C is not enabled", "raspi-config")
}

func TestAReaderOfTheWrongKindIsReplaced(t *testing.T) {
	r := touchtest.New(t, "")
	readers := r.WithReaders(hwtest.NewRig(t, "mfrc522:spi:SPI0.0,reset=GPIO25"), "pn532:spi:SPI0.0,reset=GPIO25")
	r.Await("Fault")
	r.Visit("instead", "Reader Fault", "Add a reader", "RC522 on SPI")
	r.Want("It answers", "It would replace the PN532 on SPI0.0")
	r.Touch("Use it")
	r.Await("Ready")
	if readers.Chosen != "[mfrc522:spi:SPI0.0,reset=GPIO25]" {
		t.Error(readers.Chosen)
	}
}

func TestASecondReaderOnOneSPIPort(t *testing.T) {
	r := touchtest.New(t, "")
	readers := r.WithReaders(hwtest.NewRig(t, "pn532:spi:SPI0.0,cs=GPIO5,reset=GPIO25", "pn532:spi:SPI0.0,cs=GPIO6"),
		"pn532:spi:SPI0.0,cs=GPIO5,reset=GPIO25")
	r.Await("Ready")
	r.Visit("clash", "Menu", "Readers", "Add a reader", "PN532 on SPI")
	r.Want("each needs a select pin")
	r.Touch("Select pin", "GPIO6", "Try it")
	r.Want("It answers")
	if err := r.Table.SetPIN("1234"); err != nil {
		t.Fatal(err)
	}
	r.Touch("Use it")
	if readers.Chosen != "" {
		t.Fatal("it did not ask for the PIN")
	}
	r.Write("1234\n")
	if readers.Chosen != "[pn532:spi:SPI0.0,cs=GPIO5,reset=GPIO25 pn532:spi:SPI0.0,cs=GPIO6]" {
		t.Error(readers.Chosen)
	}
}

func TestFiguresAndAFailingReader(t *testing.T) {
	r := touchtest.New(t, touchtest.LawsMatch(touchtest.ShortNames[:2]))
	chips := hwtest.NewRig(t, "pn532:spi:SPI0.0")
	r.WithReaders(chips, "pn532:spi:SPI0.0")
	r.Await("Ready")
	r.Touch("Reader Ready", "Read rate")
	chips.Antennas[0].WaitScanning()
	chips.Antennas[0].Lay("04A1B2C3")
	r.Await("1 tag on it")
	r.Want("100.0%")
	r.WantNo("04A1B2C3", "not enrolled")
	r.Check("figures")

	chips.Connect(0, false)
	r.Await("Reader not connected")
	r.Check("figures-fault")
	r.ToTable()
	r.Want("Fault")
	r.Visit("fault", "Reader Fault")
	r.Want("Check the wires", "mode switches")
	r.Visit("fault-reader", "PN532 on SPI0.0")
	r.ToTable()
	r.TapSticker(1)
	r.Want("That tag is not enrolled")
}

func TestEightReadersFit(t *testing.T) {
	r := touchtest.New(t, "")
	specs := []string{
		"pn532:uart:/dev/serial/by-id/usb-Silicon_Labs_CP2102_USB_to_UART_Bridge_Controller_0001-if00-port0,seat=8",
	}
	for seat, pin := range []int{5, 6, 12, 13, 16, 20, 21} {
		specs = append(specs, fmt.Sprintf("mfrc522:spi:SPI0.0,cs=GPIO%d,seat=%d", pin, seat+1))
	}
	r.WithReaders(hwtest.NewRig(t, specs[1:]...), specs...)
	r.Await("Fault")
	r.Visit("long", "Reader Fault", "PN532")
	r.Visit("list", "Back")
	if _, offered := r.Find("Add a reader"); offered {
		t.Error("a ninth reader is offered")
	}
	r.Visit("figures", "Read rate")
}
