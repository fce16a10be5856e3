package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is how long a test waits for something that should take a moment.
const patience = 90 * time.Second

// tab is a page in a headless Chromium of its own.
type tab struct {
	*testing.T
	ctx context.Context
}

// newTab starts Chromium: the one that CHROMIUM names, or else the one on the
// PATH. A script's error or a breach of the security policy fails the test.
func newTab(t *testing.T) tab {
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
		chromedp.WSURLReadTimeout(patience), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException || message.Source == "security" {
				t.Errorf("the page reports: %v", message)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); release(); <-watched })
	b := tab{t, ctx}
	b.resize(1920, 1080)
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	must(b, chromedp.Do(ctx, steps...))
}

func (b tab) open(url string) { b.Helper(); b.do(chromedp.Navigate(url)) }

func (b tab) resize(width, height int64) { b.Helper(); b.do(chromedp.EmulateViewport(width, height)) }

// before runs a script in each page from now on, ahead of the page's own.
func (b tab) before(script string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	must(b, err)
}

// eval gives the value of a JavaScript expression as text.
func (b tab) eval(expression string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	must(b, err)
	return value
}

// text is the words of what a selector matches, with single spaces between.
func (b tab) text(selector string) string {
	b.Helper()
	all := b.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility())`+
		`.map(e => e.innerText).join(" ")`, selector))
	return strings.Join(strings.Fields(all), " ")
}

// until waits for look to give something that ok accepts.
func (b tab) until(want string, look func() string, ok func(string) bool) {
	b.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		if got := look(); ok(got) {
			return
		} else if time.Now().After(deadline) {
			b.Fatalf("want %s, got %q", want, got)
		}
	}
}

// sees waits for each phrase to be in what a selector matches.
func (b tab) sees(selector string, phrases ...string) {
	b.Helper()
	for _, phrase := range phrases {
		b.until(fmt.Sprintf("%q in %s", phrase, selector), func() string { return b.text(selector) },
			func(got string) bool { return strings.Contains(got, phrase) })
	}
}

// is waits for a JavaScript expression to have a value.
func (b tab) is(expression, want string) {
	b.Helper()
	b.until(fmt.Sprintf("%s to be %q", expression, want), func() string { return b.eval(expression) },
		func(got string) bool { return got == want })
}

// spoken is the accessibility tree, a line for each node: its role, then its name.
func (b tab) spoken() string {
	b.Helper()
	tree, err := chromedp.Call(b.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	must(b, err)
	var lines strings.Builder
	for _, node := range tree.Nodes {
		if !node.Ignored && node.Role != nil && node.Name != nil {
			fmt.Fprintf(&lines, "%s %s\n", strings.Trim(string(node.Role.Value), `"`), node.Name.Value)
		}
	}
	return lines.String()
}
