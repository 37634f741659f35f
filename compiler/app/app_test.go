package app_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/testkit/folder"
	"github.com/vuelex/vuelex/tree"
)

func TestResultIsAFileSystem(t *testing.T) {
	result := mustBuild(t, app.Options{Dir: project(t, folder.Files{"public/a/b.txt": "b"})})
	check(t, fstest.TestFS(result, "index.html", "a/b.txt"))
}

func TestOnlyWhatIsAskedForIsPublished(t *testing.T) {
	for name, c := range map[string]struct{ main, want string }{
		"a variable in a URL is one name":      {"use(new URL(`./${n}`, import.meta.url))", "beside"},
		"and so it is in an import":            {"use(import(`./${n}.json`))", "beside"},
		"a package reaches only its own files": {`import "kit"`, "its own"},
		"a comment is no value":                {"use(import.meta.env.VITE_KEY, import.meta.env.VITE_A)", `"a"`},
		"an unset variable tells of no other":  {`if (import.meta.env.VITE_UNSET) use("hunter2"); use("else")`, "else"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := project(t, folder.Files{
				"main.js": c.main, "near.json": `"beside"`, "keys/id.json": `"hunter2"`, "dist/old.json": `"hunter2"`,
				"node_modules/kit/index.js": "use(new URL(`./${n}`, import.meta.url), new URL(`../../keys/${n}`, import.meta.url), new URL('../../keys/id.json', import.meta.url))",
				"node_modules/kit/data.bin": "its own", ".env": "VITE_KEY= # the key is hunter2\nVITE_A=a\nVITE_OTHER=hunter2",
			})
			has(t, published(t, mustBuild(t, app.Options{Dir: dir})), c.want, "!hunter2")
		})
	}
}

func TestEnvFilesAreMergedAndThenExpanded(t *testing.T) {
	dir := project(t, folder.Files{
		".env": "HOST=test\r\nexport VITE_URL=https://${HOST}/x # a comment\r\nVITE_DEFAULT=${NONE:-${HOST}}\r\nVITE_SHELL=$SHELL_VALUE\r\n" +
			"VITE_LINES=\"a\\nb\"\r\nVITE_HASH='a # b'\r\nVITE_PRICE=\\$5\r\nVITE_SELF=a${VITE_SELF}",
		".env.production": "\uFEFFHOST=live",
		"index.html":      "%VITE_URL%|%VITE_DEFAULT%|%VITE_SHELL%|%VITE_LINES%|%VITE_HASH%|%VITE_PRICE%|%VITE_SELF%|",
	})
	has(t, published(t, mustBuild(t, app.Options{Dir: dir, Environ: []string{"SHELL_VALUE=s"}})), "https://live/x|live|s|a\nb|a # b|$5|a|")
}

func TestStylesOfComponents(t *testing.T) {
	const twin = `<template><p/></template><style scoped>p { top: 0 }</style>`
	text := published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
		"main.js":    `import { A, B } from "./all.js"; use(A, B)`,
		"all.js":     `export { default as A } from "./a/Twin.vue"; export { default as B } from "./b/Twin.vue"; export { default as C } from "./Unused.vue"`,
		"a/Twin.vue": twin, "b/Twin.vue": twin, "Unused.vue": `<template><p/></template><style scoped>.unused { top: 0 }</style>`,
	})}))
	ids := map[string]bool{}
	for _, id := range regexp.MustCompile(`p\[data-v-\w+\]`).FindAllString(text, -1) {
		ids[id] = true
	}
	if len(ids) != 2 {
		t.Errorf("two components with one text have the scopes %v", ids)
	}
	has(t, text, "!.unused")
}

