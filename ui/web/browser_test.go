package web

import (
	"testing"

	"gavel/ui/internal/browser"
)

const patience = browser.Patience

// tab is a page in a browser of its own.
type tab struct{ browser.Tab }

func newTab(t *testing.T) tab {
	t.Helper()
	return tab{browser.New(t)}
}
