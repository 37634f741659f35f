package app_test

import (
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

const plainPage = `<!doctype html><link rel="icon" href="data:,"><div id="app"></div><script type="module" src="/main.js"></script>`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project returns a folder whose page runs main.js. What is built from it does not run, if it needs Vue.
func project(t *testing.T, files folder.Files) string {
	return folder.New(t, folder.StandInVue(), folder.Files{"index.html": plainPage, "main.js": ""}, files)
}

// vueProject returns a folder whose page mounts App.vue.
func vueProject(t *testing.T, files folder.Files) string {
	browser.Need(t)
	const main = `import { createApp } from "vue"; import App from "./App.vue"; createApp(App).mount("#app")`
	dir := folder.New(t, folder.Files{"index.html": plainPage, "main.js": main}, files)
	browser.InstallVue(t, dir)
	return dir
}

func mustBuild(t *testing.T, opts app.Options) *app.Result {
	t.Helper()
	result, err := app.Build(t.Context(), opts)
	check(t, err)
	return result
}

// published returns the names and the contents of all files.
func published(t *testing.T, result *app.Result) (text string) {
	for _, f := range result.Files {
		data, err := fs.ReadFile(result, f.Name)
		check(t, err)
		text += f.Name + "\n" + string(data) + "\n"
	}
	return text
}

// has takes texts. One that starts with "!" must be absent.
func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			t.Errorf("want %q (%v) in:\n%.3000s", part, !absent, text)
		}
	}
}

// served is a project with a server for development, which lasts as long as the test.
type served struct {
	t        *testing.T
	dir, url string
	events   chan app.Event
}

func serve(t *testing.T, opts app.Options) *served {
	t.Helper()
	s := &served{t: t, dir: opts.Dir, events: make(chan app.Event, 10_000)}
	server, err := app.NewServer(t.Context(), opts, func(e app.Event) { s.events <- e })
	check(t, err)
	web := httptest.NewServer(server)
	t.Cleanup(func() {
		check(t, server.Close())
		web.Close()
	})
	s.url = web.URL
	<-s.events
	return s
}

// next returns what has come of a change, or of a request to the proxy.
func (s *served) next() app.Event {
	s.t.Helper()
	for {
		select {
		case e := <-s.events:
			if e.Outcome != app.Built || e.Files != nil {
				return e
			}
		case <-time.After(time.Minute):
			s.t.Fatal("the server has noticed nothing")
		}
	}
}

// expect waits for an outcome. On a busy machine the server may see the first half of a save by itself.
func (s *served) expect(want app.Outcome) app.Event {
	s.t.Helper()
	e := s.next()
	for end := time.Now().Add(5 * time.Second); e.Outcome != want && time.Now().Before(end); time.Sleep(time.Millisecond) {
		if len(s.events) > 0 {
			e = <-s.events
		}
	}
	if e.Outcome != want {
		s.t.Fatalf("got %v %v, want %s", e, e.Errors, want)
	}
	return e
}

func (s *served) save(name, text string, want app.Outcome) app.Event {
	s.t.Helper()
	folder.Write(s.t, s.dir, folder.Files{name: text})
	return s.expect(want)
}

type answer struct {
	status int
	header http.Header
	body   string
}

// ask takes headers as pairs of a name and a value.
func ask(t *testing.T, method, url string, headers ...string) answer {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, nil)
	check(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	check(t, err)
	body, err := io.ReadAll(response.Body)
	check(t, err)
	check(t, response.Body.Close())
	return answer{response.StatusCode, response.Header, string(body)}
}

func navigate(t *testing.T, url string) answer { return ask(t, "GET", url, "Accept", "text/html") }
