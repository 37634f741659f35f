package compiler_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree/script"
)

func TestSourceMapLeadsBack(t *testing.T) {
	const src = `<script lang="ts">export default { inheritAttrs: false }</script>
<script setup lang="ts">import { ref } from 'vue'
import type { More } from './more'
const { size } = defineProps<{ size: 1, 'is-on': 1 } & More>(), text = ref(size)
defineEmits<{ close: [] }>()</script>
<template><p title="hint">Hello</p><img src="./a.png"><input v-model="text"><i v-for="n in 2"/>
<Card><template #foot><slot name="end"/></template></Card><b><u id="a"/><u id="a"/><u id="a"/><u id="a"/><u id="a"/></b></template>`
	// A member of this file lies at the same offset as a word of the component, to which it must not lead.
	other := strings.Repeat(" ", strings.Index(src, "text =")-len("export type More = { ")) + "export type More = { text: 1 }"
	project := script.NewProject(fstest.MapFS{"more.ts": {Data: []byte(other)}})
	for _, c := range []struct {
		server bool
		places [][2]string // the start of a piece of code, and of its source; or "" if it has none
	}{
		{false, [][2]string{
			{`size: {}`, `size: 1`}, {`is-on": {}`, `is-on'`}, {`text: {}`, ""}, {`close"]`, `close: []`}, {`size)`, `size)`},
			{`setup(__props`, `setup lang`}, {`default _sfc_main`, `default {`}, {`import _imports_0`, `./a.png`},
			{`p", {`, `p title`}, {`hint" }`, `hint">`}, {`Hello"`, `Hello<`}, {`text.value = $event`, `text">`},
			{`(_openBlock(), _createElementBlock(_Fragment, null, _renderList`, `v-for`},
			{`foot: `, `foot>`}, {`_renderSlot(`, `<slot`}, {`end")`, `end"/>`}, {`_createStaticVNode(`, `<b><u`},
		}},
		{true, [][2]string{{`p title=`, `p title`}, {`_push(_ssrRenderComponent`, `<Card`}}},
	} {
		result := mustCompile(t, src, compiler.Options{Filename: "A.vue", Project: project, Production: true, SSR: c.server, SourceMap: true})
		_, segments, err := sourcemap.Decode(result.Map)
		if err != nil {
			t.Fatal(err)
		}
		for _, pair := range c.places {
			from := placeOf(t, result.Code, pair[0])
			i := slices.IndexFunc(segments, func(s sourcemap.Segment) bool { return s.Code == from })
			if (i < 0) != (pair[1] == "") || i >= 0 && segments[i].Original != placeOf(t, src, pair[1]) {
				t.Errorf("%q does not lead to %q in\n%s", pair[0], pair[1], result.Code)
			}
		}
	}
}

// placeOf returns where a part of an ASCII text starts.
func placeOf(t *testing.T, text, part string) sourcemap.Place {
	t.Helper()
	before, _, found := strings.Cut(text, part)
	if !found {
		t.Fatalf("there is no %q in\n%s", part, text)
	}
	return sourcemap.Place{Line: strings.Count(before, "\n"), Column: len(before) - strings.LastIndexByte(before, '\n') - 1}
}
