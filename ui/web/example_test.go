package web_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/ui/web"
)

// A display is an [http.Handler] that serves the latest view that it was shown.
func ExampleNewDisplay() {
	if err := showAMatch(); err != nil {
		log.Fatal(err)
	}
	// Output: Ann's turn
}

func showAMatch() error {
	dir, err := os.MkdirTemp("", "gavel")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	table, err := tracker.Open(tracker.Options{Dir: dir})
	if err != nil {
		return err
	}
	defer table.Close()
	if err := table.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Ann", "Bo"}}); err != nil {
		return err
	}

	display := web.NewDisplay(table)
	display.Show(table.View())

	reply := httptest.NewRecorder()
	display.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, "/api/state", nil))
	var state view.View
	if err := json.NewDecoder(reply.Body).Decode(&state); err != nil {
		return err
	}
	fmt.Println(state.Match.Headline)
	return nil
}
