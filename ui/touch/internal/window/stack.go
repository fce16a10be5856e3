package window

import (
	"slices"

	"gavel/ui/touch/internal/screen"
)

// stack is the window's [screen.Stack].
type stack struct {
	screens []screen.Screen
	// changed is told after each opening and closing, with any that were closed.
	changed func(closed []screen.Screen)
}

func (s *stack) Screens() []screen.Screen { return s.screens }

func (s *stack) Open(top screen.Screen) {
	s.screens = append(slices.Clip(s.screens), top)
	s.changed(nil)
}

func (s *stack) Opens(top screen.Screen) func() { return func() { s.Open(top) } }

func (s *stack) Back() { s.keep(max(len(s.screens)-1, 0)) }

func (s *stack) Home() { s.keep(0) }

func (s *stack) Close(lowest screen.Screen) {
	if at := slices.Index(s.screens, lowest); at >= 0 {
		s.keep(at)
	}
}

// keep closes all but the lowest n screens.
func (s *stack) keep(n int) {
	closed := s.screens[n:]
	s.screens = slices.Clone(s.screens[:n])
	s.changed(closed)
}
