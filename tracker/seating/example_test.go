package seating_test

import (
	"fmt"
	"net/netip"
	"os"

	"gavel/tracker"
	"gavel/tracker/seating"
	"gavel/tracker/view"
)

func Example() {
	dir, _ := os.MkdirTemp("", "gavel")
	defer os.RemoveAll(dir)
	table, _ := tracker.Open(tracker.Options{Dir: dir})
	defer table.Close()
	seats, _ := seating.Open(table, seating.Options{Code: "ABCD"})
	defer seats.Close()

	// Bo joins before the match, and is seated by his name.
	visitor, _ := seats.Admit("abcd", netip.MustParseAddr("192.0.2.7"))
	token, _ := visitor.Join("Bo")
	_ = table.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Ann", "Bo"}})

	bo, _ := seats.Guest(token)
	sight, _ := bo.Look()
	fmt.Println(sight.Name, "has seat", sight.Seat)
	fmt.Println(bo.Enter("Ann: Striking > Bo"))
	// Output:
	// Bo has seat 1
	// You can only make the moves of Bo
}
