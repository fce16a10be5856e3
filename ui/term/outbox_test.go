package term

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"gavel/tracker"
)

// moves is enough for their states to pass the backlog.
const moves = 400

var longMatch = header + strings.Repeat("Ann: Charging\nBo: Charging\n", moves/2)

func openTable(t *testing.T) *tracker.Table {
	t.Helper()
	table, err := tracker.Open(tracker.Options{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = table.Close() })
	return table
}

func TestOutputThatNobodyReadsStopsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := openTable(t)
		unread, out := io.Pipe()
		defer unread.Close()
		ctx, signal := context.WithCancel(t.Context())
		ended := make(chan error, 1)
		go func() {
			ended <- Run(ctx, table, Options{In: strings.NewReader(longMatch), Out: out, Err: out, Stay: true})
		}()

		time.Sleep(stall + time.Second)
		if last := table.Log(moves, 1); len(last) != 1 {
			t.Errorf("play stopped at move %d", table.View().Match.LogLength)
		}
		signal()
		time.Sleep(time.Second)
		if len(ended) == 0 {
			t.Error("a signal did not end it")
		}
	})
}

type slowReader struct{ strings.Builder }

func (r *slowReader) Write(text []byte) (int, error) {
	time.Sleep(time.Second)
	return r.Builder.Write(text)
}

func TestASlowReaderGetsEveryState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out slowReader
		var want strings.Builder
		options := Options{In: strings.NewReader(longMatch), Out: &out, Err: io.Discard, JSON: true}
		if err := Run(t.Context(), openTable(t), options); err != nil {
			t.Fatal(err)
		}
		if err := Replay(&want, "f", strings.NewReader(longMatch), tracker.Options{}, true); err != nil {
			t.Fatal(err)
		}
		if out.String() != want.String() || out.Len() <= backlog {
			t.Errorf("%d bytes were written, of %d", out.Len(), want.Len())
		}
	})
}
