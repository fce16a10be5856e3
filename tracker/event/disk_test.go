package event

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// wantDamage waits for the wall's reports of damage to begin so.
func (v *venue) wantDamage(beginnings ...string) {
	v.t.Helper()
	await(v.t, beginnings, func() (got []string) {
		if trouble := v.Wall().Disk; trouble != nil {
			got = trouble.Damage
		}
		for i := range min(len(got), len(beginnings)) {
			if strings.HasPrefix(got[i], beginnings[i]) {
				got[i] = beginnings[i]
			}
		}
		return got
	})
}

func TestLostResultsAreNamedUntilTheTablesRefillThem(t *testing.T) {
	v := newVenue(t, true)
	a, b := v.seat("Table 9"), v.seat("Table 10")
	a.beat("Ann", "Bo")
	b.beat("Ann", "Bo")
	v.wantStandings("1 Ann 6 2-0-0", "2 Bo 0 0-0-2")
	a.close()
	b.close()
	v.stop()
	v.wipeStore()
	for range 2 { // a restart forgets nothing
		v.start()
		v.wantDamage("The hub has lost 2 results, from Table 9, Table 10.")
		v.stop()
	}
	v.start()
	a.open(v.ticket(""))
	v.wantDamage("The hub has lost 1 result, from Table 10.")

	v.AcceptDamage()
	v.wantDamage()
	b.open(v.ticket(""))
	v.wantStandings("1 Ann 6 2-0-0", "2 Bo 0 0-0-2")
}

func TestARunningHubPutsBackWhatItsServerHasLost(t *testing.T) {
	v := newVenue(t, true)
	s := v.seat("One")
	s.beat("Ann", "Bo")
	v.wantStandings("1 Ann 3 1-0-0", "2 Bo 0 0-0-1")
	s.close()
	v.stopServer()
	v.wipeStore()
	v.startServer()
	v.wantDamage("The hub has lost 2 records, but no result.") // the table's view and its cards
	v.stop()
	v.start()
	v.wantStandings("1 Ann 3 1-0-0", "2 Bo 0 0-0-1")
	s.open(v.ticket(""))
	v.wantDamage()
}

func TestAResultThatWasCorrectedDoesNotComeBack(t *testing.T) {
	v := newVenue(t, true)
	s := v.seat("One")
	s.beat("Ann", "Bo")
	v.wantStandings("1 Ann 3 1-0-0", "2 Bo 0 0-0-1")
	v.stop()
	earlier := t.TempDir()
	must(t, os.CopyFS(earlier, os.DirFS(v.store)))
	v.start()
	s.play("undo", "Ann: concede")
	v.wantStandings("1 Bo 3 1-0-0", "2 Ann 0 0-0-1")
	s.close()
	v.stop()

	v.store = earlier
	v.start()
	v.wantDamage("The hub has lost 1 result, from One.")
	v.wantStandings()
	s.open(v.ticket(""))
	v.wantStandings("1 Bo 3 1-0-0", "2 Ann 0 0-0-1")
	v.wantDamage()
}

func TestAFlipAnywhereInTheDeskIsFoundAndMended(t *testing.T) {
	t.Parallel()
	h := loneHub(t)
	must(t, h.SetRoster("roster", strings.NewReader("Ann\nBo")))
	must(t, h.StartRound(3, time.Hour))
	path := filepath.Join(h.dir, deskFile)
	sound, err := os.ReadFile(path)
	must(t, err)
	for bit := 0; bit < 8*len(sound); bit += 7 { // each byte, and each bit in turn
		flipped := []byte(string(sound))
		flipped[bit/8] ^= 1 << (bit % 8)
		must(t, os.WriteFile(path, flipped, 0o600))
		d, damage, err := openDesk(h.dir, "")
		if err != nil || damage == "" || d.Code != testCode || len(d.Roster) != 2 || d.Round.Number != 3 {
			t.Fatalf("%s\nopens as %+v, with the report %q (%v)", flipped, d, damage, err)
		}
	}
}

func TestAChangeThatCannotBeSavedDoesNotCount(t *testing.T) {
	h := loneHub(t)
	inTheWay := filepath.Join(h.dir, deskFile+".new")
	must(t, os.Mkdir(inTheWay, 0o700))
	if err := h.StartRound(1, time.Hour); err == nil || h.Wall().Round != nil || h.Wall().Disk == nil {
		t.Errorf("starting a round gives %v, and the wall %+v", err, h.Wall())
	}
	must(t, os.Remove(inTheWay))
	must(t, h.StartRound(1, time.Hour))
	if trouble := h.Wall().Disk; trouble != nil {
		t.Errorf("the wall still says %+v", trouble)
	}
}
