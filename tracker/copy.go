package tracker

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"gavel/tracker/internal/cardfile"
	"gavel/tracker/internal/game"
	"gavel/tracker/internal/textfile"
	"gavel/tracker/view"
	"gavel/tracker/words"
)

// Where a copy keeps its files.
const (
	copyFolder    = "gavel"
	matchesFolder = copyFolder + "/matches"
)

// CopyOut hands write the matches, the tags and the card files that the tags may
// need, as files to carry to another Gavel, and says what they were. A match
// that is under way goes without its secrets.
func (d *Data) CopyOut(write func(name string, content []byte) error) (report string, err error) {
	tags, err := d.Tags()
	if err != nil {
		return "", err
	}
	if len(tags) > 0 {
		var list bytes.Buffer
		if err := d.ExportTags(&list); err != nil {
			return "", err
		}
		if err := write(copyFolder+"/tags.csv", list.Bytes()); err != nil {
			return "", err
		}
	}
	report = words.Count(len(tags), "tag")
	withHouseCards, _ := d.games() // the table has told of any that is wrong
	for _, g := range withHouseCards {
		if g.House == "" {
			continue
		}
		if err := write(fmt.Sprintf("%s/%s.toml", copyFolder, g.ID), []byte(g.House)); err != nil {
			return "", err
		}
		report += ", the house cards of " + g.Title
	}
	if copied, err := d.copyOutNames(write); err != nil {
		return "", err
	} else if copied {
		report += ", the display names"
	}
	matches, err := d.Matches(0, -1)
	if err != nil {
		return "", err
	}
	taken := map[string]int{}
	for _, m := range slices.Backward(matches) {
		file := bytes.NewBufferString(startedMark + m.Started.Format(time.RFC3339) + "\n")
		if err := d.Export(file, m.ID, SecretsOnceOver); err != nil {
			return "", err
		}
		name := matchFileName(m)
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprint(name, "_", taken[name])
		}
		if err := write(matchesFolder+"/"+name+".match", file.Bytes()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("Copied %s and %s.", report, words.Count(len(matches), "match")), nil
}

// matchFileName sorts by time, and is a name on every file system.
func matchFileName(m view.Summary) string {
	parts := strings.FieldsFunc(strings.ToLower(fmt.Sprint(m.Game, m.Players)), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return fmt.Sprintf("%s-%.60s", m.Started.Format("2006-01-02-150405"), strings.Join(parts, "-"))
}

// CopyIn takes in what [Data.CopyOut] wrote, and any match files, tags*.csv and
// names.csv at the top of the folder. A file that is wrong is among the problems, and the
// others still come in. The match on the table stays as it is.
func (d *Data) CopyIn(folder fs.FS) (report string, problems []error) {
	var lines []string
	found := 0
	each := func(pattern string, take func(name string, file fs.File) (string, error), dirs ...string) {
		for _, name := range filesLike(folder, pattern, dirs) {
			found++
			file, err := folder.Open(name)
			var line string
			if err == nil {
				line, err = take(path.Base(name), file)
				_ = file.Close() // it was only read
			}
			if err != nil {
				problems = append(problems, err)
			} else if line != "" {
				lines = append(lines, line+".")
			}
		}
	}
	each("*.toml", d.adoptCardFile, copyFolder)
	each(namesFile, d.adoptNames, copyFolder, ".")
	each("tags*.csv", func(name string, file fs.File) (string, error) { return d.ImportTags(name, file) }, copyFolder, ".")

	in, err := d.importer()
	if err != nil {
		return strings.Join(lines, " "), append(problems, err)
	}
	arrivals := map[arrival]int{}
	each("*.match", func(name string, file fs.File) (string, error) {
		_, what, err := in.add(name, file)
		if err == nil {
			arrivals[what]++
		}
		return "", err
	}, matchesFolder, copyFolder, ".")
	for _, what := range []arrival{arrivedNew, arrivedFurther, arrivedKnown} {
		if n := arrivals[what]; n > 0 {
			lines = append(lines, fmt.Sprintf("%s %s.", words.Count(n, "match"), what))
		}
	}
	if found == 0 {
		problems = append(problems, errors.New("there is no .match file and no tags.csv, at the top or in a folder named "+copyFolder))
	}
	return strings.Join(lines, " "), problems
}

// filesLike leaves out hidden files, such as the ._ twin that a Mac gives each.
func filesLike(folder fs.FS, pattern string, dirs []string) (names []string) {
	for _, dir := range dirs {
		entries, _ := fs.ReadDir(folder, dir)
		for _, entry := range entries {
			if like, _ := path.Match(pattern, strings.ToLower(entry.Name())); like && entry.Type().IsRegular() && entry.Name()[0] != '.' {
				names = append(names, path.Join(dir, entry.Name()))
			}
		}
	}
	return names
}

// adoptCardFile puts a card file in the data folder, if its game has none.
func (d *Data) adoptCardFile(name string, file fs.File) (string, error) {
	text, err := textfile.Read(file, cardFileLimits)
	if err != nil {
		return "", textfile.InFile(name, err)
	}
	withHouseCards, _ := d.games()
	g, err := game.Named(string(cardfile.GameOf(text)), withHouseCards)
	if err != nil {
		return "", textfile.InFile(name, err)
	}
	if g.House == text {
		return "The house cards of " + g.Title + " are already here", nil
	}
	if _, err := g.Load(g.BuiltIn, text); err != nil {
		return "", inCardFile(name, err)
	}
	ours := filepath.Join(d.options.Dir, name)
	if _, err := os.Lstat(ours); err == nil || g.House != "" {
		return "", fmt.Errorf("%s: this Gavel has other house cards, and keeps them", name)
	}
	if err := os.WriteFile(ours, []byte(text), 0o666); err != nil {
		return "", errors.Join(err, os.Remove(ours))
	}
	return "New matches of " + g.Title + " will use the house cards of " + name, nil
}
