package script_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

const propsFile = "export interface P { far: 1 }"

// linked joins a component, whatever errors it has. It may import P from "./p".
func linked(t *testing.T, src string) *script.Links {
	t.Helper()
	blocks, _ := sfc.Parse(src, tree.Options{})
	project := script.NewProject(fstest.MapFS{"p.ts": {Data: []byte(propsFile)}})
	component, _ := script.Read(blocks, script.Options{Filename: "tree-item.vue", Project: project})
	links, err := script.Join(component, tree.Options{})
	if links == nil {
		t.Fatalf("%s: %v", src, err)
	}
	return links
}

func withSetup(code, template string) string {
	return `<script setup lang="ts">` + code + "</script><template>" + template + "</template>"
}

func TestUses(t *testing.T) {
	for src, want := range map[string]string{
		withSetup("const a = 1; defineProps(['b'])", `<p v-for="i in a" :b>{{ i + c + Math.PI + $slots.x }}</p>`):                                    "variable a=a, variable b=b, variable c?, variable Math!, variable $slots!",
		withSetup("import {Map} from 'm'", `{{ Map }}`):                                                                                              "variable Map=Map<m",
		withSetup("import MyBox from './b.vue'; import * as F from 'f'; let myBox", `<my-box/><F.Item/><keep-alive/><Transition/><Far/><TreeItem/>`): "tag my-box=MyBox<./b.vue, tag F.Item=F<f, tag keep-alive!, tag Transition!, tag Far?, tag TreeItem^",
		withSetup("const L = defineAsyncComponent(() => import('./l.vue'))", `<L/><component :is="L"/><component is="L"/><component is="p"/>`):       "tag L=L<./l.vue, variable L=L<./l.vue, tag L?, tag p!",
		withSetup("const vMyFocus = {}, el = ref(), fixed = 1", `<p v-my-focus v-far ref="el"/><p ref="fixed"/>`):                                    "directive my-focus=vMyFocus, directive far?, ref el=el",
		`<style module>a{b:v-bind('x.y + z')}</style>` + withSetup("let x", `{{ $style.a }}`):                                                        "style x=x, style z?, variable $style!",

		`<script>import A from './a.vue'; import B from './b.vue'
		export default defineComponent({name: 'Me', data: () => ({d: 1}), directives: {tip: {}}, components: {MyA: A, C: () => import('c')}})
		</script><template><my-a v-tip>{{ d }}</my-a><B/><C/><me/></template>`: "tag my-a@MyA<./a.vue, directive tip@tip, variable d=d, tag B?, tag C@C<c, tag me^",
	} {
		var got []string
		for _, use := range linked(t, src).Uses {
			text := fmt.Sprint(use.Role, " ", use.In(src))
			switch {
			case use.Binding != nil:
				text += "=" + use.Binding.Name
			case use.Registration != nil:
				text += "@" + use.Registration.Name
			case use.BuiltIn:
				text += "!"
			case use.Self:
				text += "^"
			default:
				text += "?"
			}
			if use.Source != "" {
				text += "<" + use.Source
			}
			got = append(got, text)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s\n got %s\nwant %s", src, strings.Join(got, ", "), want)
		}
	}
}

