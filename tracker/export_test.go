package tracker_test

import (
	"fmt"
	"strings"
	"testing"

	"gavel/tracker"
)

func TestAPublicExportSaysWhichCardARevealFreed(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "referee: set > Ann > ruler > yes", "referee: pause",
		"referee: set > Ann > fatigue > 50",
		"Ann: Temporary Law > Secret Law", "Ann: Law Changing > Secret Law", "Bo: Pain",
		"Ann: Secret Law > Abuse", "Bo: Pain", "Ann: Land > Charging")

	// A reader takes a reveal for the oldest secret, so this one needs no help.
	s.enter("Ann: reveal > Abuse > Bo")
	s.contains(s.export(tracker.SecretsOnceOver), "Ann: Secret Law > ?\nBo: Law of Pain\nAnn: Law of the Land > ?\n")
	s.touch("Undo reveal")

	// The younger one frees the Land, which Bo can then play.
	s.enter("Ann: reveal > Charging", "Bo: Land > Striking")
	export := s.export(tracker.SecretsOnceOver)
	s.contains(export, "Ann: Secret Law > ?\nBo: Law of Pain\nAnn: Law of the Land > Law of Charging\n")
	s.contains(export, "Bo: Law of the Land > ?\n")
	other := openTable(t, t.TempDir())
	s.must(other.StartFrom("export", strings.NewReader(export)))
	s.equal(fmt.Sprint(other.View().Field), fmt.Sprint(s.View().Field))

	report, err := s.Data().ImportMatch("export", strings.NewReader(export))
	s.must(err)
	s.contains(report, "already here")
}
