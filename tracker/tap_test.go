package tracker_test

import (
	"encoding/json"
	"strings"
	"testing"

	"gavel/tracker"
	"gavel/tracker/view"
)

func TestAPlayIsOneTapAndOneTouch(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.tap("Demi-Fist")
	s.moves()
	s.equal(briefs(s.match().Draft.Preview), "Mana 5 → 2")
	s.equal(briefs(s.button("Bo").Preview), "Health 20 → 15")
	s.touch("Bo")
	s.moves("Ann: Demi-Fist > Bo")
	s.pools("20/10/2 15/10/5")
}

func TestAPreviewShowsThePenalty(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "referee: set > Bo > fatigue > 1")
	s.tap("Steal")
	s.contains(briefs(s.button("Bo").Preview), "Fatigue 1 → 0; so health 20 → 8")
}

func TestATapAloneNeverCommits(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.tap("Law of Charging", "Double Law", "Law of Charging")
	s.moves()
	s.touch("Play")
	s.moves("Ann: Double Law > Law of Charging")
	s.pools("20/6/5 20/10/5")
}

func TestSeatTokensStandInForTouches(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.tap("Law of Striking", "2", "Law of Charging", "1")
	s.noticed("That is Ann's token, and this is Bo's move")
	s.tap("2", "Entitlement", "2")
	s.moves("Ann: Law of Striking > Bo", "Bo: Law of Charging", "Bo: Entitlement")
}

func TestAnotherCardReplacesTheDraft(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.tap("Law of Striking", "Law of Abuse")
	s.equal(s.match().Draft.Title, "Ann plays Law of Abuse")
	s.tap("Win")
	if s.match().Draft != nil {
		t.Error("after a refused card, a touch would still play the one before it")
	}
}

func TestEveryTapGetsAnAnswer(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	striking := s.tag("Law of Striking")
	for want, tap := range map[string]tracker.Tap{
		"not enrolled":               {UIDs: []view.Key{"04A1B2C3"}},
		"2 tags at once":             {UIDs: []view.Key{striking, s.tag("Steal")}},
		"a phone or a bank card":     {},
		"Win costs 15":               {UIDs: []view.Key{s.tag("Win")}},
		"Terrorist":                  {UIDs: []view.Key{s.tag("Terrorist")}},
		"seat 3, where nobody sits":  {UIDs: []view.Key{s.tag("3")}},
		"Tap a card first":           {UIDs: []view.Key{s.tag("1")}},
		"There is nothing to undo":   {UIDs: []view.Key{s.tag("")}},
		"Ann's turn":                 {UIDs: []view.Key{striking}, Seat: 2},
		"reader belongs to seat 5, ": {UIDs: []view.Key{striking}, Seat: 5},
	} {
		before := s.View().Cue.Serial
		s.Tap(tap)
		s.noticed(want)
		if cue := s.View().Cue; cue != (view.Cue{Serial: before + 1, Sound: view.Refused}) {
			t.Errorf("%s: the cue is %+v", want, cue)
		}
	}
	s.moves()
}

func TestASeatsReaderKnowsWhoTapped(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.Tap(tracker.Tap{UIDs: []view.Key{s.tag("Steal")}, Seat: 1})
	s.Tap(tracker.Tap{UIDs: []view.Key{s.tag("Law of Pain")}, Seat: 2})
	s.equal(s.match().Draft.Title, "Ann plays Steal")
	s.Tap(tracker.Tap{UIDs: []view.Key{s.tag("Entitlement")}, Seat: 2})
	s.touch("Play")
	s.moves("Bo: Entitlement")
}

