package fynehost

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fyne.io/fyne/v2/test"
)

func TestOnlyACheckedFyneOnGLFWDozes(t *testing.T) {
	fyneAt := func(version string, replace *debug.Module) *debug.BuildInfo {
		return &debug.BuildInfo{Deps: []*debug.Module{{Path: fyneModule, Version: version, Replace: replace}}}
	}
	for name, c := range map[string]struct {
		driver string
		build  *debug.BuildInfo
		want   bool
	}{
		"checked":        {glfwDriver, fyneAt("v2.7.1", nil), true},
		"later release":  {glfwDriver, fyneAt("v2.8.0", nil), false},
		"similar number": {glfwDriver, fyneAt("v2.70.0", nil), false},
		"fork":           {glfwDriver, fyneAt("v2.7.1", &debug.Module{Path: "../fyne"}), false},
		"unknown build":  {glfwDriver, nil, false},
		"other driver":   {fyneModule + "/internal/driver/mobile", fyneAt("v2.7.1", nil), false},
	} {
		if got := mayDoze(c.driver, c.build); got != c.want {
			t.Errorf("%s: dozes is %v, want %v", name, got, c.want)
		}
	}
	if doze := DozeFor(test.NewApp()); doze.Sleep != nil || doze.Wake != nil {
		t.Error("Fyne's test driver is given GLFW's doze")
	}
}

// An upgrade of Fyne loses the doze without a sign. This is the sign.
func TestThisFyneHasBeenChecked(t *testing.T) {
	listed, err := exec.Command("go", "list", "-f", "{{.Module.Version}} {{.Imports}}", glfwDriver).Output()
	if err != nil {
		t.Fatalf("Fyne's driver is no longer %s: %v", glfwDriver, err)
	}
	version, imports, _ := strings.Cut(string(listed), " ")
	if !strings.HasPrefix(version, checkedFyne) || !strings.Contains(imports, "github.com/go-gl/glfw/v3.3/glfw") {
		t.Errorf("the window cannot sleep with Fyne %s: see the comment on checkedFyne", version)
	}
}

func TestADozeThatFailsIsGivenUpAndWorkGoesOn(t *testing.T) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for name, doze := range map[string]Doze{
		"sleep": {Sleep: func() { panic("not initialised") }, Wake: func() {}},
		"wake":  {Sleep: func() { time.Sleep(time.Second) }, Wake: func() { panic("not initialised") }},
	} {
		synctest.Test(t, func(t *testing.T) {
			var sleeps, worked atomic.Int32
			l := startLoop(t, Doze{Wake: doze.Wake, Sleep: func() {
				sleeps.Add(1)
				doze.Sleep()
			}})
			time.Sleep(time.Second / 2)
			for range 3 {
				l.dispatch(func() { worked.Add(1) })
				time.Sleep(time.Minute)
			}
			if sleeps.Load() != 1 || worked.Load() != 3 {
				t.Errorf("with a failing %s: %d sleeps and %d jobs, want 1 and 3", name, sleeps.Load(), worked.Load())
			}
		})
	}
	if n := strings.Count(logged.String(), "cannot sleep: not initialised"); n != 2 {
		t.Errorf("each failure should be logged once: %s", &logged)
	}
}
