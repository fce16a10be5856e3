package guard

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"gavel/tracker/words"
)

const (
	// codeLetters has no vowels, so that a drawn code spells nothing.
	codeLetters = "BCDFGHJKLMNPQRSTVWXZ"
	keyLength   = 12

	// One address may give a few wrong codes, and all together a few more. After
	// that, each has one more try every guessEvery.
	guessesOfOne, guessesOfAll = 5, 30
	guessEvery                 = time.Minute
)

var codeForm = regexp.MustCompile(`^[A-Za-z]{4}$`)

// ErrWrongCode is the error for a room code that is not the table's.
var ErrWrongCode = errors.New("that is not this table's room code")

// TooManyGuesses is the error for a code that was not even looked at.
type TooManyGuesses struct{ Wait time.Duration }

func (e TooManyGuesses) Error() string {
	return fmt.Sprintf("too many wrong codes: scan the table's QR code, or wait %s",
		words.Count(int(e.Wait.Seconds()), "second"))
}

// Code lets people join a table.
type Code struct {
	// Letters is the four that people type.
	Letters string `json:"letters"`
	// Key goes with them in a link. It is too long to guess, so a link is let in
	// even while a guesser has used up all the tries.
	Key string `json:"key"`
}

// NewCode has the given letters, or drawn ones for "".
func NewCode(letters string) (Code, error) {
	if letters == "" {
		letters = drawLetters()
	}
	if !codeForm.MatchString(letters) {
		return Code{}, fmt.Errorf("a room code is four letters from A to Z, not %s", words.Quote(letters))
	}
	return Code{Letters: strings.ToUpper(letters), Key: rand.Text()[:keyLength]}, nil
}

func drawLetters() string {
	var letters []rune
	for len(letters) < 4 {
		for _, letter := range rand.Text() {
			if strings.ContainsRune(codeLetters, letter) {
				letters = append(letters, letter)
			}
		}
	}
	return string(letters[:4])
}

// Long is the code as a link carries it.
func (c Code) Long() string { return c.Letters + "-" + c.Key }

// Door checks codes, and slows down guessing. It is safe for concurrent use.
type Door struct {
	code Code

	mu  sync.Mutex
	all *rate.Limiter
	// guessers stays small: each has used one of the tries of all.
	guessers map[netip.Prefix]*rate.Limiter
}

// NewDoor is a door that a code opens.
func NewDoor(code Code) *Door {
	return &Door{code: code, all: newTries(guessesOfAll), guessers: map[netip.Prefix]*rate.Limiter{}}
}

func newTries(n int) *rate.Limiter { return rate.NewLimiter(rate.Every(guessEvery), n) }

// Check takes a code, short or long, in any letter case. Once the tries are used
// up, the right letters are refused too: otherwise a refusal would be an answer.
func (d *Door) Check(given string, from netip.Addr) error {
	given = strings.ToUpper(strings.TrimSpace(given))
	if same(given, d.code.Long()) {
		return nil
	}
	letters, _, _ := strings.Cut(given, "-")
	if !codeForm.MatchString(letters) {
		return ErrWrongCode // which the sender could know, so it costs no try
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	for network, tries := range d.guessers {
		if tries.Tokens() >= guessesOfOne {
			delete(d.guessers, network)
		}
	}
	network := networkOf(from)
	own := d.guessers[network]
	if own == nil {
		own = newTries(guessesOfOne)
	}
	if left := min(own.Tokens(), d.all.Tokens()); left < 1 {
		wait := time.Duration((1 - left) * float64(guessEvery))
		return TooManyGuesses{Wait: max(wait.Round(time.Second), time.Second)}
	}
	if same(letters, d.code.Letters) {
		return nil
	}
	own.Allow()
	d.all.Allow()
	d.guessers[network] = own
	return ErrWrongCode
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// networkOf counts an IPv6 network as one guesser, since any machine in it can
// take all its addresses.
func networkOf(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64)) // that many bits always fit
	return network
}
