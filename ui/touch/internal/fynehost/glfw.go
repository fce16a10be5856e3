//go:build cgo && !ci && !mobile && !android && !ios

package fynehost

import "github.com/go-gl/glfw/v3.3/glfw"

func glfwDoze() Doze {
	// The time-out lets through what Fyne and the watchdog send by themselves.
	const seconds = 1
	return Doze{Sleep: func() { glfw.WaitEventsTimeout(seconds) }, Wake: glfw.PostEmptyEvent}
}
