package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/vuelex/vuelex/internal/testkit/browser"
)

var screenshots = flag.String("screenshots", "", "a `folder` for pictures of the page")

// visit is the playground in a browser.
type visit struct {
	*browser.Page
	dir, url string
	release  func() // lets the server send the module
}

// open builds the site, and serves it under a sub-path.
func open(t testing.TB) visit {
	browser.Need(t)
	v := visit{dir: t.TempDir()}
	if err := writeSite(v.dir); err != nil {
		t.Fatal(err)
	}
	released := make(chan struct{})
	v.release = func() { close(released) }
	files := http.StripPrefix("/vuelex/", http.FileServer(http.Dir(v.dir)))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.URL.RawQuery != "" || !strings.HasPrefix(r.URL.Path, "/vuelex/") {
			t.Errorf("the page sends %s %s", r.Method, r.URL)
		}
		if strings.HasSuffix(r.URL.Path, moduleFile) {
			select {
			case <-released:
			case <-r.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	v.url = server.URL + "/vuelex/"
	v.Page = browser.Open(t, "about:blank")
	v.Confine(v.url)
	v.Emulate(1440, 860, "light")
	v.Go(v.url)
	return v
}

func (v visit) settle() { v.Expect("document.body.ariaBusy", "false") }

// enter replaces the source.
func (v visit) enter(text string) {
	v.Eval(`find("#source textarea").focus(), find("#source textarea").select()`)
	v.Insert(text)
	v.settle()
}

// texts is JavaScript for the texts of some elements.
func texts(selector, separator string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join(%q)", selector, separator)
}

// holding is JavaScript for the last element that has a text.
func holding(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].findLast(e => e.textContent.includes(%q))", selector, text)
}

func (v visit) expectMarked(want string) { v.Expect(texts("#source .marked", ""), want) }

func (v visit) expectCode(part string) {
	v.Expect(fmt.Sprintf(`(code => code.includes(%q) || code)(find("#code textarea").value)`, part), "true")
}

func TestInChromium(t *testing.T) {
	v := open(t)
	v.Expect(`document.querySelector("#progress").checkVisibility()`, "true")
	v.Expect(`document.querySelector("#source .copy").textContent.includes("<script setup>")`, "true")
	v.release()
	v.settle()
	v.Expect(`find("#progress").checkVisibility()`, "false")
	for _, part := range []func(visit, *testing.T){
		visit.size, visit.looks, visit.examples, visit.stepping, visit.links, visit.switches, visit.sharing, visit.markup, visit.largeInput,
		visit.deepInput, visit.vue2, visit.keepingText, visit.playing, visit.clickOnPointer, visit.releasedLinks, visit.traceFile,
	} {
		part(v, t)
	}
}

func (v visit) size(t *testing.T) {
	module, err := os.ReadFile(filepath.Join(v.dir, moduleFile))
	if err != nil {
		t.Fatal(err)
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(module); err != nil || w.Close() != nil {
		t.Fatal("gzip failed: ", err)
	}
	t.Logf("the module has %d bytes, and %d after gzip", len(module), packed.Len())
	if packed.Len() > 4_000_000 {
		t.Error("that is more than 4 MB")
	}
	if bytes.Contains(module, []byte("evanw/esbuild")) {
		t.Error("the module links esbuild")
	}
}

func (v visit) shoot(name string) {
	if *screenshots != "" {
		v.Screenshot(filepath.Join(*screenshots, name+".png"))
	}
}

func (v visit) looks(*testing.T) {
	for scheme, page := range map[string]string{"light": "rgb(241, 243, 244)", "dark": "rgb(13, 17, 20)"} {
		for name, width := range map[string]int{"wide": 1440, "medium": 1024, "narrow": 375} {
			v.Emulate(width, 860, scheme)
			v.ExpectStyle("body", "background-color", page)
			v.Expect("document.documentElement.scrollWidth <= innerWidth", "true")
			v.shoot(name + "-" + scheme)
		}
	}
	v.expectStepperFits("playground")
}

func (v visit) examples(t *testing.T) {
	list, err := examples()
	if err != nil {
		t.Fatal(err)
	}
	v.Eval(`find("#examples").focus()`)
	for i, e := range list[1:] {
		v.Press(input.ArrowDown)
		v.Expect(`find("#source textarea").value`, e.Text)
		v.settle()
		v.Expect(`find("[role=tab][aria-selected=true]").id`, e.Pane+"-tab")
		v.Expect(`find("#status").className === "clean"`, fmt.Sprint(!e.Recover))
		v.shoot(fmt.Sprint("example-", i+1))
	}
	v.Click(`label:has([name=vue2][value="0"])`)
}

func (v visit) stepping(*testing.T) {
	const read = `(() => { const r = new Range(); r.setStart(find("#source .copy"), 0); r.setEndBefore(find("#source .pointer")); return r })()`
	v.Click("#bare")
	v.Click("#tokens-tab")
	v.enter("<b>")
	v.Press([]input.Key("<i>hi</i></b>")...)
	v.Expect(texts("#tokens .text", " "), "<b > <i > hi </i > </b >")
	v.settle()

	v.Click("#first")
	v.ExpectText("#diagram .current", "start")
	v.Click("#forward")
	v.Click("#forward")
	v.ExpectText("#diagram .current", "afterLess")
	v.ExpectText("#rules .fired b", `On("<")`)
	v.Expect(`/^text\.go:\d+$/.test(find("#rules .fired small").textContent)`, "true")
	v.Expect(texts("#source .section", ""), "<")
	v.Click("#back")
	v.ExpectText("#diagram .current", "inText")
	v.Expect(read, "")

	v.Drag(`find("#source .pointer")`, holding("#source .copy span", "</i"))
	v.Expect(read, "<b><i>hi")
	v.Expect(texts("#stack .open", ""), "<b><i>")
	v.Expect(texts("#tape li", " "), "StartTag<b TagClose> StartTag<i TagClose> sectionhi")
	v.Eval(`find("#slider").focus()`)
	v.Press(input.End)
	v.Expect(texts("#stack .open", ""), "")
	v.Press(input.ArrowLeft, input.ArrowLeft)
	v.Expect(texts("#stack .open", "")+"+"+texts("#stack .closed", ""), "<b><i>")
	v.Click("#play")
	v.Expect(read, "<b><i>hi</i></b>")
	v.Expect(`find("#play").ariaPressed`, "false")
	v.Drag(`find("#slider")`, `find("#slider")`)
	v.Expect(read, "")
	v.Click(`label:has([name=bare][value="0"])`)
}

const wide = "<template>\n<p title=\"👩‍👩‍👧 中文\" :id=\"名字\">😀{{ 数量 }}</p>\n</template>\n" +
	"<script setup>\n/* 😀 */ defineProps(['名字'])\n</script>\n<style scoped>\n/* 😀 */ .红 { color: red }\n</style>"

func (v visit) links(*testing.T) {
	v.enter(wide)
	for _, link := range []struct{ pane, part, text, source string }{
		{"tokens", ".row", "数量", " 数量 "},
		{"tree", ".row", ":id", `:id="名字"`},
		{"interface", ".row", "prop名字", "'名字'"},
		{"code", ".copy span", "数量", "数量"},
		{"styles", ".copy span", "color", "color"},
	} {
		v.Click("#" + link.pane + "-tab")
		element := holding("#"+link.pane+" "+link.part, link.text)
		v.Expect("Boolean("+element+")", "true")
		if link.pane == "code" { // a span has more than the name
			element = `(e => { const r = new Range(); r.setStart(e.firstChild, e.textContent.indexOf("数量")); r.setEndAfter(e); return r })(` + element + ")"
			v.Eval(`find("#code textarea").scrollBy(` + element + `.getBoundingClientRect().left - innerWidth * 0.7, 0)`)
		}
		v.PointAt(element)
		v.expectMarked(link.source)
	}

	// The cursor selects its node, and the keyboard goes on from there.
	v.Click("#tree-tab")
	v.Drag(holding("#source .copy span", "中文"), holding("#source .copy span", "中文"))
	v.ExpectText("#tree [aria-selected=true] .text", `title="👩‍👩‍👧 中文"`)
	v.Press(input.Tab, input.Tab, input.ArrowDown, input.ArrowDown)
	v.expectMarked("😀")
	v.Press(input.Enter, input.Digit7)
	v.Expect(`find("#source textarea").value.includes(">7😀")`, "true")

	v.enter("<template>😀中文</b></template>")
	v.Click("#diagnostics-tab")
	v.PointAt(`find("#diagnostics .row")`)
	v.expectMarked("</b>")
}

func (v visit) switches(*testing.T) {
	v.Click("#tree-tab")
	v.enter(`<template><p class="a>x</p></template>`)
	v.Expect(texts("#tree [data-kind^=damaged] .text", ""), "")
	v.Click("#recover")
	v.Expect(texts("#tree [data-kind^=damaged] .text", ""), `class="a`)
	v.Click("#code-tab")
	v.enter("<template><p><!--note-->{{ a | b }}</p></template>")
	v.expectCode(`"note"`)
	v.Click("#production")
	v.Expect(`find("#code textarea").value.includes("note")`, "false")
	v.Click("#server")
	v.expectCode("_sfc_ssrRender")
	v.Click("#vue2")
	v.expectCode(`_f("b")(a)`)
	v.Click(`label:has([name=vue2][value="0"])`)
}

func (v visit) sharing(*testing.T) {
	v.enter(wide)
	v.Click("#first")
	v.Press(input.ArrowRight, input.ArrowRight, input.ArrowRight)
	v.Expect(`location.hash.split("&text=")[0]`, "#production=1&server=1&recover=1&pane=code&step=3")
	address, count := v.Eval("location.href"), v.Eval(`find("#count").textContent`)
	v.Go("about:blank")
	v.Go(address)
	v.settle()
	v.Expect(`find("#source textarea").value`, wide)
	v.ExpectText("#count", count)
	v.Expect(`[...new FormData(find("#options"))].filter(([, on]) => on === "1").map(([name]) => name)`, "production,server,recover")
	v.expectCode("ssrRender")

	v.Go(address[:len(address)-20])
	v.Expect(`find("#notice").textContent.includes("cut off")`, "true")
	v.settle()
}

const hostile = `<img src=x onerror="window.hit = 1"></textarea></script><script>window.hit = 2</script>`

func (v visit) expectNoEffect() {
	v.Expect(`[window.hit, document.querySelectorAll("img").length]`, ",0")
}

func (v visit) markup(*testing.T) {
	for _, text := range []string{
		hostile,
		`<template><img src=x onerror="window.hit = 1"></template><script setup>defineProps(['<img src=x onerror=hit=3>'])</script>` +
			`<style>a { content: '<img src=x onerror=hit=4>' }</style>`,
	} {
		v.enter(text)
		v.Expect(`find("#source .copy").textContent`, text)
		v.Click("#last")
		for _, pane := range []string{"tokens", "tree", "diagnostics", "code", "styles", "interface"} {
			v.Click("#" + pane + "-tab")
			v.expectNoEffect()
		}
	}
	v.ExpectText("#interface .text", "<img src=x onerror=hit=3>")
}

func (v visit) largeInput(*testing.T) {
	v.Click("#tokens-tab")
	v.enter("<template>" + strings.Repeat("<p :a=b>c</p>", 10_000) + "</template>")
	v.ExpectText("#status", "No errors")
	v.Expect(`find("#count").textContent.includes("of the first 100,000")`, "true")
	v.Expect(`document.querySelectorAll("*").length < 5000`, "true")

	v.Click("#diagnostics-tab")
	for text, aside := range map[string]string{
		"<template>" + strings.Repeat("<p>", 20_000):                   "limit",
		"<template>{{" + strings.Repeat("(", 20_000) + "}}</template>": "limit",
		"<template>" + strings.Repeat("</p>", 5_000) + "</template>":   "stray-end-tag",
	} {
		v.enter(text)
		v.ExpectText("#notice", "")
		v.ExpectText("#diagnostics .aside", aside)
		v.Expect(`find("#diagnostics .place").textContent === "1:1"`, "false")
	}
	// The deepest input that the limits let in fits the browser's stack.
	v.enter("<template>" + strings.Repeat("<A v-if=a>", 245) + "{{" + strings.Repeat("[", 90) + strings.Repeat("]", 90) + "}}" + strings.Repeat("</A>", 245) + "</template>")
	v.ExpectText("#status", "No errors")

	v.enter("<template/>")
	v.Insert(strings.Repeat("x", 2_000_000))
	v.Expect(`find("#notice").textContent.includes("250,000") && find("#source textarea").value`, "<template/>")
}

// deepInput has chains that the limits on nesting let in, and that must fit the browser's stack.
func (v visit) deepInput(*testing.T) {
	for _, version := range []string{"#vue2", `label:has([name=vue2][value="0"])`} {
		v.Click(version)
		for _, content := range []string{
			"<b v-if=a />" + strings.Repeat("<b v-else-if=a />", 5_000),
			"<A><template v-if=a #a />" + strings.Repeat("<template v-else-if=a #b />", 5_000) + "</A>",
			"{{ a" + strings.Repeat("|b", 20_000) + " }}",
			strings.Repeat("<A v-for='a in b' :key=a #c=d>", 245) + strings.Repeat("</A>", 245),
		} {
			v.enter("<template><p>" + content + "</p></template>")
			v.ExpectText("#notice", "")
			v.ExpectText("#status", "No errors")
		}
	}
	var aliases strings.Builder
	for i := range 5_000 {
		fmt.Fprintf(&aliases, "type A%d = A%d;", i, i+1)
	}
	v.enter("<script setup lang=ts>" + aliases.String() + "defineProps<A0>()</script>")
	v.ExpectText("#notice", "")
	v.ExpectText("#status", "1 error")
}

func (v visit) vue2(*testing.T) {
	const reason = `find("#vue3-only").checkVisibility()`
	v.Expect(reason, "false")
	v.Click("#vue2")
	v.Expect(reason+` && find("[name=recover]").matches(":disabled")`, "true")
	v.Click("#code-tab")
	v.enter("<p>{{ a }}</p>")
	v.ExpectText("#status", "1 error")
	v.Expect(`find("#code .note").textContent.includes("no <template> block")`, "true")
	v.shoot("vue2")
	v.enter("<template><p/></template><script>let ((</script>")
	v.ExpectText("#status", "No errors; 1 block not checked")
	v.Click(`label:has([name=vue2][value="0"])`)
}

// traceFile opens what the command writes, which needs no other file.
func (v visit) traceFile(t *testing.T) {
	cmd := exec.Command("go", "run", "../vuelex", "trace", "--format", "html", "-")
	cmd.Stdin = strings.NewReader("<p>\r\n😀{{ 名 }}<img src=x onerror=\"window.hit = 1\"><script>window.hit = 2</script></p>")
	page, err := cmd.Output()
	if err == nil {
		err = os.WriteFile(filepath.Join(v.dir, "trace.html"), page, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	v.Go(v.url + "trace.html")
	v.ExpectText("#diagram .current", "start")
	v.Click("#last")
	v.Press(input.ArrowLeft, input.ArrowLeft)
	v.Expect(texts("#stack .open", ""), "<p>")
	v.expectStepperFits("trace")
	v.Drag(holding("#source .copy span", "<img"), holding("#source .copy span", "<img"))
	v.PointAt(holding("#tape li", "Expression"))
	v.expectMarked(" 名 ")
	v.expectNoEffect()
	v.Expect(`performance.getEntriesByType("resource").length`, "0")
}
