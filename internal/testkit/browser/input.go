package browser

import (
	"fmt"
	"os"
	"strings"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// Confine makes it a complaint if the page asks for an address that lacks the prefix, or
// if the browser logs an error, as for a missing file or a breach of the page's policy.
func (p *Page) Confine(prefix string) {
	go p.page.EachEvent(func(e *proto.NetworkRequestWillBeSent) {
		if url := e.Request.URL; !strings.HasPrefix(url, prefix) && !strings.HasPrefix(url, "data:") {
			p.complain(&proto.RuntimeRemoteObject{Description: "a request for " + url})
		}
	}, func(e *proto.LogEntryAdded) {
		if e.Entry.Level == proto.LogLogEntryLevelError {
			p.complain(&proto.RuntimeRemoteObject{Description: e.Entry.Text + " " + e.Entry.URL})
		}
	})()
}

// Eval returns a JavaScript expression as a string. It waits for a promise.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	result, err := p.page.Timeout(patience).Eval("async () => String(await (" + expression + "))")
	p.must(err)
	return result.Value.Str()
}

// Press presses keys, one after another.
func (p *Page) Press(keys ...input.Key) {
	p.t.Helper()
	p.must(p.page.Keyboard.Type(keys...))
}

// PressWith presses a key while a modifier is held.
func (p *Page) PressWith(modifier, key input.Key) {
	p.t.Helper()
	p.must(p.page.KeyActions().Press(modifier).Type(key).Do())
}

// Insert puts in text at once, as pasting does.
func (p *Page) Insert(text string) {
	p.t.Helper()
	p.must(p.page.InsertText(text))
}

// PointAt moves the mouse just inside the left edge of the element that a JavaScript expression gives.
func (p *Page) PointAt(element string) {
	p.t.Helper()
	p.awaitPaint()
	var at proto.Point
	_, err := fmt.Sscan(p.Eval("(box => `${box.left + Math.min(box.width, 2)} ${box.top + box.height / 2}`)("+element+".getClientRects()[0])"), &at.X, &at.Y)
	p.must(err)
	p.must(p.page.Mouse.MoveTo(at))
}

// Drag presses the mouse at one element and lets go at another, both as for PointAt.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	p.PointAt(from)
	p.must(p.page.Mouse.Down(proto.InputMouseButtonLeft, 1))
	p.PointAt(to)
	p.must(p.page.Mouse.Up(proto.InputMouseButtonLeft, 1))
}

// Emulate sets the window's size, and the colour scheme: "light" or "dark".
func (p *Page) Emulate(width, height int, scheme string) {
	p.t.Helper()
	p.must(p.page.SetViewport(&proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1}))
	p.must(proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}.Call(p.page))
	p.Expect("`${innerWidth} ${innerHeight}`", fmt.Sprint(width, height)) // the page learns of it a moment later
	p.awaitPaint()
}

// awaitPaint lets observers move what they will, and the browser draw it. The mouse hits what is drawn.
func (p *Page) awaitPaint() {
	p.t.Helper()
	p.Eval("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
}

// Screenshot writes the whole page to a PNG file.
func (p *Page) Screenshot(name string) {
	p.t.Helper()
	var width, height float64
	_, err := fmt.Sscan(p.Eval("`${innerWidth} ${document.documentElement.scrollHeight}`"), &width, &height)
	p.must(err)
	png, err := p.page.Timeout(patience).Screenshot(false, &proto.PageCaptureScreenshot{
		Clip: &proto.PageViewport{Width: width, Height: height, Scale: 1}, CaptureBeyondViewport: true,
	})
	p.must(err)
	p.must(os.WriteFile(name, png, 0o666))
}
