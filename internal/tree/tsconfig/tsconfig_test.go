package tsconfig

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

type files map[string]string

func (f files) read(name string) ([]byte, error) {
	if text, ok := f[name]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func TestCandidates(t *testing.T) {
	for name, test := range map[string]struct {
		files files
		want  string // for "@/a" in /p/src/x.vue
	}{
		"comments and commas": {files{"/p/tsconfig.json": "\uFEFF// a\r\n{/* \" */\"compilerOptions\": {\"paths\": {\"@/*\": [\"./src/*\", /**/ ],},},}"}, "/p/src/a"},
		"the longest prefix":  {files{"/p/tsconfig.json": `{"compilerOptions": {"paths": {"*": ["x/*"], "@/*": ["y/*", "z/*"], "@*": ["w"]}}}`}, "/p/y/a /p/z/a"},
		"an exact pattern":    {files{"/p/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["y/*"], "@/a": ["b"]}}}`}, "/p/b"},
		"baseUrl alone":       {files{"/p/tsconfig.json": `{"compilerOptions": {"baseUrl": "lib"}}`}, "/p/lib/@/a"},
		"an empty file":       {files{"/p/tsconfig.json": "// nothing"}, ""},
		"paths of a base": {files{
			"/p/tsconfig.json":  `{"extends": ["./gone", "./conf/base"]}`,
			"/p/conf/base.json": `{"extends": "../tsconfig.json", "compilerOptions": {"paths": {"@/*": ["../s/*", "${configDir}/t/*"]}}}`,
		}, "/p/s/a /p/t/a"},
		"a base in a package": {files{
			"/p/tsconfig.json":                 `{"extends": "@x/y", "compilerOptions": {"baseUrl": "."}}`,
			"/node_modules/@x/y/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["s/*"]}}}`,
		}, "/p/s/a"},
		"a base that a package exports": {files{
			"/p/tsconfig.json":               `{"extends": "x/strict"}`,
			"/p/node_modules/x/package.json": `{"exports": {"./strict": "./s.json"}}`,
			"/p/node_modules/x/s.json":       `{"compilerOptions": {"baseUrl": "${configDir}"}}`,
		}, "/p/@/a"},
		"references": {files{
			"/p/tsconfig.json":      `{"files": [], "references": [{"path": "./app.json"}, {"path": "test"}, {"path": "./other.json"}, {"path": "gone"}]}`,
			"/p/app.json":           `{"include": ["src/**/*.vue"], "references": [{"path": "."}], "compilerOptions": {"paths": {"@/*": ["src/*"]}}}`,
			"/p/test/tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["no/*"]}}}`,
			"/p/other.json":         `{"include": ["src"], "exclude": ["**/x.*"], "compilerOptions": {"paths": {"@/*": ["no/*"]}}}`,
		}, "/p/src/a"},
	} {
		config, err := Load("/p/tsconfig.json", test.files.read)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := strings.Join(config.For("/p/src/x.vue").Candidates("@/a"), " "); got != test.want {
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
		config, err := Load("t.json", files{"t.json": `{"compilerOptions": {` + options + `}}`}.read)
		if err != nil || config.Resolution != want {
			t.Errorf("%s: got %+v, %v, want %d", options, config, err, want)
		}
	}
}

func TestSyntaxErrorNamesItsPlace(t *testing.T) {
	_, err := Load("t.json", files{"t.json": `{"extends": "./b"}`, "b.json": "/*\n*/{\n\"a\" 1}"}.read)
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
