package hw

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Stats are a running reader's figures. Counts go back to the last
// [Rack.Use], and rates and times cover the last few seconds.
type Stats struct {
	Health
	// Chip names the chip and its version, once it has answered.
	Chip string

	ScansPerSecond float64
	// EmptyScan and TagScan are the median times of clean scans without and
	// with a tag, or 0 if there has been none lately.
	EmptyScan, TagScan time.Duration
	SlowestScan        time.Duration

	// Scans includes the FailedScans, which were garbled or not answered.
	Scans, FailedScans int
	// Reads counts the times that a tag answered, and Dropouts the times that
	// one was missed and then proved to be still there.
	Reads, Dropouts int
	Arrivals        int
	// Restarts counts the times that the chip had to be set up again.
	Restarts int

	// Lying is what is on the reader now, phones and bank cards apart.
	Lying []UID
	// Findings are faults that do not stop the reader, such as a buzzer's pin.
	Findings []Finding
}

// ReadRate is the share of scans, from 0 to 1, that saw a tag which lay there.
// It is 0 until one has been read.
func (s Stats) ReadRate() float64 { return float64(s.Reads) / float64(max(s.Reads+s.Dropouts, 1)) }

// String gives the figures on one line, for a terminal or a bug report.
func (s Stats) String() string {
	if s.Scans == 0 {
		return fmt.Sprintf("no scans, arrivals %d", s.Arrivals)
	}
	parts := []string{s.Chip, fmt.Sprintf("%.0f scans/s", s.ScansPerSecond)}
	add := func(what string, d time.Duration) {
		if d > 0 {
			parts = append(parts, fmt.Sprintf("%s %.1f ms", what, d.Seconds()*1000))
		}
	}
	add("empty scan", s.EmptyScan)
	add("with a tag", s.TagScan)
	add("slowest", s.SlowestScan)
	if s.Reads > 0 {
		chances := s.Reads + s.Dropouts
		parts = append(parts, fmt.Sprintf("read rate %.1f%% (%d of %d)", 100*s.ReadRate(), s.Reads, chances))
	}
	parts = append(parts,
		fmt.Sprintf("arrivals %d", s.Arrivals),
		fmt.Sprintf("failed scans %d of %d", s.FailedScans, s.Scans),
		fmt.Sprintf("restarts %d", s.Restarts))
	return strings.Join(parts, "; ")
}

// Stats returns each reader's figures, in the order given to Use.
func (r *Rack) Stats() []Stats {
	r.mu.Lock()
	defer r.mu.Unlock()
	all := make([]Stats, len(r.readers))
	for i, rd := range r.readers {
		s := rd.meter.stats()
		s.Health, s.Reads, s.Dropouts = rd.health, rd.presence.reads, rd.presence.dropouts
		for uid := range rd.presence.lying {
			if uid != foreign && rd.health.OK {
				s.Lying = append(s.Lying, uid)
			}
		}
		slices.Sort(s.Lying)
		all[i] = s
	}
	return all
}

// meterWindow is how far back rates and times look.
const meterWindow = 3 * time.Second

// meter collects one reader's figures.
type meter struct {
	totals Stats
	recent []timedScan
}

type timedScan struct {
	scanResult
	at time.Time
}

func (m *meter) started(chip string) {
	if m.totals.Chip != "" {
		m.totals.Restarts++
	}
	m.totals.Chip = chip
}

func (m *meter) scanned(result scanResult) {
	m.totals.Scans++
	if result.err != nil {
		m.totals.FailedScans++
	}
	m.forget()
	m.recent = append(m.recent, timedScan{result, time.Now()})
}

// lastError is what went wrong in the latest scan, if that was recent.
func (m *meter) lastError() error {
	m.forget()
	if len(m.recent) == 0 {
		return nil
	}
	return m.recent[len(m.recent)-1].err
}

func (m *meter) note(f Finding) {
	if !slices.Contains(m.totals.Findings, f) {
		m.totals.Findings = append(m.totals.Findings, f)
	}
}

func (m *meter) withdraw(f Finding) {
	m.totals.Findings = slices.DeleteFunc(m.totals.Findings, func(noted Finding) bool { return noted == f })
}

func (m *meter) forget() {
	for len(m.recent) > 0 && time.Since(m.recent[0].at) > meterWindow {
		m.recent = m.recent[1:]
	}
}

func (m *meter) stats() Stats {
	m.forget()
	s := m.totals
	s.Findings = slices.Clone(s.Findings)
	var empty, withTag []time.Duration
	for _, scan := range m.recent {
		s.SlowestScan = max(s.SlowestScan, scan.took)
		switch {
		case scan.err != nil:
		case len(scan.tags) == 0:
			empty = append(empty, scan.took)
		default:
			withTag = append(withTag, scan.took)
		}
	}
	s.EmptyScan, s.TagScan = median(empty), median(withTag)
	if len(m.recent) > 1 {
		s.ScansPerSecond = float64(len(m.recent)-1) / time.Since(m.recent[0].at).Seconds()
	}
	return s
}

func median(times []time.Duration) time.Duration {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[len(times)/2]
}
