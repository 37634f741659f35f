package modules

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unsafe"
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
	} {
		files := test.files
		if test.want != "" {
			files = append(files, test.want)
		}
		finder := Finder{System: System{system(files...)}}
		if got := finder.Find("src/X.vue", test.specifier); got.Path != test.want || errors.Is(got.Err, ErrNotFound) != (test.want == "") {
			t.Errorf("%q: got %+v, want %q", test.specifier, got, test.want)
		}
	}
}

func TestFindNamesWhatItConsulted(t *testing.T) {
	finder := Finder{System: System{system(`tsconfig.json {"extends": "./base"}`, "base.json {}", "node_modules/p/package.json {}", "node_modules/p/index.d.ts")}}
	want := []string{"tsconfig.json", "base.json", "node_modules/p/package.json"}
	if got := finder.Find("X.vue", "p").Consulted; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFindKeepsNoneOfTheCallersText(t *testing.T) {
	finder := Finder{System: System{system("a.ts")}}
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
	finder := Finder{System: System{system(`tsconfig.json {"a" "b"}`, "src/a.ts")}}
	if err := finder.Find("X.vue", "@/a").Err; err == nil || !strings.Contains(err.Error(), "tsconfig.json: line 1") {
		t.Errorf("got %v", err)
	}
}

// linked is a folder on disk that reads its links, as os.DirFS does from Go 1.25 on.
type linked struct {
	fs.FS
	root string
}

func (l linked) ReadLink(name string) (string, error) {
	return os.Readlink(filepath.Join(l.root, name))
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
	for prefix, system := range map[string]System{filepath.ToSlash(root) + "/": {}, "": {linked{os.DirFS(root), root}}} {
		finder := Finder{System: system}
		if got := finder.Find(finder.Find(prefix+"X.vue", "p").Path, "q"); got.Path != prefix+store+"q/index.d.ts" {
			t.Errorf("got %+v", got)
		}
	}
}
