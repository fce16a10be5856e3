package tags

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gavel/tracker/words"
)

var (
	separators = regexp.MustCompile(`[\s\x{A0}:,\-]+`)
	hexDigits  = regexp.MustCompile(`^[0-9A-F]+$`)
	// What a spreadsheet makes of a UID that looks like a number: 4.12346E+12,
	// 12345678.00 or 4,123,456,789.
	spreadsheetNumber = regexp.MustCompile(`^(\d+([.,]\d+)?E[+-]\d+|\d+[.,]\d+(E\d+)?|` +
		`\d{1,3}([,. \x{A0}\x{202F}]\d{3})+([.,]\d+)?)$`)
	digitsOnly = regexp.MustCompile(`^\d+$`)
)

const asText = "format the column as text and enter it again, or write it with colons (04:A1:B2:…)"

// ParseUID returns a tag's UID in its one spelling: upper-case hex in wire
// order, with no separators.
func ParseUID(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", errors.New("the UID is missing")
	}
	upper := strings.ToUpper(typed)
	if spreadsheetNumber.MatchString(upper) {
		return "", fmt.Errorf("a spreadsheet has turned the UID into the number %s: %s", words.Quote(typed), asText)
	}
	groups := separators.Split(upper, -1)
	for i, group := range groups {
		groups[i] = strings.TrimPrefix(group, "0X")
		if len(groups) > 3 && len(groups[i]) == 1 {
			groups[i] = "0" + groups[i] // 0x4 0xA1, as Arduino sketches print it
		}
	}
	uid := strings.Join(groups, "")
	switch length := len(uid); {
	case !hexDigits.MatchString(uid):
		return "", fmt.Errorf("the UID %s is not hexadecimal", words.Quote(typed))
	case length == 8 || length == 14 || length == 20:
		return uid, nil
	case digitsOnly.MatchString(upper):
		return "", fmt.Errorf("the UID %s has %d digits, not 8, 14 or 20; "+
			"a spreadsheet may have turned it into a number and dropped a leading zero: %s",
			words.Quote(typed), length, asText)
	default:
		return "", fmt.Errorf("the UID %s has %d hex digits, not 8, 14 or 20", words.Quote(typed), length)
	}
}
