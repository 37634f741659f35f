package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// TestMain lets the test's own program stand in for TypeScript's compiler.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, "--runExternalCode") {
		m.Run()
		return
	}
	name, _ := filepath.Abs("src/a.ts")
	switch text, _ := os.ReadFile(name); string(text) {
	case "crash":
		panic("out of luck")
	case "bad":
		fmt.Printf("\x1b[96msrc/a.ts\x1b[0m:\x1b[93m1\x1b[0m:\x1b[93m1\x1b[0m - \x1b[91merror\x1b[0m\x1b[90m TS2304: \x1b[0mNo such name.\n  At all.\n\n"+
			"\x1b[7m1\x1b[0m bad\n\x1b[7m \x1b[0m \x1b[91m~~~\x1b[0m\n\n%s\n\nFound 1 error.\n", name)
		os.Exit(2)
	}
	fmt.Println(name)
}

// runTyped runs a command on a new application, with the stand-in for the compiler.
func runTyped(t *testing.T, a app, files folder.Files, args ...string) (got outcome, dir string) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir = application(t, folder.Files{"tsconfig.json": "{}", "src/a.ts": ""})
	folder.Write(t, dir, files)
	t.Chdir(dir)
	return runApp(a, "", append(args, "--tsc", self, "--no-cache")...), dir
}

func TestTypecheck(t *testing.T) {
	bad, plugin := folder.Files{"src/a.ts": "bad"}, folder.Files{"tsconfig.json": `{"vueCompilerOptions": {"plugins": ["extra"]}}`}
	for _, c := range []struct {
		files  folder.Files
		flags  string
		status int
		says   string
	}{
		{nil, "", 0, "no errors in 1 file"},
		{bad, "", 1, "No such name. At all."},
		{bad, "--format json", 1, `"errors":[{"name":"TS2304","message":"No such name.\n  At all."`},
		{bad, "--format github", 1, "line=1,col=1,endColumn=4,title=TS2304::"},
		{folder.Files{"src/a.ts": "crash"}, "", 2, "has crashed"},
		{plugin, "", 2, "--skip extra"},
		{plugin, "--skip extra", 0, "extra"},
	} {
		got, _ := runTyped(t, app{}, c.files, append([]string{"typecheck"}, strings.Fields(c.flags)...)...)
		if got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.says) {
			t.Errorf("%v %s: got %+v, want status %d and %q", c.files, c.flags, got, c.status, c.says)
		}
	}
	if got, _ := runTyped(t, app{terminal: true}, nil, "typecheck"); !strings.Contains(got.stdout, "\rchecking tsconfig.json (1 of 1)") {
		t.Errorf("a terminal gets no progress: %q", got.stdout)
	}
	got, _ := runTyped(t, app{}, folder.Files{"A.vue": "<template>{{ a }}</template>"}, "typecheck", "--print", "A.vue")
	has(t, got.stdout, ".a);", "export default")
}

func TestBuildWritesNothingUnlessTypesPass(t *testing.T) {
	for _, c := range []struct {
		files  folder.Files
		status int
		says   []string
	}{
		{nil, 0, []string{"no errors", "built in"}},
		{folder.Files{"src/a.ts": "bad"}, 1, []string{"TS2304", "the output is as it was"}},
		{folder.Files{"src/a.ts": "crash"}, 2, []string{"has crashed"}},
		{folder.Files{"tsconfig.json": `{"vueCompilerOptions": {"plugins": ["extra"]}}`}, 2, []string{"--skip extra"}},
		{folder.Files{"src/a.ts": "bad", "src/main.js": `import "./gone.js"`}, 1, []string{"TS2304", "gone.js"}},
	} {
		got, dir := runTyped(t, app{}, c.files, "build", "--typecheck")
		has(t, got.stdout+got.stderr, c.says...)
		if _, err := os.Stat(filepath.Join(dir, "dist")); got.status != c.status || (err == nil) != (c.status == 0) {
			t.Errorf("%v: got the status %d, and for the output %v", c.files, got.status, err)
		}
	}
}
