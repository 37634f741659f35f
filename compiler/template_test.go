package compiler_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

var lineBreaks = regexp.MustCompile(`\n *`)

// templateCode returns the code of a template on one line.
func templateCode(t *testing.T, src string, opts compiler.Options) string {
	t.Helper()
	result, err := compiler.Template(src, opts)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return lineBreaks.ReplaceAllString(result.Code, " ")
}

type templateCase struct{ src, want string }

func checkTemplates(t *testing.T, opts compiler.Options, cases []templateCase) {
	t.Helper()
	for _, c := range cases {
		if got := templateCode(t, c.src, opts); !strings.Contains(got, c.want) {
			t.Errorf("%s\ngot  %s\nwant %s", c.src, got, c.want)
		}
	}
}

// Vue cannot confirm these, and so they are not among the recordings.
func TestTemplatesThatDifferFromVue(t *testing.T) {
	fiveOf := func(element string) string { return strings.Repeat(element, 5) }
	checkTemplates(t, compiler.Options{}, []templateCase{
		{fiveOf(`<a :id="/a/"/>`), `_createElementVNode("a", { id: /a/ }, null, -1)`},
		{fiveOf(`<a id="b">{{ /a/ }}</a>`), `_createElementVNode("a", { id: "b" }, _toDisplayString(/a/), -1)`},
		{fiveOf(`<a v-text="/a/"/>`), `_createElementVNode("a", { textContent: /a/ }, null, -1)`},
		{fiveOf(`<a id="b">{{ '` + strings.Repeat("c", 64<<10) + `' }}</a>`), `_createElementVNode("a", { id: "b" }, _toDisplayString('c`},
		{"<img srcset='./a\vb 2x'>", `from "./a\u000bb"`},
	})
}

func TestTemplateOptions(t *testing.T) {
	bindings := map[string]script.BindingKind{
		"a": script.BindingSetupRef, "b": script.BindingProps, "c": script.BindingData, "d": script.BindingOptions,
		"MyCard": script.BindingSetupConst, "vDrag": script.BindingSetupConst,
	}
	for _, c := range []struct {
		opts compiler.Options
		templateCase
	}{
		{compiler.Options{Bindings: bindings}, templateCase{`{{ a + b + c + d + e }}`, `$setup.a + $props.b + $data.c + $options.d + _ctx.e`}},
		{compiler.Options{Bindings: bindings}, templateCase{`<my-card.Row v-drag/>`, `_createBlock($setup["MyCard"].Row, null, null, 512)), [[$setup["vDrag"]]]`}},
		{compiler.Options{Comments: tree.DropComments}, templateCase{`<!--a-->`, `return null`}},
		{compiler.Options{Delimiters: tree.Delimiters{Open: "[[", Close: "]]"}}, templateCase{`[[ a ]]{{}}`, `(_ctx.a) + "{{}}"`}},
		{compiler.Options{RuntimeModule: `my"vue`}, templateCase{`<p/>`, `from "my\"vue"`}},
		{compiler.Options{SSR: true, SSRRuntimeModule: "server"}, templateCase{`<p/>`, `_ssrRenderAttrs } from "server"`}},
	} {
		checkTemplates(t, c.opts, []templateCase{c.templateCase})
	}
}

// The recordings have each code's text, its range and its message.
func TestCodesAreTheConstants(t *testing.T) {
	result, err := compiler.Template(`<p v-else><div v-show/></p>`, compiler.Options{})
	found := diagnosticsOf(t, err)
	if len(found) != 2 || found[0].Code != compiler.ElseWithoutIf || found[1].Code != compiler.ShowWithoutValue || result.Warnings[0].Code != compiler.InvalidNesting {
		t.Errorf("got %v and %v", found, result.Warnings)
	}
}

func TestErrorsPastTheLimitAreCounted(t *testing.T) {
	src := `<p v-if="a" key="k"/>` + strings.Repeat(`<p v-else-if="b" key="k"/>`, 4) // an error for each pair
	_, err := compiler.Template(src, compiler.Options{Limits: tree.Limits{Diagnostics: 2}})
	if list, ok := errors.AsType[*tree.ErrorList](err); !ok || len(list.Diagnostics) != 2 || list.Omitted != 8 {
		t.Errorf("got %v", err)
	}
}

func TestTemplateLang(t *testing.T) {
	for src, want := range map[string]string{`{{ a < b }}`: "js", `{{ a! }}`: "ts", `<A v-slot="b: C"/>`: "ts"} {
		if result, err := compiler.Template(src, compiler.Options{}); err != nil || result.Lang.String() != want {
			t.Errorf("%s: got %+v and %v, want %s", src, result, err, want)
		}
	}
}

func TestTemplatesAsUsersSaveThem(t *testing.T) {
	const clean = "<ul>\n  <li v-for=\"a in b\"\n      :key=\"a\">\n    {{ a }}\n  </li>\n</ul>\n"
	want := templateCode(t, clean, compiler.Options{})
	for _, src := range []string{"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "  ", "\t")} {
		if got := templateCode(t, src, compiler.Options{}); got != want {
			t.Errorf("%q\ngot  %s\nwant %s", src, got, want)
		}
	}
}

func TestTemplatesThatSwellAreRefused(t *testing.T) {
	var c compiler.Compiler
	opts := compiler.Options{SSR: true, Limits: tree.Limits{MemoryBytes: 8 << 20}}
	result, err := c.Template(strings.Repeat("<A>", 2000)+strings.Repeat("</A>", 2000), opts)
	if result != nil || !errors.Is(err, tree.ErrLimit) || !strings.Contains(fmt.Sprint(err), "8 MiB") {
		t.Errorf("got %v", err)
	}
	result, err = c.Template(`<p v-for="a in b">{{ a }}</p>`, opts)
	if fresh, _ := compiler.Template(`<p v-for="a in b">{{ a }}</p>`, opts); err != nil || result.Code != fresh.Code {
		t.Errorf("after a refusal: got %+v and %v", result, err)
	}
}
