// Package drawing makes a component of an SVG file.
package drawing

import (
	"errors"
	"regexp"
	"strings"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/tree"
)

// A Drawing is the text of an SVG file, from its root element on.
type Drawing struct {
	Text string
	Root *tree.Element
}

// Parse reads an SVG file.
func Parse(text string) (*Drawing, error) {
	text = text[len(regexp.MustCompile(`(?is)^(\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(\[.*?\])?\s*>)*`).FindString(text)):]
	root, err := tree.Parse(text, tree.Options{})
	if err != nil {
		return nil, err
	}
	for element := range tree.All[*tree.Element](root) {
		return &Drawing{text, element}, nil
	}
	return nil, errors.New("it has no element")
}

// Attr returns an attribute of the root.
func (d *Drawing) Attr(name string) (string, bool) {
	for _, a := range d.Root.Attrs {
		if a.Name == name {
			return a.Value, true
		}
	}
	return "", false
}

// Render returns a script that declares the function render, for the drawing with some edits.
func (d *Drawing) Render(edits []plugin.Edit) (string, error) {
	m := plugin.Module{Code: d.Text}
	m.Apply(edits)
	result, err := compiler.Template(m.Code, compiler.Options{Production: true, Assets: compiler.Assets{Off: true}})
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(result.Code) + "\n", nil
}
