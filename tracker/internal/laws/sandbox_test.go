package laws

import (
	"os"
	"testing"

	"gavel/tracker/internal/gametest"
)

// oddCards is house cards that use the whole vocabulary, in ways that the built-in ones do not.
func oddCards(t testing.TB) string {
	text, err := os.ReadFile("testdata/odd.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheSandboxAgrees(t *testing.T) {
	gametest.SandboxAgrees(t, quick, "", 10)
	gametest.SandboxAgrees(t, quick, oddCards(t), 10)
}

func TestTheSandboxMakesNoGarbage(t *testing.T) { gametest.SandboxMakesNoGarbage(t, position(t, 3)) }
