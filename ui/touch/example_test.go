package touch_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"gavel/tracker"
	"gavel/ui/touch"
)

// A program opens a table and a Fyne app, and hands the main goroutine to Run.
func ExampleRun() {
	table, err := tracker.Open(tracker.Options{Dir: "matches"})
	if err != nil {
		log.Fatal(err)
	}
	defer table.Close()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	app := fyne.CurrentApp() // made by New of fyne.io/fyne/v2/app
	touch.Run(ctx, app, touch.Options{Table: table, Doze: touch.DozeFor(app)})
}

// Fyne's test app needs no display, and the transcript tells what was drawn.
func ExampleExplain() {
	pictures, transcript := io.Pipe()
	defer pictures.Close()
	problem := errors.New("the disk is full")
	touch.Explain(context.Background(), test.NewApp(), touch.Options{Transcript: transcript}, problem)

	var picture struct{ Texts []string }
	lines := json.NewDecoder(pictures)
	for !slices.Contains(picture.Texts, "Quit") {
		if err := lines.Decode(&picture); err != nil {
			fmt.Println(err)
			return
		}
	}
	fmt.Println(strings.Join(picture.Texts, "\n"))
	// Output:
	// Gavel cannot open the table
	// Quit
	// The disk is full
}
