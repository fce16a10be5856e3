package touchtest

import (
	"slices"
	"strings"
	"time"

	"gavel/ui/touch/internal/kit"
)

// WantLegible fails if any text on a target is cut or smaller than a size.
func (r *Rig) WantLegible(label string, size float32) {
	r.T.Helper()
	on, ok := r.Find(label)
	if !ok {
		r.T.Fatalf("no target %q among %q", label, r.Labels())
	}
	for _, m := range r.Shown().Marks {
		if m.Kind == kit.TextMark && contains(on.Box, m.Box) && (m.Cut || m.Style.Size < size) {
			r.T.Errorf("on %s, %q has size %v, and is cut: %v", label, m.Text, m.Style.Size, m.Cut)
		}
	}
}

// WantHealth fails unless the players have this health, seat by seat.
func (r *Rig) WantHealth(health ...int) {
	r.T.Helper()
	var got []int
	for _, player := range r.View().Players {
		got = append(got, player.Health)
	}
	if !slices.Equal(got, health) {
		r.T.Fatalf("health is %v, want %v", got, health)
	}
}

// Await runs the drawing thread until the screen says something.
func (r *Rig) Await(text string) {
	r.T.Helper()
	for limit := time.After(time.Minute); !r.Says(text); r.Settle() {
		select {
		case do := <-r.posted:
			do()
		case <-limit:
			r.Want(text)
		}
	}
}

// Labels lists what can be touched.
func (r *Rig) Labels() (labels []string) {
	for _, t := range r.Shown().Targets {
		labels = append(labels, t.Label)
	}
	return labels
}

// Says reports whether any text on the screen has this in it.
func (r *Rig) Says(text string) bool {
	return slices.ContainsFunc(r.Shown().Texts, func(shown string) bool { return strings.Contains(shown, text) })
}

// Want fails unless the screen says each of these.
func (r *Rig) Want(texts ...string) {
	r.T.Helper()
	for _, text := range texts {
		if !r.Says(text) {
			r.T.Fatalf("the screen does not say %q, but %q", text, r.Shown().Texts)
		}
	}
}

// WantNo fails if the screen says any of these.
func (r *Rig) WantNo(texts ...string) {
	r.T.Helper()
	for _, text := range texts {
		if r.Says(text) {
			r.T.Fatalf("the screen says %q: %q", text, r.Shown().Texts)
		}
	}
}
