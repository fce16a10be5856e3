package fynehost

import (
	"bytes"
	"encoding/json"
	"runtime"

	"fyne.io/fyne/v2"
)

// transcript is a picture in words, for the tests of the real program.
type transcript struct {
	Width, Height int
	// Touches counts the touches so far, and Busy says that one is still at work.
	Touches int
	Busy    bool
	// Goroutines is for the soak, which sees the program only from outside.
	Goroutines int
	Texts      []string
	Targets    []spot
}

// spot is the middle of a target, in pixels.
type spot struct {
	Label string
	X, Y  int
}

// Transcribe tells what is shown as a line of JSON, or returns nil if it has
// told that already.
func (s *Surface) Transcribe(busy bool) []byte {
	picture := transcript{
		Touches: s.fingers.lifts, Busy: busy, Goroutines: runtime.NumGoroutine(), Texts: s.frame.Texts,
	}
	picture.Width, picture.Height = s.canvas.PixelCoordinateForPosition(fyne.NewPos(s.Size().Width, s.Size().Height))
	for _, t := range s.frame.Targets {
		x, y := t.Middle()
		at := s.Position().AddXY(x*s.Scale(), y*s.Scale())
		picture.Targets = append(picture.Targets, spot{
			t.Label, int(at.X * s.canvas.Scale()), int(at.Y * s.canvas.Scale()),
		})
	}
	line, _ := json.Marshal(picture) // strings and numbers cannot fail
	line = append(line, '\n')
	if bytes.Equal(line, s.transcribed) {
		return nil
	}
	s.transcribed = line
	return line
}