func TestTagsImportedBesideARunningTableWork(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	data, err := tracker.OpenData(tracker.Options{Dir: s.dir})
	s.must(err)
	defer data.Close()
	_, err = data.ImportTags("f", strings.NewReader("04A1B2C3,card,pain\n04A1B2C4,card,pian\n"))
	if err == nil {
		t.Fatal("a misspelt card was imported")
	}
	s.Tap(tracker.Tap{UIDs: []view.Key{"04A1B2C3"}})
	s.noticed("not enrolled")
	_, err = data.ImportTags("f", strings.NewReader("04A1B2C3,card,pain\n"))
	s.must(err)
	s.Tap(tracker.Tap{UIDs: []view.Key{"04A1B2C3"}})
	s.equal(s.match().Draft.Title, "Ann plays Law of Pain")
}

func TestADoubleTouchActsOnce(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.tap("Spin-Break")
	bo := s.button("Bo").Press
	s.must(s.Press(bo))
	s.must(s.Press(bo))
	s.equal(strings.Join(s.match().Draft.Given, " "), "Bo")
}

func TestTheCardBrowserSaysWhyNot(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	if cards := s.match().Controls.Cards; len(cards) != 67 {
		t.Errorf("%d cards are offered", len(cards))
	}
	reference, _ := s.Reference()
	if barred := s.button("Law of Claw").Barred; barred == nil || reference.Ruling(barred.Ruling) == nil {
		t.Errorf("Claw needs a bear, and is barred by %+v", barred)
	}
	s.touch("Law of Pain", "Play")
	s.pools("19/10/5 20/10/5")
}

func TestUndoDoesNotFlipTheCoinAgain(t *testing.T) {
	sides := map[string]bool{}
	s := sit(t, "players: Ann, Bo", "referee: set > Ann > fatigue > 99", "referee: set > Bo > fatigue > 99")
	// All 40 alike would happen once in 500,000,000,000 runs.
	for range 40 {
		var falls [2]string
		for i := range falls {
			s.tap("Law of Luck", "1")
			s.touch("Flip it for me")
			recent := s.match().Recent
			falls[i] = string(recent[len(recent)-1].Move)
			if i == 0 {
				s.tap("")
			}
		}
		s.equal(falls[1], falls[0])
		sides[falls[0][len(falls[0])-5:]] = true
	}
	if !sides["heads"] || !sides["tails"] {
		t.Errorf("the coin fell only %v", sides)
	}
}

func TestCancellingAfterACoinIsALoggedUndo(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.tap("Double Law", "Law of Luck")
	s.touch("Bo", "Back", "Bo", "heads")
	if s.match().Draft.Back != nil {
		t.Error("the coin can be taken back unseen")
	}
	s.touch("Cancel")
	s.logged("Undone part-way, after a coin or another player had answered: Ann: Double Law > Law of Luck > Bo > heads")
	s.moves()
}

func TestASecretStaysOutOfTheView(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	var shown []byte
	s.Watch(func(v view.View) {
		text, _ := json.Marshal(v)
		shown = append(shown, text...)
	})
	s.tap("Secret Law", "Law of Heavy Striking")
	s.touch("Play")
	if err := s.Enter("Ann: reveal > Striking > Bo"); err == nil {
		t.Fatal("a card that was not written was revealed")
	}
	s.logged("Refused: Ann, reveal")
	s.moves("Ann: Secret Law > Law of Heavy Striking")
	s.contains(s.export(tracker.SecretsOnceOver), "Ann: Secret Law > ?\n")
	if strings.Contains(string(shown), "Heavy") {
		t.Errorf("the secret is in a view: %s", shown)
	}
	s.enter("Bo: concede")
	s.contains(s.export(tracker.SecretsOnceOver), "Heavy")
	s.contains(s.export(tracker.WithoutSecrets), "Ann: Secret Law > ?\n")
}

func TestARevealsPreviewDoesNotTestTheSecret(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Secret Law > Pain", "reveal", "Heavy Striking")
	s.contains(briefs(s.button("Bo").Preview), "Health 20 → 16")
	if err := s.Press(s.button("Bo").Press); err == nil {
		t.Fatal("a card that was not written was revealed")
	}
	s.pools("20/7/5 20/10/5")
}
