// Package complain writes the programs' errors. Those of the flag parser and of
// the system repeat an argument whole, however long, so it cuts such arguments short.
package complain

import (
	"io"
	"strings"

	"gavel/tracker/words"
)

// longArgument is more than any path that people would want to see whole.
const longArgument = 255

type writer struct {
	to  io.Writer
	cut *strings.Replacer
}

// To is a writer for errors that may repeat these arguments.
func To(w io.Writer, arguments []string) io.Writer {
	var pairs []string
	for _, argument := range arguments {
		flag, value, _ := strings.Cut(argument, "=")
		for _, part := range []string{argument, flag, value} {
			if len(part) > longArgument {
				pairs = append(pairs, part, words.Clip(part))
			}
		}
	}
	return writer{w, strings.NewReplacer(pairs...)}
}

func (w writer) Write(text []byte) (int, error) {
	if _, err := io.WriteString(w.to, w.cut.Replace(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
