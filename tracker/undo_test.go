package tracker_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker"
	"gavel/tracker/view"
)

func TestUndoAndRedoCrossRestartsAndTheEnd(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Backstabbing > Bo", "Bo: Revenge > Ann", "Ann: concede")
	s.reopen()
	s.touch("Undo concede", "Undo Law of Revenge")
	s.logged("Lay Backstabbing on the field again")
	s.reopen()
	s.touch("Undo Backstabbing")
	s.pools("20/10/5 20/10/5")
	s.reopen()
	s.touch("Redo Backstabbing", "Redo Law of Revenge")
	s.pools("11/9/5 17/10/5")
	s.touch("Redo concede")
	s.equal(string(*s.View().Winner), "Bo")
	if s.match().Controls.Redo != nil {
		t.Error("there is more to redo")
	}
}

func TestUndoneMovesStayInTheLog(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Pain")
	s.tap("")
	s.enter("Ann: Charging")
	s.reopen()
	log := s.Table.Log(1, 10)
	if len(log) != 3 || !log[0].Undone || log[1].Kind != view.UndoEntry || log[2].Undone ||
		s.match().Controls.Redo != nil {
		t.Errorf("the log is %+v", log)
	}
}

func TestUndoingARevealSaysThatItWasSeen(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Secret Law > Pain", "Ann: reveal > Pain")
	s.touch("Undo reveal")
	s.logged("has now been seen: Ann reveals Law of Pain")
}

func TestTheDrawOfTheStarterStands(t *testing.T) {
	s := openTable(t, t.TempDir())
	starters := map[view.Key]bool{}
	for range 40 {
		s.must(s.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Ann", "Bo"}, RandomStarter: true}))
		starters[*s.View().Next] = true
	}
	s.reopen()
	if len(starters) != 2 || s.match().Controls.Undo != nil {
		t.Errorf("starters: %v; undo: %+v", starters, s.match().Controls.Undo)
	}
}

func TestChangeTargetMendsThePlayInOneStep(t *testing.T) {
	s := sit(t, "players: Ann, Bo, Cy", "Ann: Luck > Bo > heads")
	s.touch("Change target", "Cancel")
	s.moves("Ann: Law of Luck > Bo > heads")
	stored := s.View().Stored
	s.touch("Change target")
	s.equal(briefs(s.button("Ann").Preview), "")
	s.touch("Cy")
	s.moves("Ann: Law of Luck > Cy > heads")
	s.pools("20/10/5 20/10/5 20/9/5")
	if got := s.View().Stored - stored; got != 1 {
		t.Errorf("it was stored in %d steps", got)
	}
	s.enter("Bo: Pain")
	if s.match().Controls.ChangeTarget != nil {
		t.Error("Pain has no target to change")
	}
}

func TestRewindPreviewsFirst(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Striking > Bo", "Bo: Demi-Fist > Ann", "Ann: Pain")
	preview, err := s.PreviewRewind(1)
	s.must(err)
	s.contains(preview.Text, "2 moves")
	if ann := preview.Board.Seats[0].Pools.Health; ann != 20 {
		t.Errorf("the preview has Ann at %d", ann)
	}
	s.pools("14/10/5 19/10/2")
	s.must(s.Press(preview.Confirm.Press))
	s.pools("20/10/5 19/10/5")
	if _, err := s.PreviewRewind(3); err == nil {
		t.Error("an undone move can be rewound to")
	}
	s.touch("Redo Demi-Fist")
	s.pools("15/10/5 19/10/2")
}

func TestACorrectionIsAMoveWithAReason(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "set", "Bo", "health", "12", "miscounted: sorry")
	s.moves(`referee: set > Bo > health > 12 > "miscounted: sorry"`)
	s.logged("miscounted: sorry")
	s.enter("set", "Ann", "mana", "1")
	s.touch("Confirm")
	s.pools("20/10/1 12/10/5")
	s.touch("Undo correction", "Undo correction")
	s.pools("20/10/5 20/10/5")
}

func TestThePINGuardsUndoAndTheReferee(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sit(t, "players: Ann, Bo", "Ann: Pain")
		s.must(s.SetPIN("1234"))
		s.reopen()
		locked := func() {
			t.Helper()
			rewind, _ := s.PreviewRewind(0)
			for i, err := range []error{
				s.Press(s.match().Controls.Undo.Press), s.Press(rewind.Confirm.Press), s.Enter("referee: draw"),
				s.Enter("set"),
				s.SetPIN(""), s.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Cy", "Di"}}),
			} {
				if !errors.Is(err, tracker.ErrLocked) {
					t.Errorf("try %d gave %v", i, err)
				}
			}
		}
		locked()
		s.tap("")
		s.noticed("Use Undo, which asks for it")
		s.moves("Ann: Law of Pain")

		s.must(s.Unlock("1234"))
		s.enter("referee: set > Bo > mana > 9", "referee: set > Bo > mana > 8", "Bo: Pain")
		locked()
		s.must(s.Unlock("1234"))
		time.Sleep(2*time.Minute + time.Second)
		locked()

		for range 5 {
			s.contains(s.Unlock("4321").Error(), "not the PIN")
		}
		s.contains(s.Unlock("1234").Error(), "wait 30 seconds")
		time.Sleep(30 * time.Second)
		s.must(s.Unlock("1234"))
		s.touch("Undo Law of Pain")
	})
}

func TestNothingBegunWithThePINOutlastsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := sit(t, "players: Ann, Bo", "Ann: Striking > Bo")
		s.must(s.SetPIN("1234"))
		for last, begin := range map[string]func(){
			"Confirm": func() { s.enter("set", "Bo", "mana", "9") },
			"Ann":     func() { s.touch("Change target") },
		} {
			s.must(s.Unlock("1234"))
			begin()
			time.Sleep(3 * time.Minute)
			if err := s.Press(s.button(last).Press); !errors.Is(err, tracker.ErrLocked) {
				t.Errorf("%s gave %v", last, err)
			}
			s.touch("Cancel")
		}
		s.moves("Ann: Law of Striking > Bo")
	})
}

func TestAWrongRevealIsNoWayOutOfACoin(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Secret Law > Pain", "Bo: Pain", "Double Law", "Luck", "Bo", "tails")
	s.must(s.SetPIN("1234"))
	if err := s.Enter("Ann: reveal > Charging"); !errors.Is(err, tracker.ErrLocked) || s.match().Draft == nil {
		t.Errorf("it gave %v, and the draft is %v", err, s.match().Draft)
	}
}

func TestThePINGuardsADisputedMatch(t *testing.T) {
	s := disputed(t)
	s.must(s.SetPIN("1234"))
	tries := []error{s.Start(view.Setup{Game: view.Laws, Players: []view.Key{"Cy", "Di"}})}
	for _, choice := range s.View().Dispute.Choices {
		tries = append(tries, s.Press(choice.Press))
	}
	for i, err := range tries {
		if !errors.Is(err, tracker.ErrLocked) {
			t.Errorf("try %d gave %v", i, err)
		}
	}
}
