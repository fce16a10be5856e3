package textfile

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
)

var roomy = Limits{Size: 1 << 10, Line: 100}

func utf16(t *testing.T, order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	const want = "Zoë\n\n×2\n"
	for name, saved := range map[string]string{
		"clean":               want,
		"no last line ending": "Zoë\n\n×2",
		"CRLF":                "Zoë\r\n\r\n×2\r\n",
		"CR":                  "Zoë\r\r×2\r",
		"byte-order mark":     "\uFEFF" + want,
		"DOS end of file":     "Zoë\n\n×2\x1A",
		"Windows-1252":        "Zo\xEB\n\n\xD72\n",
		"UTF-16 LE":           utf16(t, unicode.LittleEndian, unicode.UseBOM, "Zoë\r\n\r\n×2\r\n"),
		"UTF-16 BE":           utf16(t, unicode.BigEndian, unicode.UseBOM, want),
		"UTF-16, no mark":     utf16(t, unicode.LittleEndian, unicode.IgnoreBOM, want),
	} {
		if got, err := Read(strings.NewReader(saved), roomy); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for saved, want := range map[string]string{
		strings.Repeat("a\n", 513):       "f: the file is larger than the limit of 1 KiB",
		"a\n" + strings.Repeat("b", 101): "f:2: the line is longer than the limit of 100 bytes",
		"abc\nd\x00e":                    "f:2: this is not text: it holds a zero byte",
		"PK\x03\x04…": "f: this is a spreadsheet or a word processor's document: " +
			"save it as CSV or plain text",
	} {
		if _, err := Read(strings.NewReader(saved), roomy); err == nil || InFile("f", err).Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnEndlessFileIsRefusedAtTheLimit(t *testing.T) {
	beyond := iotest.ErrReader(errors.New("read past the limit"))
	_, err := Read(io.MultiReader(strings.NewReader(strings.Repeat("a", 1025)), beyond), roomy)
	if err == nil || !strings.Contains(err.Error(), "larger than") {
		t.Errorf("got %v", err)
	}
}

func TestLinesGoOnAfterABadOne(t *testing.T) {
	var got []string
	for line, err := range Lines(iotest.OneByteReader(strings.NewReader("a\ntoo long\nb")), 3) {
		if err != nil {
			line = "refused"
		}
		got = append(got, line)
	}
	if want := []string{"a", "refused", "b"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCellsCannotRunAsFormulas(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@A1": "'@A1", "  =1": "'  =1", "Bomb!": "Bomb!", "": "",
	} {
		if got := Cell(text); got != want {
			t.Errorf("Cell(%q) = %q, want %q", text, got, want)
		}
	}
}
