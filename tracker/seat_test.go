package tracker_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/cryptotest"

	"gavel/tracker"
	"gavel/tracker/view"
)

func (s *sitting) seats() (seats []*sitting) {
	for seat := range s.View().Players {
		seats = append(seats, s.as(tracker.Seat(seat)))
	}
	return seats
}

func (s *sitting) agree() {
	s.Helper()
	s.must(s.Press(s.match().Request.Agree.Press))
}

func TestAnUndoThatASeatAsksForNeedsTheOthersOrTheTable(t *testing.T) {
	s := sit(t, "players: Ann, Bo, Cy", "Ann: Pain", "Bo: Pain")
	seats := s.seats()
	seats[0].touch("Ask to undo")
	s.equal(s.match().Request.Text, "Ann asks to undo “Bo plays Law of Pain”")
	if seats[0].match().Request.Agree != nil {
		t.Error("Ann can agree with herself")
	}
	seats[1].agree()
	s.moves("Ann: Law of Pain", "Bo: Law of Pain")
	seats[2].agree()
	s.moves("Ann: Law of Pain")
	s.contains(s.Client.Log(3, 1)[0].Headline(), "and the other players agreed")

	seats[1].touch("Ask to undo")
	s.must(seats[2].Press(seats[2].match().Request.Decline.Press))
	s.contains(seats[1].button("Ask to undo").Barred.Reason, "not agreed")
	seats[0].touch("Ask to undo")
	s.agree()
	s.moves()
}

func TestARequestLapsesWithTheNextMove(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Pain")
	seats := s.seats()
	seats[0].touch("Ask to undo")
	late := s.match().Request.Agree.Press
	seats[1].enter("Pain")
	s.must(s.Press(late))
	s.moves("Ann: Law of Pain", "Bo: Law of Pain")
}

func TestWithAPINOnlyTheTableGrantsARequest(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	s.must(s.SetPIN("1234"))
	seats := s.seats()
	seats[0].touch("Offer a draw")
	seats[1].agree()
	if err := s.Press(s.match().Request.Agree.Press); err == nil {
		t.Fatal("the draw needed no PIN")
	}
	s.must(s.Unlock("1234"))
	s.agree()
	s.moves("referee: draw")
}

func TestARestartPutsSeatsBackAtTheirQuestions(t *testing.T) {
	s := sit(t, "players: Ann, Bo, Cy")
	seats := s.seats()
	seats[1].enter("Bo: Contract > Cy > truce")
	s.tap("Secret Law")
	for _, seat := range seats {
		seat.Client.Close()
	}
	s.reopen()
	seats = s.seats()
	seats[0].asked("law")
	seats[2].touch("Sign")
	seats[0].touch("Law of Pain")
	s.moves("Bo: Law of Contract > Cy > truce > signed", "Ann: Secret Law > Law of Pain")

	// The log has moved on, so the stored drafts do not come back, even after an undo.
	s.touch("Undo Secret Law", "Undo Law of Contract")
	s.reopen()
	if d := s.seats()[2].match().Draft; d != nil {
		t.Errorf("the draft came back: %+v", d)
	}
}

func TestAFreedSeatIsLoggedAndItsCoinStands(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	ann := s.as(tracker.Seat(0))
	ann.enter("Ann: Double Law > Luck > Bo")
	s.contains(ann.match().Draft.Cancel.Barred.Reason, "must be finished")
	s.must(ann.LogSeat(tracker.SeatFreed))
	s.logged("The table freed Ann's seat")
	s.touch("Bo", "Flip it for me")
	s.contains(s.export(tracker.WithSecrets), "Ann: Double Law > Law of Luck > Bo > ")
}

func TestASeatIsOfferedOnlyItsOwnSecrets(t *testing.T) {
	s := sit(t, "players: Ann, Bo", "Ann: Secret Law > Pain")
	ann := s.as(tracker.Seat(0))
	ann.touch("Reveal a secret")
	for _, option := range ann.match().Draft.Question.Options {
		if open := option.Barred == nil; open != (option.Label == "Law of Pain") {
			t.Errorf("%s is open: %t", option.Label, open)
		}
	}
}

func TestASeatCannotLeaveItsSecretOpen(t *testing.T) {
	s := sit(t, "players: Ann, Bo")
	ann := s.as(tracker.Seat(0))
	s.tap("Secret Law")
	ann.refused("?", "must say what its secret is")
	s.moves()
}

func TestDenyOrAllowWaitsForItsSeat(t *testing.T) {
	s := openTable(t, t.TempDir())
	s.enter("game: stattrition", "players: Ann, Bo", "Ann: check > filled", "Ann: gain > top pool",
		"Bo: gain > top pool", "Ann: buy > top bar", "Bo: buy > top bar")
	bo := s.as(tracker.Seat(1))
	s.enter("Ann: Swap Bar 1 > bottom")
	s.waitsFor("Bo")
	if s.match().Controls.Main != nil || bo.match().Waiting != nil || len(bo.match().Controls.Main) != 2 {
		t.Fatalf("the table has %v, and Bo %v", s.match().Controls.Main, bo.match().Controls.Main)
	}
	s.must(s.Press(s.match().Waiting.TakeOver.Press))
	s.logged("The table took over a question for Bo")
	s.touch("Allow")

	s.enter("Ann: Swap Bar 1 > bottom", "Bo: allow")
	s.contains(s.Client.Log(s.match().LogLength-1, 1)[0].Headline(), "The table took over")
}

func TestDealtMatchesArePlayedFromSeatsToTheirEnd(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 16) // the matches' private seeds
	for seed, start := range []view.Key{"x-in-bars", "mixed"} {
		s := openTable(t, t.TempDir())
		s.must(s.Start(view.Setup{
			Game: view.Stattrition, Players: []view.Key{"Ann", "Bo"}, Dealt: true,
			Rules: map[view.Key]view.Key{"start": start},
		}))
		if m := s.match(); m.Controls.Undo != nil || m.LogLength != 1 || m.SetUp != nil {
			t.Fatalf("after the dealer's check: %+v", m)
		}
		e := &evening{sitting: s, rng: rand.New(rand.NewPCG(16, uint64(seed)))}
		seats := s.seats()
		hands := func() string { return e.asJSON(seats[0].View().Own, seats[1].View().Own, s.View().State) }
		for s.match().Result == nil {
			seat, before, stored := seats[s.match().ToPlay], hands(), s.View().Stored
			s.must(seat.Press(pick(e, openPresses(seatsOnly(seat.match()), e.rng))))
			if s.View().Stored == stored || e.rng.IntN(5) > 0 {
				continue
			}
			after := hands()
			s.must(s.Press(s.match().Controls.Undo.Press))
			s.equal(hands(), before)
			s.must(s.Press(s.match().Controls.Redo.Press))
			s.equal(hands(), after)
		}
		for _, entry := range s.Client.Log(1, s.match().LogLength) {
			if slices.ContainsFunc(entry.Lines, func(line view.Line) bool { return line.Kind == view.Chore }) {
				t.Errorf("a dealt match has a chore: %+v", entry)
			}
		}
		e.checkExports()
		want := hands()
		s.reopen()
		seats = s.seats()
		s.equal(hands(), want)
	}
}

// seatsOnly leaves out asking for an undo.
func seatsOnly(m *view.Match) *view.Match {
	m = new(*m)
	m.Controls.Undo = nil
	return m
}
