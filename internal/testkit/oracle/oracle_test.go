package oracle

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// TestFaults shows each fault of Vue's that excuses a difference.
func TestFaults(t *testing.T) {
	o := ForTest(t)
	for _, c := range []struct {
		subject        Subject
		source, faults string
		open, closing  string
	}{
		{subject: Tree3, source: `<p :a="b">{{ c }}</p>`},
		{subject: Tree3, source: `<b v-bind.sync="a"/>`, faults: "throws"},
		{subject: Tree3, source: `<b v-.a/>`, faults: "throws"},
		{subject: Tree3, source: `{{  }}`, faults: "impossible-range"},
		{subject: Tree3, source: `<!--a`, faults: "impossible-range"},
		{subject: Descriptor3, source: `<template></1></template>`, faults: "impossible-range"},
		{subject: Descriptor3, source: `<template><br </template>`, faults: "impossible-range"},
		{subject: Descriptor3, source: `<template><input </></template>`, faults: "impossible-range"},
		{subject: Descriptor3, source: "<di\u2028v></di(v>", faults: "wide-block-name"},
		{subject: Expressions3, source: `<b v-for='&amp in ='`, faults: "shifted-loop"},
		{subject: Descriptor2, source: `<style src="a"/>`, faults: "impossible-range"},
		{subject: Tree3, source: "<b></b \n>", faults: "miscounted-line"},
		{subject: Tree3, source: `<b v-for="(a,&#32;i) in c"/>`, faults: "shifted-loop"},
		{subject: Expressions3, source: `<b v-for="&#32;in ]"/>`, faults: "shifted-loop"},
		{subject: Tree3, source: `x</b c`, faults: "repeated-character"},
		{subject: Tree3, source: `<a b="&bepsix">&eta=1 {{ &eta= }}</a>`, faults: "misdecoded-name"},
		{subject: Descriptor3, source: `<script __proto__="a">b</script>`, faults: "prototype-name"},
		{subject: Tree2, source: `<p constructor="a"></p>`, faults: "prototype-name"},
		{subject: Render2, source: `<p @constructor="a"></p>`, faults: "prototype-name throws"},
		{subject: Render2, source: `<c a\="b" @c\="d" v-e\:f\ #g\></c>`, faults: "unescaped-name"},
		{subject: Tree3, source: `「a」`, open: "「", closing: "」", faults: "wide-delimiters"},
		{subject: Tree3, source: "\uFEFF<p/>", faults: "byte-order-mark"},
		{subject: Tree3, source: `😀a😁<style </>😁<!---`, open: "😀", closing: "😁", faults: "wide-delimiters impossible-range"},
		{subject: Tree3, source: `&a`, open: "a", closing: "aa", faults: "unfinished-reference"},
		{subject: Tree3, source: `<b :[a]😀/>`, faults: "half-character"},
	} {
		verdicts, err := o.Compare(Question{Subject: c.subject, Source: c.source, Options: tree.Options{Delimiters: tree.Delimiters{Open: c.open, Close: c.closing}}})
		if err != nil {
			t.Fatal(err)
		}
		if v := verdicts[0]; v.Difference != "" || !slices.Equal(v.Faults, strings.Fields(c.faults)) {
			t.Errorf("%s %q: got %+v, want the faults %q", c.subject, c.source, v, c.faults)
		}
	}
}

// TestWrongAnswersDiffer falsifies our answer, also beside a fault of Vue's, which must excuse nothing else.
func TestWrongAnswersDiffer(t *testing.T) {
	o := ForTest(t)
	for _, c := range []struct {
		subject              Subject
		source, right, wrong string
	}{
		{Tree3, `<p>a</p>`, `"content":"a"`, `"content":"b"`},
		{Tree3, `<p>a</p>`, `"offset":3`, `"offset":2`},
		{Tree3, `<p>a</p>`, `"column":4`, `"column":5`},
		{Tree3, `<p/>`, `"isSelfClosing":true,`, ``},
		{Tree3, `<p></p>`, `"tag":"p"`, `"tag":"p","isSelfClosing":true`},
		{Tree3, `<p>`, `"code":24`, `"code":23`},
		{Tree3, `<p>{{  }}</p>`, `"offset":3`, `"offset":2`},
		{Tree3, "<b></b \n>", `"line":2`, `"line":3`},
		{Tree3, `x</b c`, `"content":"x"`, `"content":"y"`},
		{Tree3, `&eta=1`, `"content":"&eta=1"`, `"content":"η=1"`},
		{Tree3, `<b v-bind.sync="a"/>`, `"content":"sync"`, `"content":"prop"`},
		{Tree3, "\uFEFF<p/>", `"offset":1`, `"offset":0`},
		{Expressions3, `{{ a + }}`, `"code":46`, `"code":45`},
		{References3, `<b v-for="a in c">{{ a }}</b>`, `["c"]`, `["a","c"]`},
		{Descriptor3, `<script>a</script>`, `"slotted":false`, `"slotted":true`},
		{Tree2, `<p constructor="a"></p>`, `"tag":"p"`, `"tag":"b"`},
		{Tree2, `<p>`, `"end":3`, `"end":2`},
		{Render2, `<p></p>`, `_c('p')`, `_c(\"p\")`},
		{Style3, `<template/><style scoped>a b{}</style>`, `a b[data-v-7ba5bd90]`, `a[data-v-7ba5bd90] b`},
		{Style3, `<template/><style>a{</style>`, `"faulty":true`, `"faulty":false`},
		{Module, `a + b`, `"Binary 0 5"`, `"Binary 0 4"`},
		{Module, `a + b`, `"parts"`, `"faulty":"wrongly","parts"`},
		{Module, `a +`, `"faulty"`, `"parts"`},
		{Descriptor2, `<style src="a"/>`, `"type":"style"`, `"type":"script"`},
	} {
		line, err := encode([]Question{{Subject: c.subject, Source: c.source}})
		if err != nil || !bytes.Contains(line, []byte(c.right)) {
			t.Fatalf("%s lacks %s (error: %v)", line, c.right, err)
		}
		replies, err := o.exchange(bytes.Replace(line, []byte(c.right), []byte(c.wrong), 1))
		if err != nil {
			t.Fatal(err)
		}
		if replies[0].Difference == "" {
			t.Errorf("%s %q: %s passes for %s, with %+v", c.subject, c.source, c.wrong, c.right, replies[0])
		}
	}
}

