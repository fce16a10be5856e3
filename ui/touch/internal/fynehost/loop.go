package fynehost

import (
	"log"
	"sync"
	"time"
)

// frameTime is long enough for Fyne to have painted what has changed.
const frameTime = 20 * time.Millisecond

// loop is the one bridge to the drawing thread.
type loop struct {
	doze Doze
	// post runs a function on the drawing thread, later.
	post func(func())

	mu sync.Mutex
	// ended is set before Fyne stops. After that it would run what it is sent
	// on the sender's goroutine.
	ended bool
	// pending counts the work that has been sent and has not run.
	pending int
	// stirred says that there may be something to paint before the next sleep.
	stirred  bool
	sleeping bool
	// broken says that the doze has failed. Fyne then keeps its own pace.
	broken bool
}

func (l *loop) dispatch(do func()) {
	l.locked(func() {
		l.pending++
		if l.sleeping && !l.broken {
			l.broken = panics(l.doze.Wake)
		}
	})
	l.send(func() {
		do()
		l.locked(func() {
			l.pending--
			l.stirred = true
		})
	})
}

// send holds no lock, because before Fyne starts it runs do at once.
func (l *loop) send(do func()) {
	var ended bool
	l.locked(func() { ended = l.ended })
	if !ended {
		l.post(do)
	}
}

func (l *loop) end() { l.locked(func() { l.ended = true }) }

// dozeSoon has the drawing thread sleep whenever it has been left in peace for
// a whole frame, until the loop ends or the doze fails.
func (l *loop) dozeSoon() {
	time.AfterFunc(frameTime, func() { l.send(l.dozeIfIdle) })
}

func (l *loop) dozeIfIdle() {
	var idle, broken bool
	l.locked(func() {
		broken = l.broken
		idle = l.pending == 0 && !l.stirred && !l.ended && !broken
		l.sleeping, l.stirred = idle, false
	})
	if idle {
		failed := panics(l.doze.Sleep)
		l.locked(func() {
			l.sleeping, l.stirred = false, true
			l.broken = l.broken || failed
		})
	}
	if !broken {
		l.dozeSoon()
	}
}

func (l *loop) locked(do func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	do()
}

// panics calls one half of a doze. A panic is how GLFW says that it is not running.
func panics(call func()) (failed bool) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("the window will use more power, since it cannot sleep: %v", cause)
			failed = true
		}
	}()
	call()
	return false
}
