// Package browser drives headless Chromium for the tests that "make browser" runs.
package browser

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"github.com/vuelex/vuelex/internal/testkit/npm"
)

// Need skips a test unless VUELEX_BROWSER is set. With it, a program that is missing fails the test.
func Need(t testing.TB) {
	t.Helper()
	if os.Getenv("VUELEX_BROWSER") == "" {
		t.Skip("this needs Chromium, Dart Sass and npm; set VUELEX_BROWSER=1, or run make browser")
	}
}

// InstallVue gives a project Vue, its router, Pinia and Tailwind, as a link to a cache.
func InstallVue(t testing.TB, dir string) {
	t.Helper()
	modules, err := npm.Install("vue@3.5.49", "vue-router@4.6.4", "pinia@3.0.4", "create-vue@3.24.0", "@vue/tsconfig@0.9.1", "tailwindcss@4.3.5")
	if err == nil {
		err = os.Symlink(modules, filepath.Join(dir, "node_modules"))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// patience is how long a page may take to get into a state.
const patience = time.Minute

// A Page fails its test if it throws, or writes a warning or an error to the console.
type Page struct {
	t    testing.TB
	page *rod.Page

	mutex      sync.Mutex
	complaints []string
}

// Open starts the program that VUELEX_CHROMIUM names, or chromium, until the test ends.
func Open(t testing.TB, url string) *Page {
	t.Helper()
	p := &Page{t: t}
	program, err := exec.LookPath(cmp.Or(os.Getenv("VUELEX_CHROMIUM"), "chromium"))
	p.must(err)
	chromium := launcher.New().Bin(program).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("no-first-run").
		Set("disable-background-networking").Set("disable-component-update").Set("disable-sync")
	control, err := chromium.Launch()
	p.must(err)
	browser := rod.New().ControlURL(control)
	t.Cleanup(func() {
		p.mutex.Lock()
		for _, complaint := range p.complaints {
			t.Errorf("the page says: %s", complaint)
		}
		p.mutex.Unlock()
		chromium.Kill()
		chromium.Cleanup()
	})
	p.must(browser.Connect())
	p.page, err = browser.Page(proto.TargetCreateTarget{})
	p.must(err)
	go p.page.EachEvent(func(e *proto.RuntimeConsoleAPICalled) {
		if e.Type == proto.RuntimeConsoleAPICalledTypeError || e.Type == proto.RuntimeConsoleAPICalledTypeWarning {
			p.complain(e.Args...)
		}
	}, func(e *proto.RuntimeExceptionThrown) { p.complain(e.ExceptionDetails.Exception) })()
	p.Go(url)
	return p
}

func (p *Page) complain(values ...*proto.RuntimeRemoteObject) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	text := ""
	for _, v := range values {
		if v != nil {
			text += cmp.Or(v.Description, v.Value.String()) + " "
		}
	}
	p.complaints = append(p.complaints, text)
}

// Complaints returns what the page has complained of so far, which then does not fail the test.
func (p *Page) Complaints() (all []string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	all, p.complaints = p.complaints, nil
	return all
}

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Go loads another address.
func (p *Page) Go(url string) {
	p.t.Helper()
	p.must(p.page.Timeout(patience).Navigate(url))
}

// Click waits for an element, and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	element, err := p.page.Timeout(patience).Element(selector)
	p.must(err)
	p.must(element.Click(proto.InputMouseButtonLeft, 1))
}

// Expect waits until a JavaScript expression, as a string, has a value. It outlasts a reload.
func (p *Page) Expect(expression, want string) {
	p.t.Helper()
	got := ""
	for end := time.Now().Add(patience); time.Now().Before(end); time.Sleep(20 * time.Millisecond) {
		if result, err := p.page.Timeout(patience).Eval("() => String(" + expression + ")"); err != nil {
			got = err.Error()
		} else if got = result.Value.Str(); got == want {
			return
		}
	}
	p.t.Fatalf("%s is %q, want %q", expression, got, want)
}

// ExpectText is Expect for the text of an element.
func (p *Page) ExpectText(selector, want string) {
	p.t.Helper()
	p.Expect(fmt.Sprintf("document.querySelector(%q).textContent", selector), want)
}

// ExpectStyle is Expect for a computed property of an element.
func (p *Page) ExpectStyle(selector, property, want string) {
	p.t.Helper()
	p.Expect(fmt.Sprintf("getComputedStyle(document.querySelector(%q)).getPropertyValue(%q)", selector, property), want)
}
