package tsconfig

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

type files map[string]string

// load takes a text that starts with "-> " for the target of a link.
func (f files) load(name string) (*Config, error) {
	fsys := fstest.MapFS{}
	for name, text := range f {
		file := &fstest.MapFile{Data: []byte(text)}
		if target, ok := strings.CutPrefix(text, "-> "); ok {
			file = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
		fsys[name] = file
	}
	config, _, err := System{fsys}.Load(name)
	return config, err
}

func TestCandidates(t *testing.T) {
	for name, test := range map[string]struct {
		files files
		want  string // for "@/a" in p/src/x.vue
	}{
		"comments and commas": {files{"p/tsconfig.json": "\uFEFF// a\r\n{/* \" */\"compilerOptions\": {\"paths\": {\"@/*\": [\"./src/*\", /**/ ],},},}"}, "p/src/a"},
		"the longest prefix":  {files{"p/tsconfig.json": `{"compilerOptions": {"paths": {"*": ["x/*"], "@/*": ["y/*", "z/*"], "@*": ["w"]}}}`}, "p/y/a p/z/a"},
		"an exact pattern":    {files{"p/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["y/*"], "@/a": ["b"]}}}`}, "p/b"},
		"baseUrl alone":       {files{"p/tsconfig.json": `{"compilerOptions": {"baseUrl": "lib"}}`}, "p/lib/@/a"},
		"an empty file":       {files{"p/tsconfig.json": "// nothing"}, ""},
		"paths of a base": {files{
			"p/tsconfig.json":  `{"extends": ["./gone", "./conf/base"]}`,
			"p/conf/base.json": `{"extends": "../tsconfig.json", "compilerOptions": {"paths": {"@/*": ["../s/*", "${configDir}/t/*"]}}}`,
		}, "p/s/a p/t/a"},
		"a base in a package": {files{
			"p/tsconfig.json":                 `{"extends": "@x/y", "compilerOptions": {"baseUrl": "."}}`,
			"node_modules/@x/y/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["s/*"]}}}`,
		}, "p/s/a"},
		"a base that a package exports": {files{
			"p/tsconfig.json":               `{"extends": "x/strict"}`,
			"p/node_modules/x/package.json": `{"exports": {"./strict": "./s.json"}}`,
			"p/node_modules/x/s.json":       `{"compilerOptions": {"baseUrl": "${configDir}"}}`,
		}, "p/@/a"},
		"a base behind conditions and a pattern": {files{
			"p/tsconfig.json":               `{"extends": "x/dom"}`,
			"p/node_modules/x/package.json": `{"exports": {"./*": {"import": "./no.json", "require": "./c/*.json"}}}`,
			"p/node_modules/x/c/dom.json":   `{"compilerOptions": {"baseUrl": "${configDir}"}}`,
		}, "p/@/a"},
		"a base that is all a package exports": {files{
			"p/tsconfig.json":               `{"extends": "x"}`,
			"p/node_modules/x/package.json": `{"exports": "./s.json"}`,
			"p/node_modules/x/s.json":       `{"compilerOptions": {"baseUrl": "${configDir}"}}`,
		}, "p/@/a"},
		"a base behind a link": {files{
			"p/tsconfig.json":                     `{"extends": "x/base.json"}`,
			"p/node_modules/x":                    "-> ../../shared/x",
			"shared/x/base.json":                  `{"extends": "y"}`,
			"shared/node_modules/y/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["../../src/*"]}}}`,
		}, "shared/src/a"},
		"a setting taken back": {files{
			"p/tsconfig.json": `{"extends": "./b", "compilerOptions": {"baseUrl": null}}`,
			"p/b.json":        `{"compilerOptions": {"baseUrl": "lib", "paths": {"@/*": ["s/*"]}}}`,
		}, "p/s/a"},
		"references": {files{
			"p/tsconfig.json":      `{"files": [], "references": [{"path": "./app.json"}, {"path": "test"}, {"path": "./other.json"}, {"path": "gone"}]}`,
			"p/app.json":           `{"include": ["src/**/*.vue"], "references": [{"path": "."}], "compilerOptions": {"paths": {"@/*": ["src/*"]}}}`,
			"p/test/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["no/*"]}}}`,
			"p/other.json":         `{"include": ["src"], "exclude": ["**/x.*"], "compilerOptions": {"paths": {"@/*": ["no/*"]}}}`,
		}, "p/src/a"},
	} {
		config, err := test.files.load("p/tsconfig.json")
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := strings.Join(config.For("p/src/x.vue").Candidates("@/a"), " "); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestResolution(t *testing.T) {
	for options, want := range map[string]Resolution{
		``:                              Node10,
		`"target": "ESNext"`:            Classic,
		`"module": "NodeNext"`:          Node16,
		`"module": "preserve"`:          Bundler,
		`"moduleResolution": "Bundler"`: Bundler,
	} {
		config, err := files{"t.json": `{"compilerOptions": {` + options + `}}`}.load("t.json")
		if err != nil || config.Resolution(Version{5}) != want {
			t.Errorf("%s: got %+v, %v, want %d", options, config, err, want)
		}
	}
}

func TestSyntaxErrorNamesItsPlace(t *testing.T) {
	_, err := files{"t.json": `{"extends": "./b"}`, "b.json": "/*\n*/{\n\"a\" 1}"}.load("t.json")
	if err == nil || !strings.HasPrefix(err.Error(), "b.json: line 3: ") {
		t.Errorf("got %v", err)
	}
}

func TestUpward(t *testing.T) {
	for dir, want := range map[string]string{"/a/b": "/a/b /a /", "a/b": "a/b a .", "C:/a": "C:/a C:"} {
		if got := strings.Join(slices.Collect(Upward(dir)), " "); got != want {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}

func TestVersionInRange(t *testing.T) {
	for versions, want := range map[string]bool{
		"*": true, "": true, "5": true, "5.x": true, "5.4.2": true, "=5.4": true, "4": false, "next": false,
		"<5.4": false, "<=5.4": true, ">5.4": false, ">5.3": true, ">=5.4.3": false, ">=4.2 <6": true, ">=4.2 <5": false,
		"^5.0": true, "^5.5": false, "^4": false, "~5.4.0": true, "~5.3": false, "~5": true,
		"4 - 5.4": true, "4 - 5.3": false, "<4 || ^5": true,
	} {
		if got := (Version{5, 4, 2}).In(versions); got != want {
			t.Errorf("5.4.2 in %q: got %v", versions, got)
		}
	}
}
