package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gavel/cmd/internal/version"
	"gavel/hw"
	"gavel/tracker"
	"gavel/tracker/view"
)

// checkLimit bounds each check of the files. A dead disk or a card file that is
// a pipe would never answer.
const checkLimit = 15 * time.Second

// examiner makes the checks that gavel doctor and the screen's check-up share.
type examiner struct {
	options tracker.Options
	system  hw.System
}

// machine checks everything but the readers. A check that is added here shows in the doctor, in its report and on
// the screen. One that may hang goes through bounded.
func (e examiner) machine(ctx context.Context) []view.Check {
	return slices.Concat(
		e.build(),
		bounded(ctx, "Storage", e.storage),
		bounded(ctx, "Card files", e.cardFiles),
		bounded(ctx, "Crashes", e.crashes),
		e.audio(),
	)
}

// bounded gives a check its topic, and gives it up if it takes too long.
func bounded(ctx context.Context, topic string, check func() []view.Check) (checks []view.Check) {
	ctx, cancel := context.WithTimeout(ctx, checkLimit)
	defer cancel()
	done := make(chan []view.Check, 1)
	go func() { done <- check() }()
	select {
	case checks = <-done:
	case <-ctx.Done():
		checks = []view.Check{{Tone: view.Bad, Text: "The check did not finish.", Remedy: "See that the disk works, and that the files are ordinary ones."}}
	}
	for i := range checks {
		checks[i].Topic = topic
	}
	return checks
}

func (e examiner) systemFile(name string) string {
	text, _ := os.ReadFile(filepath.Join(e.system.Root, name)) // not every system has it
	return strings.Trim(string(text), "\x00\n ")
}

func (e examiner) build() []view.Check {
	facts := []string{version.String()}
	if model := e.systemFile("proc/device-tree/model"); model != "" {
		facts = append(facts, model)
	}
	if kernel := e.systemFile("proc/sys/kernel/osrelease"); kernel != "" {
		facts = append(facts, "Linux "+kernel)
	}
	return []view.Check{{Topic: "Gavel", Text: strings.Join(facts, "; ")}}
}

func (e examiner) storage() []view.Check {
	report, err := e.options.CheckStorage()
	if err == nil {
		return []view.Check{{Tone: view.Good, Text: report + "."}}
	}
	problem, remedy, _ := strings.Cut(err.Error(), "; ")
	if advice := applianceAdvice(e.options.Dir); advice != nil {
		remedy = advice.Error()
	}
	if remedy == "" {
		remedy = "mend that, or choose another folder with --data"
	}
	return []view.Check{{Tone: view.Bad, Text: asSentence(problem), Remedy: asSentence(remedy)}}
}