func TestVue2RuntimeRendersOurCode(t *testing.T) {
	o := ForTest(t)
	compile := func(template string) *vue2.Result {
		result, err := vue2.Compile(template, vue2.Options{Whitespace: tree.Condense})
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	card := compile(`<section><h2><slot name="head">untitled</slot></h2><slot v-for="n in 2" :n="n"/></section>`)
	const root = ` data-server-rendered="true"`
	for name, c := range map[string]struct{ template, component, want string }{
		"static and dynamic text": {
			`<div class="container"><h1><b>我是静态文本</b></h1><h1>名字:{{name}}</h1></div>`, `{data: {name: '<李>'}}`,
			`<div` + root + ` class="container"><h1><b>我是静态文本</b></h1><h1>名字:&lt;李&gt;</h1></div>`,
		},
		"loops and branches": {
			`<ul>
			  <li v-for="(v, k, i) in {a: 1, b: 2, c: 3}" :key="k" :class="{odd: v % 2}">
			    <b v-if="i === 0">{{ k }}</b><i v-else-if="i === 1">{{ k }}</i><template v-else>{{ k }}={{ v }}</template>
			  </li>
			</ul>`, `{}`,
			`<ul` + root + `><li class="odd"><b>a</b></li><li><i>b</i></li><li class="odd">c=3</li></ul>`,
		},
		"slots": {
			`<div><card><template #head>{{ title }}</template><template #default="{ n }"><p>{{ n * 10 }}</p></template></card><card/></div>`,
			`{data: {title: 'Hi'}, components: {card: {render: function () {` + card.Render + `}}}}`,
			`<div` + root + `><section><h2>Hi</h2><p>10</p><p>20</p></section><section><h2>untitled</h2></section></div>`,
		},
		"v-model": {
			`<form><input v-model.trim="text"><input type="checkbox" value="b" v-model="picked"><input :type="kind" value="y" v-model="one"><textarea v-model="text"></textarea></form>`,
			`{data: {text: 'hello', picked: ['a', 'b'], kind: 'radio', one: 'y'}}`,
			`<form` + root + `><input value="hello"><input type="checkbox" value="b" checked="checked"><input value="y" type="radio" checked="checked"><textarea>hello</textarea></form>`,
		},
		"v-model writes back": {
			`<input v-model.number="form['age']">`,
			`{data: {form: {age: 1}}, created() { this._render().data.on.input({target: {value: '41'}}); this.form.age += 1 }}`,
			`<input` + root + ` value="42">`,
		},
		"filters": {
			`<p :title="name | upper">{{ name || 'a|b' | wrap('[', ']') | upper }}</p>`,
			`{data: {name: 'vue'}, filters: {upper: s => s.toUpperCase(), wrap: (s, a, b) => a + s + b}}`,
			`<p title="VUE"` + root + `>[VUE]</p>`,
		},
		"text stays text": {
			`<p title='"+boom()+"'>");boom();("\</p>`, `{}`,
			`<p title="&quot;+boom()+&quot;"` + root + `>&quot;);boom();(&quot;\</p>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := compile(c.template)
			if got, err := o.Render(result.Render, result.StaticRenderFns, c.component); err != nil || got != c.want {
				t.Errorf("got  %s (error: %v)\nwant %s", got, err, c.want)
			}
		})
	}
	if html, err := o.Render(compile(`<p>{{ missing }}</p>`).Render, nil, `{}`); err == nil {
		t.Errorf("a missing name renders as %s, with no error", html)
	}
}
