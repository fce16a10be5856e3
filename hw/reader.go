package hw

import (
	"context"
	"errors"
	"time"

	"gavel/hw/internal/bus"
	"gavel/hw/internal/nfc"
)

const (
	checkEvery = 4 * time.Second

	// makeUpScans is how often a spoilt scan is repeated within one turn.
	makeUpScans = 2
	// garbledLimit is how many garbled scans in a row make a fault.
	garbledLimit = 4
	// quietRestartTime is how long a reader is restarted without a word, so that a
	// hiccup does not stop the game's clock.
	quietRestartTime = 600 * time.Millisecond
	// stallLimit is how long a reader may go without a clean scan before that
	// is reported, even if it is stuck inside the kernel.
	stallLimit = 2 * time.Second

	firstBackOff = 100 * time.Millisecond
	lastBackOff  = 2 * time.Second
)

// reader scans one chip and keeps it going.
type reader struct {
	spec   Spec
	wiring wiring
	rack   *Rack
	// turns is shared with the other readers, or nil if its field is the only one.
	turns *turns
	// port is held while its port is open, so that a probe can go in between.
	port bus.Lock

	// The rack's mutex guards these. Only the reader's goroutine changes presence.
	health   Health
	presence presence
	meter    meter

	// These belong to the reader's goroutine.
	fieldOn    bool
	tagsFresh  bool      // no listing can have halted one since the field was last off
	restarted  bool      // and has not had a turn since
	workedAt   time.Time // when the chip last got through a scan
	checkedAt  time.Time
	switchTime time.Duration // how long the field last took to come on
	watchdog   *time.Timer
}

// newReader prepares one of a set of readers. The caller holds mu.
func (r *Rack) newReader(spec Spec, all []Spec) *reader {
	rd := &reader{
		spec:     spec,
		wiring:   r.wiringOf(spec, all),
		rack:     r,
		port:     bus.NewLock(),
		health:   Health{Reader: spec.String(), OK: spec.Kind == Keyboard},
		presence: presence{lying: map[UID]sighting{}},
	}
	for _, other := range all {
		if spec.wired() && other.wired() && other != spec {
			rd.turns = r.turns
		}
	}
	return rd
}

// run keeps the reader going until ctx ends. After a fault, the driver has already
// retried and aborted; next come fresh starts, and then the reset pin and a
// reopened port, at growing intervals.
func (rd *reader) run(ctx context.Context) {
	rd.watchdog = time.AfterFunc(stallLimit, func() { rd.rack.stalled(rd) })
	defer rd.watchdog.Stop()
	rd.workedAt = time.Now()
	for backOff := firstBackOff; ctx.Err() == nil; backOff = min(2*backOff, lastBackOff) {
		began := time.Now()
		err := rd.session(ctx)
		if ctx.Err() != nil {
			return
		}
		rd.rack.setHealth(rd, rd.rack.explain(rd.spec, err))
		if rd.workedAt.After(began) {
			backOff = firstBackOff
		}
		sleep(ctx, backOff)
	}
}

// session uses the port from opening to closing, and says what ended that.
func (rd *reader) session(ctx context.Context) error {
	if !take(ctx, rd.port) {
		return ctx.Err()
	}
	defer rd.port.Unlock()
	chip, held, err := rd.wiring.open()
	if err != nil {
		return err
	}
	defer held.Close()
	for {
		version, err := rd.start(chip)
		if err == nil {
			rd.rack.locked(func() {
				rd.meter.started(version)
				rd.presence.restarted()
			})
			err = rd.watch(ctx, chip)
		}
		if time.Since(rd.workedAt) >= quietRestartTime || !sleep(ctx, time.Millisecond) {
			return err
		}
	}
}

// start reports a chip's silence when the time for quiet restarts is up, though
// the driver may go on waiting for a slow USB adapter.
func (rd *reader) start(chip nfc.Chip) (version string, err error) {
	silent := time.AfterFunc(quietRestartTime, func() { rd.rack.reportIfNew(rd, nfc.ErrNoAnswer) })
	defer silent.Stop()
	return chip.Start()
}