func asSentence(text string) string {
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

func (e examiner) cardFiles() (checks []view.Check) {
	changes, err := e.options.CheckCards()
	for _, c := range changes {
		checks = append(checks, view.Check{Tone: view.Good,
			Text: fmt.Sprintf("%s: %d added, %d changed, %d banned.", c.Title, len(c.Added), len(c.Changed), len(c.Banned))})
	}
	if err != nil {
		first, _, _ := strings.Cut(err.Error(), "\n")
		checks = append(checks, view.Check{Tone: view.Bad, Text: first, Remedy: "Mend the file. `gavel cards check` lists all the mistakes."})
	}
	if checks == nil {
		return []view.Check{{Tone: view.Good, Text: "Both games use their built-in cards."}}
	}
	return checks
}

func findingChecks(topic string, tone view.Tone, findings []hw.Finding) (checks []view.Check) {
	for _, f := range findings {
		checks = append(checks, view.Check{Topic: topic, Tone: tone, Text: f.Problem, Remedy: f.Remedy})
	}
	return checks
}

// readers checks the buses and permissions that some readers need, and asks each
// for its version. With a nil rack it opens no port. With no specs it looks at
// the manual's wirings. It also returns the readers that answered.
func (e examiner) readers(ctx context.Context, rack *hw.Rack, specs []hw.Spec) (checks []view.Check, working []hw.Spec) {
	unwise := e.system.Check(nil)
	checks = findingChecks("User", view.Warning, unwise)
	if len(specs) == 0 {
		found, working := e.search(ctx, rack)
		return append(checks, found...), working
	}
	for _, spec := range specs {
		topic := "Reader " + spec.String()
		obstacles := slices.DeleteFunc(e.system.Check([]hw.Spec{spec}), func(f hw.Finding) bool { return slices.Contains(unwise, f) })
		if len(obstacles) > 0 {
			checks = append(checks, findingChecks(topic, view.Bad, obstacles)...)
		} else if rack == nil {
			checks = append(checks, view.Check{Topic: topic, Tone: view.Good, Text: "Its port is there, and this user may open it."})
		} else if report := rack.Probe(ctx, spec); report.Findings != nil {
			checks = append(checks, findingChecks(topic, view.Bad, report.Findings)...)
		} else {
			checks, working = append(checks, view.Check{Topic: topic, Tone: view.Good, Text: report.Chip + "."}), append(working, spec)
		}
	}
	return checks, working
}

// search probes the manual's wirings, and no other. To find nothing is no fault,
// since Gavel plays without a reader.
func (e examiner) search(ctx context.Context, rack *hw.Rack) (checks []view.Check, working []hw.Spec) {
	const choose = "Choose it under Menu, Readers, or give it with --reader."
	checks = []view.Check{{Topic: "Readers", Text: "No reader is chosen, so play is by touch or by typing."}}
	var said []hw.Finding
	var misses, untried []view.Check
	for _, c := range e.system.Candidates() {
		findings := c.Findings
		switch {
		case !c.Default && c.Spec.Bus == hw.UART:
			untried = append(untried, view.Check{Topic: c.Label, Text: "This port was not tried.", Remedy: "If a PN532 is on it, run: gavel doctor --reader " + c.Spec.String()})
			continue
		case !c.Default:
			continue
		case findings == nil && rack != nil:
			report := rack.Probe(ctx, c.Spec)
			if findings = report.Findings; findings == nil {
				found := view.Check{Topic: "Reader " + c.Spec.String(), Tone: view.Warning, Text: report.Chip + " answers, but is not in use.", Remedy: choose}
				return append(checks, found), []hw.Spec{c.Spec}
			}
		}
		findings = slices.DeleteFunc(findings, func(f hw.Finding) bool { return slices.Contains(said, f) })
		said, misses = append(said, findings...), append(misses, findingChecks(c.Label, view.Warning, findings)...)
	}
	return slices.Concat(checks, misses, untried), nil
}

// judge sums up a reader's figures.
func judge(stats hw.Stats) []view.Check {
	// Below these, a tap may need a second try.
	const leastReadRate, mostFailed = 0.9, 0.05
	check := view.Check{Topic: "Figures of " + stats.Reader, Tone: view.Good, Text: stats.String()}
	switch {
	case stats.Problem != "":
		check.Tone, check.Remedy = view.Bad, stats.Problem
	case float64(stats.FailedScans) > mostFailed*float64(stats.Scans) || stats.Restarts > 0:
		check.Tone, check.Remedy = view.Warning, "Scans fail or the chip restarts. Shorten and reseat the wires, and try another power supply."
	case stats.Reads > 0 && stats.ReadRate() < leastReadRate:
		check.Tone, check.Remedy = view.Warning, "The tag is often missed. Lay it flat over the antenna, and keep metal and the screen away."
	case stats.Reads == 0 && stats.Scans > 0:
		check.Tone, check.Remedy = view.Neutral, "No tag was read, so there is no read rate. Leave one on the reader, and check again."
	}
	return append([]view.Check{check}, findingChecks(check.Topic, view.Warning, stats.Findings)...)
}
