package hw_test

import (
	"fmt"
	"log"

	"gavel/hw"
)

func ExampleRack() {
	arrivals := make(chan hw.Arrival)
	rack := hw.NewRack(hw.Handler{Arrived: func(a hw.Arrival) { arrivals <- a }})
	defer rack.Close()

	// On a Pi this might be "pn532:spi:SPI0.0,reset=GPIO25,seat=2".
	spec, err := hw.ParseSpec("sim,seat=2")
	if err == nil {
		err = rack.Use([]hw.Spec{spec})
	}
	if err != nil {
		log.Print(err)
		return
	}
	rack.Sim().Tap("04A1B2C3D4E580")
	a := <-arrivals
	fmt.Println(a.Tags, "at seat", a.Seat)
	// Output: [04A1B2C3D4E580] at seat 2
}

func ExampleParseSpec() {
	spec, err := hw.ParseSpec("MFRC522:spi:/dev/spidev0.0, cs=gpio5, seat=1")
	fmt.Println(spec, err)
	_, err = hw.ParseSpec("mfrc522:i2c:I2C1")
	fmt.Println(err)
	// Output:
	// mfrc522:spi:SPI0.0,cs=GPIO5,seat=1 <nil>
	// reader "mfrc522:i2c:I2C1": an MFRC522 is wired to SPI, as in mfrc522:spi:SPI0.0
}

func ExampleRack_TypedLine() {
	rack := hw.NewRack(hw.Handler{})
	defer rack.Close()
	if err := rack.Use([]hw.Spec{{Kind: hw.Keyboard}}); err != nil {
		log.Print(err)
		return
	}
	// Many USB readers type a UID as a decimal number, last byte first.
	arrival, isTag := rack.TypedLine("4022250974")
	fmt.Println(arrival.Tags, isTag)
	// Output: [DEADBEEF] true
}

func ExampleSystem_Check() {
	// A program would ask hw.ThisSystem(). This one has no files at all.
	system := hw.System{Root: "testdata/nowhere", User: 1000}
	for _, finding := range system.Check([]hw.Spec{{Kind: hw.PN532, Bus: hw.SPI, Port: "SPI0.0"}}) {
		fmt.Println(finding.Problem)
		fmt.Println(finding.Remedy)
	}
	// Output:
	// There is no /dev/spidev0.0, and this is not a Raspberry Pi.
	// Use a USB keyboard reader, or a PN532 on a USB serial adapter.
}
