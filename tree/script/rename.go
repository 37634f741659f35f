package script

import (
	"fmt"
	"slices"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/js/global"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// RenameProp has an editor of the component's tree rename a prop: its declaration
// and its [Links.PropUses]. Variables that are destructured from it keep their
// names. Other components that set the prop are found with [Links.FileOf].
//
// If the result might not mean the same, it adds no edit and returns an error that wraps edit.ErrRefused.
func (l *Links) RenameProp(ed *edit.Editor, from, to string) error {
	prop, root := l.Prop(from), l.Component.Blocks.Root
	if why := l.whyNotRename(prop, to); why != "" {
		return fmt.Errorf("%w: the prop %s cannot become %s: %s", edit.ErrRefused, message.Clip(from), message.Clip(to), why)
	}
	declaration := &PropUse{l.unquoted(prop.Range, prop.Name), prop.Name, prop, prop.spelling}
	for _, use := range append([]*PropUse{declaration}, l.byProp[prop]...) {
		switch use.Spelling {
		case expr.Plain:
			ed.ReplaceRange(use.Range, to)
		case expr.InShorthand:
			ed.ReplaceRange(use.Range, use.Name+": "+to)
		case expr.InKey:
			ed.ReplaceRange(use.Range, to+": "+use.Name)
		case expr.InArgument:
			if a, ok := root.NodeAt(use.Start).(*tree.Attribute); ok {
				ed.SetAttr(root.ParentOf(a), a.Name, to)
			}
		}
	}
	return nil
}

// whyNotRename returns what stands in the way of renaming a prop, or "".
func (l *Links) whyNotRename(prop *Prop, to string) string {
	c := l.Component
	isTo := func(b *expr.Binding) bool { return b.Name == to }
	switch {
	case prop == nil:
		return "the component declares no such prop"
	case prop.File != "":
		return "it is declared in " + prop.File + ", which other components may share"
	case prop.Via == ViaModel || slices.ContainsFunc(c.Emits, func(e Emit) bool { return casing.Camel(e.Name) == "update:"+casing.Camel(prop.Name) }):
		return "it is a model, whose event would have to change too"
	case !isPropName(to):
		return "that is no name for a prop"
	case l.Prop(to) != nil || c.Binding(to) != nil || slices.ContainsFunc(l.Template.Bindings, isTo) ||
		slices.ContainsFunc(l.Uses, func(u Use) bool { return u.Name == to && u.Role != AsTag && u.Role != AsDirective }):
		return "the component has that name already"
	case l.faulty || hasForeignTemplate(c):
		return "a part of the component cannot be read"
	}
	for _, gap := range slices.Concat(c.Gaps, l.Gaps) {
		if slices.Contains([]string{"", "props", "data", "setup", "computed", "methods"}, gap.Option) {
			at := lexer.NewLines(c.Blocks.Root.Source).PositionUTF16(gap.Start)
			return fmt.Sprintf("the code at %v may use it in a way that cannot be followed", at)
		}
	}
	if prop.Via == ViaType {
		return l.whyNotInType(prop)
	}
	return ""
}

// isPropName reports whether a template can use a prop of that name as a variable.
func isPropName(name string) bool {
	module, err := js.Parse("let "+name, js.Options{})
	if err != nil || name[0] == '$' || name[0] == '_' || name == "key" || name == "ref" || global.Allowed(name, false) {
		return false
	}
	for first := range js.All[*js.Ident](module) {
		return first.Name == name
	}
	return false
}

// whyNotInType looks at the types that a prop is declared by. Its name must be
// written in them once, and not again as in Omit<P, "a"> or in both parts of a union.
func (l *Links) whyNotInType(prop *Prop) string {
	declarations, exported := map[string][]js.Node{}, map[string]bool{}
	for _, module := range l.Component.scripts() {
		for literal := range js.All[*js.LiteralType](module) {
			if literal.Value.Value() == prop.Name {
				return "its name is written as a string in a type"
			}
		}
		for _, statement := range module.Body {
			export, isExported := statement.(*js.Export)
			if isExported {
				statement = export.Declaration
			}
			if name := typeName(statement); name != "" {
				declarations[name] = append(declarations[name], statement)
				exported[name] = exported[name] || isExported && touches(statement.Span(), prop.Start)
			}
		}
	}
	why := ""
	for pending := []js.Node{typeArgument(l.Component.Macro(DefineProps).Call)}; len(pending) > 0; pending = pending[1:] {
		js.Inspect(pending[0], func(node js.Node) bool {
			switch n := node.(type) {
			case *js.TypeMember:
				if name, _ := n.Name(); name == prop.Name && n.Key.Span() != prop.Range {
					why = "its type declares it twice"
				}
				return false
			case *js.Ident:
				if exported[n.Name] {
					why = "its type is exported, so other components may share it"
				}
				pending = append(pending, declarations[n.Name]...)
				delete(declarations, n.Name)
			}
			return true
		})
	}
	return why
}

func typeName(statement js.Stmt) string {
	switch s := statement.(type) {
	case *js.Interface:
		return s.Name.Name
	case *js.TypeAlias:
		return s.Name.Name
	}
	return ""
}
