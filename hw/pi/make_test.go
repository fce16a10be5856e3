package pi

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// goOfVersion is a stand-in go, which only says what it was asked.
func goOfVersion(version string) string {
	return `[ "$1" != version ] || echo go version go` + version + ` linux/arm64
		echo "with $GOTOOLCHAIN" >>"$HERE/calls"`
}

// The Makefile runs on a PATH that holds only stand-ins and plain tools, so nothing is fetched or built.
func TestMakeSeesToGo(t *testing.T) {
	tools := map[string]string{}
	for _, name := range []string{"make", "sh", "sed", "cat", "grep", "dirname", "env", "mv"} {
		path, err := exec.LookPath(name)
		must(t, err)
		tools[name] = path
	}
	for _, c := range []struct {
		name, installed, offered string
		// refusal is "" if make should go on.
		refusal  string
		installs bool
	}{
		{name: "a new Go", installed: "1.26.8"},
		{name: "the oldest that fetches", installed: "1.21.0"},
		{name: "an old Go", installed: "1.20.14", refusal: "is Go 1.20, which is too old"},
		{name: "none on Debian 13", offered: "2:1.24~2", installs: true},
		{name: "none on Debian 12", offered: "2:1.19~1", refusal: "its own, 1.19, is too old"},
	} {
		for _, target := range []string{"run", "test"} {
			t.Run(c.name+"/"+target, func(t *testing.T) {
				scripts := map[string]string{
					"id":         "echo 0",
					"npm":        "",
					"apt-cache":  "echo '  Candidate: " + c.offered + "'",
					"dpkg-query": `[ "$4" = golang-go ] || echo install ok installed`,
					"apt-get":    `[ "$1" != install ] || mv "$HERE/debians-go" "$HERE/go"`,
					"debians-go": goOfVersion("1.24.4"),
				}
				if c.installed != "" {
					scripts["go"] = goOfVersion(c.installed)
				}
				system := programs(t, scripts)
				for name, path := range tools {
					must(t, os.Symlink(path, system.path(name)))
				}
				said, err := runMake(t, system, target)
				calls := system.read("calls")
				if strings.Contains(calls, "apt-get install") != c.installs {
					t.Errorf("it ran:\n%s", calls)
				}
				if c.refusal == "" {
					must(t, err)
					contains(t, calls, "./", "with auto\n")
					return
				}
				contains(t, said, c.refusal, "https://go.dev/dl", "Gavel needs Go 1.")
				if err == nil || strings.Contains(calls, "dpkg-query") || strings.Contains(calls, "./") {
					t.Errorf("it did not stop at once:\n%s", calls)
				}
			})
		}
	}
}

// runMake runs the Makefile in a scratch folder, where bin/gavel does nothing.
func runMake(t *testing.T, system Machine, target string) (said string, err error) {
	t.Helper()
	checkout := Machine{Root: t.TempDir()}
	for _, name := range []string{"Makefile", "go.mod", ".ci/need", ".ci/need-go", ".ci/web/package-lock.json"} {
		must(t, writeInFolder(checkout.path(name), []byte(Machine{Root: "../.."}.read(name))))
		must(t, os.Chmod(checkout.path(name), 0o700))
	}
	must(t, writeInFolder(checkout.path("bin/gavel"), []byte("#!/bin/sh\n")))
	must(t, os.Chmod(checkout.path("bin/gavel"), 0o700))
	command := exec.Command("make", target)
	command.Dir, command.Env = checkout.Root, []string{"PATH=" + system.Root, "HERE=" + system.Root}
	out, err := command.CombinedOutput()
	return string(out), err
}
