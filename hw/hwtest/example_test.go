package hwtest_test

import (
	"fmt"
	"testing"

	"gavel/hw"
	"gavel/hw/hwtest"
)

func ExampleRig() {
	t := &exampleT{} // A test has its own.
	defer t.end()

	rig := hwtest.NewRig(t, "mfrc522:spi:SPI0.0,seat=2")
	arrivals := make(chan hw.Arrival, 1)
	rack := rig.NewRack(hw.Handler{Arrived: func(a hw.Arrival) { arrivals <- a }})
	if err := rack.Use(rig.Specs); err != nil {
		t.Fatal(err)
	}
	rig.Antennas[0].Tap("04A1B2C3D4E580")
	arrival := <-arrivals
	fmt.Println(arrival.Tags, "at seat", arrival.Seat)
	// Output: [04A1B2C3D4E580] at seat 2
}

// exampleT is as much of a test as a rig needs.
type exampleT struct {
	testing.TB
	cleanups []func()
}

func (*exampleT) Helper()                           {}
func (*exampleT) Fatal(args ...any)                 { panic(fmt.Sprint(args...)) }
func (*exampleT) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (t *exampleT) Cleanup(cleanup func())          { t.cleanups = append(t.cleanups, cleanup) }

func (t *exampleT) end() {
	for _, cleanup := range t.cleanups {
		cleanup()
	}
}
