package typecheck_test

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/tree"
)

// counted returns the parts of a module in which errors count, joined by "|".
func counted(m *typecheck.Module) string {
	var parts []string
	var from int32
	for _, r := range m.Ignored {
		if part := strings.TrimSpace(m.Code[from:r.Start]); part != "" {
			parts = append(parts, part)
		}
		from = r.End
	}
	return strings.Join(parts, "|")
}

func TestWhatIsChecked(t *testing.T) {
	const setup = `<script setup lang="ts">let a</script>`
	for template, want := range map[string]string{
		`{{ a + b }}`:                            `a + __vx_vm.b`,
		`<p @click="a++">{{ { a } }}</p>`:        `a.value++|{ a: a.value }`,
		`<p :id="a &lt; 1" title='"' class=x>`:   `{|id|a < 1|title|"\""|}`,
		`<p v-for="(x, , i) in x">{{ x }}</p>`:   `__vx_vm.x|[x|i|x`,
		`<a-b :c-d e @f-g="a" #h="{ i }" />`:     `AB|{|cD|__vx_vm.cD|e|onFG|}|onFG|a|h|[{ i }`,
		`<!-- @vue-ignore --><p :id="b">{{ a }}`: `a`,
		`<!-- @vue-skip --><p :id="b">{{ a }}`:   ``,
		`<p v-pre>{{ b }}</p>`:                   ``,
		`<p :id="a), evil(1" />`:                 `{|id|}`,
		`{{ class }} {{ Math }}`:                 `__vx_vm.class|Math`,
	} {
		m, _ := typecheck.Component(setup+"<template>"+template+"</template>", typecheck.ComponentOptions{})
		if got := strings.TrimLeft(strings.TrimPrefix(counted(m), "let a"), "|"); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", template, got, want)
		}
	}
}

func TestErrorsAndLimits(t *testing.T) {
	for src, want := range map[string]tree.Code{
		`<script setup>const a = </script>`:                                   "invalid-script",
		`<script>let a; export { a as default }; (</script>`:                  "invalid-script",
		`<script setup lang="ts" generic="T>(){}; f<U">1</script>`:            "invalid-script",
		`<script setup>1</script><template>{{ a as any }}</template>`:         tree.InvalidExpression,
		`<!-- @strictVModel true --><template><A v-model="[a]" /></template>`: tree.InvalidExpression,
		`<template><p v-for="a" /></template>`:                                tree.InvalidExpression,
		`<template><!-- @vue-generic {a>(), b<c} --><A /></template>`:         tree.InvalidExpression,
		`<template><p @click="a; } evil(); {" /></template>`:                  tree.InvalidExpression,
		`<script lang="ts">1</script><script setup lang="tsx">1</script>`:     "mixed-languages",
	} {
		var list *tree.ErrorList
		m, err := typecheck.Component(src, typecheck.ComponentOptions{})
		if !errors.As(err, &list) || list.Diagnostics[0].Code != want || strings.Contains(m.Code, "evil") {
			t.Errorf("%s: got %v, want %s", src, err, want)
		}
	}
	large := "<template>" + strings.Repeat("<A/>", 20_000) + "</template>"
	if m, err := typecheck.Component(large, typecheck.ComponentOptions{Limits: tree.Limits{MemoryBytes: 12 << 20}}); m != nil || !errors.Is(err, tree.ErrLimit) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestMapperProtocol(t *testing.T) {
	requests, in := io.Pipe()
	out, answers := io.Pipe()
	done := make(chan error)
	go func() { done <- typecheck.ServeMapper(requests, answers) }()
	c := client{t, in, bufio.NewReader(out)}
	for _, step := range [][3]string{
		{"initialize", `{"positionEncodings":["utf-8"]}`, `"positionEncoding":"utf-8"`},
		{"transform", `{"projectHandle":"p"}`, `no project \"p\" is open`},
		{"openProject", `{"projectHandle":"p","configFileName":""}`, `"configIdentity":"`},
		{"transform", `{"projectHandle":"p","fileName":"/a.vue","content":"<script>é</script>"}`, `"extension":".js","mappings":[[`},
		{"transform", `{"projectHandle":"p","fileName":"/a.vue","content":"<template lang=pug>p</template>"}`, `Not checked: this template has pug`},
		{"closeProject", `{"projectHandle":"p"}`, `null`},
		{"other", `{}`, `no method`},
	} {
		if got := c.call(step[0], "%s", step[1]); !strings.Contains(got, step[2]) {
			t.Errorf("%s: got %s, want %s", step[0], got, step[2])
		}
	}
	_ = in.Close()
	if err := <-done; err != nil {
		t.Error(err)
	}
	if err := typecheck.ServeMapper(strings.NewReader("Content-Length: 9\r\n\r\n{"), io.Discard); err == nil {
		t.Error("a message that is cut off gives no error")
	}
}
