package draft

import (
	"slices"
	"testing"

	"gavel/tracker/internal/game"
	"gavel/tracker/internal/laws"
	"gavel/tracker/internal/match"
	"gavel/tracker/internal/phrase"
	"gavel/tracker/view"
)

func drafted(t *testing.T, action view.Key, answers ...view.Key) *Draft {
	t.Helper()
	m, err := match.New(game.Setup{Game: laws.Game, Players: []view.Key{"Ann", "Bo"}})
	if err != nil {
		t.Fatal(err)
	}
	d, err := Of(m, game.Move{Action: action, Answers: answers}, false)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEachOptionPreviewsItsOwnOutcome(t *testing.T) {
	shown := drafted(t, "Law of Heavy Striking").Show(7, phrase.Printed)
	bo := shown.Question.Options[1]
	if bo.Preview[0].Brief != "Health 20 → 16" || bo.Press.Step != 7 || shown.Confirm != nil {
		t.Errorf("Bo's button is %+v", bo)
	}
}

func TestASecretAnswerIsInTheTrueMoveAlone(t *testing.T) {
	d := drafted(t, "Secret Law", "Law of Pain")
	given := d.Show(0, phrase.Printed).Given
	if d.Move.Answers[0] != "Law of Pain" || d.Public.Answers[0] != game.Hidden || !slices.Equal(given, []string{"?"}) {
		t.Errorf("the move is %v, in public %v, and shown as %q", d.Move, d.Public, given)
	}
}

func TestACoinBindsADraft(t *testing.T) {
	before := drafted(t, "Double Law", "Law of Luck", "Bo")
	after, err := before.Flip()
	if err != nil {
		t.Fatal(err)
	}
	if before.Bound || before.Previous == nil || !after.Bound || after.Previous != nil {
		t.Errorf("bound before the coin: %t; after it: %t", before.Bound, after.Bound)
	}
}
