package own_test

import (
	"fmt"
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestOwnPlugin(t *testing.T) {
	p := configtest.Load(t, folder.Files{
		"a.list": "x\ny", "a.ts": "let a: string = 'blank'", "a.vue": "<template>blank</template>", "a.json": `{"a": "blank"}`, "b.json": "{}", "emit.js": "", "throw.js": "",
		"vite.config.js": `import vue from '@vitejs/plugin-vue'
		let resolved
		export default { define: { A: 1 }, plugins: [vue(), {
			name: 'own',
			config: (config, { command }) => ({ define: { B: config.define.A + command } }),
			configResolved(config) { resolved = config; config.build.assetsDir = 'files' },
			resolveId: id => (id === 'virtual:a' ? '\0a' : id === 'virtual:b' ? id : null),
			load: id => (id === '\0a' ? 'export default ' + JSON.stringify([resolved.command, resolved.base, resolved.env.MODE]) : id === 'virtual:b' ? { code: 'b' } : null),
			transform(code, id) {
				if (id.endsWith('emit.js')) this.emitFile({})
				if (id.endsWith('throw.js')) this.error('no luck')
				return id.endsWith('.list') ? 'export default ' + JSON.stringify(code.split('\n')) : code.replace('blank', /: string|<template/.test(code) ? 'source' : 'script')
			},
			transformIndexHtml: html => ({ html: html.replace('late', 'LATE'), tags: [{ tag: 'meta', attrs: { a: '"', b: true, c: false } }, { tag: 'p', children: [{ tag: 'i', children: 'x' }], injectTo: 'body' }] }),
		}, {
			name: 'first', enforce: 'pre',
			transform: { filter: { id: /\.vue$/ }, handler: code => code.replace('<template>', '<template>early ') },
			transformIndexHtml: { order: 'pre', handler: html => html.replace('early', 'EARLY') },
		}] }`,
	})
	configtest.Has(t, "map[A:1 B:1build] files")(fmt.Sprint(p.Define, " ", p.Build.AssetsDir), nil)
	configtest.Has(t, `["build","/","production"]`)(p.Module("virtual:a", "a.ts"))
	configtest.Has(t, "b")(p.Module("virtual:b", "a.ts"))
	configtest.Has(t, `export default ["x","y"]`)(p.Module("a.list", "a.ts"))
	configtest.Has(t, `export default {"a": "script"}`)(p.Module("a.json", "a.ts"))
	configtest.Has(t, "!{")(p.Module("b.json", "a.ts"))
	configtest.Has(t, `"script"`)(p.Transform("a.ts"))
	configtest.Has(t, "early script")(p.Transform("a.vue"))
	configtest.Fails(t, "vite.config.js:10:", "this.emitFile")(p.Transform("emit.js"))
	configtest.Fails(t, "vite.config.js:11:", "transform of the plugin own: no luck")(p.Transform("throw.js"))
	for built, want := range map[bool]string{false: "<HEAD><header>EARLY late</body>", true: `<HEAD><meta a="&#34;" b><header>early LATE<p><i>x</i></p></body>`} {
		page := &plugin.Page{HTML: "<HEAD><header>early late</body>", Built: built}
		err := p.Plugins.Page(page)
		configtest.Has(t, want)(page.HTML, err)
	}
}
