package main

import (
	"strings"
	"testing"
)

func TestVue2Commands(t *testing.T) {
	const component = "<i18n>é</i18n><template><p>{{a}}<br></p></template>"
	for _, c := range []struct {
		args, stdin, want string
		status            int
	}{
		{"compile", "<p>{{a|f}}</p>", `"render":"with(this){return _c('p',[_v(_s(_f(\"f\")(a)))])}","staticRenderFns":[],"errors":[]}`, 0},
		{"compile --mode sfc", `<template lang="pug">p</template>`, `"name":"foreign-template"`, 1},
		{"compile --expressions", `<p :a="1 +"/>`, `"name":"invalid-expression"`, 1},
		{"parse --mode sfc", component, `"plain":true,"start":24,"end":40},"errors":[]}`, 0},
		{"parse --format tree", "<p a=b>{{c}}<i/></p>", "element <p>  1:1\n    attribute a=\"b\"  1:4\n    expression \"_s(c)\"  1:8\n    static element <i>", 0},
		{"sfc", component, `"customBlocks":[{"type":"i18n","content":"é","attrs":{},"start":6,"end":7}]`, 1},
		{"sfc", component, "<br> for unclosed when it splits a component; end it with />", 1},
		{"sfc", "<template><p><br/></p></template>", `"errors":[]`, 0},
		{"check --mode sfc", component, "no errors", 0},
		{"check --mode sfc", `<template lang="pug">p</template>`, "no errors", 0},
		{"check", `<input type="file" v-model="a">`, "1:20: v-model-on-file-input", 1},
		{"check", `<p>{{ a + }}</p>`, "invalid-expression", 1},
		{"tokens --mode sfc", component, `"tokens":[{"kind":"StartTag","start":24,`, 0},
		{"print --mode sfc", component, component, 0},
	} {
		got := runOn(c.stdin, append(strings.Fields(c.args), "--vue", "2", "-")...)
		if got.status != c.status || !strings.Contains(got.stdout, c.want) {
			t.Errorf("%s on %q: got %+v, want status %d and %s", c.args, c.stdin, got, c.status, c.want)
		}
	}
	if got := runOn("<p/>", "compile", "-"); got.status != 2 || !strings.Contains(got.stderr, "--vue 2") {
		t.Errorf("compile for Vue 3: got %+v", got)
	}
}

func TestVue2RefsKeepToTheLimitsInStyles(t *testing.T) {
	src := "<style>" + strings.Repeat("v-bind(", 40) + "a" + strings.Repeat(")", 40) + "</style>"
	got := runOn(src, "refs", "--vue=2", "--mode=sfc", "--max-bytes=400", "-")
	if got.status != exitTrouble || !strings.Contains(got.stderr, "limit") {
		t.Errorf("got %+v", got)
	}
}
