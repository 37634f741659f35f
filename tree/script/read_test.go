package script_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

func inSetup(code string) string  { return `<script setup lang="ts">` + code + "</script>" }
func inScript(code string) string { return `<script lang="ts">` + code + "</script>" }

func readSource(t *testing.T, src string, read func(*sfc.Descriptor, script.Options) (*script.Component, error)) (*script.Component, []tree.Diagnostic) {
	t.Helper()
	blocks, err := sfc.Parse(src, tree.Options{})
	if err != nil {
		t.Fatal(err)
	}
	c, err := read(blocks, script.Options{})
	list := new(tree.ErrorList)
	if err != nil && !errors.As(err, &list) {
		t.Fatal(err)
	}
	return c, list.Diagnostics
}

func readValid(t *testing.T, src string) *script.Component {
	t.Helper()
	c, faults := readSource(t, src, script.Read)
	if len(faults) > 0 {
		t.Fatalf("%s: %v", src, faults)
	}
	return c
}

func joined[T any](list []T, show func(T) string) string {
	var parts []string
	for _, item := range list {
		parts = append(parts, show(item))
	}
	return strings.Join(parts, " | ")
}

// The kinds are those that Vue 3.5.49 gives. A "?" marks a binding that it does not see.
func TestBindings(t *testing.T) {
	for _, test := range []struct{ src, want string }{
		{inSetup(`const a = 1, b = -1 + 2, c = /x/, d = x; let e = 1; var f`),
			"a literal-const, b literal-const, c setup-const, d setup-maybe-ref, e setup-let, f setup-let"},
		{inSetup("const a = `${1}`, b = `${x}`, c = x + y, d = x || y, e = (x, {}), f = new X, g = await x, h = x`a`, i = 1 as const"),
			"a literal-const, b setup-const, c setup-const, d setup-maybe-ref, e setup-const, f setup-maybe-ref, g setup-maybe-ref, h setup-const, i literal-const"},
		{inSetup(`import { ref as r, reactive } from 'vue'; const a = r(), b = reactive({})!, c = ref(); let d = r()`),
			"a setup-ref, b setup-reactive-const, c setup-maybe-ref, d setup-let, r setup-const, reactive setup-const"},
		{inSetup(`import A, { b, type T } from './A.vue'; import * as c from 'c'; import d from 'd'; import type U from 'u'; import 'e'`),
			"A setup-const, b setup-maybe-ref, c setup-const, d setup-maybe-ref"},
		{inSetup(`const { a = 1, b: [c, ...d], ...e } = x; let [f, ...g] = x`),
			"a setup-maybe-ref, c setup-maybe-ref, d setup-const, e setup-const, f setup-let, g setup-let"},
		{inSetup(`function f(): void; function f() {} class C {} enum A { a } enum B { b = x } declare const d: 1; type T = 1`),
			"f setup-const, C setup-const, A literal-const, B setup-const"},
		{inSetup(`const p = defineProps(['a']), e = defineEmits([]), s = defineSlots(), m = defineModel(), [n] = defineModel('o')`),
			"p setup-reactive-const, e setup-const, s setup-const, m setup-ref, n setup-maybe-ref, a props, modelValue props, o props"},
		{inSetup(`const { a, b: c, d, ...rest } = defineProps({ a: 1, b: 1 })`),
			"rest setup-reactive-const, a props, b props, c props-aliased, d props?"},
		{inSetup(`const { a } = withDefaults(defineProps<{ a?: 1, b: 1 }>(), {})`), "a setup-const, b props"},
		{inSetup(`defineProps<{ a: 1 }>(); const a = x`), "a setup-maybe-ref"},
		{inScript(`export const a = 1; export default { props: ['b'] }`) + inSetup(`const c = 1`), "a literal-const, c setup-const, b props"},
		{inScript(`import x from 'x'; const y = 1; export default { props: { a: 1 }, inject: ['b'], computed: { c() {}, ...more },
			methods: { d: 1 }, data() { return { e: 1 } }, setup() { return { f } } }`),
			"a props, b options, c options, d options, e data, f setup-maybe-ref"},
		{inScript(`export default { data: () => ({ a: 1 }), 'props': ['b'] }`), "a data?, b props?"},
		{inScript(`const shared = { b: 1 }; export default defineComponent({ props: { a: 1, ...shared } })`), "a props?, b props?"},
		{inScript(`const main = Vue.extend({ methods: { a() {} } }); export { main as default }`), "a options?"},
	} {
		c := readValid(t, test.src)
		got := joined(c.Bindings, func(b script.Binding) string {
			if text := strings.Trim(b.In(test.src), `'`); text != b.Name && text != "defineModel" {
				t.Errorf("%s: the range of %s has %q", test.src, b.Name, text)
			}
			return b.Name + " " + b.Kind.String() + map[bool]string{true: "?"}[b.Dynamic]
		})
		if got = strings.ReplaceAll(got, " |", ","); got != test.want {
			t.Errorf("%s\ngot  %s\nwant %s", test.src, got, test.want)
		}
		lean, _ := readSource(t, test.src, new(script.Reader).ReadRuntime)
		if got, want := fmt.Sprint(lean.Kinds()), fmt.Sprint(c.Kinds()); got != want {
			t.Errorf("%s\nReadRuntime gives %s, not %s", test.src, got, want)
		}
	}
}

