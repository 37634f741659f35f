package app_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// A part is a component of a random project, as the choices that it is made of.
type part struct {
	text, value, order, global int
	child, word, sheet         int // what it imports, or -1
	isScoped, hasModule        bool
}

func (p part) String() string {
	script, template := fmt.Sprintf("const value: number = %d\n", p.value), fmt.Sprintf("text%d {{ value }}", p.text)
	if p.child >= 0 {
		script, template = script+fmt.Sprintf("import Child from './C%d.vue'\n", p.child), template+"<Child/>"
	}
	if p.word >= 0 {
		script, template = script+fmt.Sprintf("import { word } from './w%d'\n", p.word), template+"{{ word() }}"
	}
	if p.sheet >= 0 {
		script += fmt.Sprintf("import './s%d.css'\n", p.sheet)
	}
	style := fmt.Sprintf("<style>p { top: %dpx }</style>", p.global)
	if p.isScoped {
		style = fmt.Sprintf("<style scoped>p { order: %d }</style>", p.order)
	}
	if p.hasModule {
		template, style = template+`<p :class="$style.a"/>`, style+fmt.Sprintf("<style module>.a { left: %dpx }</style>", p.order)
	}
	return "<script setup lang=ts>" + script + "</script>\n<template><div><p/>" + template + "</div></template>\n" + style
}

// A changer keeps a project's files, and makes a random change at a time.
type changer struct {
	*rand.Rand
	files  folder.Files
	parts  [5]part
	broken folder.Files // what to put back
}

const randomApp = `<script setup>
import C0 from "./C0.vue"
import data from "./data.json"
const views = import.meta.glob("./views/*.vue", { eager: true, import: "default" })
</script>
<template>{{ data }}<C0/><component v-for="view in views" :is="view"/></template>`

func newChanger(seed uint64) *changer {
	c := &changer{Rand: rand.New(rand.NewPCG(seed, 0)), files: folder.Files{"App.vue": randomApp, "data.json": "0"}}
	for i := range c.parts {
		c.parts[i] = part{child: (i+2)%(len(c.parts)+1) - 1, word: i % 3, sheet: i % 2}
		c.files[fmt.Sprintf("C%d.vue", i)] = c.parts[i].String()
	}
	for i := range 3 {
		c.files[fmt.Sprintf("w%d/index.ts", i)], c.files[fmt.Sprintf("s%d.css", i)] = c.word(i), "p { top: 0 }"
	}
	return c
}

func (c *changer) word(i int) string {
	code := fmt.Sprintf("export const word = () => 'word%d'", c.IntN(100))
	if i > 0 && c.IntN(2) == 0 {
		code = "import { word as first } from '/w0'\n" + code + " + first()"
	}
	if c.IntN(6) == 0 {
		code += "\nObject.keys({})"
	}
	return code
}

// change returns a file and its new text, which is empty if it is to go.
func (c *changer) change() (name, text string) {
	for name, text := range c.broken {
		if c.IntN(3) > 0 {
			delete(c.broken, name)
			return name, text
		}
	}
	n, i := c.IntN(100), c.IntN(3)
	switch kind := c.IntN(16); {
	case kind == 0 && len(c.broken) == 0:
		name = slices.Sorted(maps.Keys(c.files))[c.IntN(len(c.files))]
		c.broken = folder.Files{name: c.files[name]}
		return name, []string{"", "<template>{{ ) }}</template>", "import './none.js'\n<script src='./none.js'/>"}[i]
	case kind <= 1:
		return fmt.Sprintf("views/V%d.vue", i), []string{"", fmt.Sprintf("<template>view%d</template>", n)}[min(n%3, 1)]
	case kind == 2:
		return fmt.Sprintf("w%d/index.ts", i), c.word(i)
	case kind == 3: // it takes the place of the folder
		return fmt.Sprintf("w%d.ts", i), []string{"", c.word(i)}[n%2]
	case kind == 4:
		return fmt.Sprintf("s%d.css", i), fmt.Sprintf("p { top: %dpx }", n)
	case kind == 5:
		return "data.json", fmt.Sprint(n)
	}
	i = c.IntN(len(c.parts))
	switch p := &c.parts[i]; c.IntN(9) {
	case 0:
		p.value = n
	case 1:
		p.order, p.global = n, n
	case 2:
		p.child = (i+2+c.IntN(min(2, len(c.parts)-i)))%(len(c.parts)+1) - 1
	case 3:
		p.word = n%4 - 1
	case 4:
		p.sheet = n%4 - 1
	case 5:
		p.isScoped = !p.isScoped
	case 6:
		p.hasModule = !p.hasModule
	default:
		p.text = n
	}
	return fmt.Sprintf("C%d.vue", i), c.parts[i].String()
}

// shown is what a user sees of a page, or "errors".
const shown = `document.querySelector("#vuelex-errors") ? "errors" : document.querySelector("[data-v-app]").innerText +
	[...document.querySelectorAll("p")].map(p => getComputedStyle(p)).map(s => [s.top, s.order, s.left].join(" "))`

func liveBytes() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied in two steps
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestPageEqualsAFreshBuildAfterEachChange(t *testing.T) {
	const changes = 200
	c := newChanger(*seed)
	dir := vueProject(t, c.files)
	s := serve(t, app.Options{Dir: dir})
	var built atomic.Pointer[app.Result]
	built.Store(mustBuild(t, app.Options{Dir: dir}))
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { app.FileServer(built.Load()).ServeHTTP(w, r) }))
	defer web.Close()
	page, fresh := browser.Open(t, s.url), browser.Open(t, web.URL)

	outcomes, last := map[app.Outcome]int{}, ""
	defer func() { t.Logf("%v; the last change was %s", outcomes, last) }()
	var sizes []uint64 // they vary with the number of builds that the server keeps
	for done := 0; done < changes; {
		name, text := c.change()
		if c.files[name] == text {
			continue
		}
		done++
		last, c.files[name] = fmt.Sprintf("number %d, of %s to:\n%s", done, name, text), text
		if text == "" {
			delete(c.files, name)
			check(t, os.Remove(filepath.Join(dir, name)))
		} else {
			folder.Write(t, dir, folder.Files{name: text})
		}
		want := "errors"
		if result, err := app.Build(t.Context(), app.Options{Dir: dir}); err == nil {
			built.Store(result)
			fresh.Go(fmt.Sprint(web.URL, "?", done))
			fresh.Expect(`location.search + document.readyState`, fmt.Sprint("?", done, "complete"))
			want = fresh.Eval(shown)
		}
		page.Expect(shown, want)
		time.Sleep(10 * time.Millisecond)
		for len(s.events) > 0 {
			outcomes[(<-s.events).Outcome]++
		}
		if done%20 == 0 {
			sizes = append(sizes, liveBytes())
		}
	}
	t.Logf("memory: %d bytes", sizes)
	if slices.Min(sizes[7:]) > slices.Max(sizes[:3])*6/5 {
		t.Error("memory has grown")
	}
	if outcomes[app.Updated] < 3*outcomes[app.Reloaded] || outcomes[app.Failed] == 0 {
		t.Error("too many reloads, or no errors")
	}
}
