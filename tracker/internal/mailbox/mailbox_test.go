package mailbox

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAStuckReceiverIsWaitedForOnceAndKeepsTheNewest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		free := make(chan struct{})
		var got []int
		m := New(func(n int) {
			<-free
			got = append(got, n)
		})
		began := time.Now()
		for n := range capacity + 10 {
			m.Send(n)
			m.Wait(time.Now().Add(time.Second))
		}
		if waited := time.Since(began); waited != time.Second {
			t.Errorf("waited %v in all", waited)
		}
		close(free)
		synctest.Wait()
		// The first was in the receiver's hands, and the next nine made room.
		if len(got) != capacity+1 || got[0] != 0 || got[1] != 10 || !slices.IsSorted(got) {
			t.Errorf("%d were received, beginning %v", len(got), got[:3])
		}
	})
}

func TestNothingIsDeliveredAfterClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got []string
		m := New(func(news string) { got = append(got, news) })
		m.Send("before")
		m.Wait(time.Now().Add(time.Second))
		m.Close()
		m.Send("after")
		synctest.Wait()
		if !slices.Equal(got, []string{"before"}) {
			t.Errorf("got %q", got)
		}
	})
}