func TestDeclarationsLeadToTheirUses(t *testing.T) {
	src := withSetup("let a = 1; function f(b) { a++; return a => a }", `<p @click="a = 2" v-for="a in a">{{ a }}</p>`) + "<style>p{b:v-bind(a)}</style>"
	links := linked(t, src)
	a := links.Component.Binding("a")
	var got []int
	for _, ref := range links.ScriptUsesOf(a) {
		got = append(got, int(ref.Ident.Start))
	}
	for _, use := range links.UsesOf(a) {
		got = append(got, int(use.Start))
	}
	if want := []int{strings.Index(src, "a++"), strings.Index(src, `a">`), strings.Index(src, "a)}")}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAttributesLeadToCodeAndBindingsToElements(t *testing.T) {
	src := withSetup("", `<ul v-for="x in a.b" :foo-bar @click="f(); g()" :bad="+" id="i" v-once><My #default="{ y }">{{ z => z }}</My></ul>`)
	links := linked(t, src)
	var got []string
	for node := range tree.Preorder(links.Component.Blocks.Template.Element) {
		if code := links.Expression(node); code != nil {
			got = append(got, fmt.Sprintf("%T %s", code, code.Span().In(src)))
		}
	}
	for _, b := range links.Template.Bindings {
		got = append(got, b.Name+" of "+links.ElementOf(b).Tag)
	}
	want := []string{"*js.Member a.b", "*js.Ident foo-bar", "*js.Block f(); g()", "*js.Params { y }", "*js.Function z => z", "x of ul", "y of My", "z of My"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestJoinReportsFaultsAndLimits(t *testing.T) {
	src := withSetup("", "{{ a b }}"+strings.Repeat("{{ c }}", 1000)) + "<style>p{b:v-bind('+')}</style>"
	component := linked(t, src).Component
	links, err := script.Join(component, tree.Options{})
	if list := (*tree.ErrorList)(nil); !errors.As(err, &list) || len(list.Diagnostics) != 2 || len(links.Uses) != 1000 {
		t.Errorf("got %v and %d uses", err, len(links.Uses))
	}
	if links, err = script.Join(component, tree.Options{Limits: tree.Limits{MemoryBytes: 10_000}}); links != nil || !errors.Is(err, tree.ErrLimit) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestCheckNames(t *testing.T) {
	const box = "import MyBox from './b.vue';"
	for src, want := range map[string]string{
		withSetup("import {P} from './p'; defineProps<P>()", `<p v-for="i in far" @click="$emit('a', $event, i)">{{ $t(Math.PI) }}</p><RouterLink v-tip/>`): "",

		withSetup("let count", "{{ cuont }}"):                               "cuont: nothing declares cuont; did you mean count?",
		withSetup("let a", `<p v-for="item in a">{{ itme }}</p>{{ itme }}`): "itme: nothing declares itme; did you mean item? | itme: nothing declares itme; declare or import it in <script setup>",
		withSetup("let route", "{{ $emti() + $route }}"):                    "$emti: nothing declares $emti; did you mean $emit?",
		withSetup("let a", "{{ window.a }}"):                                "window: a template cannot reach the browser's window; use it in a function of the script",
		withSetup("import type {E} from 'e'", "{{ E.a }}"):                  "E: E is only a type here, and so is gone when the template runs",
		withSetup("const vFocus = {}", "<p v-focsu/>"):                      "focsu: nothing declares the directive v-focsu; did you mean vFocus?",
		withSetup("let tint", "") + "<style>a{b:v-bind(tnit)}</style>":      "tnit: nothing declares tnit; did you mean tint?",
		withSetup(box, "<my-bxo/>"):                                         "MyBox: MyBox is imported and never used; remove the import | my-bxo: nothing declares my-bxo; did you mean MyBox?",
		withSetup("import {A1b, MAX, f} from 'm'", ""):                      "A1b: A1b is imported and never used; remove the import",

		withSetup(box, "<my-box/>"):                                    "",
		withSetup(box, `<component :is="MyBox"/>`):                     "",
		withSetup(box+"let a: InstanceType<typeof MyBox>", ""):         "",
		withSetup(box+"let a", "{{ a as typeof MyBox }}"):              "",
		withSetup(box, "{{ MyBox + }}"):                                "",
		`<script setup generic="T extends MyBox">` + box + "</script>": "",

		withSetup("import {p} from './p'; defineProps(p)", "{{ a + b }}"):          "a: a and any further names are not checked, since code that cannot be followed may declare them",
		`<script setup>` + box + `</script><template lang="pug">my-box</template>`: `<template lang="pug">: names are not checked, since the template is in another file or language`,

		"<script>" + box + "export default {}</script><template><MyBox :a/></template>":                            "MyBox: MyBox is imported, and its tag does not reach it; add it to the components option",
		"<script>" + box + "export default {components: {MyBox}}</script><template><p/></template>":                "MyBox: MyBox is imported and registered, and the template never uses it; remove both",
		"<script>" + box + "export default {components: {MyBox}}</script><template><component :is=a /></template>": "",
	} {
		var got []string
		warnings := linked(t, src).CheckNames().Warnings
		for _, d := range warnings {
			got = append(got, d.In(src)+": "+d.Message)
		}
		if strings.Join(got, " | ") != want {
			t.Errorf("%s\n got %s\nwant %s", src, strings.Join(got, " | "), want)
		}
	}
}

func TestAUseMayBeInAFaultyStatement(t *testing.T) {
	opts := tree.Options{Recover: true}
	blocks, _ := sfc.Parse(withSetup("import MyBox from './b.vue'\nf(MyBox, = 1)\n", ""), opts)
	component, _ := script.Read(blocks, script.Options{})
	links, _ := script.Join(component, opts)
	if got := links.CheckNames().Warnings; len(component.Imports) != 1 || len(got) > 0 {
		t.Errorf("got the imports %v and the warnings %v", component.Imports, got)
	}
}

// atCursor takes the ‸ out of a source.
func atCursor(marked string) (src string, offset int32) {
	return strings.Replace(marked, "‸", "", 1), int32(strings.Index(marked, "‸"))
}

func TestInScope(t *testing.T) {
	for marked, want := range map[string]string{
		withSetup("let a, x", `<p v-for="(x, i) in a"><My #default="{s}">{{ ‸ }}</My></p>`):      "s x i a",
		withSetup("let a", `<My v-for="x in a" v-slot="s" :b="‸"/>`):                             "x a",
		withSetup("let a", `<p v-for="x in a" v-if="‸"/>`):                                       "a",
		withSetup("let a", `<p v-for="x in ‸"/>`):                                                "a",
		withSetup("let a", `<p v-for="x in a"/>{{ ‸ }}`):                                         "a",
		withSetup("let a", `<p @click="f(u => u, v => { const w = v‸ })"/>`):                     "w v $event a",
		withSetup("let a", "") + "<style>p{b:v-bind(‸)}</style>":                                 "a",
		withSetup("type T = 1; function f(p) { { let q } { let r; ‸ } } defineProps(['z'])", ""): "r p T f",
	} {
		src, offset := atCursor(marked)
		var got []string
		for _, name := range linked(t, src).InScope(offset) {
			got = append(got, name.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %s", marked, got, want)
		}
	}
}

func TestDeclarationAt(t *testing.T) {
	// The declaration is the name after ▸. Without that mark there is none.
	for _, marked := range []string{
		withSetup("let ▸a", "{{ a‸ }}"),
		withSetup("let a", `<p v-for="▸a in a">{{ ‸a }}</p>`),
		withSetup("let a", `<p v-for="▸a‸ in a"/>`),
		withSetup("import ▸MyBox from './b.vue'", "<my-‸box/>"),
		withSetup("import ▸MyBox from './b.vue'", "<my-box></my-‸box>"),
		withSetup("const ▸vTip = {}", "<p v-t‸ip/>"),
		withSetup("defineProps<{▸fooBar: 1}>()", "<p :foo‸-bar/>"),
		withSetup("let a; function f(▸a) { return ‸a }", ""),
		withSetup("let ▸a", "") + "<style>p{b:v-bind(‸a)}</style>",
		"<script>import ▸A from 'a'; export default {components: {B: A}}</script><template><‸B/></template>",
		withSetup("let a; a.‸a", ""),
		withSetup("let a", "{{ a.‸a }}"),
		withSetup("let a", "{{ ‸b }}"),
	} {
		want := strings.Index(strings.Replace(marked, "‸", "", 1), "▸")
		src, offset := atCursor(strings.Replace(marked, "▸", "", 1))
		if got, found := linked(t, src).DeclarationAt(offset); found != (want >= 0) || found && (int(got.Start) != want || got.In(src) != got.Name) {
			t.Errorf("%s: got %+v, %v", marked, got, found)
		}
	}
	src, offset := atCursor(withSetup("import {P} from './p'; defineProps<P>()", "{{ f‸ar }}"))
	if got, _ := linked(t, src).DeclarationAt(offset); got.File != "p.ts" || got.In(propsFile) != "far" {
		t.Errorf("got %+v, want the prop in p.ts", got)
	}
}

func TestHelpersForRules(t *testing.T) {
	parse := func(code string) js.Expr {
		module, err := js.Parse("("+code+")", js.Options{Lang: js.TS})
		if err != nil {
			t.Fatalf("%s: %v", code, err)
		}
		return module.Body[0].(*js.Evaluate).X
	}
	for code, want := range map[string]bool{
		"a": true, "a.b[c]": true, "f().a": true, "(a as T)!": true, "(a?.b).c": true,
		"a?.b.c": false, "a?.b!.c": false, "f?.().a": false, "f()": false, "a + b": false, "undefined": false, "1": false, "[a]": false,
	} {
		if script.IsAssignable(parse(code)) != want {
			t.Errorf("IsAssignable(%s) is not %v", code, want)
		}
	}
	var names string
	for _, name := range script.PatternNames(js.Unparen(parse("({a, b: [, c = x], [y]: d, e = x, ...f}: T, g?: U) => 0")).(*js.Function).Params) {
		names += name.Name
	}
	if names != "acdefg" || script.PatternNames(nil) != nil || script.IsAssignable(nil) || script.PascalCase("my-x2") != "MyX2" {
		t.Errorf("got the names %s", names)
	}
}

func TestEditorsQuestionsWhileTyping(t *testing.T) {
	const src = `<script setup lang="ts">
import Box from './b.vue'
interface P extends Omit<{ z: 1 }, 'z'> { items: { id: 1 }[] }
defineProps<P>()
</script>
<template>
  <Box v-for="item in items" #default="{ a, b }" :title="item.id + b">
    {{ item.id }}
  </Box>
</template>`
	opts := tree.Options{Recover: true}
	names := func(src string, cursor int) (list []string) {
		blocks, _ := sfc.Parse(src, opts)
		component, _ := script.Read(blocks, script.Options{})
		links, _ := script.Join(component, opts)
		warnings := links.CheckNames().Warnings
		for _, d := range warnings {
			if d.Len() == 0 {
				t.Errorf("%s: a name that is not typed yet is reported: %s", src, d.Message)
			}
		}
		if d, ok := links.DeclarationAt(int32(cursor)); ok && int(d.End) > len(src) {
			t.Errorf("%s: the declaration %+v is outside", src, d)
		}
		for _, name := range links.InScope(int32(cursor)) {
			list = append(list, name.Name)
		}
		return list
	}
	for end := range len(src) {
		if slices.Contains(names(src[:end], end), "") {
			t.Errorf("%s: an empty name is offered", src[:end])
		}
	}
	for _, typed := range []string{"{{ item. }}", "{{ item."} {
		half := strings.Replace(src, "{{ item.id }}", typed, 1)
		if got := names(half, strings.Index(half, typed)+len("{{ item.")); strings.Join(got, " ") != "a b item Box items" {
			t.Errorf("%s: got %q", typed, got)
		}
	}
	open, _, _ := strings.Cut(src, " }}")
	if got := names(open, len(open)); strings.Join(got, " ") != "a b item Box items" {
		t.Errorf("at the end of the file: got %q", got)
	}
}

func TestReaderJoinsOneAfterAnother(t *testing.T) {
	var reader script.Reader
	for _, test := range []struct{ src, want string }{
		{withSetup("const a = 1, b = a", `<p v-for="i in a">{{ i + c }}</p>`), "a true, c false; 1 in scripts"},
		{withSetup("const c = 1", `{{ a + i + c }}`), "a false, i false, c true; 0 in scripts"},
	} {
		blocks, _ := sfc.Parse(test.src, tree.Options{})
		component, _ := reader.Read(blocks, script.Options{})
		links, err := reader.Join(component, tree.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var uses []string
		for _, use := range links.Uses {
			uses = append(uses, fmt.Sprint(use.Name, " ", use.Declared()))
		}
		if got := fmt.Sprintf("%s; %d in scripts", strings.Join(uses, ", "), len(links.ScriptUsesOf(component.Binding("a")))); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
