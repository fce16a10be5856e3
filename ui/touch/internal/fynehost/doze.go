package fynehost

import (
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
)

// Doze is a way for the drawing thread to sleep. An empty one never sleeps.
type Doze struct{ Sleep, Wake func() }

// The doze goes behind Fyne's back. It rests on what Fyne does not promise: that
// fyne.Do runs on GLFW's thread, outside GLFW's callbacks, and that input which
// comes meanwhile is handled. Before checkedFyne is raised, read runGL in the
// driver's loop.go for those three, and measure the idle window.
const (
	fyneModule  = "fyne.io/fyne/v2"
	checkedFyne = "v2.7."
	glfwDriver  = fyneModule + "/internal/driver/glfw"
)

// DozeFor is GLFW's own wait for input, if app runs on GLFW and on a release of
// Fyne that has been checked. Otherwise it is empty, which costs only power.
func DozeFor(app fyne.App) Doze {
	build, _ := debug.ReadBuildInfo()
	if !mayDoze(packageOf(app.Driver()), build) {
		return Doze{}
	}
	return glfwDoze()
}

func mayDoze(driverPackage string, build *debug.BuildInfo) bool {
	if driverPackage != glfwDriver || build == nil {
		return false
	}
	return slices.ContainsFunc(build.Deps, func(m *debug.Module) bool {
		return m.Path == fyneModule && m.Replace == nil && strings.HasPrefix(m.Version, checkedFyne)
	})
}

func packageOf(driver fyne.Driver) string {
	return reflect.Indirect(reflect.ValueOf(driver)).Type().PkgPath()
}
