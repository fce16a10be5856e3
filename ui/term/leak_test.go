package term

import (
	"strings"
	"testing"
	"testing/synctest"

	"gavel/tracker"
	"gavel/ui/internal/twins"
)

func TestTheTerminalLeaksNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		twins.Check(t, 2, 80, func(t *testing.T, table *tracker.Table) func() string {
			var out strings.Builder
			options := Options{
				In: strings.NewReader(""), Out: &out, Err: &out, JSON: true, Interactive: true, Stay: true,
			}
			go func() { _ = Run(t.Context(), table, options) }()
			synctest.Wait()
			return func() string {
				synctest.Wait()
				return out.String()
			}
		})
	})
}
