package guard

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
)

// TokenHash is all that is kept of a token. A token has 128 random bits, so it
// needs no salt, and looking its hash up gives nothing away.
type TokenHash string

// NewToken makes a token of capital letters and digits.
func NewToken() (token string, hash TokenHash) {
	token = rand.Text()
	return token, HashToken(token)
}

// HashToken is the hash under which a token is kept.
func HashToken(token string) TokenHash {
	return TokenHash(fmt.Sprintf("%x", sha256.Sum256([]byte(token))))
}