func TestFailuresNameTheirCause(t *testing.T) {
	withVue := func(version, script string) folder.Files {
		return folder.Files{
			"node_modules/vue/package.json": fmt.Sprintf(`{"version": %q}`, version),
			"main.js":                       `import A from "./A.vue"; use(A)`, "A.vue": "<script setup>" + script + "</script>",
		}
	}
	var doubling strings.Builder
	sheets := folder.Files{"main.js": `import "./s0.css"`, "s40.css": "a { top: 0 }"}
	for i := range 40 {
		fmt.Fprintf(&doubling, "V%d=x${V%d}${V%[2]d}\n", i+1, i)
		sheets[fmt.Sprintf("s%d.css", i)] = fmt.Sprintf(`@import "./s%d.css" print; @import "./s%[1]d.css" screen;`, i+1)
	}
	for want, files := range map[string]folder.Files{
		"need Vue 3.2.25 or later, and Vue 2.7.16 is installed":     withVue("2.7.16", "use()"),
		"defineModel needs Vue 3.4 or later, and Vue 3.3.4 is inst": withVue("3.3.4", "defineModel()"),
		"index.html: this file is not UTF-8":                        {"index.html": "\xFF\xFE<\x00p\x00>\x00"},
		"limit exceeded: with V":                                    {".env": doubling.String()},
		"main.js: limit exceeded":                                   {"main.js": strings.Repeat("[", 100_000)},
		".css: limit exceeded":                                      sheets,
	} {
		_, err := app.Build(t.Context(), app.Options{Dir: project(t, files)})
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, tree.ErrLimit) != strings.Contains(want, "limit") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// write builds a project with other files, and writes it.
func write(ctx context.Context, t *testing.T, opts app.Options, files folder.Files) error {
	folder.Write(t, opts.Dir, files)
	return mustBuild(t, opts).Write(ctx)
}

func TestBuildsAtOnceLeaveOneWholeOutput(t *testing.T) {
	opts := app.Options{Dir: project(t, nil)}
	var results []*app.Result
	for i := range 8 {
		folder.Write(t, opts.Dir, folder.Files{"main.js": fmt.Sprintf("use(%d)", i)})
		results = append(results, mustBuild(t, opts))
	}
	var writing sync.WaitGroup
	for _, result := range results {
		writing.Go(func() {
			if err := result.Write(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	writing.Wait()
	files := folder.Read(t, filepath.Join(opts.Dir, "dist"))
	if script := regexp.MustCompile(`assets/[\w-]+\.js`).FindString(files["index.html"]); len(files) != 3 || files[script] == "" {
		t.Errorf("the output is %q", files)
	}
}

func TestInterruptLeavesTheOutputAsItWas(t *testing.T) {
	opts := app.Options{Dir: project(t, nil)}
	check(t, write(t.Context(), t, opts, nil))
	before := folder.Read(t, filepath.Join(opts.Dir, "dist"))
	ended, end := context.WithCancel(t.Context())
	end()
	err := write(ended, t, opts, folder.Files{"main.js": "use()"})
	if after := folder.Read(t, filepath.Join(opts.Dir, "dist")); !errors.Is(err, context.Canceled) || !maps.Equal(before, after) {
		t.Errorf("got %v and %q", err, after)
	}
}

func TestPublicFileBecomesAFolderAndBack(t *testing.T) {
	opts := app.Options{Dir: project(t, nil)}
	for _, name := range []string{"a", "a/b", "a"} {
		check(t, os.RemoveAll(filepath.Join(opts.Dir, "public")))
		check(t, write(t.Context(), t, opts, folder.Files{"public/" + name: "text"}))
		if files := folder.Read(t, filepath.Join(opts.Dir, "dist")); files[name] != "text" {
			t.Errorf("%s is not in %q", name, files)
		}
	}
}

func TestOnlyFilesThatDifferAreWritten(t *testing.T) {
	opts := app.Options{Dir: project(t, folder.Files{"public/same": "1", "public/changed": "2", "public/tampered": "3", "public/Renamed": "4"})}
	dist := filepath.Join(opts.Dir, "dist")
	check(t, write(t.Context(), t, opts, nil))
	before, err := os.Stat(filepath.Join(dist, "same"))
	check(t, err)
	check(t, os.Rename(filepath.Join(opts.Dir, "public/Renamed"), filepath.Join(opts.Dir, "public/renamed")))
	check(t, write(t.Context(), t, opts, folder.Files{"public/changed": "5", "dist/tampered": "6"}))
	after, err := os.Stat(filepath.Join(dist, "same"))
	check(t, err)
	if !os.SameFile(before, after) {
		t.Error("a file that has not changed was replaced")
	}
	has(t, fmt.Sprint(folder.Read(t, dist)), "same:1", "changed:5", "tampered:3", "renamed:4", "!Renamed")
}

func TestForeignFilesAreNotOverwritten(t *testing.T) {
	opts := app.Options{Dir: project(t, folder.Files{"docs/index.html": "by hand"})}
	opts.OutDir = filepath.Join(opts.Dir, "docs")
	has(t, fmt.Sprint(write(t.Context(), t, opts, nil)), "index.html, which no build has written")
	if files := folder.Read(t, opts.OutDir); !maps.Equal(files, folder.Files{"index.html": "by hand"}) {
		t.Errorf("the folder has %q", files)
	}
}

func TestListOfFilesOfFormat2IsRead(t *testing.T) {
	list := fmt.Sprintf(`{"index.html": "%x", "assets/old.js": "%[1]x", "edited.txt": "%[1]x"}`, sha256.Sum256([]byte("old")))
	opts := app.Options{Dir: project(t, folder.Files{
		"site/.vuelex-files.json": list, "site/index.html": "old", "site/assets/old.js": "old", "site/edited.txt": "by hand", "public/unlinked.txt": "",
	})}
	opts.OutDir = filepath.Join(opts.Dir, "site")
	check(t, write(t.Context(), t, opts, nil))
	files := folder.Read(t, opts.OutDir)
	has(t, fmt.Sprint(files), "by hand", "<script", "!old.js")
	has(t, files[".vuelex-files.json"], "!unlinked")
}

func TestJSONIsPublishedAsFarAsItIsRead(t *testing.T) {
	for code, want := range map[string][]string{
		`use(p.version, p["a-b"])`:            {"1.2.3", "dashed", "!hunter2"},
		`use(p.version, p)`:                   {"1.2.3", "hunter2"},
		`use(p.version, p[key])`:              {"1.2.3", "hunter2"},
		`use(p.hasOwnProperty("scripts"))`:    {"hunter2"},
		`use(p => p.scripts, () => p["a-b"])`: {"dashed", "!hunter2", "!1.2.3"},
	} {
		has(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
			"main.js": `import p from "./package.json"; ` + code, "package.json": `{"a-b": "dashed", "scripts": {"deploy": "hunter2"}, "version": "1.2.3", "z": "hunter2"}`,
		})})), want...)
	}
}

