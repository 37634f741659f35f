package typecheck_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/tsc"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// standInCompiler lists the project's .ts files, and finds an error where one says "bad". It
// crashes where one says "crash", and adds each configuration that it is given to a log.
func standInCompiler() (status int) {
	config, _ := os.ReadFile(os.Args[slices.Index(os.Args, "--project")+1])
	log, _ := os.OpenFile(os.Getenv("STAND_IN_LOG"), os.O_APPEND|os.O_WRONLY|os.O_CREATE, 0o600)
	_, _ = fmt.Fprintln(log, strings.ReplaceAll(string(config), "\n", ""))
	here, _ := os.Getwd()
	var files []string
	_ = filepath.WalkDir(".", func(name string, _ fs.DirEntry, _ error) error {
		text, _ := os.ReadFile(name)
		if strings.HasSuffix(name, ".ts") {
			files = append(files, filepath.ToSlash(filepath.Join(here, name)))
			if strings.Contains(string(text), "bad") {
				status = 2
				fmt.Printf("\x1b[96m%s\x1b[0m:\x1b[93m1\x1b[0m:\x1b[93m4\x1b[0m - \x1b[91merror\x1b[0m\x1b[90m TS2322: \x1b[0m'__vx_vm.a' is bad.\n  Very.\n\n"+
					"\x1b[7m1\x1b[0m ~~ Found 1 error\n\x1b[7m \x1b[0m \x1b[91m   ~~~\x1b[0m\n\n", name)
			}
			if strings.Contains(string(text), "crash") {
				panic("out of luck")
			}
		}
		return nil
	})
	fmt.Println(strings.Join(files, "\n"))
	if status != 0 {
		fmt.Println("\nFound 1 error.")
	}
	return status
}

