package autoimport_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestAutoImport(t *testing.T) {
	p := configtest.With(t, "unplugin-auto-import/vite", `{ imports: ['vue', '@vueuse/core', { kit: [['default', 'kit'], ['*', 'all']] }], dirs: ['uses'], vueTemplate: true,
		ignore: ['h'], resolvers: [name => name === 'ElMessage' && { from: 'el', name }] }`, folder.Files{
		"node_modules/@vueuse/core/index.js": "export * from './more.js'; export const toRef = 1", "node_modules/@vueuse/core/more.js": "export function useDark() {}",
		"uses/count.ts": "export const { a, b: [c] } = x; export type T = 1; export default () => ref(a)",
		"main.ts":       "import './first.js'\nconst watch = 1; let t: EffectScope; ({ ref }); x.computed; 'inject'; h; kit(all, c, count, watch, useDark, toRef, ElMessage, later)",
		"App.vue":       `<template>{{ a }} {{ other }}</template>`,
	})
	configtest.Has(t, "import './first.js';import", `"ref" as ref } from "vue"`, `import kit from "kit"`, "import * as all", `"c" as c } from "/uses/count.ts"`, `import count from`,
		`"useDark" as useDark } from "@vueuse/core"`, `as toRef } from "vue"`, `as ElMessage`, "!as watch", "!as computed", "!as inject", "!as EffectScope", "!as h ")(p.Transform("main.ts"))
	configtest.Has(t, "_sfc_unref(_sfc_auto_a)", "_ctx.other")(p.Transform("App.vue"))
	configtest.Has(t, "[/main.ts]")(p.Save("uses/later.js", "export function later() {}"))
}
