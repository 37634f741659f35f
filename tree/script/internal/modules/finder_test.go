package modules

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unsafe"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// system makes files from names, each with its content after a space.
func system(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for _, file := range files {
		name, content, _ := strings.Cut(file, " ")
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return fsys
}

const bundler = `tsconfig.json {"compilerOptions": {"moduleResolution": "bundler", "paths": {"@/*": ["./src/*"]}}}`

func TestFind(t *testing.T) {
	const exports = `node_modules/p/package.json {"types": "old.d.ts", "exports": {
		".": {"require": "./r.cjs", "import": {"types": "./gone.d.ts", "default": "./i.mjs"}},
		"./*": "./all/*.js", "./s/*": [null, "./some/*.js"], "./private": null}}`
	const versioned = `node_modules/p/package.json {"typesVersions": {"^5.0": {"*": ["five/*"]}, ">=6 <7": {"*": ["six/*"]}}}`
	options := func(text string) string { return `tsconfig.json {"compilerOptions": {` + text + `}}` }
	typescript := func(version string) string {
		return `node_modules/typescript/package.json {"version": "` + version + `"}`
	}
	for _, test := range []struct {
		specifier, want string
		files           []string // beside the one wanted
	}{
		{"./a", "src/a.ts", []string{"src/a.d.ts", "src/a/index.ts"}},
		{"./a.js", "src/a.d.ts", []string{"src/a.js"}},
		{"./a.mjs", "src/a.d.mts", []string{"src/a.d.ts"}},
		{"./A.vue", "src/A.vue", []string{"src/A.vue.d.ts"}},
		{"./A.vue", "src/A.d.vue.ts", []string{"src/A.vue"}},
		{"./a", "src/a/b.d.ts", []string{`src/a/package.json {"types": "b.d.ts"}`}},
		{"./a", "src/a/index.js", nil},
		{"./a.css", "src/a.d.css.ts", []string{"src/a.css"}},
		{"..", "index.ts", nil},
		{"../../a", "", []string{"a.ts"}},
		{"@/b", "src/b/index.tsx", []string{bundler}},
		{"@/B.vue", "src/B.vue", []string{bundler}},
		{"lib/c", "lib/c.ts", []string{`jsconfig.json {"compilerOptions": {"baseUrl": "."}}`}},
		{"p", "node_modules/p/i.d.mts", []string{bundler, exports, "node_modules/p/r.d.cts", "node_modules/p/old.d.ts"}},
		{"p", "node_modules/p/r.d.cts", []string{`tsconfig.json {"compilerOptions": {"module": "node16"}}`, exports, "node_modules/p/i.d.mts"}},
		{"p", "node_modules/p/old.d.ts", []string{exports, "node_modules/p/i.d.mts"}},
		{"p", "node_modules/p/i.d.mts", []string{exports}},
		{"p/s/x", "node_modules/p/some/x.d.ts", []string{bundler, exports, "node_modules/p/all/s/x.d.ts"}},
		{"p/d/x.js", "node_modules/p/e/x.d.ts", []string{bundler, `node_modules/p/package.json {"exports": {"./d/": "./e/"}}`}},
		{"p/private", "", []string{bundler, exports, "node_modules/p/all/private.d.ts"}},
		{"p", "node_modules/p/lib/main.d.ts", []string{`node_modules/p/package.json {"main": "lib/main.js"}`}},
		{"p/x", "node_modules/p/v/x.d.ts", []string{`node_modules/p/package.json {"typesVersions": {"<4": {"*": ["*"]}, "*": {"*": ["v/*"]}}}`}},
		{"@s/p/x", "node_modules/@types/s__p/x.d.ts", []string{"node_modules/@s/p/x.js"}},
		{"#t", "t.ts", []string{bundler, `package.json {"imports": {"#t": "./t.js"}}`}},
		{"#t", "node_modules/p/index.d.ts", []string{bundler, `package.json {"imports": {"#t": "p"}}`}},
		{"me/t", "t.ts", []string{bundler, `package.json {"name": "me", "exports": {"./t": "./t.ts"}}`}},
		{"p", "", []string{bundler, `node_modules/p/package.json {"exports": "p"}`}},
		{"", "", []string{bundler}},

		{"./a", "made/a.ts", []string{options(`"rootDirs": [".", "src", "made"]`), "a/b.ts"}},
		{"./a", "src/a.ts", []string{options(`"rootDirs": ["made", "src"]`), "made/a.ts"}},
		{"./a", "src/a.web.ts", []string{options(`"moduleSuffixes": [".web"]`)}},
		{"a", "a.web.ts", []string{options(`"baseUrl": ".", "moduleSuffixes": [".ios", ".web", ""]`), "a.ts"}},
		{"p", "node_modules/p/t.web.d.ts", []string{options(`"moduleSuffixes": [".web", ""]`), `node_modules/p/package.json {"types": "t.d.ts"}`, "node_modules/p/t.d.ts"}},
		{"p", "node_modules/p/five/index.d.ts", []string{typescript("5.4.2"), versioned, "node_modules/p/six/index.d.ts"}},
		{"p", "node_modules/p/six/index.d.ts", []string{typescript("6.0.0-beta"), versioned, "node_modules/p/five/index.d.ts"}},
		{"p", "node_modules/p/a.d.ts", []string{bundler, typescript("5.4.2"), `node_modules/p/package.json {"exports": {"types@>=5.5": "./b.d.ts", "types@<=5.4": "./a.d.ts"}}`, "node_modules/p/b.d.ts"}},
		{"#t/a", "lib/t/a.ts", []string{options(`"module": "preserve", "rootDir": "lib", "outDir": "dist"`), `package.json {"imports": {"#t/*": "./dist/t/*.js"}}`, "dist/t/a.d.ts"}},
		{"me", "src/t.mts", []string{options(`"module": "preserve", "declarationDir": "types"`), `package.json {"name": "me", "exports": "./types/src/t.d.mts"}`}},
		{"p", "node_modules/p/i.d.mts", []string{options(`"module": "esnext"`), typescript("6.0.2"), exports, "node_modules/p/old.d.ts"}},
		{"p", "node_modules/p/i.d.mts", []string{typescript("7.1.2"), exports, "node_modules/p/old.d.ts"}},
		{"p", "node_modules/p/i.d.mts", []string{options(`"module": "esnext"`), exports}},
		{"p", "", []string{options(`"module": "esnext"`), typescript("5.9.3"), exports, "node_modules/p/i.d.mts"}},
		{"p", "node_modules/p/old.d.ts", []string{options(`"module": "preserve", "resolvePackageJsonExports": false`), exports, "node_modules/p/i.d.mts"}},
	} {
		files := test.files
		if test.want != "" {
			files = append(files, test.want)
		}
		finder := Finder{System: tsconfig.System{FS: system(files...)}}
		if got := finder.Find("src/X.vue", test.specifier); got.Path != test.want || errors.Is(got.Err, ErrNotFound) != (test.want == "") {
			t.Errorf("%q: got %+v, want %q", test.specifier, got, test.want)
		}
	}
}

func TestFindNamesWhatItConsulted(t *testing.T) {
	finder := Finder{System: tsconfig.System{FS: system(`tsconfig.json {"extends": "./base"}`, "base.json {}", "node_modules/p/package.json {}", "node_modules/p/index.d.ts")}}
	want := []string{"tsconfig.json", "base.json", "node_modules/p/package.json"}
	if got := finder.Find("X.vue", "p").Consulted; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFindKeepsNoneOfTheCallersText(t *testing.T) {
	finder := Finder{System: tsconfig.System{FS: system("a.ts")}}
	text := []byte("./a")
	finder.Find("X.vue", unsafe.String(&text[0], len(text)))
	copy(text, "./b")
	for key := range finder.found.All() {
		if key.specifier != "./a" {
			t.Errorf("the finder now remembers %q", key.specifier)
		}
	}
}

func TestFindBlamesAFaultyConfiguration(t *testing.T) {
	finder := Finder{System: tsconfig.System{FS: system(`tsconfig.json {"a" "b"}`, "src/a.ts")}}
	if err := finder.Find("X.vue", "@/a").Err; err == nil || !strings.Contains(err.Error(), "tsconfig.json: line 1") {
		t.Errorf("got %v", err)
	}
}

func TestFindFollowsLinks(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	const store = "node_modules/.pnpm/p@1/node_modules/"
	if err := os.CopyFS(root, system(store+"p/index.d.ts", store+"q/index.d.ts")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(".pnpm/p@1/node_modules/p", filepath.Join(root, "node_modules/p")); err != nil {
		t.Skip(err)
	}
	for prefix, system := range map[string]tsconfig.System{filepath.ToSlash(root) + "/": {}, "": {FS: os.DirFS(root)}} {
		finder := Finder{System: system}
		if got := finder.Find(finder.Find(prefix+"X.vue", "p").Path, "q"); got.Path != prefix+store+"q/index.d.ts" {
			t.Errorf("got %+v", got)
		}
	}
}
