package tracker_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"gavel/tracker"
	"gavel/tracker/view"
)

func (s *sitting) copyOut() fstest.MapFS {
	s.Helper()
	stick := fstest.MapFS{}
	_, err := s.Data().CopyOut(func(name string, content []byte) error {
		stick[name] = &fstest.MapFile{Data: content}
		return nil
	})
	s.must(err)
	return stick
}

// copyIn checks the report, the problems, and how many matches there then are.
func (s *sitting) copyIn(stick fstest.MapFS, matches int, want ...string) {
	s.Helper()
	report, problems := s.Data().CopyIn(stick)
	for _, phrase := range want {
		s.contains(fmt.Sprint(report, " Problems: ", len(problems), problems), phrase)
	}
	n, err := s.Data().CountMatches()
	s.must(err)
	s.equal(fmt.Sprint(n, " matches"), fmt.Sprint(matches, " matches"))
}

func TestCopyToAnotherTable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		from := openTable(t, t.TempDir())
		const tea = "[[card]]\nname = \"Tea\"\npile = \"law\"\nsteps = [\"you gain 2 health\"]\n"
		from.must(os.WriteFile(filepath.Join(from.dir, "tea.toml"), []byte(tea), 0o600))
		_, err := from.Data().ImportTags("tags", strings.NewReader("uid,kind,name\n04A1B2C3,card,Tea\n"))
		from.must(err)
		// A rematch that goes just the same way is another match all the same.
		for range 2 {
			from.enter("game: Laws and Stuff", "players: Zoë, B/o", "Zoë: Tea", "B/o: concede")
			time.Sleep(time.Minute)
		}
		from.enter("game: stattrition", "players: Ann, Bo", "Ann: check > filled",
			"Ann: gain > top pool > blank@04A1B2C3D4E580")
		stick := from.copyOut()
		from.copyIn(stick, 3, "3 matches already here", "Problems: 0")

		to := sit(t, "players: Cy, Di", "Cy: Striking > Di")
		to.copyIn(stick, 4, "will use the house cards", "1 tag: 1 new", "3 matches added", "Problems: 0")
		to.copyIn(stick, 4, "are already here", "1 tag: 0 new", "3 matches already here", "Problems: 0")
		to.enter("Di: Charging")
		to.reopen()
		to.moves("Cy: Law of Striking > Di", "Di: Law of Charging")

		theirs, err := from.Data().Past(1)
		from.must(err)
		ours, err := to.Data().Past(2)
		to.must(err)
		to.equal(fmt.Sprint(ours.Started, ours.Result, ours.Log), fmt.Sprint(theirs.Started, theirs.Result, theirs.Log))
		for name, file := range stick {
			if strings.Contains(string(file.Data), "blank") || strings.ContainsAny(filepath.Base(name), "ë :") {
				t.Errorf("%s shows a hidden piece, or is no name for FAT:\n%s", name, file.Data)
			}
		}
	})
}

func TestCopyOfAMatchThatWentOn(t *testing.T) {
	from := sit(t, "players: Ann, Bo", "Ann: Secret Law > Pain")
	early := from.copyOut()
	from.enter("Ann: reveal > Pain", "Bo: concede")
	late := from.copyOut()

	to := openTable(t, t.TempDir())
	to.copyIn(early, 1, "1 match added")
	to.reopen()
	if to.match() != nil {
		t.Error("an import was put on an empty table")
	}
	to.must(to.Resume(1))
	to.copyIn(late, 1, "match 1, which is on the table")
	to.moves("Ann: Secret Law > ?")

	to.must(to.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Cy", "Di"}}))
	to.copyIn(late, 2, "1 match brought up to date", "Problems: 0")
	to.copyIn(late, 2, "1 match already here")
	to.copyIn(early, 2, "1 match already here")
	past, err := to.Data().Past(1)
	if err != nil || past.Moves != 3 || past.Result == nil || past.Result.Winner != 0 {
		t.Errorf("the match is %+v, %v; want Ann's win in 3 moves", past.Summary, err)
	}

	// An undo made it another match, and both are kept.
	from.must(from.Press(from.match().Controls.Undo.Press))
	from.enter("Bo: Charging")
	to.copyIn(from.copyOut(), 3, "1 match added")
	to.copyIn(from.copyOut(), 3, "1 match already here")
}

func TestCopyInTakesWhatIsRight(t *testing.T) {
	to := openTable(t, t.TempDir())
	to.copyIn(fstest.MapFS{"holiday.jpg": {}}, 0, "there is no .match file")
	const match = "game: Laws and Stuff\nplayers: Ann, Bo\nAnn: Charging\n"
	to.copyIn(fstest.MapFS{
		"A.MATCH": {Data: []byte(match)},
		"again.match": {Data: []byte("\ufeffGAME: laws and stuff\r\nplayers: Ann,Bo\r\n" +
			"# the same\r\nann: law of charging\r\n")},
		"longer.match":    {Data: []byte(match + "Bo: Charging\n")},
		"wrong.match":     {Data: []byte(match + "Ann: Charging\n")},
		"._A.MATCH":       {Data: []byte{0, 5, 22, 7}},
		"tags.csv":        {Data: []byte("uid,kind,name\nxyz,undo,\n")},
		"gavel/laws.toml": {Data: []byte("[[card]]\ntitle = 1\n")},
	}, 2, "2 matches added", "1 match already here", "Problems: 3", "wrong.match:4:", "tags.csv:2:", "laws.toml:")
	if _, err := os.Stat(filepath.Join(to.dir, "laws.toml")); !errors.Is(err, os.ErrNotExist) {
		t.Error("a wrong card file was taken in")
	}

	to.must(os.WriteFile(filepath.Join(to.dir, "ours.toml"),
		[]byte("[[card]]\nname = \"Win\"\nbanned = true\n"), 0o600))
	to.copyIn(fstest.MapFS{"gavel/laws.toml": {Data: []byte("[[card]]\nname = \"Steal\"\nbanned = true\n")}},
		2, "has other house cards, and keeps them")
}

func TestCheckPIN(t *testing.T) {
	s := openTable(t, t.TempDir())
	s.must(s.CheckPIN())
	s.must(s.SetPIN("1234"))
	s.reopen()
	if !errors.Is(s.CheckPIN(), tracker.ErrLocked) {
		t.Error("no PIN was asked for")
	}
	s.must(s.Unlock("1234"))
	s.must(s.CheckPIN())
}

func TestDisplayNamesTravelOnAStick(t *testing.T) {
	from, to := openTable(t, t.TempDir()), openTable(t, t.TempDir())
	from.copyIn(fstest.MapFS{"Names.csv": {Data: []byte("Bomb!,Egg\n")}},
		0, "will use the display names", "Problems: 0")
	from.copyIn(fstest.MapFS{"names.csv": {Data: []byte("Bomb!,Pie\nBmob,Egg\n")}}, 0, "names.csv:2: ")
	to.copyIn(from.copyOut(), 0, "will use the display names", "Problems: 0")
	to.enter("game: Laws and Stuff", "players: Ann, Bo", "Ann: Bomb! > Bo")
	to.equal(to.match().Played.Name, "Egg")
}
