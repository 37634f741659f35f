package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
)

func TestDescribe(t *testing.T) {
	folder := folderOf(t,
		"types.ts", "// 😀\nexport interface P {\n  /** Its size. */\n  size?: 1 | 'm'\n}",
		"A.vue", `<script setup lang="ts">import type { P } from './types'; import B from './B.vue'
const { size = 1 } = defineProps<P>(); defineEmits<{ close: [] }>()</script><template><B><slot name="s">{{ size }}</slot></B></template>`,
	)
	got := runOn("", "describe", folder)
	types, _ := filepath.Abs(filepath.Join(folder, "types.ts"))
	quoted, _ := json.Marshal(filepath.ToSlash(types))
	for _, want := range []string{
		`{"local":"P","imported":"P","source":"./types","typeOnly":true,`,
		`"props":[{"name":"size","type":"1 | 'm'","doc":"Its size.","file":` + string(quoted) + `,"loc":{"start":{"offset":48,"line":4,"column":3},`,
		`"runtime":["Number","String"],"required":false,"default":"1","via":"type"}]`,
		`"emits":[{"name":"close","type":"[]","loc":{"start":{"offset":135,"line":2,`,
		`"slots":[{"name":"s",`,
		`{"name":"B","role":"tag","declared":true,"binding":"B",`, `"imported":"default","source":"./B.vue"`,
		`"files":[` + string(quoted) + `],"errors":[],"warnings":[]}`,
	} {
		if got.status != 0 || !json.Valid([]byte(got.stdout)) || !strings.Contains(got.stdout, want) {
			t.Errorf("%s is not in %+v", want, got)
		}
	}
}

func TestDescribeAndNamesOnFaultyInput(t *testing.T) {
	const typo = "<script setup>let count</script><template>{{ cuont }}</template>"
	for _, c := range []struct {
		args, stdin string
		status      int
		output      string // a part of it
	}{
		{"describe -", "", 1, `"props":[],"emits":[]`},
		{"describe -", "<script>let = =</script>", 1, `"name":"invalid-script"`},
		{"describe -", "<template>{{ a b }}</template>", 1, `"name":"invalid-expression"`},
		{"describe -", `<script setup lang="ts">defineProps<{a: 1} & X>()</script>`, 1, `"props":[{"name":"a"`},
		{"describe -", `<script setup lang="ts">type T<X> = T<X[]>; defineProps<T<1>>()</script>`, 2, "limit"},
		{"describe -", "<script>export default { props: ['a'], render: () => <p/> }</script>", 1, `valid as \"jsx\"`},
		{"describe --jsx -", "<script>export default { props: ['a'], render: () => <p/> }</script>", 0, `"props":[{"name":"a"`},
		{"check --mode sfc --syntax --names -", typo, 0, "nothing declares cuont"},
		{"describe --vue 2 -", typo, 2, "Vue 3"},
		{"check --mode sfc -", typo, 0, "no errors in 1 file\n"},
		{"check --mode sfc --names -", typo, 0, "-:1:46: warning: undeclared-name: nothing declares cuont; did you mean count?"},
		{"check --names -", "{{ a }}", 0, "no errors in 1 file\n"},
		{"check --names --vue 2 -", typo, 2, "Vue 3"},
	} {
		if got := runOn(c.stdin, strings.Fields(c.args)...); got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.output) {
			t.Errorf("%s on %s: got %+v", c.args, c.stdin, got)
		}
	}
}
