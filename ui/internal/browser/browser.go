// Package browser drives a headless Chromium, for the tests of pages. It touches
// only the addresses that a test gives it.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Patience is how long a test waits for something that should take a moment.
const Patience = 90 * time.Second

// Host is a made-up name for loopback. Unlike localhost, it is no secure context,
// just as a table's address on a home network is none.
const Host = "table.test"

// Tab is a page in a headless Chromium of its own.
type Tab struct {
	*testing.T
	ctx context.Context
	// broken says that a script has failed, so that there is no use in waiting.
	broken *atomic.Bool
}

// New starts Chromium: the one that CHROMIUM names, or else the one on the
// PATH. A script's error or a breach of the security policy fails the test.
func New(t *testing.T) Tab {
	t.Helper()
	var path string
	for _, name := range []string{os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		path, _ = exec.LookPath(name)
		if path != "" {
			break
		}
	}
	if path == "" && os.Getenv("CI") == "true" {
		t.Fatal("Chromium is not installed")
	} else if path == "" {
		t.Skip("Chromium is not installed")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(Patience), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP "+Host+" 127.0.0.1"),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	broken := new(atomic.Bool)
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException || message.Source == "security" {
				t.Errorf("the page reports: %v", message)
				broken.Store(true)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); release(); <-watched })
	b := Tab{t, ctx, broken}
	b.Resize(1920, 1080)
	return b
}

// Do runs steps.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, Patience)
	defer cancel()
	b.must(chromedp.Do(ctx, steps...))
}

// Open goes to an address.
func (b Tab) Open(url string) { b.Helper(); b.Do(chromedp.Navigate(url)) }

// Resize sets the size of the page.
func (b Tab) Resize(width, height int64) { b.Helper(); b.Do(chromedp.EmulateViewport(width, height)) }

// Before runs a script in each page from now on, ahead of the page's own.
func (b Tab) Before(script string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	b.must(err)
}

// Eval gives the value of a JavaScript expression as text.
func (b Tab) Eval(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	b.must(err)
	return value
}

// Text is the words of what a selector matches, with single spaces between.
func (b Tab) Text(selector string) string {
	b.Helper()
	all := b.Eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())`+
		`.map(e => e.innerText).join(" ")`, selector))
	return strings.Join(strings.Fields(all), " ")
}

// Until waits for look to give something that ok accepts.
func (b Tab) Until(want string, look func() string, ok func(string) bool) {
	b.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(25 * time.Millisecond) {
		if got := look(); ok(got) {
			return
		} else if time.Now().After(deadline) || b.broken.Load() {
			b.Fatalf("want %s, got %q", want, got)
		}
	}
}

// Sees waits for each phrase to be in what a selector matches.
func (b Tab) Sees(selector string, phrases ...string) {
	b.Helper()
	for _, phrase := range phrases {
		b.Until(fmt.Sprintf("%q in %s", phrase, selector), func() string { return b.Text(selector) },
			func(got string) bool { return strings.Contains(got, phrase) })
	}
}

// Is waits for a JavaScript expression to have a value.
func (b Tab) Is(expression, want string) {
	b.Helper()
	b.Until(fmt.Sprintf("%s to be %q", expression, want), func() string { return b.Eval(expression) },
		func(got string) bool { return got == want })
}

// Spoken is the accessibility tree, a line for each node: its role, then its name.
func (b Tab) Spoken() string {
	b.Helper()
	tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	b.must(err)
	var lines strings.Builder
	for _, node := range tree.Nodes {
		if !node.Ignored && node.Role != nil && node.Name != nil {
			fmt.Fprintf(&lines, "%s %s\n", strings.Trim(string(node.Role.Value), `"`), node.Name.Value)
		}
	}
	return lines.String()
}

// Picture is the page as a PNG.
func (b Tab) Picture() []byte {
	b.Helper()
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.must(err)
	return picture
}

// Context is for the calls of chromedp that a Tab has no method for.
func (b Tab) Context() context.Context { return b.ctx }

func (b Tab) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
