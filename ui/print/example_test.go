package print_test

import (
	"fmt"
	"log"

	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/ui/print"
)

// Reprint two lost cards.
func ExamplePDF() {
	game, err := tracker.Options{}.Reference(view.Laws)
	if err != nil {
		log.Fatal(err)
	}
	pdf, err := print.PDF(game, print.Options{Paper: print.A4, Only: []string{"Striking", "Steal"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4s\n", pdf)
	// Output: %PDF
}
