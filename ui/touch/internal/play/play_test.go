package play_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker"
	"gavel/tracker/view"
	"gavel/ui/touch/internal/board"
	"gavel/ui/touch/internal/kit"
	"gavel/ui/touch/internal/screen"
	"gavel/ui/touch/internal/simreader"
	"gavel/ui/touch/internal/touchtest"
)

func TestATargetIsPreviewedAndOneTouchPlaysIt(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers)
	r.Play("Demi-Fist")
	r.Want("Ann plays Demi-Fist", "Costs 3 mana", "Health 20 → 15", "5 → 2")
	r.Touch("Cy")
	r.WantHealth(20, 20, 15)
	r.Want("Bo's turn", "Cy loses 5 health: 20 → 15", "Put Demi-Fist back", "Undo Demi-Fist")
}

func TestSeatsGoClockwiseAndKeepTheirOrderInADraft(t *testing.T) {
	r := touchtest.New(t, touchtest.LawsMatch(touchtest.ShortNames[:6]))
	for range 2 {
		var seats []kit.Target
		for _, name := range touchtest.ShortNames[:6] {
			seat, _ := r.Find(name)
			seats = append(seats, seat)
		}
		top := seats[0].X < seats[1].X && seats[1].X < seats[2].X && seats[0].Y == seats[2].Y
		bottom := seats[3].X == seats[2].X && seats[3].Y > seats[2].Y && seats[4].X == seats[1].X &&
			seats[5].X == seats[0].X
		if !top || !bottom {
			t.Errorf("the seats are not clockwise: %v", seats)
		}
		r.Enter("Steal")
	}
}

func TestABarredCardSaysWhyAndItsRulingStopsTheClock(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers+"Ann: Shielding\n")
	r.Play("Law of Shielding")
	r.Want("Ann holds Law of Shielding")
	r.Touch("Ruling")
	r.Want("[reading]")
	if clock := r.View().Match.Clock; clock.Running || clock.StoppedFor != screen.ReadingRuling {
		t.Errorf("while a ruling is read, the clock is %+v", clock)
	}
	r.Touch("Back", "Close")
	if !r.View().Match.Clock.Running {
		t.Error("the clock did not start again")
	}
}

func TestATapIsAnsweredOnAnyPage(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers)
	r.WithSim()
	r.Touch("Tap a tag")
	r.Pick("Steal")
	r.Await("Ann plays Steal")
	r.Touch("Rulings")
	r.Rack.Sim().Tap(simreader.Phone)
	r.Await("phone")
	r.Want("Rulings on Steal")
	r.Enter("Demi-Fist")
	r.Want("Ann plays Demi-Fist")
}

func TestNothingRemainsOfASecret(t *testing.T) {
	after := func(secret string) (marks []kit.Mark) {
		synctest.Test(t, func(t *testing.T) {
			r := touchtest.New(t, touchtest.ThreePlayers)
			r.Play("Secret Law")
			r.Want("Look away", "Only Ann")
			r.WantNo("Law of Aid")
			r.Touch("Nobody else is looking")
			r.Pick(secret)
			for _, touches := range [][]string{
				{}, {"Ann"}, {"Back", "Log"}, {"Back", "Cards"}, {"Back", "Interrupt", "Reveal a secret"},
			} {
				r.Touch(touches...)
				marks = append(marks, r.Shown().Marks...)
			}
			r.Touch("Cancel", "Undo")
			r.Play("Secret Law")
			r.Want("Look away")
			r.Touch("Nobody else is looking")
			marks = append(marks, r.Shown().Marks...)
		})
		return marks
	}
	if !slices.Equal(after("Law of Aid"), after("Law of Striking")) {
		t.Error("the screens differ with the secret")
	}
}

func TestQuestionsOfEveryKind(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers)
	r.Play("Time-travel")
	r.Touch("4", "5", "Erase", "7", "OK")
	r.Want("47")

	r.Play("Double Law")
	r.Pick("Law of Luck")
	r.Touch("Bo", "Back", "Cy", "heads")
	r.Want("Cy › heads")
	r.Touch("Bo", "heads")
	if p := r.View().Players; p[1].Fatigue != 9 || p[2].Fatigue != 9 {
		t.Errorf("fatigue is %d and %d, want 9 each", p[1].Fatigue, p[2].Fatigue)
	}

	r.Touch("Interrupt", "Law of Contract", "Cy", "Ann", "Write your own", "N", "o", "Space")
	r.Write("bears\n")
	r.Want("Does Ann sign?", "No bears")
	r.Touch("Sign", "On the table")
	r.Want("Cy and Ann", "“No bears”")
}

func TestTheTimer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := touchtest.New(t, "game: Laws and Stuff\ntimer: 30\nplayers: Ann, Bo\n")
		r.Wait(3 * time.Second)
		r.Want("27")
		before := r.Shown().Marks
		r.Wait(time.Second)
		for i, m := range r.Shown().Marks {
			if m != before[i] && m.Right() > kit.Gap+board.HeaderHeight {
				t.Errorf("a tick changed %+v", m)
			}
		}
		r.Touch("Pause")
		r.Wait(time.Minute)
		if r.Shown().Wake != 0 {
			t.Error("a stopped clock still ticks")
		}
		r.Want("26", "Paused")
		r.Check("paused")

		r.Touch("Resume")
		r.Play("Steal")
		r.Wait(26*time.Second + 100*time.Millisecond)
		if cover := r.Shown().Marks[r.Shown().Live-1]; cover.Box != r.Shown().Bounds {
			t.Errorf("the flash covers %v", cover.Box)
		}
		r.Check("flash")
		r.Wait(4 * time.Second)
		r.Want("+4", "Ann plays Steal")
		r.Check("overtime")
		if r.Shown().Live != 0 {
			t.Error("the flash has not ended")
		}
	})
}

func TestANoticeGivesWayToTheLastMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := touchtest.New(t, touchtest.ThreePlayers+"Ann: Striking > Bo\n")
		r.Table.Tap(tracker.Tap{})
		r.Settle()
		r.Want("phone")
		r.Wait(31 * time.Second)
		r.Want("Bo loses 1 health")
	})
}

func TestWithTheTimerOffTheClockShowsTimeSpent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := touchtest.New(t, touchtest.ThreePlayers)
		r.Wait(83 * time.Second)
		r.Want("1:23")
	})
}

func TestANoticeThatMustBeReadStaysUntilDismissed(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers)
	for _, paragraphs := range []int{1, 30} {
		v := r.Table.View()
		text := strings.Repeat("The database was damaged, and has been set aside.\n\n", paragraphs) + "The end."
		v.Notice = &view.Notice{Text: text, Tone: view.Bad, Dismiss: &view.Choice{Label: "OK"}}
		r.Show(v)
		r.Home()
		r.Redraw()
		r.Check("notice")
		if paragraphs > 1 {
			r.Touch("Previous page")
		}
		r.Want("The end.")
		r.Touch("OK")
		r.WantNo("damaged")
	}
}