func TestProps(t *testing.T) {
	for _, test := range []struct{ src, want string }{
		{inSetup(`withDefaults(defineProps<{ /** How big. */ a?: 'x' | 1, b: Other | boolean, c: Other, d?(): void }>(), { a: 1, d() {} })`),
			`a <'x' | 1> [String Number] = 1 "How big." | b! <Other | boolean> [Boolean]~ | c! <Other> [] | d <(): void> [Function] = d() {}`},
		{inSetup(`const { a = [], b: c = 2 } = defineProps<{ a?: 1[], b?: number }>()`), `a <1[]> [Array] = [] | b <number> [Number] = 2`},
		{inSetup(`defineProps({ a: String, /** B. */ b: { type: [Number, null], required: true, default: 1 }, c: Object as PropType<User>, d: null })`),
			`a <String> [String] | b! <[Number, null]> [Number null] = 1 "B." | c <User> [Object] | d <null> []`},
		{inSetup("/** On. */ const on = defineModel<boolean>({ required: true }); defineModel(`n`, { type: Number, default: 0 })"),
			`modelValue! <boolean> [Boolean] "On." | n <Number> [Number] = 0`},
		{inScript(`export default defineComponent({ props: ['a', 'b-c'] })`), `a <> [] | b-c <> []`},
		{inScript(`export default defineComponent(props => () => 1, { props: { a: { default() { return 1 } } } })`), `a <> [] = default() { return 1 }`},
	} {
		got := joined(readValid(t, test.src).Props, func(p script.Prop) string {
			text := fmt.Sprintf("%s%s <%s> %v%s", p.Name, map[bool]string{true: "!"}[p.Required], p.Type, p.Runtime, map[bool]string{true: "~"}[p.SkipCheck])
			if p.Default != nil {
				text += " = " + p.Default.Span().In(test.src)
			}
			if p.Doc != "" {
				text += fmt.Sprintf(" %q", p.Doc)
			}
			return text
		})
		if got != test.want {
			t.Errorf("%s\ngot  %s\nwant %s", test.src, got, test.want)
		}
	}
}

func TestOtherMembers(t *testing.T) {
	entry := func(e script.Entry) string { return e.Name }
	describe := func(c *script.Component) string {
		return fmt.Sprintf("name(%s) emits(%s) slots(%s) exposed(%s) components(%s) directives(%s) gaps(%s)", c.Name,
			joined(c.Emits, func(e script.Emit) string { return e.Name + " " + e.Via.String() }),
			joined(c.Slots, func(s script.Slot) string { return s.Name + " " + s.Via.String() }),
			joined(c.Exposed, entry), joined(c.Components, entry), joined(c.Directives, entry),
			joined(c.Gaps, func(g script.Gap) string { return g.Option + ":" + g.In(c.Blocks.Root.Source) }))
	}
	for _, test := range []struct{ src, want string }{
		{inSetup(`defineOptions({ name: 'A' }); defineEmits<{ a: [] }>(); defineModel('b'); defineSlots<{ c?(): any }>(); defineExpose({ d, ...e })`) +
			`<template><slot name="c"/><slot/><slot :name="f"/></template>`,
			`name(A) emits(a type | update:b model) slots(c type | default template) exposed(d) components() directives() gaps(expose:...e | slots::name="f")`},
		{inScript(`export default { name: 'B', emits: { a: null }, slots: Object as SlotsType<{ b: 1 }>, expose: ['c'], components: { D }, directives: { e }, mixins: [m] }`),
			`name(B) emits(a option) slots(b option) exposed(c) components(D) directives(e) gaps(:[m])`},
		{inSetup(`defineProps(shared); defineEmits(['a', b]); defineSlots<Missing>()`),
			`name() emits(a value) slots() exposed() components() directives() gaps(props:shared | emits:b | slots:Missing)`},
		{`<script lang="coffee">a -> b</script>`, `name() emits() slots() exposed() components() directives() gaps(:<script lang="coffee">)`},
		{inScript(`const a = { ...a, ...a }; export default { emits: a }`), ""},
	} {
		c := readValid(t, test.src)
		if test.want == "" && len(c.Gaps) > 0 {
			continue // it has ended, and admits that it gave up
		}
		if got := describe(c); got != test.want {
			t.Errorf("%s\ngot  %s\nwant %s", test.src, got, test.want)
		}
	}
}