func TestWaysToNameAFile(t *testing.T) {
	for _, code := range []string{
		`const name = "a", path = "./m/" + name + ".js"; use(import(path))`,
		"use(import(`#m/${name}.js`))",
		`use(import.meta.glob("#m/*.js"))`,
		`use(import.meta.glob("**/a.js"))`,
		`import "vite/modulepreload-polyfill"; import "./a.css"`,
	} {
		has(t, published(t, mustBuild(t, app.Options{Dir: project(t, folder.Files{
			"main.js": code, "m/a.js": `use("found")`, "a.css": `a { background: url("#m/a.js") }`, "package.json": `{"imports": {"#m/*": "./m/*"}}`,
		})})), "found")
	}
}

func TestEachFileFollowsItsOwnTSConfig(t *testing.T) {
	class := func(field string) string { return "use(class A { " + field + "!: string })" }
	opts := app.Options{Dir: project(t, folder.Files{
		"main.js": `import "./a"; import "./old/a"; import "./bare/a"`, "a.ts": class("defined"), "old/a.ts": class("assigned"), "bare/a.ts": class("implied"),
		"tsconfig.json":      `{"compilerOptions": {"target": "ESNext"}}`,
		"old/tsconfig.json":  `{"compilerOptions": {"target": "ES2020"}}`,
		"bare/tsconfig.json": `{"compilerOptions": {"experimentalDecorators": true, "emitDecoratorMetadata": true}}`,
	})}
	has(t, published(t, mustBuild(t, opts)), "defined", "!assigned", "!implied")

	folder.Write(t, opts.Dir, folder.Files{"bare/a.ts": "@decorate class A {}"})
	_, err := app.Build(t.Context(), opts)
	has(t, fmt.Sprint(err), "a.ts: vuelex cannot apply the setting emitDecoratorMetadata")
	opts.Skip = []string{"emitDecoratorMetadata"}
	has(t, published(t, mustBuild(t, opts)), "decorate")
}

func TestFileNamesBecomeURLs(t *testing.T) {
	result := mustBuild(t, app.Options{Base: "./", Dir: project(t, folder.Files{
		"main.js": "import './a.css'; use(new URL(`./i/${n}.png`, import.meta.url))", "a.css": `a { background: url("i/50%25%20%23'.png") }`, "i/50% #'.png": "png",
	})})
	for _, f := range result.Files {
		if f.Name != "index.html" && !strings.HasPrefix(f.Name, "assets/") {
			t.Errorf("%s is outside assets", f.Name)
		}
	}
	web := httptest.NewServer(app.FileServer(result))
	defer web.Close()
	addresses := regexp.MustCompile(`\./(50[^"/]*-[A-Z2-7]{8}\.png)`).FindAllStringSubmatch(published(t, result), -1)
	for _, address := range addresses {
		has(t, ask(t, "GET", web.URL+"/assets/"+address[1]).body, "png", "!404")
	}
	if len(addresses) != 2 {
		t.Errorf("the script and the sheet have %q", addresses)
	}
}
