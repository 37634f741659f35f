package ejs_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestPageAsTemplate(t *testing.T) {
	p := configtest.With(t, "vite-plugin-html", `{ minify: true, inject: { data: { title: 'Shop' }, tags: [{ tag: 'i', injectTo: 'body' }] } }`, folder.Files{
		"node_modules/ejs/package.json": "{}", "node_modules/ejs/index.js": `exports.render = (text, data) => text.replace(/<%- (\w+) %>/g, (_, name) => data[name])`,
	})
	page := &plugin.Page{HTML: "<%- title %> <%- VITE_FROM %></body>"}
	err := p.Plugins.Page(page)
	configtest.Has(t, "Shop ", " production<i></i></body>")(page.HTML, err)
}
