package app_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// script returns the code of the page's entry.
func (s *served) script() string {
	return ask(s.t, "GET", s.url+regexp.MustCompile(`/assets/[\w-]+\.js`).FindString(navigate(s.t, s.url).body)).body
}

func TestServerHandsOutOnlyWhatTheBuildHasTaken(t *testing.T) {
	s := serve(t, app.Options{Base: "/app", Dir: project(t, folder.Files{".env": "SECRET=hunter2", "notes.txt": "hunter2", "public/a.txt": "public"})})
	page := navigate(t, s.url+"/app/").body
	has(t, page, `src="/app/assets/main-`)
	has(t, ask(t, "GET", s.url+"/app/a.txt").body, "public")
	has(t, navigate(t, s.url).header.Get("Location"), "/app/")
	for _, path := range []string{".env", "notes.txt", "main.js", "users/a.b", "absent.png", "../notes.txt", "%2e%2e/notes.txt", "@vuelex/../notes.txt"} {
		if got := ask(t, "GET", s.url+"/app/"+path, "Accept", "image/png,*/*"); got.status != http.StatusNotFound {
			t.Errorf("%s gives %+v", path, got)
		}
		if got := navigate(t, s.url+"/app/"+path); got.body != page {
			t.Errorf("a navigation to %s gives %+v", path, got)
		}
	}
}

func TestServerRefusesOtherSites(t *testing.T) {
	s := serve(t, app.Options{Dir: project(t, nil)})
	for _, path := range []string{"/", "/@vuelex/updates"} {
		for _, header := range [][]string{{"Host", "example.com"}, {"Host", "localhost.example.com"}, {"Origin", "https://example.com"}, {"Origin", "null"}, {"Sec-Fetch-Site", "cross-site"}} {
			if got := ask(t, "GET", s.url+path, header...); got.status != http.StatusForbidden {
				t.Errorf("%s with %v gives %+v", path, header, got)
			}
		}
	}
	has(t, ask(t, "GET", s.url, "Host", "localhost:1", "Origin", "http://localhost:2").body, "<script")
}

func TestEachWayToSaveIsSeen(t *testing.T) {
	s := serve(t, app.Options{Dir: project(t, folder.Files{"main.js": `import A from "./A.vue"; use(A)`, "A.vue": "<template>start</template>"})})
	file := filepath.Join(s.dir, "A.vue")
	for way, save := range map[string]func(text []byte){
		"in place": func(text []byte) { check(t, os.WriteFile(file, text, 0o666)) },
		"by renaming": func(text []byte) {
			check(t, os.WriteFile(file+".tmp", text, 0o666))
			check(t, os.Rename(file+".tmp", file))
		},
		"with a backup": func(text []byte) {
			check(t, os.Rename(file, file+"~"))
			check(t, os.WriteFile(file, text, 0o666))
			check(t, os.Remove(file+"~"))
		},
	} {
		save([]byte("<template>" + way + "</template>"))
		has(t, s.expect(app.Updated).String(), "A.vue: updated in ", "!\n")
		has(t, s.script(), way)
	}
}

func TestNewFilesAreSeen(t *testing.T) {
	for want, c := range map[string]struct{ main, file, text string }{
		"a view":        {"use(import(`./views/${n}.js`))", "views/new.js", ""},
		"an image":      {"use(new URL(`./images/${n}.png`, import.meta.url))", "images/new.png", "png"},
		"a glob's file": {`use(import.meta.glob("./texts/**/*.md", { query: "?raw" }))`, "texts/a/b/new.md", "text"},
		"a nearer file": {`import "./y"`, "y.ts", `use("new.ts")`},
	} {
		t.Run(want, func(t *testing.T) {
			s := serve(t, app.Options{Dir: project(t, folder.Files{"main.js": c.main, "y/index.ts": "use()", "views/old.js": "", "images/old.png": "png"})})
			s.save(c.file, c.text+"\n", app.Reloaded)
			has(t, s.script(), "new.")
		})
	}
}

func TestTypeFileThatWasMissing(t *testing.T) {
	s := serve(t, app.Options{Dir: project(t, folder.Files{
		"main.js": `import A from "./A.vue"; use(A)`, "A.vue": `<script setup lang="ts">import type { P } from "./p"; defineProps<P>()</script>`,
	})})
	has(t, navigate(t, s.url).body, "!/assets/")
	s.save("p/index.ts", "export interface P { first: string }", app.Built)
	has(t, s.script(), "first")
	s.save("p/index.ts", "export interface P { second: string }", app.Updated)
	has(t, s.script(), "second")
	s.save("p.ts", "export interface P { third: string }", app.Updated)
	has(t, s.script(), "third")
}

