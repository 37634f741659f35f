package main

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestRenamesAcrossAProject(t *testing.T) {
	// Each «old→new» is to change, and nothing else.
	files := map[string]string{
		"tsconfig.json":   `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`,
		"src/ui/index.ts": `export { default as Badge } from './Badge.vue'; export { default as Tag } from './Tag.vue'`,
		"components.d.ts": `export {}; declare module 'vue' { export interface GlobalComponents { UiBadge: typeof import('./src/ui/Badge.vue')['default'] } }`,
		"src/ui/Tag.vue":  `<script setup>defineProps(['textColor'])</script><template>{{ textColor }}</template>`,
		"src/ui/Badge.vue": `<script setup lang="ts">
const props = withDefaults(defineProps<{ «textColor→inkTone»?: string }>(), { «textColor→inkTone»: 'red' })
const tone = toRef(props, '«textColor→inkTone»')
</script>
<template><p :style="{ textColor«→: inkTone» }">{{ props.«textColor→inkTone» }}<Badge v-if="tone" :«text-color→inkTone="inkTone"» /></p></template>
<style>p { color: v-bind(«textColor→inkTone») }</style>`,
		"src/App.vue": `<script setup>
import { Badge, Tag } from '@/ui'
const textColor = 'blue'
</script>
<template>
  <Badge «text-color→inkTone»="red" /><badge v-bind:«textColor→inkTone»="textColor" /><Badge :«text-color→inkTone="textColor"» />
  <Tag text-color="red" /><ui-badge :«text-color→inkTone»="'red'" />
</template>`,
	}
	version := func(marked string, side int) string {
		parts := strings.FieldsFunc(marked, func(r rune) bool { return r == '«' || r == '»' })
		for i, part := range parts {
			if both := strings.Split(part, "→"); len(both) == 2 {
				parts[i] = both[side]
			}
		}
		return strings.Join(parts, "")
	}
	before := fstest.MapFS{}
	for name, marked := range files {
		before[name] = &fstest.MapFile{Data: []byte(version(marked, 0))}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", before); err != nil {
		t.Fatal(err)
	}
	defer func(args []string) { os.Args = args }(os.Args)
	os.Args = []string{"renameprop", "src/ui/Badge.vue", "textColor", "inkTone", "src/App.vue", "src/ui/Badge.vue", "src/ui/Tag.vue"}
	main()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if got, want := string(must(os.ReadFile(name))), version(files[name], 1); got != want {
			t.Errorf("%s:\n%s\nwant\n%s", name, got, want)
		}
	}
}
