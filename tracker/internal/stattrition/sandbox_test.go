package stattrition

import (
	"testing"

	"gavel/tracker/internal/gametest"
)

func TestTheSandboxAgrees(t *testing.T) {
	gametest.SandboxAgrees(t, Game, "", 60)
	gametest.SandboxAgrees(t, Game, houseDeck(t), 60)
}

func TestTheSandboxMakesNoGarbage(t *testing.T) {
	gametest.SandboxMakesNoGarbage(t, gametest.Play(t, Game, header).State)
}
