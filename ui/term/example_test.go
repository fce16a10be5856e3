package term_test

import (
	"log"
	"os"
	"strings"

	"gavel/tracker"
	"gavel/ui/term"
)

func ExampleReplay() {
	match := strings.NewReader("game: stattrition\nplayers: Ann, Bo\nAnn: check > filled\n")
	const asJSON = true
	if err := term.Replay(os.Stdout, "example.match", match, tracker.Options{}, asJSON); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"line":3,"next":"Ann","winner":null,"supply":19,"players":[{"name":"Ann","top":{"bar":3,"pool":0},"bottom":{"bar":3,"pool":0},"cards":0},{"name":"Bo","top":{"bar":3,"pool":0},"bottom":{"bar":3,"pool":0},"cards":0}]}
}
