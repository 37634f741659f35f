package app_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// change saves a file with one part of it replaced.
func (s *served) change(name, old, replacement string, want app.Outcome) {
	s.t.Helper()
	text := folder.Read(s.t, s.dir)[name]
	if !strings.Contains(text, old) {
		s.t.Fatalf("%s has no %q", name, old)
	}
	s.save(name, strings.Replace(text, old, replacement, 1), want)
}

func counter(id, script, more string) string {
	return fmt.Sprintf(`<script setup lang="ts">import { ref } from "vue"; const n = ref(0); %s</script>
<template><button id="%s" @click="n++">{{ n }} one</button>%s</template>
<style scoped>button { order: 1 }</style>`, script, id, more)
}

func TestStateOutlivesAChange(t *testing.T) {
	s := serve(t, app.Options{Dir: vueProject(t, folder.Files{
		"App.vue":   counter("outer", `import Inner from "./Inner.vue"; import "./page.css"; import "./page.scss"`, "<Inner/>"),
		"Inner.vue": counter("inner", `import { word } from "./words"`, `<p>{{ word() }}</p>`),
		"words.ts":  `import { end } from "./end"; export const word = () => "word" + end`, "end.ts": `export const end = "."`,
		"page.css": `@import "./more.css";`, "more.css": "p { order: 1 }", "page.scss": `@use "sizes"; p { top: sizes.$top }`, "_sizes.scss": "$top: 1px;",
	})})
	p := browser.Open(t, s.url)
	p.Click("#outer")
	p.Click("#inner")

	s.change("Inner.vue", "one", `<b :title="n">two</b>`, app.Updated)
	p.ExpectText("#inner", "1 two")
	s.change("Inner.vue", "order: 1", "order: 2", app.Updated)
	p.ExpectStyle("#inner", "order", "2")
	s.change("more.css", "1", "3", app.Updated)
	p.ExpectStyle("p", "order", "3")
	s.change("_sizes.scss", "1px", "4px", app.Updated)
	p.ExpectStyle("p", "top", "4px")
	s.change("Inner.vue", "</style>", "</style><style>p { left: 5px }</style>", app.Updated)
	p.ExpectStyle("p", "left", "5px")
	time.Sleep(50 * time.Millisecond) // or it is taken for a part of the last save
	s.change("Inner.vue", "</template>", "</template>\n", app.Unchanged)
	p.ExpectText("#inner", "1 two")

	s.change("Inner.vue", "ref(0)", "ref(7)", app.Updated)
	p.ExpectText("#inner", "7 two")
	s.change("end.ts", ".", "!", app.Updated)
	p.ExpectText("p", "word!")
	s.save("New.vue", "<template><i>new</i></template>", app.Unchanged)
	s.change("Inner.vue", "</script>\n<template>", `; import New from "./New.vue"</script><template><New/>`, app.Updated)
	p.ExpectText("i", "new")
	p.ExpectText("#outer", "1 one")

	s.change("end.ts", "export", `document.title = "acts"; export`, app.Reloaded)
	p.ExpectText("#outer", "0 one")
	p.ExpectText("#inner", "7 two")
}

func TestChangeToWhatIsNotLoadedYet(t *testing.T) {
	s := serve(t, app.Options{Dir: vueProject(t, folder.Files{
		"App.vue":  counter("outer", `import { defineAsyncComponent } from "vue"; const Lazy = defineAsyncComponent(() => import("./Lazy.vue"))`, `<Lazy v-if="n"/>`),
		"Lazy.vue": counter("lazy", `import { word } from "./word"`, "<p>{{ word }}</p>"), "word.js": `export const word = "old"`,
	})})
	p := browser.Open(t, s.url)
	p.ExpectText("#outer", "0 one")
	s.change("word.js", "old", "new", app.Updated)
	s.change("Lazy.vue", "one", "two", app.Updated)
	s.change("Lazy.vue", "order: 1", "order: 2", app.Updated)
	s.change("App.vue", "one<", "last<", app.Updated)
	p.ExpectText("#outer", "0 last")
	p.Click("#outer")
	p.ExpectText("#lazy", "0 two")
	p.ExpectText("p", "new")
	p.ExpectStyle("#lazy", "order", "2")
}

func TestOverlayComesAndGoes(t *testing.T) {
	s := serve(t, app.Options{Dir: vueProject(t, folder.Files{"App.vue": counter("a", "", "")})})
	p := browser.Open(t, s.url)
	p.Click("#a")
	s.change("App.vue", "one", "<b>{{ a b }}</b>", app.Failed)
	p.Expect(`/App.vue:2:\d+[^]*<b>/.test(document.querySelector("#vuelex-errors").textContent)`, "true")
	s.change("App.vue", "a b", "2", app.Updated)
	p.ExpectText("#a", "1 2")
	p.Expect(`document.querySelector("#vuelex-errors")`, "null")

	s.change("App.vue", "{ ref }", "{ ref, none }", app.Updated)
	s.change("App.vue", "ref(0)", "none(0)", app.Failed)
	p.Go(s.url + "/again")
	p.Expect(`location.pathname + /"none"/.test(document.querySelector("#vuelex-errors").textContent)`, "/againtrue")
	s.change("App.vue", "none(0)", "ref(3)", app.Updated)
	p.ExpectText("#a", "3 2")
}

func TestWebSocketThroughTheProxy(t *testing.T) {
	backEnd := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); err == nil {
			kind, text, _ := socket.Read(r.Context())
			_ = socket.Write(r.Context(), kind, append(text, r.URL.Path...))
			_ = socket.Close(websocket.StatusNormalClosure, "")
		}
	}))
	defer backEnd.Close()
	s := serve(t, app.Options{Dir: vueProject(t, folder.Files{
		"main.js":        `const s = new WebSocket("/live/1"); s.onopen = () => s.send("hello "); s.onmessage = e => document.title = e.data`,
		"vite.config.js": fmt.Sprintf(`export default { server: { proxy: { "/live": { target: "ws%s", ws: true } } } }`, backEnd.URL[len("http"):]),
	})})
	browser.Open(t, s.url).Expect("document.title", "hello /live/1")
}

func TestNewTailwindClass(t *testing.T) {
	s := serve(t, app.Options{Dir: vueProject(t, folder.Files{
		"vite.config.js": `import tailwind from "@tailwindcss/vite"; export default { plugins: [tailwind()] }`,
		"App.vue":        counter("a", `import "./page.css"`, `<p class="order-3"/>`), "page.css": `@import "tailwindcss";`,
	})})
	p := browser.Open(t, s.url)
	p.Click("#a")
	p.ExpectStyle("p", "order", "3")
	s.change("App.vue", "order-3", "order-4", app.Updated)
	p.ExpectStyle("p", "order", "4")
	p.ExpectText("#a", "1 one")
}

// TestStarter serves create-vue's own project, and edits it while it is on screen.
func TestStarter(t *testing.T) {
	parent := vueProject(t, nil)
	create := exec.Command("node", "node_modules/create-vue/bundle.js", "starter", "--ts", "--router", "--pinia")
	create.Dir = parent
	if out, err := create.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s := serve(t, app.Options{Dir: filepath.Join(parent, "starter")})
	p := browser.Open(t, s.url+"/about")
	p.ExpectText(".about h1", "This is an about page")
	s.save("src/views/AboutView.vue", `<template><h2>saved</h2></template><style>h2 { margin: 7px }</style>`, app.Updated)
	p.ExpectStyle("h2", "margin", "7px")
}
