package tracker_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"gavel/tracker"
	"gavel/tracker/view"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// exampleTable opens a table in a new folder, with a match for Ann and Bo.
func exampleTable() (table *tracker.Table, done func()) {
	dir, err := os.MkdirTemp("", "gavel")
	must(err)
	table, err = tracker.Open(tracker.Options{Dir: dir})
	must(err)
	must(table.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Ann", "Bo"}}))
	return table, func() {
		must(table.Close())
		must(os.RemoveAll(dir))
	}
}

// A front end draws the view's choices, and hands back the press of the one that is touched.
func Example() {
	table, done := exampleTable()
	defer done()

	must(table.Enter("Striking")) // like tapping the card
	question := table.View().Match.Draft.Question
	bo := question.Options[1]
	fmt.Println(question.Prompt, bo.Label+":", bo.Preview[0].Brief)

	must(table.Press(bo.Press))
	fmt.Println(table.View().Match.Headline)
	// Output:
	// Who loses 1 health? Bo: Health 20 → 19
	// Bo's turn
}

// A seat's client sees what that player knows, and nobody else's does.
func ExampleTable_NewClient() {
	table, done := exampleTable()
	defer done()
	ann := table.NewClient(tracker.Seat(0))
	defer ann.Close()

	must(ann.Enter("Ann: Secret Law > Striking"))
	fmt.Println(table.View().Match.Recent[0].Move)
	fmt.Println(ann.View().Own.Secrets[0].Card)
	// Output:
	// Ann: Secret Law > ?
	// Law of Striking
}

func ExampleSuggest() {
	const match = `game: Laws and Stuff
players: Ann, Bo
Ann: Bomb Delay
Ann: Bomb Delay
Ann: Cheap Shot > Bo
Ann: Double Law > Desperation
`
	ask := tracker.Suggestion{Player: "Bo", Level: "easy", Seed: 1}
	line, err := tracker.Suggest(context.Background(), "a.match", strings.NewReader(match), tracker.Options{}, ask)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(line)
	// Output: Bo: Entitlement
}
