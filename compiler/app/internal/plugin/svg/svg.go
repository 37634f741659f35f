// Package svg stands in for vite-svg-loader: an SVG file is imported as a component.
package svg

import (
	"cmp"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/drawing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
)

type loader struct {
	plugin.Base
	defaultImport string
	optimizer     *optimizer // nil without SVGO
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Only("defaultImport", "component", "url", "raw")
	l := &loader{defaultImport: o.String("defaultImport", "component")}
	config := o.Get("svgoConfig")
	if o.Bool("svgo", true) {
		l.optimizer = newOptimizer(p, config)
	}
	return l
}

func (l *loader) Start(plugin.Host) error {
	if l.optimizer != nil {
		go func() { _, _ = l.optimizer.first() }() // beside the bundling; the first drawing gets its error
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
	code := "export default " + jstext.Quote(text)
	if kind != "raw" {
		if code, err = l.component(text, file, kind != "skipsvgo"); err != nil {
			return nil, &plugin.Error{File: file, Text: "this drawing cannot be made a component: " + err.Error()}
		}
	}
	return &plugin.Module{ID: id, Code: code, Lang: plugin.JS, Files: []string{file}}, nil
}

func (l *loader) component(text, file string, optimize bool) (string, error) {
	if optimize && l.optimizer != nil {
		var err error
		if text, err = l.optimizer.optimize(text, file); err != nil {
			return "", err
		}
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
