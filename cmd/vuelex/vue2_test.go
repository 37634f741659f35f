package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestVue2Commands(t *testing.T) {
	const component = "<i18n>é</i18n><template><p>{{a}}<br></p></template>"
	for _, c := range []struct {
		args, stdin, want string
		status            int
	}{
		{"compile", "<p>{{a|f}}</p>", `"render":"with(this){return _c('p',[_v(_s(_f(\"f\")(a)))])}","staticRenderFns":[],"errors":[],"warnings":[]}`, 0},
		{"compile --mode sfc", `<template lang="pug">p</template>`, `"name":"foreign-template"`, 1},
		{"compile --expressions", `<p :a="1 +"/>`, `"name":"invalid-expression"`, 1},
		{"parse --mode sfc", component, `"plain":true,"start":24,"end":40},"errors":[],"warnings":[]}`, 0},
		{"parse --format tree", "<p a=b>{{c}}<i/></p>", "element <p>  1:1\n    attribute a=\"b\"  1:4\n    expression \"_s(c)\"  1:8\n    static element <i>", 0},
		{"sfc", component, `"customBlocks":[{"type":"i18n","content":"é","attrs":{},"start":6,"end":7}]`, 1},
		{"sfc", component, "<br> for unclosed when it splits a component; end it with />", 1},
		{"sfc", "<template><p><br/></p></template>", `"errors":[]`, 0},
		{"check --mode sfc", component, "no errors", 0},
		{"check --mode sfc", `<template lang="pug">p</template>`, `no errors in 1 file; not checked: 1 <template lang="pug">`, 0},
		{"check --mode sfc", "<p>a</p>", "1:1: no-template-or-script", 1},
		{"check", `<p><img alt="a></p>`, "1:9: missing-quote", 1},
		{"check", `<input type="file" v-model="a">`, "1:20: v-model-on-file-input", 1},
		{"check", `<p>{{ a + }}</p>`, "invalid-expression", 1},
		{"sfc", "<template>{{ 1 }}<p :a='1 +'/></template>", `"errors":[],"warnings":[]`, 0},
		{"sfc --expressions", "<template><p :a='1 +'/></template>", `"errors":[{"name":"invalid-expression"`, 1},
		{"sfc --expressions", "<template><p :a='1'/></template><docs>{{ + }}</docs>", `"errors":[],"warnings":[]`, 0},
		{"check", `<p><c v-for="a in b"/></p>`, "1:4: warning: unkeyed-component-loop", 0},
		{"check --format json", `<c><template scope="a"/></c>`, `"errors":[],"warnings":[{"name":"deprecated-scope"`, 0},
		{"compile", `<p><c v-for="a in b"/></p>`, `"warnings":[{"name":"unkeyed-component-loop","message":"<c> is repeated`, 0},
		{"parse", `<c><template scope="a"/></c>`, `write v-slot","start":13,"end":22}]}`, 0},
		{"parse --format tree", `<c><template scope="a"/></c>`, "warning deprecated-scope", 0},
		{"refs", `<p><template :a="b +"/></p>`, `"errors":[],"warnings":[{`, 0},
		{"check", `<p :a/>`, "1 error", 1},
		{"check", `<input v-model="a" :type="b" :c>`, "1 error", 1},
		{"compile --max-memory 1MiB", "<p>" + strings.Repeat("<input v-model=a :type=b>", 1000), "", 2},
		{"tokens --mode sfc", component, `"tokens":[{"kind":"StartTag","start":24,`, 0},
		{"print --mode sfc", component, component, 0},
	} {
		got := runOn(c.stdin, append(strings.Fields(c.args), "--vue", "2", "-")...)
		if got.status != c.status || !strings.Contains(got.stdout, c.want) {
			t.Errorf("%s on %.200q: got %.400v, want status %d and %s", c.args, c.stdin, got, c.status, c.want)
		}
	}
}

func TestVue2CheckNamesWhatItSkips(t *testing.T) {
	const src = `<template><p/></template><script>let ((</script><style lang="scss">a{</style><style src="a.css"/><style> </style><docs>a</docs>`
	const summary = `not checked: 1 <script>, 1 <style lang="scss">, 1 <style src>` + "\n"
	for format, want := range map[string]string{
		"text": summary, "github": summary,
		"json": `"unchecked":[{"block":"script","lang":"","src":"","loc":{"start":{`,
	} {
		got := runOn(src, "check", "--vue=2", "--mode=sfc", "--format", format, "-")
		if got.status != 0 || !strings.Contains(got.stdout, want) || format == "json" && strings.Count(got.stdout, `"block"`) != 3 {
			t.Errorf("%s: got %+v", format, got)
		}
	}
}

func TestVue2RefsKeepToTheLimitsInStyles(t *testing.T) {
	src := "<style>" + strings.Repeat("v-bind(", 40) + "a" + strings.Repeat(")", 40) + "</style>"
	got := runOn(src, "refs", "--vue=2", "--mode=sfc", "--max-bytes=400", "-")
	if got.status != exitTrouble || !strings.Contains(got.stderr, "limit") {
		t.Errorf("got %+v", got)
	}
}

func TestVue2CheckHasTheCompilersGrammar(t *testing.T) {
	for _, c := range []struct {
		code, render string
		status       int
	}{
		{"a | f('x')('y')", `_s(_f(\"f\")(a,'x')('y'))`, 0},
		{"a as string", "_s(a as string)", 1},
		{"a\u2028b", `_v(\"{{ a\\u2028b }}\")`, 0},
		{"café / n | f", "_s(café / n | f)", 0},
	} {
		src := "<p>{{ " + c.code + " }}</p>"
		if got := runOn(src, "compile", "--vue=2", "-"); !strings.Contains(got.stdout, c.render) {
			t.Errorf("%q compiles to %s", src, got.stdout)
		}
		if got := runOn(src, "check", "--vue=2", "-"); got.status != c.status || strings.Contains(got.stdout, "warning") {
			t.Errorf("%q: check gives %+v", src, got)
		}
	}
	if got := runOn("<p>{{ café / n | f }}</p>", "refs", "--vue=2", "-"); !strings.Contains(got.stdout, `"filters":[]`) || !strings.Contains(got.stdout, `"name":"f"`) {
		t.Errorf("refs gives %s", got.stdout)
	}
}

func TestVue2CheckShowsTheCauseFirst(t *testing.T) {
	const component = `<template>
  <div>
    <section>
      <div>
        %s
        <p id="b">text</p>
      </div>
    </section>
  </div>
</template>
<script>export default {}</script>`
	for mistake, want := range map[string]string{
		`<div class="a><b id="c"/></div>`:   "5:14: missing-quote",
		`<section class="a" <b/></section>`: "5:9: unfinished-start-tag",
		`<div>a`:                            "5:9: missing-end-tag",
	} {
		for _, src := range []string{fmt.Sprintf(component, mistake), "\uFEFF" + strings.ReplaceAll(fmt.Sprintf(component, mistake), "\n", "\r\n")} {
			got := runOn(src, "check", "--vue=2", "--mode=sfc", "-")
			if first, _, _ := strings.Cut(got.stdout, "\n"); got.status != 1 || !strings.Contains(first, want) {
				t.Errorf("%s: got %s", mistake, got.stdout)
			}
		}
	}
	got := runOn("<p>\n<b @a.passive.prevent>\n<i :c/></b></p>", "check", "--vue=2", "-")
	if above, below := strings.Index(got.stdout, "2:4:"), strings.Index(got.stdout, "3:4:"); above < 0 || below < above {
		t.Errorf("errors that have no common cause are not from top to bottom: %s", got.stdout)
	}
}
