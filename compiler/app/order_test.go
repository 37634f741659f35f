package app_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

var (
	graphs = flag.Uint64("graphs", 100, "how many random graphs of modules to run")
	seed   = flag.Uint64("seed", 1, "of the first random graph, and of the random changes")
)

// randomGraph returns modules that log when they run and what they then see of their imports.
// Each import() waits in "lazy" for its turn, but for one that a module may await at its top level.
func randomGraph(r *rand.Rand) folder.Files {
	count, sheets := 3+r.IntN(10), 1+r.IntN(6)
	backward, awaiting := []float64{0, 0.1, 0.3}[r.IntN(3)], []float64{0, 0, 0.15, 0.4}[r.IntN(4)]
	imports := make([][]int, count)
	for m := range imports {
		for range r.IntN(4) {
			if r.Float64() < backward {
				imports[m] = append(imports[m], r.IntN(count))
			} else if m+1 < count {
				imports[m] = append(imports[m], m+1+r.IntN(count-m-1))
			}
		}
	}
	waiter, awaited := r.IntN(2*count), r.IntN(count)
	if reaches(imports, awaited, waiter, map[int]bool{}) { // that would never end, also unbundled
		waiter = -1
	}

	files := folder.Files{"index.html": `<script>log = []; lazy = []</script><script type="module" src="./main.js"></script>`}
	files["main.js"] = `import "./m0.js"; parent.started(window)`
	for s := range sheets {
		files[fmt.Sprintf("s%d.css", s)] = fmt.Sprintf(".s%d { order: %[1]d }", s)
	}
	for m, targets := range imports {
		var code, seen strings.Builder
		for i, target := range targets {
			if r.IntN(3) == 0 {
				fmt.Fprintf(&code, "import './s%d.css'\n", r.IntN(sheets))
			}
			fmt.Fprintf(&code, "import { value as v%d, visit as f%[1]d } from './m%d.js'\n", i, target)
			if r.IntN(3) > 0 {
				fmt.Fprintf(&seen, ", v%d, f%[1]d()", i)
			}
		}
		if r.IntN(2) == 0 {
			fmt.Fprintf(&code, "import './s%d.css'\n", r.IntN(sheets))
		}
		code.WriteString("export var value = 1\nexport function visit() { return value &&= value + 1 }\n")
		if r.IntN(5) > 0 { // the others only declare, and so may move
			fmt.Fprintf(&code, "log.push(['m%d'%s].join(' '))\n", m, &seen)
		}
		if m == waiter {
			fmt.Fprintf(&code, "log.push('m%d has ' + (await import('./m%d.js')).value)\n", m, awaited)
		} else if r.Float64() < awaiting {
			fmt.Fprintf(&code, "await 0\nlog.push('m%d goes on')\n", m)
		}
		for range r.IntN(3) {
			fmt.Fprintf(&code, "lazy.push(() => import('./m%d.js'))\n", r.IntN(count))
		}
		files[fmt.Sprintf("m%d.js", m)] = code.String()
	}
	return files
}

func reaches(imports [][]int, from, to int, seen map[int]bool) (found bool) {
	seen[from] = true
	for _, next := range imports[from] {
		found = found || !seen[next] && reaches(imports, next, to, seen)
	}
	return found || from == to
}

// unbundled serves files as they are. A style sheet is a module that adds itself to the page.
func unbundled(files folder.Files) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		text, kind := files[r.URL.Path], "text/javascript"
		switch path.Ext(r.URL.Path) {
		case "":
			text, kind = files["index.html"], "text/html"
		case ".css":
			text = fmt.Sprintf("document.head.appendChild(document.createElement('style')).textContent = %q", text)
		}
		w.Header().Set("Content-Type", kind)
		_, _ = fmt.Fprint(w, text)
	}
}

// driver runs a page in a frame, takes its lazy imports in an order that a number picks, and returns the log.
const driver = `<!doctype html><link rel="icon" href="data:,"><body><script>
async function visit(frame, address, pick) {
  const page = await new Promise(done => { started = done; frame.src = address })
  const sheets = () => [...page.document.styleSheets].flatMap(s => [...s.cssRules]).map(rule => rule.selectorText).join('')
  page.log.push(sheets())
  while (page.lazy.length) {
    const module = await page.lazy.splice(pick % page.lazy.length, 1)[0]()
    page.log.push('loaded ' + module.value + ' ' + sheets())
  }
  return page.log.join('\n')
}
function run(address, pick) {
  const frame = document.body.appendChild(document.createElement('iframe'))
  const late = new Promise(done => setTimeout(done, 30000, 'it never ends'))
  return Promise.race([visit(frame, address, pick), late]).finally(() => frame.remove())
}
</script>`

func TestModulesRunAsTheyDoUnbundled(t *testing.T) {
	browser.Need(t)
	var sites sync.Map
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.Split(r.URL.Path, "/")[1]
		if site, ok := sites.Load(name); ok {
			http.StripPrefix("/"+name+"/", site.(http.Handler)).ServeHTTP(w, r)
		} else {
			_, _ = fmt.Fprint(w, driver)
		}
	}))
	defer web.Close()
	page := browser.Open(t, web.URL)
	page.Expect("typeof run", "function")
	for n := *seed; n < *seed+*graphs && !t.Failed(); n++ {
		r := rand.New(rand.NewPCG(n, 0))
		files := randomGraph(r)
		sites.Clear()
		sites.Store(fmt.Sprint("plain", n), unbundled(files))
		sites.Store(fmt.Sprint("built", n), app.FileServer(mustBuild(t, app.Options{Dir: folder.New(t, files), Base: "./"})))
		pick := r.IntN(1000)
		want := page.Eval(fmt.Sprintf("run('/plain%d/', %d)", n, pick))
		if got := page.Eval(fmt.Sprintf("run('/built%d/', %d)", n, pick)); got != want || want == "it never ends" {
			t.Errorf("with -seed %d, the build gives\n%s\nand not\n%s\nfor\n%s", n, got, want, files)
		}
	}
}

func TestStylesApplyBeforeTheirChunkRuns(t *testing.T) {
	files := app.FileServer(mustBuild(t, app.Options{Dir: vueProject(t, folder.Files{
		"main.js": `import("./lazy.js")`, "lazy.js": `import "./a.css"; document.title = getComputedStyle(document.body).order`, "a.css": "body { order: 7 }",
	})}))
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if path.Ext(r.URL.Path) == ".css" {
			time.Sleep(300 * time.Millisecond)
		}
		files.ServeHTTP(w, r)
	}))
	defer web.Close()
	browser.Open(t, web.URL).Expect("document.title", "7")
}
