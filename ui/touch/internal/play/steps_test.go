package play_test

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker/view"
	"gavel/ui/touch/internal/audience"
	"gavel/ui/touch/internal/play"
	"gavel/ui/touch/internal/screen"
	"gavel/ui/touch/internal/touchtest"
)

// questions is how many each card asks, by the rulings, where that is not one
// or none. Who plays a card that anyone may play is a question too.
var questions = map[view.Key]int{
	"Law of Luck": 2, "Bear Trap": 2, "Scare Tactics": 3, "Spin-Break": 3, "Law of Contract": 4,
}

// openings are rounds after which Ann can play the cards that need something first.
var openings = func() []string {
	round := func(ann string) string { return "Ann: " + ann + "\nBo: Uselessness\nCy: Uselessness\n" }
	return []string{
		"",
		round("Take over the Land"),
		round("Become Terrorist"),
		round("Demon Summoning"),
		round("Bears > Ann"),
		"Ann: Uselessness\nBo: Bomb! > Cy\nCy: Become Terrorist\n",
		round("Striking > Bo"),
		"Ann: Bears > Bo\nBo: Steal > Ann\nCy: Striking > Ann\n",
		round("Demon Summoning") + round("Become Terrorist"),
		round("Striking > Bo") + round("Combo-Strike > Bo"),
		"Referee: set > Ann > fatigue > 30\nReferee: set > Ann > mana > 30\n",
		"Referee: set > Ann > health > 3\n",
	}
}()

// touchesAfterTap taps a card, and touches the screen until the move is stored:
// the given answers, then any open one. Every open answer must be in reach.
func touchesAfterTap(r *touchtest.Rig, card view.Key, answers ...string) (touches int) {
	r.T.Helper()
	stored := r.View().Stored
	r.TapCard(card)
	for ; r.View().Stored == stored; touches++ {
		d := screen.DraftOf(r.View())
		if d == nil || touches > 12 {
			r.T.Fatalf("%s is stuck at %q", card, r.Shown().Texts)
		}
		if play.AsksSecret(d) {
			r.Wait(play.CoverTime)
		}
		next := play.ConfirmLabel(d)
		if d.Question != nil {
			for _, option := range d.Question.Options {
				if option.Barred != nil {
					continue
				}
				next = option.Label
				if !slices.Contains(r.Labels(), next) {
					r.T.Errorf("%s: %s is more than a touch away", card, next)
				}
			}
		}
		if touches < len(answers) {
			next = answers[touches]
		}
		r.Touch(next)
	}
	return touches
}

// readyFor starts a match in which Ann can play a card.
func readyFor(r *touchtest.Rig, card view.Key) {
	r.T.Helper()
	for _, opening := range openings {
		r.Start(touchtest.ThreePlayers + opening)
		if slices.ContainsFunc(r.View().Match.Controls.Cards, func(c view.Choice) bool {
			return c.Press.Value == card && c.Barred == nil
		}) {
			return
		}
	}
	r.T.Fatalf("no opening makes %s playable", card)
}

func TestEveryCardTakesOneTapAndOneTouchAQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := touchtest.New(t, touchtest.ThreePlayers)
		r.Table.SetReaders([]view.Reader{{Name: "reader", OK: true}})
		tally := map[int]int{}
		for _, card := range r.Reference().Cards {
			if card.Pile == view.MiscPile {
				continue
			}
			readyFor(r, card.Key)
			var answers []string
			if card.Key == "Double Law" {
				answers = []string{"Law of Charging"} // which asks nothing more
			}
			touches := touchesAfterTap(r, card.Key, answers...)
			if want := max(questions[card.Key], 1); touches != want {
				t.Errorf("%s takes %d touches, want %d", card.Key, touches, want)
			}
			tally[touches]++
		}
		if tally[1] != 62 || tally[2] != 2 || tally[3] != 2 || tally[4] != 1 {
			t.Errorf("the cards, by their touches: %v", tally)
		}
	})
}

func TestACardInsideAnotherAddsOnlyItsOwnQuestions(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers)
	for law, asks := range map[string]int{"Charging": 0, "Striking": 1, "Luck": 2, "Contract": 3} {
		r.Start(touchtest.ThreePlayers)
		if got := touchesAfterTap(r, "Double Law", "Law of "+law); got != 1+2*asks {
			t.Errorf("Double Law with %s takes %d touches, want %d", law, got, 1+2*asks)
		}
		r.Start(touchtest.ThreePlayers + openings[1] +
			strings.Replace(openings[1], "Take over the Land", "Law Changing > "+law, 1))
		if got := touchesAfterTap(r, "Law of the Land"); got != max(asks, 1) {
			t.Errorf("the Land as %s takes %d touches, want %d", law, got, max(asks, 1))
		}
	}
}

func TestAQuestionWithOneAnswerIsNotAsked(t *testing.T) {
	r := touchtest.New(t, touchtest.LawsMatch(touchtest.ShortNames[:2]))
	r.TapCard("Law of Contract")
	r.Touch("Ann")
	r.Want("Ann plays Law of Contract › Bo", "What are the terms?")
	r.Touch("Back")
	r.Want("Who plays it?")

	r.Start(touchtest.BlockMatch(touchtest.ShortNames, nil, "A: check > filled", "A: gain > top pool",
		"B: gain > top pool"))
	r.Touch("Attack")
	r.Want("What is it?", "Top pool 1 → 0")
	r.WantNo("spends a filled piece")
	// The bar is the only thing to hit, but that touch commits.
	r.Touch("blank")
	r.Want("Does it hit the bar or the pool?")
}

func TestTheClockStopsForAllOfAContract(t *testing.T) {
	r := touchtest.New(t, touchtest.ThreePlayers)
	r.TapCard("Law of Contract")
	r.Touch("Ann")
	r.Want("Who is offered the contract?", "Clock stopped")
}

func TestAHoldOfTheTimerShowsItsLength(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		names := touchtest.LongNames
		header := "game: Laws and Stuff\ntimer: 30\nplayers: " + strings.Join(names, ", ") + "\n"
		r := touchtest.New(t, header+names[0]+": Charging\n")
		r.WithSim()
		r.Touch("Interrupt", "Law of Contract", names[2])
		r.Wait(72 * time.Second)
		r.Want("Held for 1:12", "Interrupt")
		r.Check("interrupt")
		r.Open(audience.Display(nil))
		r.Redraw()
		r.Want("Clock stopped: Interrupt, for 1:12")
		r.Check("display")
		r.ToTable()
		r.WantNo("Held for")

		r.Enter(names[1] + ": Charging")
		if err := r.Table.SetPIN("1234"); err != nil {
			t.Fatal(err)
		}
		r.Touch("Undo")
		r.Wait(9 * time.Second)
		r.Write("9999\n")
		r.Want("Clock held for 0:09", "not the PIN")
		r.Check("pin")
	})
}
