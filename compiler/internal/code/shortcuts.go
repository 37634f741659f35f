package code

import (
	"strings"

	"github.com/vuelex/vuelex/internal/markup/global"
	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// This file only buys speed. Each shortcut gives what survey.anyCode would, or declines.

func isComponentsName(name string) bool {
	return !global.Allowed(name, false) && name != "require" && name != "arguments"
}

// describePath describes code such as item.id, which most is, without parsing it.
func (t *Table) describePath(e *Expr) bool {
	if e.place == tree.InParameters || !jstext.IsPath(e.Text) {
		return false
	}
	variable, _, dotted := strings.Cut(e.Text, ".")
	if !isComponentsName(variable) {
		return false
	}
	e.Shape, e.Word, e.variable, e.varies = Path, !dotted, !dotted, true
	count := 1
	if dotted {
		count += strings.Count(e.Text, ".")
	}
	e.Names = t.names.Make(count)
	e.Names[0] = Name{Text: variable, End: int32(len(variable)), Role: Free}
	for i := 1; i < count; i++ {
		start := e.Names[i-1].End + 1
		property, _, _ := strings.Cut(e.Text[start:], ".")
		e.Names[i] = Name{Text: property, Start: start, End: start + int32(len(property))}
	}
	return true
}

// onlyReads surveys, in one walk, an expression that declares nothing, writes
// nothing, and reads no variables but the component's or the template's.
func (s *survey) onlyReads(root js.Node) bool {
	const maxDepth = 64
	switch root.(type) {
	case *js.Ident, *js.Literal, *js.Params, *js.Block: // for which being a word matters, or which are no expression
		return false
	}
	return s.e.place != tree.InParameters && s.reads(root.(js.Expr), maxDepth) && (s.e.varies || len(s.names) == 0)
}

func (s *survey) reads(x js.Expr, depth int) bool {
	if depth--; depth < 0 {
		return false
	}
	switch x := x.(type) {
	case *js.Ident:
		s.add(Name{Text: x.Name, Start: x.Start, End: x.End, Role: Free})
		s.e.varies = true
		return isComponentsName(x.Name)
	case *js.Literal:
		return !mayBeOctal(x)
	case *js.Member:
		if !s.reads(x.X, depth) {
			return false
		}
		if property, named := x.Property.(*js.Ident); named && !x.Computed {
			s.add(Name{Text: property.Name, Start: property.Start, End: property.End})
			return true
		}
		return s.reads(x.Property, depth)
	case *js.Call:
		return !x.New && x.TypeArgs == nil && s.reads(x.Callee, depth) && s.readsAll(x.Args, depth)
	case *js.Binary:
		return s.reads(x.X, depth) && s.reads(x.Y, depth)
	case *js.Unary:
		return (x.Op == "!" || x.Op == "-" || x.Op == "typeof") && s.reads(x.X, depth)
	case *js.Conditional:
		return s.reads(x.Test, depth) && s.reads(x.Then, depth) && s.reads(x.Else, depth)
	case *js.Paren:
		return x.Start > 0 && s.reads(x.X, depth) // one at the start may be Vue's own
	case *js.Template:
		return x.Tag == nil && s.readsAll(x.Exprs, depth)
	case *js.Array:
		return s.readsAll(x.Elements, depth)
	case *js.Object:
		return s.readsAll(x.Properties, depth)
	case *js.Spread:
		return s.reads(x.X, depth)
	case *js.Property:
		return s.readsProperty(x, depth)
	}
	return false
}

func (s *survey) readsAll(list []js.Expr, depth int) bool {
	for _, x := range list {
		if !s.reads(x, depth) {
			return false
		}
	}
	return true
}

func (s *survey) readsProperty(p *js.Property, depth int) bool {
	if _, named := p.Key.(*js.Ident); (p.Computed || !named) && !s.reads(p.Key, depth) || !s.reads(p.Value, depth) {
		return false
	}
	if p.Kind == js.Shorthand {
		s.names[len(s.names)-1].shorthand = true
	}
	return true
}
