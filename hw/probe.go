package hw

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gavel/hw/internal/nfc"
	"gavel/hw/internal/trace"
)

// probeLimit bounds a probe, of a stuck bus too.
const probeLimit = 5 * time.Second

// Report is what a probe found. The reader answered if there are no findings.
type Report struct {
	// Chip names the chip and its version.
	Chip string
	// Findings are the possible causes of a failure, the likeliest first.
	Findings []Finding
}

// Probe asks whether the reader that spec describes is there. It touches that
// port and those pins alone, and leaves the field off. A reader in use is not
// disturbed, and answers for itself. It usually takes under half a second and
// never over five, so keep it off a screen's thread.
func (r *Rack) Probe(ctx context.Context, spec Spec) Report {
	return r.probeWith(ctx, spec, wiring.askVersion)
}

// Trace is Probe, and then one scan. It also returns each transfer with its time,
// a line each, for a bug report. That shows no tag's UID, and is empty if no port
// was tried. The scan takes no turn, so it may spoil one of a reader in use.
func (r *Rack) Trace(ctx context.Context, spec Spec) (Report, string) {
	steps := trace.New()
	report := r.probeWith(ctx, spec, func(w wiring) (string, error) { return w.askVersionAndScan(steps) })
	return report, steps.String()
}

// versionQuery opens a chip's port, hears its version, and closes the port.
type versionQuery func(wiring) (version string, err error)

func (r *Rack) probeWith(ctx context.Context, spec Spec, askVersion versionQuery) Report {
	if err := CheckSpecs([]Spec{spec}); err != nil {
		return failed(fmt.Sprintf("This cannot work: %v.", err), "Mend the reader's spec.")
	}
	switch spec.Kind {
	case Keyboard:
		return Report{Chip: "USB keyboard reader, which shows itself only by typing"}
	case Simulated:
		return Report{Chip: "Simulated PN532"}
	}
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	done := make(chan Report, 1)
	go func() { done <- r.probe(ctx, spec, askVersion) }()
	select {
	case report := <-done:
		return report
	case <-ctx.Done():
		return Report{Findings: findings(spec, errStuck)}
	}
}

func failed(problem, remedy string) Report { return Report{Findings: []Finding{{problem, remedy}}} }

func (r *Rack) probe(ctx context.Context, spec Spec, askVersion versionQuery) Report {
	if !take(ctx, r.probing) {
		return Report{Findings: findings(spec, errStuck)}
	}
	defer r.probing.Unlock()
	var readers []*reader
	r.locked(func() { readers = r.readers })
	var others []Spec
	for _, rd := range readers {
		if spec.clash(rd.spec) == nil && (spec.Select == "" || !slices.Contains(rd.spec.pins(), spec.Select)) {
			others = append(others, rd.spec)
			continue
		}
		if report, final := r.borrow(ctx, rd, spec); final {
			return report
		}
		defer rd.port.Unlock()
	}
	for _, other := range others {
		if slices.Contains(other.pins(), spec.Reset) {
			spec.Reset = "" // A pulse would upset that reader.
		}
	}

	chip, err := askVersion(r.wiringOf(spec, others))
	if err == nil {
		return Report{Chip: chip}
	}
	if spec.Bus == SPI && errors.Is(err, nfc.ErrNoAnswer) {
		// The two boards are easily mistaken, and are wired alike.
		other := spec
		other.Kind = map[Kind]Kind{PN532: MFRC522, MFRC522: PN532}[spec.Kind]
		if chip, err := askVersion(r.wiringOf(other, others)); err == nil {
			problem := fmt.Sprintf("Another chip answers there: %s.", chip)
			return failed(problem, fmt.Sprintf("Choose %s instead.", other))
		}
	}
	return Report{Findings: r.findings(spec, err)}
}

// borrow takes the port of a failing reader, between two of its tries. Of one
// that works, or is stuck, it returns the report instead.
func (r *Rack) borrow(ctx context.Context, rd *reader, spec Spec) (report Report, final bool) {
	for {
		var stats Stats
		r.locked(func() { stats = Stats{Health: rd.health, Chip: rd.meter.totals.Chip} })
		same := rd.spec.Kind == spec.Kind && rd.spec.Port == spec.Port && rd.spec.Select == spec.Select
		switch {
		case stats.OK && same:
			return Report{Chip: stats.Chip}, true
		case stats.OK:
			problem := fmt.Sprintf("The reader %s is working there.", rd.spec)
			return failed(problem, "Keep that one, or take it out first."), true
		}
		select {
		case rd.port <- struct{}{}:
			return Report{}, false
		case <-ctx.Done():
			return Report{Findings: findings(spec, errStuck)}, true
		case <-time.After(firstBackOff / 4):
		}
	}
}

// askVersion opens the port just long enough to hear the chip's version.
func (w wiring) askVersion() (version string, err error) {
	chip, held, err := w.open()
	if err != nil {
		return "", err
	}
	defer held.Close()
	return chip.Start()
}

// askVersionAndScan is askVersion with a trace. How the scan goes is only noted there.
func (w wiring) askVersionAndScan(steps *trace.Trace) (version string, err error) {
	w.host = trace.Host{Inner: w.host, Trace: steps, LowBitFirst: w.spec.Kind == PN532}
	steps.Note("trying for the chip %s", w.spec.Kind)
	chip, held, err := w.open()
	if err != nil {
		return "", err
	}
	defer held.Close()
	version, err = chip.Start()
	if err != nil {
		steps.Note("it did not start: %v", err)
		return "", err
	}
	steps.Note("started: %s", version)
	time.Sleep(nfc.PowerDown)
	steps.Guard(func() bool {
		var tags []nfc.Tag
		err := chip.Field(true)
		if err == nil {
			time.Sleep(nfc.PowerUp)
			tags, err = chip.List()
		}
		if err := cmp.Or(err, chip.Field(false)); err != nil {
			steps.Note("the scan failed: %v", err)
			return false
		}
		steps.Note("tags found: %d", len(tags))
		return len(tags) == 0
	})
	return version, nil
}