// watch scans until a fault, or until ctx ends.
func (rd *reader) watch(ctx context.Context, chip nfc.Chip) error {
	rd.fieldOn, rd.restarted, rd.checkedAt = false, true, time.Now()
	garbled := 0
	rest := nfc.PowerDown
	if rd.tagsFresh {
		rest = 0
	}
	for sleep(ctx, rest) {
		began := time.Now()
		err := rd.takeTurn(ctx, chip)
		switch {
		case err == nil || errors.Is(err, nfc.ErrUnclear):
			rd.workedAt, garbled = time.Now(), 0
		case errors.Is(err, nfc.ErrGarbled) && garbled+1 < garbledLimit:
			garbled++
		default:
			return err
		}
		if err == nil && rd.presence.settled() {
			rd.watchdog.Reset(stallLimit)
			rd.rack.setHealth(rd, "")
		}
		rest = rd.rack.pace.rest(time.Since(began), rd.fieldOn)
		if !rd.presence.settled() {
			rest = nfc.PowerDown // Until it has, no tap counts.
		}
	}
	return chip.Field(false)
}

// takeTurn scans while no other reader's field is on.
func (rd *reader) takeTurn(ctx context.Context, chip nfc.Chip) error {
	checking := time.Since(rd.checkedAt) >= checkEvery
	if checking {
		if err := chip.Check(); err != nil {
			return err
		}
		rd.checkedAt = time.Now()
	}
	var turn *turn
	if rd.turns != nil {
		turn = rd.turns.begin(ctx, rd.restarted)
		if turn == nil {
			return ctx.Err()
		}
		defer turn.end()
	}
	result := rd.scan(chip, turn)
	if rd.restarted {
		rd.restarted = false
		result = rd.confirmAbsence(chip, turn, result)
	}
	// Switching the field off puts every tag back into the same state, whatever
	// happened. A lone reader with no tag about can spare itself the trouble.
	if result.err == nil && rd.turns == nil && len(rd.presence.lying) == 0 && !checking {
		return nil
	}
	err := rd.fieldOff(chip, result.err)
	// Among several readers, the next turn may be further off than a tap lasts.
	// So a scan that was spoilt is made up for at once.
	for try := 0; rd.turns != nil && try < makeUpScans && spoilt(err); try++ {
		time.Sleep(nfc.PowerDown)
		err = rd.fieldOff(chip, rd.scan(chip, turn).err)
	}
	return err
}

func spoilt(err error) bool { return errors.Is(err, nfc.ErrUnclear) || errors.Is(err, nfc.ErrGarbled) }

// confirmAbsence makes up for the scans that a restart has cost. A tag that was
// lifted before it must be known to have gone by the time that it is tapped again.
func (rd *reader) confirmAbsence(chip nfc.Chip, turn *turn, latest scanResult) scanResult {
	for misses := 1; misses < goneMisses && latest.empty() && len(rd.presence.lying) > 0; misses++ {
		time.Sleep(nfc.PowerUp)
		latest = rd.scan(chip, turn)
	}
	return latest
}

// scan lists the tags, and tells the rack.
func (rd *reader) scan(chip nfc.Chip, turn *turn) (result scanResult) {
	start := time.Now()
	if !rd.fieldOn {
		result.err = rd.powerTags(chip, turn)
	}
	if result.err == nil {
		rd.tagsFresh = false
		result.tags, result.err = chip.List()
	}
	result.took = time.Since(start)
	rd.rack.observe(rd, result)
	return result
}

// powerTags switches the field on. A chip that is far slower about it than last
// time has most likely been reset, and has no field: the others need not wait
// while the driver makes sure.
func (rd *reader) powerTags(chip nfc.Chip, turn *turn) error {
	if rd.switchTime > 0 {
		turn.limit(2*rd.switchTime + lateSwitch)
	}
	start := time.Now()
	if err := chip.Field(true); err != nil {
		return err
	}
	rd.fieldOn, rd.switchTime = true, time.Since(start)
	turn.limit(longestTurn)
	time.Sleep(nfc.PowerUp)
	return nil
}

// fieldOff follows a scan, and returns the graver of its error and the scan's.
func (rd *reader) fieldOff(chip nfc.Chip, scanErr error) error {
	rd.fieldOn = false
	if errors.Is(scanErr, nfc.ErrNoAnswer) {
		return scanErr // It would only be another wait. The restart will do it.
	}
	err := chip.Field(false)
	rd.tagsFresh = err == nil
	if err != nil && (scanErr == nil || errors.Is(scanErr, nfc.ErrUnclear)) {
		return err
	}
	return scanErr
}

// scanResult is what one scan found. Only one with no error proves an absence.
type scanResult struct {
	tags []nfc.Tag
	err  error
	took time.Duration
}

// empty says whether the scan proves that no tag is there.
func (s scanResult) empty() bool { return s.err == nil && len(s.tags) == 0 }

// sleep says whether it slept to the end.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return ctx.Err() == nil
	}
}
