package script_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

// filesOf takes names and texts in turn.
func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return files
}

func linkedIn(t *testing.T, project *script.Project, src string) *script.Links {
	t.Helper()
	blocks, _ := sfc.Parse(src, tree.Options{})
	component, _ := script.Read(blocks, script.Options{Filename: "app/src/A.vue", Project: project})
	links, err := script.Join(component, tree.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return links
}

// suspect uses four names, each of which is reported unless the project declares it.
const suspect = `<script setup>const FarBoxes = 1, vFarTips = 1, $fars = 1</script><template><far-boxe v-far-tip :a="far + $far"/></template>`

func reported(links *script.Links) string {
	return joined(links.CheckNames().Warnings, func(d tree.Diagnostic) string {
		if d.Code != script.UndeclaredName {
			return d.Message
		}
		return d.In(links.Component.Blocks.Root.Source)
	})
}

func TestNamesThatTheProjectDeclares(t *testing.T) {
	const (
		interfaces = `interface ComponentCustomProperties { readonly far: 1; $far(): 1 }
			export interface GlobalComponents { 'FarBoxe': 1 } export interface GlobalDirectives { vFarTip: 1 }`
		all  = "export {}; declare module 'vue' {" + interfaces + "}"
		none = "far-boxe | far-tip | far | $far"
	)
	for _, c := range []struct {
		name, want string
		files      []string
	}{
		{"nothing", none, nil},
		{"no tsconfig", "", []string{"app/components.d.ts", all}},
		{"as users save it", "", []string{"app/a.d.ts", "\uFEFF// é\r\n" + strings.ReplaceAll(all, "\n", "\r\n")}},
		{"not included", "", []string{"app/types/a.d.ts", all, "app/tsconfig.json", `{"include": ["src"]}`}},
		{"above a tsconfig", "", []string{"app/a.d.ts", all, "app/src/tsconfig.json", `{}`}},
		{"in a source file", "", []string{"app/src/plugin.ts", "export default { install() {} }; declare module '@vue/runtime-core' {" + interfaces + "}"}},
		{"in a workspace", "", []string{"types/a.d.ts", all, "app/tsconfig.json", `{"include": ["src", "../types/**/*.d.ts"]}`}},
		{"in a hidden folder", "", []string{"app/.gen/a.d.ts", all, "app/tsconfig.json", `{"files": [".gen/a.d.ts"]}`}},
		{"of another package", none, []string{"other/a.d.ts", all, "app/sub/a.d.ts", all, "app/sub/package.json", "{}", "app/node_modules/p/index.d.ts", all}},
		{"of another module", none, []string{"app/a.d.ts", "export {}; declare module 'other' {" + interfaces + "}"}},
		{"of another kind", none, []string{"app/a.d.ts", "export {}; declare module 'vue' { interface GlobalComponents { far: 1 } } declare global { type $far = 1 }; declare const far: 1"}},
		{"any property", "far-boxe", []string{"app/a.d.ts", "export {}; declare module 'vue' { interface ComponentCustomProperties { [key: string]: any } }"}},
		{"a file that is no module", "far-boxe | far-tip", []string{"app/env.d.ts", "declare const far: 1; declare function $far(): 1"}},
		{"automatic imports", "far-boxe | far-tip", []string{"app/auto-imports.d.ts", `export {}
			declare global { const far: typeof import('vue')['far']; var $far: 1 }
			declare global {
				// @ts-ignore
				export type { Ref } from 'vue'
				import('vue')
			}`}},
		{"inherited", "far-tip | $far", []string{
			"app/.nuxt/nuxt.d.ts", `/// <reference path="../../cache/more.d.ts" />`,
			"cache/more.d.ts", `import type { Helpers } from './helpers'
				interface _GlobalComponents { FarBoxe: 1 }
				type Injections = Computed<typeof import('./plugin')>
				declare module 'vue' { export interface GlobalComponents extends _GlobalComponents {}
					interface ComponentCustomProperties extends Injections, Helpers {} }`,
			"cache/helpers.ts", "export type Helpers = { far: 1 }",
		}},
		{"a dependency", "", []string{
			"app/package.json", `{"dependencies": {"gone": "1", "p": "1"}}`,
			"node_modules/p/package.json", `{"types": "a.d.ts", "peerDependencies": {"vue": "3"}}`,
			"node_modules/p/a.d.ts", "export { b } from './b.js'", "node_modules/p/b.d.ts", "export * from './c'",
			"node_modules/p/c.d.ts", "import './a'; import { d } from './d'", "node_modules/p/d.d.ts", all,
		}},
		{"beside a dependency's entry point", "", []string{"app/package.json", `{"devDependencies": {"p": "1"}}`, "app/node_modules/p/global.d.ts", all}},
		{"a dependency's globals", none, []string{
			"app/package.json", `{"dependencies": {"p": "1"}}`, "app/node_modules/p/index.d.ts", "export {}; declare global { var far: 1 }",
		}},
		{"the types of a tsconfig", "", []string{"app/tsconfig.json", `{"compilerOptions": {"types": ["p/global"]}}`, "app/node_modules/p/global.d.ts", all}},
		{"a reference", "", []string{"app/env.d.ts", `/// <reference types='p/global'/>`, "app/node_modules/p/global.d.ts", all}},
		{"a fault elsewhere", "", []string{"app/a.d.ts", "// declare global\ndeclare const config = { a: {} }\n" + all}},
		{"a faulty file", `far-boxe and any further names are not checked, since the project may declare them: app/a.d.ts:1:24: expected a name, found "="`,
			[]string{"app/a.d.ts", "declare global { const = }"}},
		{"Nuxt, unprepared", `far-boxe and any further names are not checked, since the project may declare them: Nuxt has not written its declarations: run "nuxt prepare"`,
			[]string{"app/nuxt.config.ts", ""}},
	} {
		project := script.NewProject(filesOf(append([]string{"app/package.json", "{}"}, c.files...)...))
		if got := reported(linkedIn(t, project, suspect)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

// countingFS counts how often each file is read.
type countingFS struct {
	fstest.MapFS
	reads map[string]int
}

func (c countingFS) ReadFile(name string) ([]byte, error) {
	c.reads[name]++
	return fs.ReadFile(c.MapFS, name)
}

func TestDeclarationsAreReadOnceAndOnlyIfNeeded(t *testing.T) {
	const text = "export {}; declare global { const far: 1 }"
	files := countingFS{filesOf("app/package.json", "{}", "app/a.d.ts", text), map[string]int{}}
	project := script.NewProject(files)
	reported(linkedIn(t, project, withSetup("let a", "<RouterLink>{{ $t(a) }}</RouterLink>")))
	if len(files.reads) > 0 {
		t.Errorf("without a name in doubt, it reads %v", files.reads)
	}
	src := withSetup("far", "{{ far }}")
	for _, offset := range []int{strings.Index(src, "far"), strings.LastIndex(src, "far")} {
		d, _ := linkedIn(t, project, src).DeclarationAt(int32(offset))
		if d.File != "app/a.d.ts" || d.In(project.Source(d.File)) != "far" || files.reads[d.File] != 1 {
			t.Errorf("got %+v after %v", d, files.reads)
		}
	}
	delete(files.MapFS, "app/a.d.ts")
	project.Forget("app/a.d.ts")
	if got := reported(linkedIn(t, project, src)); got != "far" {
		t.Errorf("after the file has gone, got %q", got)
	}
}

func TestFileOf(t *testing.T) {
	project := script.NewProject(filesOf(
		"app/tsconfig.json", `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`,
		"app/src/B.vue", "", "app/src/C.vue", "",
		"app/src/index.ts", `export * from './loop'; export * from './plain.js'; export * as All from './plain'
			export { default as Direct } from './B.vue'; export type { Typed } from './plain'
			import C from '@/C.vue'
			const Kept = C as Component
			export { Kept as Renamed }; export const Group = { Item: C, Kept }, Cycle = Cycle.a
			export const Lazy = defineAsyncComponent(() => import('./C.vue')), Made = defineComponent({}), Wrapped = wrap(C)
			export default C`,
		"app/src/loop.ts", `export * from './index'; export { Round } from './index'`,
		"app/src/plain.js", `import B from './B.vue'; export { B as Starred }; export const jsx = <p/>; export default B`,
		"app/src/broken.ts", `export * from './gone'`,
		"app/components.d.ts", `export {}; declare module 'vue' { interface GlobalComponents {
			AutoB: typeof import('./src/B.vue')['default']; LazyC: Lazy<typeof import('./src').Renamed>; Opaque: Component } }`,
	))
	for _, c := range []struct{ code, tag, want string }{
		{"import X from './B.vue'", "X", "B.vue"},
		{"import X from '.'", "X", "C.vue"},
		{"import { Direct } from '@/index'", "Direct", "B.vue"},
		{"import { Starred as X } from '.'", "X", "B.vue"},
		{"import { Renamed } from '.'", "Renamed", "C.vue"},
		{"import { Lazy } from '.'", "Lazy", "C.vue"},
		{"import { Made } from '.'", "Made", "index.ts"},
		{"import { Wrapped } from '.'", "Wrapped", "index.ts"},
		{"import { Group } from '.'", "Group.Kept", "C.vue"},
		{"import * as UI from '.'", "UI.All.Starred", "B.vue"},
		{"const L = defineAsyncComponent(() => import('./plain'))", "L", "B.vue"},
		{"import * as UI from '.'; defineOptions({ components: { Reg: UI.Direct } })", "Reg", "B.vue"},
		{"", "auto-b", "B.vue"},
		{"", "LazyC", "C.vue"},
		{"", "A", "A.vue"},

		{"", "Opaque", "no import leads to Opaque"},
		{"import X from './loop'", "X", "can be followed as default"},
		{"import { Round } from '.'", "Round", "can be followed as Round"},
		{"import { Cycle } from '.'", "Cycle", "can be followed as Cycle.a"},
		{"import { Direct } from '.'", "Direct.Item", "can be followed as default.Item"},
		{"import { X } from './broken'", "X", `imports "./gone"`},
	} {
		links := linkedIn(t, project, withSetup(c.code+";", "<"+c.tag+"/>"))
		got, err := links.FileOf(&links.Uses[0])
		if err == nil && got != "app/src/"+c.want || err != nil && !strings.Contains(err.Error(), c.want) || (err != nil) != strings.Contains(c.want, " ") {
			t.Errorf("<%s> after %s: got %q, %v; want %s", c.tag, c.code, got, err, c.want)
		}
	}
	if got, err := project.FindExport("app/src/main.ts", "@/index", "Starred"); got != "app/src/B.vue" {
		t.Errorf("FindExport gives %q, %v", got, err)
	}
}