func TestImports(t *testing.T) {
	src := inScript(`import a, * as b from 'x'; import 'y'`) + inSetup(`import a, { "c d" as c, type T } from 'x'; import { defineProps } from 'vue'`)
	got := joined(readValid(t, src).Imports, func(i script.Import) string {
		return fmt.Sprintf("%s=%s.%s %t", i.In(src), i.Source, i.Imported, i.TypeOnly)
	})
	if want := "a=x.default false | b=x.* false | 'y'=y. false | c=x.c d false | T=x.T true"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// In each source, « and » enclose the place of the one diagnostic.
func TestDiagnostics(t *testing.T) {
	const props = `const { a } = defineProps(['a']); `
	errorCases := map[tree.Code][]string{
		"invalid-script":      {inSetup(`const a = «;»`), inScript(`let a; let «a»`)},
		script.MixedLanguages: {`<script>a</script>«<script setup lang="ts">»b</script>`},
		script.ExportInSetup: {
			inSetup(`«export» const a = 1`), inSetup(`«export» default {}`), inSetup(`«export» * from 'a'`),
			inSetup(`«export» enum E {}`), inSetup(`«export» { type T } from 'a'`),
		},
		script.ImportConflict: {
			inScript(`import a from 'a'`) + inSetup(`import «a» from 'b'`), inScript(`let a`) + inSetup(`import «a» from 'a'`),
			inSetup(`import a from 'a'; import { «a» } from 'b'`),
		},
		script.DuplicateMacro: {
			inSetup(`defineProps(); const p = «defineProps»()`), inSetup(`defineEmits(); «defineEmits»()`), inSetup(`defineSlots(); «defineSlots»()`),
			inSetup(`defineExpose(); «defineExpose»()`), inSetup(`defineOptions({}); «defineOptions»()`), inSetup(`defineModel(); defineModel(«'modelValue'»)`),
		},
		script.MacroMisuse: {
			inSetup(`import { «defineProps as p» } from 'vue'`), inSetup(`defineProps<{}>(«{}»)`), inSetup(`defineEmits<{}>(«[]»)`),
			inSetup(`«withDefaults(x, {})»`), inSetup(`«withDefaults»(defineProps<{}>())`), inSetup(`«withDefaults»(defineProps({}), {})`),
			inSetup(`defineSlots(«1»)`), inSetup(`const o = «defineOptions»({})`), inSetup(`defineOptions«<T>»({})`),
			inSetup(`defineOptions({ «emits»: [] } as any)`), inSetup(`defineProps(«...a»)`), inSetup(`defineProps({ a: «await b» })`),
		},
		script.LocalInMacro: {
			inSetup(`let x; defineProps({ a: { default: () => «x» } })`), inSetup(`function f() {} defineEmits({ «f» })`),
			inSetup(`const x = y; withDefaults(defineProps<{ a: 1 }>(), { a: «x» })`), inSetup(`const x = y, { a = «x» } = defineProps(['a'])`),
			inSetup(`const x = y; defineOptions({ name: «x» })`), inSetup(`const x = y; defineModel({ default: «x» })`),
			inSetup(props + `defineModel({ default: «a» })`), inScript(`f()`) + inSetup(`const x = 1; defineProps({ a: «x» })`),
		},
		script.BadPropsPattern: {inSetup(`const { [«k»]: a } = defineProps()`), inSetup(`const { a: «[b]» = [] } = defineProps()`)},
		script.DefaultMismatch: {inSetup(`const { n = «'x'» } = defineProps<{ n?: number }>()`), inSetup(`const { n = «() => []» } = defineProps<{ n?: 1[] }>()`)},
		script.PropAssigned:    {inSetup(props + `«a» = 1`), inSetup(props + `function f() { («a»)++ }`)},
		script.PropNotReactive: {inSetup(props + `toRef(«a» as any)`), inSetup(`import { watch as w } from 'vue'; ` + props + `watch(a); w(«a», f)`)},
		script.UnresolvedType:  {inSetup(`defineProps<«Missing»>()`), inSetup(`defineEmits<«Missing»>()`)},
	}
	warningCases := map[tree.Code][]string{
		script.ModelOnConst:         {inSetup(`import { reactive } from 'vue'; const a = reactive({})`) + `<template><A v-model="«a»" v-model:b="a.b"/></template>`},
		script.NeedlessImport:       {inSetup(`import { «defineProps» } from 'vue'`)},
		script.DefaultsDestructured: {inSetup(`const { a } = «withDefaults»(defineProps<{ a: 1 }>(), {})`)},
		script.LocalInMacro:         {inSetup(`const { a, b = «a» } = defineProps(['a', 'b'])`), inSetup(`const x = 1, y = z; defineProps({ a: «x» })`)},
	}
	for i, cases := range []map[tree.Code][]string{errorCases, warningCases} {
		for code, sources := range cases {
			for _, marked := range sources {
				src := strings.NewReplacer("«", "", "»", "").Replace(marked)
				want := tree.Range{Start: int32(strings.Index(marked, "«")), End: int32(strings.Index(marked, "»") - len("«"))}
				c, faults := readSource(t, src, new(script.Reader).ReadRuntime)
				found := [][]tree.Diagnostic{faults, c.Warnings}
				if len(found[i]) != 1 || len(found[1-i]) > 0 || found[i][0].Code != code || found[i][0].Range != want {
					t.Errorf("%s: want one %s at %v, got errors and warnings %v", marked, code, want, found)
				}
			}
		}
	}
}

func TestAccepted(t *testing.T) {
	for _, code := range []string{
		`export type T = 1; export interface I {} export type { U } from 'u'; export declare const a: 1`,
		`const x = 1; import y from 'y'; defineProps({ a: x, b: y })`,
		`const x = y; defineProps({ a: x => x, b: { x: 1 }, c: y.x, d: String as PropType<typeof x>, e: async () => await 1 })`,
		`const x = y; defineModel({ get: () => x }); defineExpose({ x })`,
		`const { a } = defineProps(['a']); a.b = 1; function f(a) { a++; watch(a) } watch(() => a)`,
		`const { a = 1, b = null } = defineProps<{ a?: string | null, b?: string }>()`,
		`defineOptions(); defineOptions({ 'props': 1 }); if (x) defineOptions({})`,
	} {
		if c := readValid(t, inSetup(code)); len(c.Warnings) > 0 {
			t.Errorf("%s: %v", code, c.Warnings)
		}
	}
}

func TestReaderForgets(t *testing.T) {
	var reader script.Reader
	var got []string
	for _, src := range []string{
		inScript(`import a from 'a'`) + inSetup(`import { ref } from 'vue'; defineModel(); const b = ref()`),
		inSetup(`import a from 'b'; defineModel(); const c = ref()`),
	} {
		blocks, _ := sfc.Parse(src, tree.Options{})
		c, err := reader.Read(blocks, script.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, fmt.Sprint(c.Kinds()))
	}
	want := []string{"map[a:setup-maybe-ref b:setup-ref modelValue:props ref:setup-const]", "map[a:setup-maybe-ref c:setup-maybe-ref modelValue:props]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefusedStagesGiveErrors(t *testing.T) {
	if c, err := script.Read(nil, script.Options{}); c != nil || err == nil {
		t.Errorf("Read gives %v, %v", c, err)
	}
	if links, err := script.Join(nil, tree.Options{}); links != nil || err == nil {
		t.Errorf("Join gives %v, %v", links, err)
	}
}

func TestKindsInJSON(t *testing.T) {
	const text = `{"a":"setup-ref","b":"literal-const"}`
	var kinds map[string]script.BindingKind
	if err := json.Unmarshal([]byte(text), &kinds); err != nil || kinds["a"] != script.BindingSetupRef {
		t.Fatalf("got %v, %v", kinds, err)
	}
	if again, _ := json.Marshal(kinds); string(again) != text {
		t.Errorf("got %s", again)
	}
	if json.Unmarshal([]byte(`{"a":"ref"}`), &kinds) == nil {
		t.Error("an unknown kind is taken")
	}
}

func TestJoinRefusesARuntimeReading(t *testing.T) {
	c, _ := readSource(t, inScript("export default defineComponent({ props: ['a'] })"), new(script.Reader).ReadRuntime)
	if links, err := script.Join(c, tree.Options{}); links != nil || err == nil {
		t.Errorf("got %v, %v", links, err)
	}
}
