package svg_test

import (
	"errors"
	"os"
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
	"github.com/vuelex/vuelex/internal/testkit/npm"
)

func TestSVG(t *testing.T) {
	p := configtest.With(t, "vite-svg-loader", `{ svgoConfig: { mark: 'optimized' } }`, folder.Files{
		"node_modules/svgo/package.json":         "{}",
		"node_modules/svgo/dist/svgo.browser.js": "export const optimize = (svg, { mark }) => ({ data: svg.replace('plain', mark) })",
		"a.svg":                                  "\uFEFF<?xml version=\"1.0\"?>\r\n<!-- <svg> --><!DOCTYPE svg><svg id=\"plain\"><style>a{b:c}</style><image href=\"./b.png\"/></svg>",
		"bad.svg":                                "<svg><g></svg>",
	})
	configtest.Has(t, "optimized", `_resolveDynamicComponent("style")`, `href: "./b.png"`, "export default { render }", "!Fragment")(p.Module("a.svg", "main.js"))
	configtest.Has(t, `"plain"`)(p.Module("a.svg?skipsvgo", "main.js"))
	configtest.Has(t, "!svg")(p.Module("a.svg?url", "main.js"))
	configtest.Fails(t, "bad.svg", "cannot be made a component")(p.Module("bad.svg", "main.js"))
}

func TestSVGOIsLoadedWholeOnlyForADrawingThatNeedsIt(t *testing.T) {
	p := configtest.With(t, "vite-svg-loader", "", folder.Files{
		"node_modules/svgo/package.json":         "{}",
		"node_modules/svgo/dist/svgo.browser.js": "export const optimize = svg => ({ data: svg.replace('plain', 'whole') })",
		"node_modules/svgo/lib/svgo.js": `const { skip } = require('css-tree').walk, word = new RegExp('PLAIN', 'i')
			exports.optimize = svg => { try { if (svg.includes('style')) require('csso').minify(svg) } catch {} return { data: svg.replace(word, 'light') } }`,
		"a.svg": `<svg id="plain"/>`, "b.svg": `<svg id="plain" style="top: 0"/>`,
	})
	for _, c := range [][2]string{{"a.svg", "light"}, {"b.svg", "whole"}, {"a.svg", "light"}} {
		configtest.Has(t, c[1])(p.Module(c[0], "main.js"))
	}
}

func TestRealSVGO(t *testing.T) {
	browser.Need(t)
	modules, err := npm.Install("svgo@3.3.5")
	if err != nil {
		t.Fatal(err)
	}
	for options, want := range map[string][2]string{
		"": {"!viewBox", `stroke: "#00f"`},
		"{ svgoConfig: { plugins: ['convertStyleToAttrs', 'removeTitle'] } }": {"viewBox", `fill: "#ff0000"`},
	} {
		p, err := configtest.Attempt(t, folder.Files{
			"vite.config.js": "import svg from 'vite-svg-loader'; export default { plugins: [svg(" + options + ")] }",
			"plain.svg":      `<svg width="2" height="2" viewBox="0 0 2 2"><title>gone</title><rect width="1" height="1"/></svg>`,
			"styled.svg":     `<svg><style>.a { stroke: #0000ff }</style><rect class="a" style="fill: #ff0000" width="1" height="1"/></svg>`,
		}, config.Options{})
		if err = errors.Join(err, os.Symlink(modules, p.Path("node_modules"))); err != nil {
			t.Fatal(err)
		}
		configtest.Has(t, "!gone", want[0])(p.Module("plain.svg", "main.js"))
		configtest.Has(t, want[1])(p.Module("styled.svg", "main.js"))
	}
}
