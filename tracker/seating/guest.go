package seating

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"gavel/tracker"
	"gavel/tracker/internal/game"
	"gavel/tracker/view"
)

// Guest is one phone or program that has been let in. Its methods are safe for
// concurrent use.
type Guest struct {
	seating *Seating
	place   atomic.Pointer[place]
	heard   atomic.Pointer[time.Time]
	// hasPage says that the guest has been seen on the page, and could be the host.
	hasPage atomic.Bool

	// The rest is used under the seating's lock.
	record record
	// client is nil while the guest has no seat in the match on the table.
	client       *tracker.Client
	stopWatching func()
	ended        bool
}

// place is what a guest is just now, for those who look without the lock.
type place struct {
	name view.Key
	// client is nil, or that of the claim's seat.
	client                *tracker.Client
	claim                 claim
	host, mayStart, ended bool
}

// Sight is all that a guest may be shown.
type Sight struct {
	// View is the seat's, or the public one for a guest with no seat.
	View   view.View
	Status Status
	// Name is empty until the guest has a token. Seat may be [view.NoSeat].
	Name view.Key
	Seat int
	// Host says that the guest sets up the matches, and MayStart that it could now.
	Host, MayStart bool
}

func newGuest(s *Seating, from record) *Guest {
	g := &Guest{seating: s, record: from}
	g.place.Store(&place{})
	g.heard.Store(&from.Heard)
	return g
}

func (g *Guest) hear()                  { g.heard.Store(new(time.Now())) }
func (g *Guest) unheard() time.Duration { return time.Since(*g.heard.Load()) }
func (g *Guest) quiet() bool            { return g.unheard() >= quietAfter }
func (g *Guest) seated() bool           { return g.client != nil }

func (g *Guest) sit(at claim) error {
	client := g.seating.table.NewClient(tracker.Seat(at.Seat))
	if matchID(client.View()) != at.Match {
		client.Close()
		return errors.New("the table has just changed matches: try again")
	}
	g.client = client
	g.stopWatching = g.client.Watch(func(view.View) {
		g.seating.bell.ring(func(other *Guest) bool { return other == g })
	})
	return nil
}

func (g *Guest) stand() {
	if g.seated() {
		g.stopWatching()
		g.client.Close()
		g.client = nil
	}
}

func (g *Guest) end() {
	g.ended = true
	g.place.Store(&place{ended: true})
	g.seating.bell.ring(everyone)
}

func (g *Guest) placeIn(r *roster) place {
	return place{
		name: g.record.Name, client: g.client, claim: g.record.Claim,
		host: g == r.host, mayStart: r.mayStart(g) == nil,
	}
}

// Present says that the guest's page is open now. Call it every few seconds.
func (g *Guest) Present() {
	g.hasPage.Store(true)
	g.hear()
}

// Ended reports whether the guest's token has ended.
func (g *Guest) Ended() bool { return g.place.Load().ended }

// Watch signals whenever there may be something new to [Guest.Look] at, until
// stop is called.
func (g *Guest) Watch() (changed <-chan struct{}, stop func()) { return g.seating.bell.listen(g) }

// Look is what the guest sees now, or [ErrNoToken] once its token has ended. It
// waits only in the instant after the table has changed matches.
func (g *Guest) Look() (Sight, error) {
	sight, err := g.look()
	if err == nil && sight.Status.Match != matchID(sight.View) {
		g.seating.CatchUp()
		return g.look()
	}
	return sight, err
}

func (g *Guest) look() (Sight, error) {
	status := g.seating.Status() // first, since it is published last
	at := g.place.Load()
	if at.ended {
		return Sight{}, ErrNoToken
	}
	sight := Sight{
		View: g.seating.public.View(), Status: status,
		Name: at.name, Seat: view.NoSeat, Host: at.host, MayStart: at.mayStart,
	}
	if own, ok := at.view(); ok {
		sight.View, sight.Seat = own, at.claim.Seat
	}
	return sight, nil
}

// view is the seat's, or false if the place is no seat of the match on the table.
func (p *place) view() (view.View, bool) {
	if p.client == nil {
		return view.View{}, false
	}
	v := p.client.View()
	return v, matchID(v) == p.claim.Match
}

// Press is [tracker.Client.Press] for the guest's seat.
func (g *Guest) Press(press view.Press) error {
	return g.act(func(c *tracker.Client) error { return c.Press(press) })
}

// Enter is [tracker.Client.Enter] for the guest's seat.
func (g *Guest) Enter(line string) error {
	return g.act(func(c *tracker.Client) error { return c.Enter(line) })
}

func (g *Guest) act(do func(*tracker.Client) error) error {
	at := g.place.Load()
	if at.ended {
		return ErrNoToken
	}
	if _, ok := at.view(); !ok {
		return ErrNoSeat
	}
	return do(at.client)
}

// Take takes a free seat, counted from 0, and with it that player's name. The log
// says so. The token is empty if the guest has one already.
func (g *Guest) Take(seat int) (token string, err error) {
	err = g.seating.change(func(r *roster) (err error) {
		token, err = r.enter(g, func() error { return r.take(g, seat) })
		return err
	})
	return token, err
}

func (r *roster) take(g *Guest, seat int) error {
	switch {
	case r.match == nil:
		return errors.New("no match has begun, so there is no seat to take yet")
	case seat < 0 || seat >= len(r.match.Seats):
		return fmt.Errorf("this match has the seats 0 to %d", len(r.match.Seats)-1)
	case !r.free(seat):
		return ErrTaken
	case g.seated():
		return errors.New("you have a seat already: leave it first")
	}
	namesake := r.named(r.match.Seats[seat].Name)
	if err := r.seat(g, seat, false); err != nil {
		return err
	}
	if namesake != nil && namesake != g {
		r.forget(namesake) // it has no seat, since this one was free
	}
	return nil
}

// Join puts the guest in the lobby under a name, so that a new game with that
// player seats it. The token is empty if the guest has one already.
func (g *Guest) Join(name string) (token string, err error) {
	err = g.seating.change(func(r *roster) (err error) {
		token, err = r.enter(g, func() error { return r.join(g, game.Tidy(name)) })
		return err
	})
	return token, err
}

func (r *roster) join(g *Guest, name view.Key) error {
	if err := game.CheckText(string(name), game.MaxName); err != nil {
		return fmt.Errorf("the name %w", err)
	}
	namesake := r.named(name)
	switch {
	case namesake == g:
		g.record.Joined = true
		return nil
	case r.playing(g):
		return errors.New("a name cannot be changed during a match")
	case namesake != nil && (r.playing(namesake) || !r.absent(namesake, awayAfter)):
		return fmt.Errorf("somebody has joined as %s already: choose another name", namesake.record.Name)
	}
	if namesake != nil {
		if err := r.remove(namesake, tracker.SeatFreed); err != nil {
			return err
		}
	}
	if err := r.unseat(g, tracker.SeatLeft); err != nil {
		return err
	}
	g.record.Name, g.record.Joined = name, true
	return nil
}

// Leave frees the guest's seat, which is logged, and ends its token.
func (g *Guest) Leave() error {
	return g.seating.change(func(r *roster) error {
		if !slices.Contains(r.guests, g) {
			return ErrNoToken
		}
		return r.remove(g, tracker.SeatLeft)
	})
}
