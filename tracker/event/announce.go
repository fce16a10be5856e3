package event

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"gavel/tracker/event/internal/wire"
	"gavel/tracker/view"
)

// announcer sends the beacons and the roster over one connection, and checks on the bucket.
type announcer struct {
	hub    *Hub
	conn   *wire.Conn
	bucket jetstream.KeyValue

	// created tells the bucket from one that has taken its place.
	created time.Time
	// revision is the bucket's newest, as it has been since grew.
	revision uint64
	grew     time.Time
	// stored is the digest of the roster in the bucket.
	stored string
	// refused says that the bucket did not take the last write.
	refused bool
}

func (a *announcer) run(ctx context.Context) error {
	tick := time.NewTicker(wire.Heartbeat)
	defer tick.Stop()
	a.hub.setFault(bucketFault, nil)
	for {
		if err := a.announce(ctx); err != nil {
			return err
		}
		select {
		case <-tick.C:
		case <-a.hub.announce:
		case <-a.conn.Lost:
			return wire.ErrLost
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (a *announcer) announce(ctx context.Context) error {
	if err := a.checkBucket(ctx); err != nil {
		return err
	}
	d := a.hub.currentDesk()
	// Tables write at each heartbeat. If none has, the hub writes, to tell an empty room from a broken disk.
	if wire.Digest(d.Roster) != a.stored || a.refused || time.Since(a.grew) >= quietAfter {
		if err := a.storeRoster(ctx, d.Roster); err != nil {
			return err
		}
	}
	beacon := wire.Beacon{Round: d.Round.AsOf(time.Now()), Roster: a.stored}
	if beacon.Round != nil {
		beacon.Round.Clock = wire.SentClock(beacon.Round.Clock, time.Now())
	}
	subject := a.hub.secrets.BeaconSubject()
	return a.conn.Publish(subject, a.hub.secrets.Seal(subject, beacon))
}

func (a *announcer) checkBucket(ctx context.Context) error {
	status, err := wire.Within(ctx, a.bucket.Status)
	if err != nil {
		return err
	}
	info := status.(*jetstream.KeyValueBucketStatus).StreamInfo()
	if !a.created.IsZero() && !a.created.Equal(info.Created) {
		return errors.New("its storage was replaced")
	}
	if a.created.IsZero() || info.State.LastSeq != a.revision {
		a.created, a.revision, a.grew = info.Created, info.State.LastSeq, time.Now()
	}
	return nil
}

// storeRoster returns only the connection's errors. A bucket that refuses is a fault of the disk.
func (a *announcer) storeRoster(ctx context.Context, names []view.Key) error {
	err := a.hub.put(ctx, a.bucket, wire.RosterKey, wire.Roster{Names: names})
	refusal, refused := errors.AsType[*jetstream.APIError](err)
	a.refused = refused
	switch {
	case refused:
		a.hub.setFault(bucketFault, fmt.Errorf("the NATS server stores nothing, so results wait at their tables: %s",
			refusal.Description))
		return nil
	case err == nil:
		a.stored = wire.Digest(names)
		a.hub.setFault(bucketFault, nil)
	}
	return err
}

// put writes a record in the hub's own name.
func (h *Hub) put(ctx context.Context, bucket jetstream.KeyValue, key string, r wire.Record) error {
	_, err := wire.Within(ctx, func(ctx context.Context) (uint64, error) {
		return bucket.Put(ctx, key, h.secrets.Seal(key, r))
	})
	return err
}
