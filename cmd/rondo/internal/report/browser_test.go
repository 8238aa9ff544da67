package report

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A tab fails its test on any request, dialog or error.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func open(t *testing.T, content []byte) tab {
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the path")
	}
	path := filepath.Join(t.TempDir(), "report.html")
	must(t, os.WriteFile(path, content, 0o600))
	ctx, stop := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.WSURLReadTimeout(time.Minute), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"))...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)

	var mu sync.Mutex
	var faults []string
	must(t, chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if e.Request.URL != "file://"+path && e.Request.URL != "data:," {
				faults = append(faults, "a request for "+e.Request.URL)
			}
		case *log.EventEntryAdded:
			faults = append(faults, e.Entry.Text)
		case *runtime.EventExceptionThrown, *page.EventJavascriptDialogOpening:
			faults = append(faults, fmt.Sprintf("%+v", e))
		}
	}))
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, fault := range faults {
			t.Error(fault)
		}
	})
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1200, 900), chromedp.Navigate("file://"+path))
	return b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (b tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	must(b.t, chromedp.Do(b.ctx, actions...))
}

func (b tab) value(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	must(b.t, err)
	return text
}

// press does without chromedp's queries, which can wait for ever on a page that has changed.
func (b tab) press(selector, keys string) {
	b.t.Helper()
	b.value(fmt.Sprintf("document.querySelector(%q).focus()", selector))
	b.do(chromedp.KeyEvent(keys))
}

func (b tab) has(expression, want string) {
	b.t.Helper()
	if got := b.value(expression); got != want {
		b.t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

// shows compares the text of the visible elements that match, with single spaces.
func (b tab) shows(selector, want string) {
	b.t.Helper()
	b.has(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => (e.innerText ?? e.textContent).trim().replace(/\s+/g, " ")).join(" | ")`, selector), want)
}

func (b tab) fitsAPhone() {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(340, 700))
	b.has("[document.documentElement, ...document.querySelectorAll('.card, .scroll')].filter(e => e.scrollWidth > e.clientWidth).length", "0")
}
