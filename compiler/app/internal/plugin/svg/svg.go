// Package svg stands in for vite-svg-loader: an SVG file is imported as a component.
package svg

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/drawing"
	"github.com/vuelex/vuelex/tree"
)

type loader struct {
	plugin.Base
	defaultImport string
	optimizer     func() (*engine.Func, error) // nil without SVGO
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Only("defaultImport", "component", "url", "raw")
	l := &loader{defaultImport: o.String("defaultImport", "component")}
	if config := o.Get("svgoConfig"); o.Bool("svgo", true) {
		l.optimizer = sync.OnceValues(func() (*engine.Func, error) { return loadSVGO(p, config) })
	}
	return l
}

// loadSVGO returns a function that runs the project's own SVGO. That changes what a
// drawing does, as when it drops a viewBox or a title, and so cannot be left out.
func loadSVGO(p plugin.Project, config any) (*engine.Func, error) {
	dir := engine.PackageDir("svgo", cmp.Or(engine.PackageDir(p.Package, p.Root), p.Root))
	if dir == "" {
		return nil, errors.New(p.Package + " needs the package svgo, which is not installed")
	}
	// Functions in the options belong to the configuration's engine. Without options, one of its own spares others the wait.
	e := engine.New(engine.Options{Dir: p.Root})
	if object, ok := config.(*engine.Object); ok {
		e = object.Engine()
	}
	svgo, err := e.Import(context.Background(), filepath.Join(dir, "dist", "svgo.browser.js"), p.Root, "optimize")
	if err != nil {
		return nil, err
	}
	bind, err := e.Run(context.Background(), "module.exports = { bind: (optimize, config) => (svg, path) => optimize(svg, { ...config, path }).data }")
	if err != nil {
		return nil, err
	}
	bound, err := bind.Func("bind").Call(svgo.Get("optimize"), config)
	optimize, _ := bound.(*engine.Func)
	return optimize, err
}

func (l *loader) Start(plugin.Host) error {
	if l.optimizer != nil {
		go func() { _, _ = l.optimizer() }() // beside the bundling; the first drawing gets its error
	}
	return nil
}

func (l *loader) Load(id string) (*plugin.Module, error) {
	file, query := plugin.SplitID(id)
	kind := cmp.Or(query, l.defaultImport)
	if !strings.HasSuffix(file, ".svg") || kind != "component" && kind != "skipsvgo" && kind != "raw" {
		return nil, nil
	}
	text, err := plugin.ReadText(file)
	if err != nil {
		return nil, err
	}
	code := "export default " + plugin.Quote(text)
	if kind != "raw" {
		if code, err = l.component(text, file, kind != "skipsvgo"); err != nil {
			return nil, &plugin.Error{File: file, Text: "this drawing cannot be made a component: " + err.Error()}
		}
	}
	return &plugin.Module{ID: id, Code: code, Lang: plugin.JS, Files: []string{file}}, nil
}

func (l *loader) component(text, file string, optimize bool) (string, error) {
	if optimize && l.optimizer != nil {
		optimizer, err := l.optimizer()
		if err != nil {
			return "", err
		}
		result, err := optimizer.Call(text, file)
		if err != nil {
			return "", err
		}
		text, _ = result.(string)
	}
	d, err := drawing.Parse(text)
	if err != nil {
		return "", err
	}
	var edits []plugin.Edit // a template cannot have a <style>, but it can have a component that is one
	for e := range tree.All[*tree.Element](d.Root) {
		if e.Tag != "style" {
			continue
		}
		edits = append(edits, plugin.Edit{Start: int(e.NameRange().Start), End: int(e.NameRange().End), Text: `component is="style"`})
		if !e.SelfClosing {
			edits = append(edits, plugin.Edit{Start: int(e.EndName.Start), End: int(e.EndName.End), Text: "component"})
		}
	}
	code, err := d.Render(edits)
	return code + "export default { render }", err
}
