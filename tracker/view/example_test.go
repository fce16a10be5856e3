package view_test

import (
	"fmt"
	"time"

	"gavel/tracker/view"
)

// No view is sent as the clock ticks: a screen works the time out for itself.
func ExampleClock_SpentAt() {
	sent := time.Date(2026, 1, 1, 20, 0, 0, 0, time.UTC)
	clock := view.Clock{Timer: view.Timer{Limit: 30 * time.Second}, Spent: 4 * time.Second, At: sent, Running: true}

	now := sent.Add(6 * time.Second)
	fmt.Println(clock.Limit-clock.SpentAt(now), "left")
	// Output: 20s left
}
