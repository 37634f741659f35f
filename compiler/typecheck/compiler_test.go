package typecheck_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/textproto"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/tsc"
	"github.com/vuelex/vuelex/internal/testkit/folder"
	"github.com/vuelex/vuelex/internal/testkit/npm"
)

// withCompiler returns options for a new project that has Vue and the real compiler among its packages.
func withCompiler(t *testing.T, files ...folder.Files) typecheck.Options {
	t.Helper()
	if os.Getenv("VUELEX_BROWSER") == "" {
		t.Skip("this needs npm; set VUELEX_BROWSER=1, or run make browser")
	}
	modules, err := npm.Install("vue@3.5.49", tsc.Package()+"@7.1.2")
	if err != nil {
		t.Fatal(err)
	}
	dir := folder.New(t, files...)
	if err := os.Symlink(modules, filepath.Join(dir, "node_modules")); err != nil {
		t.Fatal(err)
	}
	return typecheck.Options{Dir: dir, Mapper: []string{self(t), "mapper"}}
}

func compilerOf(opts typecheck.Options) string {
	return filepath.Join(opts.Dir, "node_modules", tsc.Package(), "lib", "tsc")
}

// Each faulty line of the application has the error's code in a comment. They are
// those that vue-tsc 3.4.5 refuses, but that it cannot type the template refs of Page.vue.
func TestVerdicts(t *testing.T) {
	files := folder.Read(t, "testdata/app")
	var want []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for i, line := range strings.Split(files[name], "\n") {
			if code := regexp.MustCompile(`TS\d+`).FindString(line); code != "" {
				want = append(want, fmt.Sprintf("%s:%d %s", filepath.Base(name), i+1, code))
			}
		}
	}
	report := run(t, withCompiler(t, files))
	wantErrors(t, report, want...)
	for _, file := range report.Files {
		for _, d := range file.Errors.Diagnostics {
			if strings.Contains(d.Message, "__vx") {
				t.Errorf("%s: a message names generated code: %s", file.Name, d.Message)
			}
		}
	}

	for name, text := range files {
		files[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	wantErrors(t, run(t, withCompiler(t, files)), want...)
}

func TestFaultyFileHidesNothing(t *testing.T) {
	report := run(t, withCompiler(t, folder.Files{
		"tsconfig.json": folder.Read(t, "testdata/app")["tsconfig.json"],
		"src/A.vue":     "<script setup lang=ts>\ndefineProps<{ n: number }>()\nconst a = (;\n</script>",
		"src/B.vue":     "<template>\n{{ 1 + }}\n{{ missing }}\n</template>",
		"src/C.vue":     "<script setup lang=ts>\nimport A from './A.vue'\n</script>\n<template><A n /></template>",
		"src/D.vue":     "<template lang=pug>p {{ missing }}</template>",
	}))
	wantErrors(t, report, "A.vue:3 invalid-script", "B.vue:2 invalid-expression", "B.vue:3 TS2339", "C.vue:4 TS2322")
	if last := report.Files[len(report.Files)-1]; len(last.Unchecked) != 1 || last.Unchecked[0].Name != "pug" {
		t.Errorf("Pug is not named: %v", last)
	}
}

// TypeScript refuses this line, which the mapper's parser lets pass.
func TestSyntaxThatOnlyTypeScriptRefusesHidesNothing(t *testing.T) {
	wantErrors(t, run(t, withCompiler(t, folder.Files{
		"tsconfig.json": folder.Read(t, "testdata/app")["tsconfig.json"],
		"src/A.vue":     "<script lang=ts>\nexport const a = 1\nnamespace const b = 1\n</script>",
		"src/b.ts":      "import A, { a } from './A.vue'\nmissing(A, a)",
	})), "A.vue:3 TS2819", "b.ts:2 TS2304")
}

func TestWithoutAllowJS(t *testing.T) {
	wantErrors(t, run(t, withCompiler(t, folder.Files{
		"tsconfig.json": `{"compilerOptions": {"module": "esnext", "skipLibCheck": true}}`,
		"shim.d.ts":     `declare module '*.vue' { const component: { shimmed: true }; export default component }`,
		"A.vue":         "<script setup>defineProps(['a'])</script>",
		"b.ts":          "import A from './A.vue'\nA.shimmed\nA.props",
	})), "b.ts:3 TS2339")

	files := folder.Files{
		"tsconfig.json": `{"compilerOptions": {"module": "esnext", "skipLibCheck": true}}`,
		"A.vue":         "<script setup>defineProps(['a'])</script>",
		"b.ts":          "import A from './A.vue'\n// @ts-expect-error\nimport B from './A.vue'\nA.a, B.b",
	}
	wantErrors(t, run(t, withCompiler(t, files)), "b.ts:1 TS7016")
	files["tsconfig.json"] = `{"compilerOptions": {"module": "esnext", "skipLibCheck": true, "strict": false}}`
	wantErrors(t, run(t, withCompiler(t, files)), "b.ts:2 TS2578")
}

func TestAwaitWithAnOldTarget(t *testing.T) {
	wantErrors(t, run(t, withCompiler(t, folder.Files{
		"tsconfig.json": `{"compilerOptions": {"module": "commonjs", "target": "es2016", "skipLibCheck": true}}`,
		"A.vue":         "<script setup lang=ts>defineProps<{ a: 1 }>(); const n = await 1</script>\n<template>{{ n.length }}<A :a=2 /></template>",
	})), "A.vue:2 TS2339", "A.vue:2 TS2322")
}

func TestUnusedNames(t *testing.T) {
	wantErrors(t, run(t, withCompiler(t, folder.Files{
		"tsconfig.json": `{"compilerOptions": {"module": "esnext", "skipLibCheck": true, "noUnusedLocals": true}}`,
		"A.vue": `<script setup lang="ts">
			const props = defineProps<{ a: 1 }>(), emit = defineEmits(['b'])
			const model = defineModel<string>()
			const slots = defineSlots<{}>()
			</script><template><Other v-slot="{ Inner }"><Inner /></Other></template>`,
	})), "A.vue:3 TS6133", "A.vue:4 TS6133")
}

func TestDeclarationFiles(t *testing.T) {
	files := folder.Read(t, "testdata/app")
	opts := withCompiler(t, files)
	if _, err := typecheck.Install(opts); err != nil {
		t.Fatal(err)
	}
	out := filepath.Join(opts.Dir, "out")
	cmd := exec.CommandContext(t.Context(), compilerOf(opts), "--runExternalCode", "--noEmit", "false", "--emitDeclarationOnly", "--rootDir", "src", "--outDir", out)
	cmd.Dir = opts.Dir
	if said, _ := cmd.Output(); !strings.Contains(string(said), "src/Page.vue(18,6): error TS18048") || strings.Contains(string(said), "__vx") {
		t.Errorf("tsc says:\n%s", said)
	}

	// Those who use them have neither the components nor the mapper.
	library := folder.Read(t, out)
	library["tsconfig.json"] = `{"compilerOptions": {"module": "esnext", "target": "esnext", "allowArbitraryExtensions": true, "noEmit": true}}`
	library["use.ts"] = `import Counter from './Counter.vue'; import List from './List.vue'; import './Page.vue'; import './Wrapper.vue'
		new Counter().$props.start.length
		List({ items: [{ id: 1, a: 1 }], onPick: item => item.b })`
	wantErrors(t, run(t, withCompiler(t, library)), "use.ts:2 TS2339", "use.ts:3 TS2339")
}

func TestLanguageServer(t *testing.T) {
	const component = "<script setup lang=\"ts\">\nimport { ref } from 'vue'\nconst count = ref(1)\n</script>\n<template>{{ count.length }}{{ 1 + }}</template>\n"
	opts := withCompiler(t, folder.Files{"tsconfig.json": folder.Read(t, "testdata/app")["tsconfig.json"], "src/A.vue": component, "src/main.ts": ""})
	if _, err := typecheck.Install(opts); err != nil {
		t.Fatal(err)
	}
	server := exec.CommandContext(t.Context(), compilerOf(opts), "--lsp", "--stdio")
	server.Dir = opts.Dir
	in, _ := server.StdinPipe()
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })
	c := client{t, in, bufio.NewReader(out)}
	root := (&url.URL{Scheme: "file", Path: filepath.ToSlash(opts.Dir)}).String()
	file := root + "/src/A.vue"

	c.call("initialize", `{"processId":null,"rootUri":%q,"capabilities":{},"initializationOptions":{"runExternalCode":true}}`, root)
	c.send(`"method":"initialized","params":{}`)
	c.send(`"method":"textDocument/didOpen","params":{"textDocument":{"uri":%q,"languageId":"vue","version":1,"text":%q}}`, file, component)
	if hover := c.call("textDocument/hover", `{"textDocument":{"uri":%q},"position":{"line":4,"character":14}}`, file); !strings.Contains(hover, "count: number") {
		t.Errorf("got the hover %s", hover)
	}
	if place := c.call("textDocument/definition", `{"textDocument":{"uri":%q},"position":{"line":4,"character":14}}`, file); !strings.Contains(place, `{"line":2,"character":6}`) {
		t.Errorf("got the definition %s", place)
	}
	found := c.call("textDocument/diagnostic", `{"textDocument":{"uri":%q}}`, file)
	for _, want := range []string{`"start":{"line":4,"character":19}`, "Property 'length' does not exist on type 'number'", "expected an expression"} {
		if !strings.Contains(found, want) {
			t.Errorf("the diagnostics lack %s: %s", want, found)
		}
	}
}

// A client speaks JSON-RPC, with one call at a time.
type client struct {
	*testing.T
	in  io.Writer
	out *bufio.Reader
}

func (c client) send(fields string, args ...any) {
	body := `{"jsonrpc":"2.0",` + fmt.Sprintf(fields, args...) + "}"
	if _, err := fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body); err != nil {
		c.Fatal(err)
	}
}

// call returns the result, or else the error.
func (c client) call(method, params string, args ...any) string {
	c.send(`"id":1,"method":%q,"params":%s`, method, fmt.Sprintf(params, args...))
	for {
		header, err := textproto.NewReader(c.out).ReadMIMEHeader()
		length, _ := strconv.Atoi(header.Get("Content-Length"))
		var message struct{ ID, Method, Result, Error json.RawMessage }
		if err == nil {
			body := make([]byte, length)
			_, _ = io.ReadFull(c.out, body)
			err = json.Unmarshal(body, &message)
		}
		switch {
		case err != nil:
			c.Fatalf("%s: %v", method, err)
		case message.Method == nil:
			return string(message.Result) + string(message.Error)
		case message.ID != nil:
			c.send(`"id":%s,"result":null`, message.ID)
		}
	}
}