// standIn returns options for a new project, and a function that tells the configurations that were checked.
func standIn(t *testing.T, files folder.Files) (typecheck.Options, func() []string) {
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("STAND_IN_LOG", log)
	dir, err := filepath.EvalSymlinks(folder.New(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return typecheck.Options{Dir: dir, Compiler: self(t), Mapper: []string{self(t), "mapper"}}, func() []string {
		text, _ := os.ReadFile(log)
		return slices.Collect(strings.Lines(string(text)))
	}
}

func run(t *testing.T, opts typecheck.Options) *typecheck.Report {
	t.Helper()
	report, err := typecheck.Run(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestReport(t *testing.T) {
	files := folder.Files{
		"tsconfig.json": `{"files": [], "references": [{"path": "a.json"}, {"path": "b.json"}]}`,
		"a.json":        `{"vueCompilerOptions": {"plugins": ["pug-plugin"]}}`, "b.json": `{}`,
		"x.ts": "\uFEFF😀 bad\r\n", "y.ts": "",
	}
	opts, checked := standIn(t, files)
	report := run(t, opts)
	wantErrors(t, report, "x.ts:1 TS2322")
	if file, d := report.Files[1], report.Files[1].Errors.Diagnostics[0]; d.In(file.Source) != "bad" || d.Message != "'a' is bad.\n  Very." {
		t.Errorf("got %q at %q", d.Message, d.In(file.Source))
	}
	if got := report.Files[0].Unchecked; len(got) != 1 || got[0].Name != "pug-plugin" || report.Checked != 2 || len(checked()) != 2 {
		t.Errorf("got the unchecked %v, and %d files in %d projects", got, report.Checked, len(checked()))
	}
	if !maps.Equal(folder.Read(t, opts.Dir), files) {
		t.Error("the project has changed")
	}
}

func TestReferences(t *testing.T) {
	for project, want := range map[string]int{"": 2, "tsconfig.json": 1, "all.json": 2} {
		opts, checked := standIn(t, folder.Files{
			"tsconfig.json": `{"references": [{"path": "node.json"}]}`, "node.json": `{}`, "a.ts": "",
			"all.json": `{"files": [], "references": [{"path": "."}]}`,
		})
		if project != "" {
			opts.Project = filepath.Join(opts.Dir, project)
		}
		run(t, opts)
		if len(checked()) != want {
			t.Errorf("with the project %q, %d were checked, want %d", project, len(checked()), want)
		}
	}
}

func TestNoVerdict(t *testing.T) {
	for want, files := range map[string]folder.Files{
		"has crashed":           {"tsconfig.json": "{}", "a.ts": "bad crash"},
		"needs @vue/tsconfig":   {"tsconfig.json": `{"extends": "@vue/tsconfig"}`},
		"gone/tsconfig.json":    {"tsconfig.json": `{"references": [{"path": "gone"}]}`},
		"tsconfig.json: line 2": {"tsconfig.json": "{\n]"},
		"has Vue 3.4":           {"tsconfig.json": "{}", "node_modules/vue/package.json": `{"version": "3.4.1"}`},
	} {
		opts, _ := standIn(t, files)
		if _, err := typecheck.Run(t.Context(), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFindCompiler(t *testing.T) {
	t.Setenv("PATH", "")
	opts, _ := standIn(t, folder.Files{"tsconfig.json": "{}", "a.ts": "", "node_modules/typescript/package.json": `{"version": "5.9.3"}`})
	opts.Compiler = ""
	if _, err := typecheck.Run(t.Context(), opts); err == nil || !strings.Contains(err.Error(), "typescript7@npm:typescript@7") {
		t.Errorf("beside TypeScript 5, got %v", err)
	}
	native := "node_modules/" + tsc.Package()
	folder.Write(t, opts.Dir, folder.Files{native + "/package.json": `{"version": "7.1.0"}`, native + "/lib/lib.txt": ""})
	if err := os.Symlink(self(t), filepath.Join(opts.Dir, native, "lib/tsc"+filepath.Ext(strings.TrimSuffix(self(t), ".test")))); err != nil {
		t.Skip(err)
	}
	wantErrors(t, run(t, opts))
}

func TestDroppedSettings(t *testing.T) {
	opts, checked := standIn(t, folder.Files{
		"tsconfig.json": `{"extends": "./base/a.json", "compilerOptions": {"composite": true, "keyofStringsOnly": true}}`,
		"base/a.json": `{"include": ["${configDir}/src"], "compilerOptions": {
			"baseUrl": ".", "paths": {"@/*": ["x/*"]}, "moduleResolution": "Node", "target": "ES5", "esModuleInterop": false, "outFile": "o.js"}}`,
		"node_modules/typescript/package.json": `{"version": "5.4.0"}`, "src/a.ts": "",
	})
	report := run(t, opts)
	var config struct {
		CompilerOptions map[string]any
		Include         []string
	}
	if err := json.Unmarshal([]byte(checked()[0]), &config); err != nil {
		t.Fatal(err)
	}
	delete(config.CompilerOptions, "rootDir")
	const want = "{map[declaration:true moduleResolution:bundler noEmit:true noUncheckedSideEffectImports:false paths:map[*:[/base/*] @/*:[/base/x/*]] " +
		"resolvePackageJsonExports:false resolvePackageJsonImports:false strict:false target:es2015 types:[*]] [/src]}"
	if got := strings.ReplaceAll(fmt.Sprint(config), filepath.ToSlash(opts.Dir), ""); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if len(report.Files) != 1 || report.Files[0].Unchecked[0].Name != "keyofStringsOnly" {
		t.Errorf("got %v, want keyofStringsOnly to be named", report.Files)
	}
}

func TestCacheIsNeverStale(t *testing.T) {
	opts, checked := standIn(t, folder.Files{
		"tsconfig.json": `{"extends": "./base.json", "include": ["src"]}`, "base.json": "{}",
		"src/a.ts": "bad", "lib/b/index.ts": "", "node_modules/p/index.d.ts": "",
	})
	opts.CacheDir = t.TempDir()
	long := time.Now().Add(-time.Hour)
	age := func() { // all to one time, which must not hide an edit
		_ = filepath.WalkDir(opts.Dir, func(name string, _ fs.DirEntry, _ error) error { return os.Chtimes(name, long, long) })
	}
	for _, change := range []folder.Files{
		{}, {"src/a.ts": "fit"}, {"src/new/c.vue": ""}, {"base.json": `{"compilerOptions": {"strict": false}}`}, {"lib/b.js": ""},
		{"package.json": `{"type": "module"}`}, {"node_modules/@types/q/package.json": "{}"}, {"node_modules/p/index.d.ts": "longer"},
	} {
		folder.Write(t, opts.Dir, change)
		age()
		before := len(checked())
		first, second := run(t, opts), run(t, opts)
		if runs := len(checked()) - before; runs != 1 {
			t.Errorf("after %v the compiler ran %d times in two checks", change, runs)
		}
		wantErrors(t, second, errorsOf(first)...)
	}

	// This file may have changed after the compiler read it.
	folder.Write(t, opts.Dir, folder.Files{"src/a.ts": "new"})
	_ = os.Chtimes(filepath.Join(opts.Dir, "src/a.ts"), long, time.Now().Add(30*time.Second))
	before := len(checked())
	run(t, opts)
	run(t, opts)
	if runs := len(checked()) - before; runs != 2 {
		t.Errorf("a verdict on a changing file was kept: %d runs", runs)
	}
}

func TestInstall(t *testing.T) {
	opts, _ := standIn(t, folder.Files{
		"tsconfig.json":   `{"files": [], "references": [{"path": "a.json"}, {"path": "b"}]}`,
		"a.json":          "\uFEFF// {\r\n{\r\n}",
		"b/tsconfig.json": `{"include": ["x"], "contentMappers": [{"package": "other"}]}`,
	})
	for _, want := range []int{3, 1} {
		if written, err := typecheck.Install(opts); err != nil || len(written) != want {
			t.Fatalf("wrote %v, %v; want %d files", written, err, want)
		}
	}
	files := folder.Read(t, opts.Dir)
	for name, want := range map[string]string{
		"a.json":          "\uFEFF// {\r\n{\r\n" + `  "contentMappers": [{ "package": "./.vuelex", "extensions": [".vue"] }],` + "\r\n}",
		"b/tsconfig.json": `{"include": ["x"], "contentMappers": [{ "package": "./../.vuelex", "extensions": [".vue"] },{"package": "other"}]}`,
	} {
		if files[name] != want {
			t.Errorf("%s is %q, want %q", name, files[name], want)
		}
	}
}
