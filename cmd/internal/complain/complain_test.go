package complain

import (
	"fmt"
	"strings"
	"testing"
)

func TestOnlyALongArgumentIsCutShort(t *testing.T) {
	long := strings.Repeat("Q", 16_000)
	var out strings.Builder
	fmt.Fprintf(To(&out, []string{"a.match", "--data=" + long}), "a.match: open %s: too long", long)
	if want := "a.match: open " + long[:80] + "…: too long"; out.String() != want {
		t.Errorf("got %.200q", out.String())
	}
}
