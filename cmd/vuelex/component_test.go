package main

import (
	"strings"
	"testing"
)

func TestComponentCommands(t *testing.T) {
	const (
		sound   = `<script setup>let a</script><template><p>{{ a }}</p></template><style scoped>p { top: 0 }</style>`
		module  = `<template><p :class="$style.a"/></template><style module>.a { top: 0 }</style>`
		sass    = `<template><p/></template><style scoped lang="scss">p { b { top: 0 } }</style>`
		vapor   = `<script setup vapor>let a</script>`
		faulty  = `<script setup>export let a</script><template><p v-else/></template><style>p {</style>`
		foreign = "\uFEFF" + `<template lang="pug">p(</template><style lang="scss">a {</style><style lang="scss">b {</style>`
		missing = `<script setup lang="ts">import type { P } from 'absent'; defineProps<P>()</script>`
	)
	for _, test := range []struct {
		args, stdin string
		status      int
		want        string
	}{
		{"check", sound, 0, "no errors in 1 file\n"},
		{"check", faulty, 1, "3 errors in 1 of 1 file"},
		{"check --syntax", faulty, 0, "no errors in 1 file\n"},
		{"check", foreign, 0, `no errors in 1 file; not checked: 2 <style lang="scss">, 1 <template lang="pug">`},
		{"check --format json", foreign, 0, `"unchecked":[{"block":"template","lang":"pug","src":"","loc":{"start":{"offset":0,"line":1,"column":1}`},
		{"check", missing, 0, "warning: package-not-found"},
		{"compile", missing, 1, `"errors":[{"name":"package-not-found"`},
		{"compile", foreign, 1, `"styles":[{"code":"a {","lang":"scss","scoped":false,"module":null,"src":null,"compiled":false}`},
		{"compile --id x", sound, 0, `"bindings":{"a":"setup-let"},"styles":[{"code":"p[data-v-x] { top: 0 }","lang":"css","scoped":true,"module":null,"src":null,"compiled":true}]`},
		{"compile", module, 1, `"module":"$style","src":null,"compiled":true}],"errors":[{"name":"unlinked-module"`},
		{"check", module, 0, "no errors in 1 file\n"},
		{"compile", sass, 0, `"compiled":false}],"errors":[],"warnings":[{"name":"unreadable-block"`},
		{"compile --format css", sass, 1, ""},
		{"check", vapor, 1, "vapor-mode"},
		{"compile", vapor, 1, `"code":"",`},
		{"compile --id x --format css", sound, 0, "p[data-v-x] { top: 0 }\n"},
		{"compile --prod --format js", sound, 0, "_toDisplayString(_unref(a))"},
		{"compile --source-map", sound, 0, `"compiled":true,"map":{"version":3`},
		{"compile --id a=b", sound, 2, ""},
	} {
		got := runOn(test.stdin, strings.Fields(test.args+" --mode sfc -")...)
		if got.status != test.status || !strings.Contains(got.stdout, test.want) {
			t.Errorf("%s on %s: got %+v, want status %d and %s", test.args, test.stdin, got, test.status, test.want)
		}
	}
}
