package admin_test

import (
	"strings"
	"testing"
	"time"

	"gavel/tracker/event"
	"gavel/tracker/view"
	"gavel/ui/touch/internal/touchtest"
)

func TestJoiningCallingAndLeavingByTouch(t *testing.T) {
	r := touchtest.New(t, touchtest.TwoPlayers)
	address := r.LinkToNoHub()
	r.Touch("Menu", "Event")
	r.Check("empty")
	r.Touch("Hub's address")
	r.Touch(strings.Split(address, "")...)
	r.Check("address")
	r.Touch("Done", "K", "7", "M", "Done") // each empty field follows by itself
	r.Write("Table 4\n")
	r.Touch("Join")
	r.Want("A join code is 6 to 20 letters")
	r.Touch("Close", "Join code", "2", "9", "Q", "X", "A", "Done")
	r.Check("filled")
	r.Touch("Join")
	r.Await("No answer from the hub at " + address)
	if want := (event.Ticket{Hub: "nats://" + address, Code: "K7M2-9QXA", Table: "Table 4"}); r.Event.Ticket() != want {
		t.Errorf("the ticket is %+v, want %+v", r.Event.Ticket(), want)
	}

	// Anyone may call and clear. Only the referee may see the code, or leave.
	if err := r.Table.SetPIN("2468"); err != nil {
		t.Fatal(err)
	}
	r.Touch("Call referee", "Clear the call", "Back", "Menu", "Call referee")
	r.Want("Clear the call", "Raise a hand")
	r.Check("offline")
	r.Touch("Clear the call", "Address, code, name")
	r.Want("Only the referee")
	r.Touch("Cancel", "Leave the event", "Leave")
	if e := r.Table.View().Event; e == nil || e.Calling {
		t.Fatalf("before the PIN, the event is %+v", e)
	}
	r.Write("2468\n")
	if e := r.Table.View().Event; e != nil {
		t.Errorf("after leaving, the event is %+v", e)
	}
}

func TestTheRoundClockIsOnEveryScreenOfPlay(t *testing.T) {
	r := touchtest.New(t, "")
	r.LinkToNoHub()
	e := view.Event{Table: "Table 4", Connected: true}
	round := func(limit, spent time.Duration) {
		e.Round = &view.Round{
			Number: 3, Clock: view.Clock{Timer: view.Timer{Limit: limit}, Spent: spent, StoppedFor: "Paused"},
		}
		r.AtEvent(e)
	}
	round(45*time.Minute, 50*time.Second)
	r.Want("44:10")
	r.Check("welcome")
	r.Touch("Menu", "Display mode")
	r.Want("Table 4 · Round 3 · 44:10")
	r.Check("display")
	r.Touch("Display mode", "Leave")
	r.Table.SetReaders([]view.Reader{{Name: "pn532", OK: true}})
	r.Start(touchtest.TwoPlayers)
	r.Want("44:10", "Referee")
	r.Check("table")
	r.Enter("Striking")
	r.Want("44:10")
	r.Check("draft")
	e.Calling = true
	round(45*time.Minute, 47*time.Minute+5*time.Second)
	r.Want("+2:05", "Calling")
	r.Check("calling")
	r.Touch("Event")
	r.Want("Round 3", "+2:05", "over time", "Paused", "Connected")
	r.Check("event")
	round(3*time.Hour, 55*time.Minute)
	r.Want("2 h 05")
	r.Touch("Back")
	r.Start("game: stattrition\nplayers: Ann, Bo\nAnn: check > filled\n")
	r.Want("2 h 05")
	r.Check("stattrition")
}
