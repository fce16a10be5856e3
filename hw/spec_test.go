package hw_test

import (
	"strings"
	"testing"

	"gavel/hw"
)

func TestParseSpec(t *testing.T) {
	want := hw.Spec{
		Kind: hw.MFRC522, Bus: hw.SPI, Port: "SPI0.1", Select: "GPIO5", Reset: "GPIO25", KHz: 250,
		Seat: 2, Buzzer: "GPIO23", LED: "GPIO24",
	}
	if got := parse(t, want.String())[0]; got != want {
		t.Errorf("got %+v", got)
	}
	for text, want := range map[string]string{
		onSPI: onSPI, onI2C: onI2C, onSerial: onSerial, rc522: rc522, "sim": "sim", "sim,seat=8": "sim,seat=8",
		"PN532:SPI:spi0.0 , Seat=2, reset = gpio25": onSPI + ",reset=GPIO25,seat=2",
		"pn532:spi:/dev/spidev0.0":                  onSPI,
		"pn532:i2c:/dev/i2c-1":                      onI2C,
		"keyboard,format=Reversed-Hex":              "keyboard,format=reversed-hex",
		"pn532:uart:/dev/serial/by-path/pci-0:1.0":  "pn532:uart:/dev/serial/by-path/pci-0:1.0",
	} {
		if got := parse(t, text)[0].String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestBadSpecsNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		"": "write it like", "pn532": "write it like",
		"acr122:usb:1": "write it like", "sim:spi:SPI0.0": "write it like",
		"mfrc522:i2c:I2C1": "wired to SPI", "pn532:spi:0": "like SPI0.0", "pn532:i2c:SPI0.0": "like I2C1",
		"pn532:uart:": "like /dev/ttyUSB0", "pn532:uart:/dev/\x1b[2J": "like /dev/ttyUSB0",
		onSPI + ",seat=0": "from 1 up", onSPI + ",seat=9": "from 1 to 8", onSPI + ",seat=two": "whole number",
		onSPI + ",seat=1,seat=2": "given twice", onSPI + ",irq=GPIO4": `no option "irq"`, onSPI + ",": `no option ""`,
		onSPI + ",cs": "needs a value", onSPI + ",cs=5": "like GPIO25", onSPI + ",khz=9000": "100 to 5000",
		onI2C + ",cs=GPIO5": "on SPI", "sim,reset=GPIO5": "reset is for", onSPI + ",format=hex": "keyboard",
		"keyboard,format=octal": "format is hex", strings.Repeat("x", 1<<20): "longer than",
	} {
		if _, err := hw.ParseSpec(text); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 300 {
			t.Errorf("%.40q: got %.400v, want %q", text, err, want)
		}
	}
}

func TestReadersThatCannotGoTogether(t *testing.T) {
	for want, specs := range map[string][]string{
		"the limit is 8":              append(eightSeats(onSPI), "sim"),
		"a select pin of its own":     {onSPI, rc522},
		"to share SPI0.0":             {onSPI, rc522 + ",cs=GPIO5"},
		"both use GPIO5":              {onSPI + ",cs=GPIO5", rc522 + ",cs=GPIO6,led=GPIO5"},
		"I2C1 takes only one":         {onI2C, onI2C + ",seat=2"},
		"/dev/ttyUSB0 takes only one": {onSerial, onSerial},
		"only one keyboard":           {"keyboard", "keyboard,seat=2"},
		"GPIO5 is given two jobs":     {onSPI + ",cs=GPIO5,reset=GPIO5"},
		"GPIO10 is one of the pins":   {onSPI, "sim,led=GPIO10"},
		"GPIO8 is one of the pins":    {onSPI + ",reset=GPIO8"},
	} {
		if err := hw.CheckSpecs(parse(t, specs...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", specs, err, want)
		}
	}
	if err := hw.CheckSpecs(parse(t, onSPI, "mfrc522:spi:SPI0.1", onI2C, onSerial, "keyboard", "sim")); err != nil {
		t.Error(err)
	}
}

func TestParseUID(t *testing.T) {
	for text, want := range map[string]hw.UID{
		"04a1b2c3d4e580": card, " 04:A1:B2:C3:D4:E5:80\r\n": card,
		"de ad be ef": token, "DE-AD-BE-EF": token, string(long): long,
		"": "", "4A1B2C3D4E580": "", "04A1B2C3D4": "", "DEADBEEG": "",
	} {
		if got, err := hw.ParseUID(text); got != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
