package setup

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/internal/tree/tagname"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// ImportsUsed returns the imports that a component's template may use. In TypeScript
// setup() returns only those, since any other may be a type and so be gone when the code runs.
// As in Vue, a name counts even where a v-for or a v-slot hides it.
func ImportsUsed(c *script.Component, table *code.Table) map[string]bool {
	u := usage{c, table, map[string]bool{}}
	for node := range tree.Preorder(c.Blocks.Template.Element) {
		switch n := node.(type) {
		case *tree.Interpolation:
			u.code(n.Expression.Range)
		case *tree.Element:
			if n != c.Blocks.Template.Element {
				u.element(n)
			}
		}
	}
	return u.used
}

type usage struct {
	*script.Component
	table *code.Table
	used  map[string]bool
}

func (u usage) name(name string) {
	if b := u.Binding(name); b != nil && b.Origin == script.FromImport {
		u.used[b.Name] = true
	}
}

func (u usage) code(piece tree.Range) {
	e := u.table.Find(piece)
	for i := range e.Names {
		if n := &e.Names[i]; n.Role == code.Free || n.Role == code.Global || e.Word {
			u.name(n.Text)
		}
	}
}

func (u usage) element(e *tree.Element) {
	if tag, _, _ := strings.Cut(e.Tag, "."); htmltag.Of(tag)&(htmltag.Native|htmltag.DOMComponent) == 0 {
		for _, spelling := range tagname.Spellings(tag) {
			u.name(spelling)
		}
	}
	for i := range e.Attrs {
		a := &e.Attrs[i]
		d := a.Directive
		if d == nil {
			if a.Name == "ref" {
				u.name(a.Value)
			}
			continue
		}
		if !htmltag.IsBuiltInDirective(d.Name) {
			u.name("v" + casing.Pascal(d.Name))
		}
		if d.Dynamic {
			u.code(d.Arg.Range)
		}
		switch {
		case d.For != nil:
			u.code(d.For.Source.Range)
		case a.Value != "":
			u.code(a.ValueRange)
		case d.Name == "bind" && !d.Dynamic:
			u.name(casing.Camel(d.Arg.Content))
		}
	}
}

// UnderscoredNames returns the names at the top of the scripts that begin with "_", as all do that compiled code adds.
func UnderscoredNames(c *script.Component) (names []*js.Ident) {
	add := func(name *js.Ident) {
		if name != nil && strings.HasPrefix(name.Name, "_") {
			names = append(names, name)
		}
	}
	if c.Setup != nil {
		for i := range c.Bindings {
			add(c.Bindings[i].Ident)
		}
		return names
	}
	if c.Script == nil {
		return nil
	}
	for _, statement := range c.Script.Body {
		if export, ok := statement.(*js.Export); ok {
			statement = export.Declaration
		}
		switch s := statement.(type) {
		case *js.Import:
			for _, specifier := range s.Specifiers {
				add(specifier.Local)
			}
		case *js.Function:
			add(s.Name)
		case *js.Class:
			add(s.Name)
		case *js.Declaration:
			for _, declarator := range s.List {
				for _, name := range script.PatternNames(declarator) {
					add(name)
				}
			}
		}
	}
	return names
}