func TestChangedSettingsAreReadAgain(t *testing.T) {
	s := serve(t, app.Options{Dir: project(t, folder.Files{"main.js": "use(WORD, import.meta.env.VITE_A)"})})
	s.save("vite.config.js", `export default { define: { WORD: '"defined"' } }`, app.Reloaded)
	has(t, s.script(), `"defined"`)
	has(t, s.save("vite.config.js", "\nthrow new Error('no')", app.Failed).Errors[0].String(), "vite.config.js:2:")
	s.save("vite.config.js", `export default { define: { WORD: '"mended"' } }`, app.Reloaded)
	s.save(".env.development", "VITE_A=developing", app.Reloaded)
	has(t, s.script(), `"mended", "developing"`)
}

func TestProxy(t *testing.T) {
	proceed := make(chan bool)
	backEnd := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintln(w, r.Method, r.RequestURI, r.Host, r.Header.Get("X-Added"))
		if r.URL.Path == "/v1/stream" {
			_ = http.NewResponseController(w).Flush()
			<-proceed
		}
	}))
	defer backEnd.Close()
	s := serve(t, app.Options{Dir: project(t, folder.Files{"vite.config.js": fmt.Sprintf(`export default { server: { proxy: {
		"/api": { target: %q, rewrite: path => path.replace("/api", "/v1"), headers: { "X-Added": "added" } },
		"^/(a|b)/.*": { target: %[1]q + "/under", changeOrigin: true },
		"/short": %[1]q,
	} } }`, backEnd.URL)})})
	ours, theirs := s.url[len("http://"):], backEnd.URL[len("http://"):]
	for path, want := range map[string]string{
		"/api/a%2Fb?c=1;d": "POST /v1/a%2Fb?c=1;d " + ours + " added\n", "/b/c": "POST /under/b/c " + theirs + " \n", "/short": "POST /short " + theirs + " \n",
	} {
		if got := ask(t, "POST", s.url+path).body; got != want {
			t.Errorf("%s gives %q, want %q", path, got, want)
		}
	}

	stream, err := http.Get(s.url + "/api/stream")
	check(t, err)
	first, err := bufio.NewReader(stream.Body).ReadString('\n') // while the back end still waits
	check(t, err)
	has(t, first, "GET /v1/stream")
	close(proceed)
	_, _ = io.Copy(io.Discard, stream.Body)
	check(t, stream.Body.Close())

	backEnd.Close()
	if got := ask(t, "GET", s.url+"/api/%1B"); got.status != http.StatusBadGateway {
		t.Errorf("without a back end: %+v", got)
	}
	has(t, s.expect(app.NoAnswer).String(), "the proxy for /api has no answer to GET /api/%1B", "!\n")
}

func TestFileServer(t *testing.T) {
	web := httptest.NewServer(app.FileServer(fstest.MapFS{
		"index.html": {Data: []byte("page")}, "admin/index.html": {Data: []byte("admin")}, ".vuelex-files.json": {},
		"assets/main-ABCD2345.js": {Data: []byte("script")}, "assets/logo.png": {},
	}))
	defer web.Close()
	for path, want := range map[string]string{"/": "page", "/users/a.b": "page", "/admin/users": "admin", "/assets/": "page"} {
		if got := navigate(t, web.URL+path); got.body != want || got.header.Get("Cache-Control") != "no-cache" {
			t.Errorf("%s gives %+v", path, got)
		}
	}
	has(t, ask(t, "GET", web.URL+"/assets/main-ABCD2345.js").header.Get("Cache-Control"), "immutable")
	logo := ask(t, "GET", web.URL+"/assets/logo.png").header
	has(t, logo.Get("Cache-Control"), "no-cache")
	for path, want := range map[string]int{"/assets/logo.png": http.StatusNotModified, "/assets/gone-ABCD2345.js": http.StatusNotFound, "/.vuelex-files.json": http.StatusNotFound} {
		if got := ask(t, "GET", web.URL+path, "If-None-Match", logo.Get("ETag")); got.status != want {
			t.Errorf("%s gives %+v", path, got)
		}
	}
}

func TestBackEndNamesAnEntryByItsSource(t *testing.T) {
	s := serve(t, app.Options{Entries: []string{"src/a.ts"}, Dir: project(t, folder.Files{
		"src/a.ts": `import A from "./A.vue"; use(A)`, "src/A.vue": "<template>first</template>",
	})})
	s.save("src/A.vue", "<template>second</template>", app.Updated)
	has(t, ask(t, "GET", s.url+ask(t, "GET", s.url+"/src/a.ts").header.Get("Location")).body, "second")
	has(t, ask(t, "GET", s.url+"/@vite/client").header.Get("Content-Type"), "text/javascript")
}
