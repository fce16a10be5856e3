package wire

import (
	"crypto/rand"
	"errors"
	"regexp"
	"strings"
)

// codeLetters has no 0, 1, I, L or O, which are mistaken for each other.
const codeLetters = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

const idLength = 16

var (
	codeForm = regexp.MustCompile(`^[A-Z0-9]{6,20}$`)
	idForm   = regexp.MustCompile(`^[A-Z0-9]{16}$`)
)

// NewCode makes a random code.
func NewCode(length int) string {
	var code []byte
	for b := make([]byte, 1); len(code) < length; {
		_, _ = rand.Read(b) // it never fails
		if n := int(b[0] % 32); n < len(codeLetters) {
			code = append(code, codeLetters[n])
		}
	}
	return string(code)
}

// NewID makes a random name for a table, a run or a match.
func NewID() string { return NewCode(idLength) }

// IsID reports whether text has the form of an ID.
func IsID(text string) bool { return idForm.MatchString(text) }

// IsCode reports whether text is a code in its one spelling.
func IsCode(text string) bool { return codeForm.MatchString(text) }

// TidyCode drops what does not matter in a code: case, spaces and hyphens.
func TidyCode(typed string) string {
	return strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", " ")), ""))
}

// ParseCode reads a join code as somebody typed it.
func ParseCode(typed string) (string, error) {
	code := TidyCode(typed)
	if !IsCode(code) {
		return "", errors.New("a join code is 6 to 20 letters and digits, as the hub prints it when it starts")
	}
	return code, nil
}

// InFours groups a code for reading aloud, if it divides evenly.
func InFours(code string) string {
	if len(code) <= 4 || len(code)%4 != 0 {
		return code
	}
	return code[:4] + "-" + InFours(code[4:])
}
