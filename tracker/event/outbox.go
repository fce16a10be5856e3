package event

import (
	"context"
	"errors"
	"slices"
	"time"

	"gavel/tracker/event/internal/wire"
	"gavel/tracker/view"
)

// outbox decides what a table sends over one connection. It asks the bucket what it
// holds and sends what differs, so it does not matter what either side has forgotten.
type outbox struct {
	sender *sender
	bucket *tableBucket
	// copies is what the bucket holds of each match, by its ID at the table.
	copies map[int64]*matchCopy
	// cardsOf is the match whose cards were sent last.
	cardsOf int64
	// sentSerial is the last view that was sent, and compared the last that
	// the matches were compared at. standing is what the hub must have at once.
	sentSerial, compared int
	standing             standing
}

// standing is the part of a view that the standings depend on.
type standing struct {
	match int64
	// overAt is the log's length, once the match is over.
	overAt int
}

func standingOf(v view.View) standing {
	switch {
	case v.Match == nil:
		return standing{}
	case v.Match.Result == nil:
		return standing{match: v.Match.ID}
	}
	return standing{match: v.Match.ID, overAt: v.Match.LogLength}
}

// openOutbox returns once the bucket is up to date.
func openOutbox(ctx context.Context, s *sender, conn *wire.Conn) (*outbox, error) {
	bucket, err := openTableBucket(ctx, conn, s.secrets)
	if err != nil {
		return nil, err
	}
	key := wire.TableKey + s.link.membership().Table
	stored, found, err := fetch[wire.Table](ctx, bucket, key)
	if err != nil {
		return nil, err
	}
	// Only a table whose disk is a copy of this one's writes after this run has.
	twin := found && s.wrote != 0 && stored.Run != s.runID && bucket.revisions[key] > s.wrote
	err = s.link.updateFor(s, func(m *membership) error {
		if twin {
			m.Table = wire.NewID()
		}
		if !slices.Contains(m.Accepted, s.ticket.Code) {
			m.Accepted = append(slices.Clip(m.Accepted), s.ticket.Code)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	o := &outbox{sender: s, bucket: bucket, copies: map[int64]*matchCopy{}, compared: -1}
	return o, o.sendNews(ctx, true)
}

// sendNews sends what is due. The view and a result go at once. The
// file and the log of a match under way wait for a heartbeat.
func (o *outbox) sendNews(ctx context.Context, isHeartbeat bool) (err error) {
	link := o.sender.link
	// The serial is read first, so the view is never older than it says.
	now := snapshot{serial: int(o.sender.serial.Load())}
	if !isHeartbeat && now.serial == o.sentSerial {
		return nil
	}
	now.view = link.table.View()
	woken := now.view.Match != nil && now.view.Match.ID == link.membership().Dormant.Match
	if standingOf(now.view) != o.standing || woken || isHeartbeat && now.serial != o.compared {
		now.matches, err = o.sender.matches()
		if err != nil {
			return err
		}
		o.standing, o.compared = standingOf(now.view), now.serial
	}
	now.member, err = link.membershipFor(o.sender)
	if err != nil {
		return err
	}
	return o.send(ctx, now)
}

func (o *outbox) send(ctx context.Context, now snapshot) error {
	if err := o.sendTable(ctx, now); err != nil {
		return err
	}
	for _, match := range now.matches {
		if err := o.sendMatch(ctx, now.member, match); err != nil {
			return err
		}
	}
	return nil
}

func (o *outbox) sendTable(ctx context.Context, now snapshot) error {
	v, member := now.view, now.member
	v.Event = nil
	r := wire.Table{
		Name: view.Key(o.sender.ticket.Table), Run: o.sender.runID, Serial: now.serial, View: v,
		Left: now.left, Calling: !member.Called.IsZero(),
	}
	if r.Calling {
		r.CalledFor = max(time.Since(member.Called), 0)
	}
	if v.Match == nil || !member.has(v.Match.ID) {
		// Even a notice could tell of a match that is no part of the event.
		r.View, r.Outside = view.View{State: view.State{Players: []view.Player{}}, Readers: v.Readers}, v.Match != nil
	} else {
		if err := o.sendCards(ctx, member.Table, v.Match.ID); err != nil {
			return err
		}
		match := *v.Match
		match.Clock = wire.SentClock(match.Clock, time.Now())
		r.View.Match, r.Match = &match, member.Matches[match.ID].ID
	}
	key := wire.TableKey + member.Table
	if err := o.bucket.put(ctx, key, r); err != nil {
		return err
	}
	o.sentSerial, o.sender.wrote = now.serial, o.bucket.revisions[key]
	return nil
}

func (o *outbox) sendCards(ctx context.Context, tableID string, match int64) error {
	if o.cardsOf == match {
		return nil
	}
	table := o.sender.link.table
	reference, _ := table.Reference()
	if !isOnTable(table, match) {
		return nil // those are the cards of a later match
	}
	o.cardsOf = match
	err := o.bucket.put(ctx, wire.CardsKey+tableID, wire.Cards{Reference: reference})
	if errors.Is(err, errTooLarge) {
		return nil
	}
	return err
}

func (o *outbox) sendMatch(ctx context.Context, member membership, match view.Summary) error {
	link, entered := o.sender.link, member.Matches[match.ID]
	if o.copies[match.ID] == nil {
		held := &matchCopy{id: entered.ID, bucket: o.bucket, table: link.table, data: link.data}
		if err := held.lookUp(ctx, match); err != nil {
			return err
		}
		o.copies[match.ID] = held
	}
	record := wire.Match{Table: member.Table, TableName: view.Key(o.sender.ticket.Table), Summary: match}
	if err := o.copies[match.ID].update(ctx, record); err != nil {
		return err
	}
	if entered.Settled == settled(match) {
		return nil
	}
	// This holds even if the table has left meanwhile.
	return link.update(func(m *membership) error {
		if current := m.Matches[match.ID]; current.ID == entered.ID {
			current.Settled = settled(match)
			m.Matches[match.ID] = current
		}
		return nil
	})
}
