package event

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go/jetstream"

	"gavel/tracker/event/internal/wire"
)

// tableBucket is the bucket as a table uses it, over one connection. Each write names
// the revision that it replaces: one that arrives late, or finds the storage changed, is refused.
type tableBucket struct {
	kv      jetstream.KeyValue
	secrets *wire.Secrets
	// maxValue is the largest sealed record that the server takes.
	maxValue   int
	takesPages bool
	// revisions is the bucket's for each key that has been looked up, 0 for none.
	revisions map[string]uint64
}

func openTableBucket(ctx context.Context, conn *wire.Conn, secrets *wire.Secrets) (*tableBucket, error) {
	kv, err := wire.Within(ctx, func(ctx context.Context) (jetstream.KeyValue, error) {
		return conn.JetStream.KeyValue(ctx, secrets.Bucket)
	})
	if err != nil {
		return nil, err
	}
	status, err := wire.Within(ctx, kv.Status)
	if err != nil {
		return nil, err
	}
	return &tableBucket{
		kv: kv, secrets: secrets, revisions: map[string]uint64{},
		maxValue:   min(wire.MaxSealed, int(conn.MaxPayload())-1024),
		takesPages: wire.TakesPages(status.(*jetstream.KeyValueBucketStatus).StreamInfo().Config),
	}, nil
}

// lookUp returns what the bucket holds under a key, and notes its revision.
func (b *tableBucket) lookUp(ctx context.Context, key string) ([]byte, error) {
	entry, err := wire.Within(ctx, func(ctx context.Context) (jetstream.KeyValueEntry, error) {
		return b.kv.Get(ctx, key)
	})
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		b.revisions[key] = 0
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	b.revisions[key] = entry.Revision()
	return entry.Value(), nil
}

// fetch reads a record. One that cannot be read counts as none.
func fetch[R wire.Record](ctx context.Context, b *tableBucket, key string) (r R, found bool, err error) {
	sealed, err := b.lookUp(ctx, key)
	r, unreadable := wire.Unseal[R](b.secrets, key, sealed)
	return r, unreadable == nil, err
}

var errTooLarge = errors.New("a record is larger than the server takes")

// put returns once the server has stored a record.
func (b *tableBucket) put(ctx context.Context, key string, r wire.Record) (err error) {
	sealed := b.secrets.Seal(key, r)
	if len(sealed) > b.maxValue {
		return errTooLarge
	}
	if _, known := b.revisions[key]; !known {
		if _, err := b.lookUp(ctx, key); err != nil {
			return err
		}
	}
	b.revisions[key], err = wire.Within(ctx, func(ctx context.Context) (uint64, error) {
		if b.revisions[key] == 0 {
			return b.kv.Create(ctx, key, sealed)
		}
		return b.kv.Update(ctx, key, sealed, b.revisions[key])
	})
	return err
}
