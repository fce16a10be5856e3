package hw

import (
	"context"

	"periph.io/x/conn/v3/gpio"

	"gavel/hw/internal/bus"
)

// Signal sounds the buzzers and flashes the LEDs that the specs name, if any.
// It never waits.
func (r *Rack) Signal(s Signal) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.signals != nil {
		r.signals.offer(s)
	}
}

// indicate plays signals on the readers' buzzers and LEDs until ctx ends, and
// leaves them off. A buzzer must be of the kind that makes its own tone.
func (r *Rack) indicate(ctx context.Context, signals signalQueue, readers []*reader) {
	var indicators []*indicator
	for _, rd := range readers {
		for _, name := range []string{rd.spec.Buzzer, rd.spec.LED} {
			if name != "" {
				indicators = append(indicators, &indicator{reader: rd, name: name})
			}
		}
	}
	set := func(level gpio.Level) {
		for _, i := range indicators {
			i.set(level)
		}
	}
	set(gpio.Low)
	signals.serve(ctx, func(tune []beep) {
		for _, b := range tune {
			set(gpio.High)
			sleep(ctx, b.length)
			set(gpio.Low)
			if !sleep(ctx, b.gap) {
				return
			}
		}
	})
	for _, i := range indicators {
		i.release()
	}
}

// indicator is a reader's buzzer or LED.
type indicator struct {
	reader *reader
	name   string
	// pin is nil until it could be had. Each signal asks for it again.
	pin bus.Pin
	// fault is what the reader's figures say about it.
	fault Finding
}

func (i *indicator) set(level gpio.Level) {
	rack, meter := i.reader.rack, &i.reader.meter
	var err error
	if i.pin == nil {
		i.pin, err = rack.host.OpenPin(i.name, level)
	} else {
		err = i.pin.Out(level)
	}
	rack.locked(func() {
		meter.withdraw(i.fault)
		if err != nil {
			i.fault = pinFinding(err)
			meter.note(i.fault)
		}
	})
}

func (i *indicator) release() {
	if i.pin != nil {
		_ = i.pin.Close() // It is off, and there is nobody to tell.
	}
}
