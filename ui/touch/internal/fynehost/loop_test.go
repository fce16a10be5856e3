package fynehost

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// startLoop runs a dozing loop, with a goroutine for its drawing thread.
func startLoop(t *testing.T, doze Doze) *loop {
	queue := make(chan func(), 10)
	l := &loop{post: func(do func()) { queue <- do }, doze: doze}
	go func() {
		for do := range queue {
			do()
		}
	}()
	t.Cleanup(func() { close(queue) })
	l.dozeSoon()
	return l
}

func TestAnIdleDrawingThreadSleepsAndWorkWakesItAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		woken := make(chan struct{}, 1)
		var sleeps atomic.Int32
		l := startLoop(t, Doze{
			Sleep: func() {
				sleeps.Add(1)
				<-woken
			},
			Wake: func() { woken <- struct{}{} },
		})
		time.Sleep(time.Minute)

		worked := make(chan time.Time, 1)
		sent := time.Now()
		l.dispatch(func() { worked <- time.Now() })
		if late := (<-worked).Sub(sent); late != 0 {
			t.Errorf("the work waited %v", late)
		}
		time.Sleep(frameTime)
		synctest.Wait()
		if sleeps.Load() != 1 {
			t.Errorf("%d sleeps before the work could be painted, want 1", sleeps.Load())
		}
		time.Sleep(time.Minute)
		if sleeps.Load() != 2 {
			t.Errorf("%d sleeps in all, want 2", sleeps.Load())
		}

		l.dispatch(l.end)
		time.Sleep(time.Minute)
		l.dispatch(func() { t.Error("work ran after the end") })
		synctest.Wait()
	})
}
