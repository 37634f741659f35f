// Package ejs stands in for vite-plugin-html: the page is a template, which the project's own ejs fills in.
package ejs

import (
	"cmp"
	"context"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/tags"
)

type template struct {
	plugin.Base
	project       plugin.Project
	data, options *engine.Object
	tags          []any
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("minify verbose viteNext")
	o.Only("template", "index.html", "./index.html")
	inject := o.Object("inject")
	t := &template{project: p, tags: engine.List(inject.Get("tags"))}
	t.data, _ = inject.Get("data").(*engine.Object)
	t.options, _ = inject.Get("ejsOptions").(*engine.Object)
	return t
}

func (t *template) Page(page *plugin.Page) (err error) {
	if page.Built {
		return nil
	}
	if t.options != nil || strings.Contains(page.HTML, "<%") {
		if page.HTML, err = t.render(page.HTML); err != nil {
			return &plugin.Error{File: page.File, Text: t.project.Package + ": " + err.Error()}
		}
	}
	page.HTML = tags.Inject(page.HTML, t.tags)
	return nil
}

func (t *template) render(text string) (string, error) {
	p := t.project
	e := engine.New(engine.Options{Dir: p.Dir, Environ: p.Environ})
	if given := cmp.Or(t.data, t.options); given != nil {
		e = given.Engine()
	}
	ejs, err := e.Import(context.Background(), "ejs", cmp.Or(engine.PackageDir(p.Package, p.Root), p.Root), "render")
	if err != nil {
		return "", err
	}
	env, err := p.ReadEnv()
	if err != nil {
		return "", err
	}
	glue, err := e.Run(context.Background(), "module.exports = { render: (render, text, options, ...data) => render(text, Object.assign({}, ...data), options) }")
	if err != nil {
		return "", err
	}
	result, err := glue.Func("render").Call(ejs.Get("render"), text, t.options, p.Define, env, t.data)
	text, _ = result.(string)
	return text, err
}
