package seating_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker"
	"gavel/tracker/seating"
	"gavel/tracker/view"
)

// evening is a table with phones, on a fake clock.
type evening struct {
	*testing.T
	dir     string
	options seating.Options
	table   *tracker.Table
	seats   *seating.Seating
}

func run(t *testing.T, options seating.Options, test func(e *evening)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		e := &evening{T: t, dir: t.TempDir(), options: options}
		e.open()
		defer e.close()
		test(e)
	})
}

func (e *evening) open() {
	var err error
	e.table, err = tracker.Open(tracker.Options{Dir: e.dir})
	e.must(err)
	e.seats, err = seating.Open(e.table, e.options)
	e.must(err)
}

func (e *evening) close() {
	e.seats.Close()
	e.must(e.table.Close())
}

func (e *evening) restartAfter(pause time.Duration) {
	e.close()
	time.Sleep(pause)
	e.open()
}

func (e *evening) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *evening) refused(err error, want string) {
	e.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		e.Fatalf("got %v, want a refusal with %q", err, want)
	}
}

func laws(players ...view.Key) view.Setup { return view.Setup{Game: view.Laws, Players: players} }

// start begins a match at the table's screen, and returns its ID.
func (e *evening) start(players ...view.Key) int64 {
	e.Helper()
	e.must(e.table.Start(laws(players...)))
	synctest.Wait()
	return e.table.View().Match.ID
}

func (e *evening) play(lines ...string) {
	e.Helper()
	for _, line := range lines {
		e.must(e.table.Enter(line))
	}
	synctest.Wait()
}

func (e *evening) visitor() *seating.Guest {
	e.Helper()
	guest, err := e.seats.Admit(e.seats.Status().Code, netip.Addr{})
	e.must(err)
	return guest
}

func (e *evening) take(seat int) (token string) {
	e.Helper()
	token, err := e.visitor().Take(seat)
	e.must(err)
	return token
}

// join gives a name, from the page.
func (e *evening) join(name string) (token string) {
	e.Helper()
	guest := e.visitor()
	guest.Present()
	token, err := guest.Join(name)
	e.must(err)
	return token
}

func (e *evening) guest(token string) *seating.Guest {
	e.Helper()
	guest, err := e.seats.Guest(token)
	e.must(err)
	return guest
}

func (e *evening) look(token string) seating.Sight {
	e.Helper()
	sight, err := e.guest(token).Look()
	e.must(err)
	return sight
}

// wantSeat checks which seat a token has, and that it is shown no other's secrets.
func (e *evening) wantSeat(token string, seat int) {
	e.Helper()
	sight := e.look(token)
	own := view.NoSeat
	if sight.View.Own != nil {
		own = sight.View.Own.Seat
	}
	if sight.Seat != seat || own != seat {
		e.Fatalf("the token has seat %d and the secrets of %d, want %d", sight.Seat, own, seat)
	}
}

func (e *evening) wantEnded(token string) {
	e.Helper()
	if _, err := e.seats.Guest(token); !errors.Is(err, seating.ErrNoToken) {
		e.Fatalf("the token gives %v, want it ended", err)
	}
}

// wantSeats compares the seats with words such as "Ann:phone Bo:quiet Cy:nobody".
func (e *evening) wantSeats(want string) {
	e.Helper()
	synctest.Wait()
	var seats []string
	for _, seat := range e.seats.Status().Seats {
		if seat.Quiet {
			seat.Holder = "quiet"
		}
		seats = append(seats, fmt.Sprintf("%s:%s", seat.Name, seat.Holder))
	}
	if got := strings.Join(seats, " "); got != want {
		e.Fatalf("the seats are %q, want %q", got, want)
	}
}

// wantLobby compares the lobby with names such as "Ann* Bo", where the star is the host.
func (e *evening) wantLobby(want string) {
	e.Helper()
	synctest.Wait()
	var names []string
	for _, member := range e.seats.Status().Lobby {
		if member.Host {
			member.Name += "*"
		}
		names = append(names, string(member.Name))
	}
	if got := strings.Join(names, " "); got != want {
		e.Fatalf("the lobby is %q, want %q", got, want)
	}
}

// pass lets time go by, while only these tokens' pages are open.
func (e *evening) pass(length time.Duration, tokens ...string) {
	for range length / time.Second {
		for _, token := range tokens {
			e.guest(token).Present()
		}
		time.Sleep(time.Second)
	}
	synctest.Wait()
}
