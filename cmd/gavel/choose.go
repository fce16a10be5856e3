package main

import (
	"context"
	"strings"
	"sync/atomic"

	"gavel/hw"
	"gavel/tracker"
	"gavel/tracker/view"
)

// chooser is the running table's readers, as the screen chooses and checks them.
type chooser struct {
	examiner
	data *tracker.Data
	rack *hw.Rack
	// fromFlags is set until the screen replaces what --reader gave.
	fromFlags atomic.Bool
}

func (c *chooser) Candidates() []hw.Candidate { return c.system.Candidates() }

func (c *chooser) ForThisRun() bool { return c.fromFlags.Load() }

func (c *chooser) Choose(specs []hw.Spec) error {
	if err := hw.CheckSpecs(specs); err != nil {
		return err
	}
	if err := c.system.CheckPins(specs); err != nil {
		return err
	}
	lines := make([]string, len(specs))
	for i, spec := range specs {
		lines[i] = spec.String()
	}
	if err := c.data.SetSetting(readersSetting, strings.Join(lines, "\n")); err != nil {
		return err
	}
	c.fromFlags.Store(false)
	return c.rack.Use(specs)
}

// Examine does not disturb a reader that works: the rack answers for it.
func (c *chooser) Examine(ctx context.Context) []view.Check {
	var inUse []string
	var figures []view.Check
	for _, stats := range c.rack.Stats() {
		inUse = append(inUse, stats.Reader)
		if stats.OK {
			figures = append(figures, judge(stats)...)
		}
	}
	specs, _ := parseSpecs(inUse) // the rack has taken them
	readers, _ := c.readers(ctx, c.rack.Probe, specs)
	return append(append(readers, figures...), c.machine(ctx)...)
}
