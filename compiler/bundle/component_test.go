package bundle_test

import (
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/bundle"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestValuesOfAModule(t *testing.T) {
	files := outputs(t, api.Build(options(folder.New(t, folder.Files{
		"App.vue":      `<script setup>import m from "./a.module.css"; use(m)</script>`,
		"a.module.css": `@value ink as pen from "./b.module.css"; @value gap: 4px; .a { color: pen; top: gap } :export { twice: gap gap }`,
		"b.module.css": "@value ink: teal;",
	}), bundle.Options{})))
	expect(t, files["App.js"], `v1 = "4px".*v2 = "teal".*v3 = "4px 4px".*gap\W+v1.*pen\W+v2.*twice\W+v3`)
	expect(t, files["App.css"], `color: teal;\s+top: 4px`, "!@value", "!:export")
}

func TestCustomElementCarriesItsStyles(t *testing.T) {
	files := outputs(t, api.Build(options(folder.New(t, folder.Files{
		"App.vue":  `<script setup>import E from "./E.ce.vue"; use(E)</script><style>.page { top: 0 }</style>`,
		"E.ce.vue": `<template><p/></template><style>@import "./a.css"; .inner { top: 0 }</style>`, "a.css": ".imported { top: 0 }",
	}), bundle.Options{})))
	expect(t, files["App.js"], `\.imported.*\.inner`, "styles:")
	expect(t, files["App.css"], `\.page`, `!\.inner`, `!\.imported`)
}

func TestServerRecordsEachComponent(t *testing.T) {
	files := outputs(t, api.Build(options(folder.New(t, folder.Files{
		"App.vue": `<script setup>import B from "./sub/B.vue"; use(B)</script>`, "sub/B.vue": "<script>export default {}</script>",
	}), bundle.Options{SSR: true})))
	expect(t, files["App.js"], `\.modules \?\?=`, `, "sub/B\.vue"\)`, `, "App\.vue"\)`)
}
