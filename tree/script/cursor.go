package script

import (
	"cmp"
	"slices"
	"sort"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/globals"
)

// Declaration is a name where it is declared.
type Declaration struct {
	tree.Range        // of the name, in File
	File       string // empty for the component's own file
	Name       string

	Local   *expr.Binding // if the template declares it
	Binding *Binding      // if the scripts declare it for the template
	Symbol  *js.Symbol    // if it is a variable, a type or an import of the scripts, or a parameter of generic
	Prop    *Prop         // if it is a prop, or a variable that is destructured from one
	Emit    *Emit         // if it is an event
}

// InScope returns the names that code at an offset can use, each once, with those
// of the innermost scope first. The offset may be in the template, a script or a
// style block. What JavaScript and Vue supply, such as Math and $slots, is not listed.
func (l *Links) InScope(offset int32) []Declaration {
	var names []Declaration
	if script := l.scriptAt(offset); script != nil {
		for _, symbol := range l.symbolsAt(script, offset) {
			names = append(names, l.ofSymbol(symbol))
		}
	} else {
		for _, local := range l.locals(offset, func(int) bool { return true }) {
			names = append(names, ofLocal(local))
		}
		for i := range l.Component.Bindings {
			names = append(names, l.ofBinding(&l.Component.Bindings[i]))
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(d Declaration) bool {
		hidden := seen[d.Name]
		seen[d.Name] = true
		return hidden
	})
}

// DeclarationOf returns the declaration of an identifier in the scripts or in the
// template's code: a variable, a type, or a member as in props.size and this.count.
// If the component does not declare it, the project's declarations are searched, as by [Links.CheckNames].
func (l *Links) DeclarationOf(name *js.Ident) (Declaration, bool) {
	if name == nil || name.Name == "" {
		return Declaration{}, false
	}
	if l.scriptAt(name.Start) == nil {
		return l.DeclarationAt(name.Start)
	}
	if symbol := l.Scopes.SymbolOf(name); symbol != nil {
		return l.ofSymbol(symbol), true
	}
	d, found := l.memberAt(name.Start)
	if ref := l.Scopes.RefOf(name); !found && ref != nil && !ref.InType {
		return ofGlobal(l.globals().Find(globals.Name{Kind: globals.Variable, Text: name.Name}))
	}
	return d, found
}

// DeclarationAt is DeclarationOf for the name that holds an offset or ends at it. That may also be
// a tag, a directive, a name in a style's v-bind(), or a string that names a prop or an event.
func (l *Links) DeclarationAt(offset int32) (Declaration, bool) {
	if script := l.scriptAt(offset); script != nil {
		var found *js.Ident
		js.Inspect(script, func(n js.Node) bool {
			if name, ok := n.(*js.Ident); ok && touches(name.Range, offset) {
				found = cmp.Or(found, name)
			}
			return n != nil && touches(n.Span(), offset)
		})
		if found != nil {
			return l.DeclarationOf(found)
		}
		return l.memberAt(offset)
	}
	if local := covering(l.Template.Bindings, offset); local != nil {
		return ofLocal(*local), true
	}
	if ref := covering(l.Template.Refs, offset); ref != nil && !ref.Free() {
		return ofLocal(ref.Binding), true
	}
	if e, ok := l.Component.Blocks.Root.NodeAt(offset).(*tree.Element); ok && e.EndName.Len() > 0 && touches(e.EndName, offset) {
		offset = e.NameRange().Start
	}
	switch use := covering(l.Uses, offset); {
	case use == nil:
	case use.Symbol != nil:
		return l.ofSymbol(use.Symbol), true
	case use.Binding != nil:
		return l.ofBinding(use.Binding), true
	case use.Import != nil:
		symbol := l.Scopes.SymbolOf(use.Import.Specifier.Local)
		return l.ofSymbol(symbol), symbol != nil
	case use.Registration != nil:
		return Declaration{Range: use.Registration.Range, Name: use.Registration.Name}, true
	case l.props[use.Name] == nil:
		return ofGlobal(l.global(use))
	}
	return l.memberAt(offset)
}

// memberAt looks among the names that are no variables of the scripts or the template.
func (l *Links) memberAt(offset int32) (Declaration, bool) {
	if use := covering(l.PropUses, offset); use != nil && use.Prop != nil {
		prop := use.Prop
		d := Declaration{Range: prop.Range, File: prop.File, Name: prop.Name, Prop: prop}
		if b := l.Component.Binding(prop.Name); b != nil && b.Prop == prop.Name {
			d.Binding = b
		}
		return d, true
	}
	if call := covering(l.EmitCalls, offset); call != nil && call.Emit != nil {
		return Declaration{Range: call.Emit.Range, File: call.Emit.File, Name: call.Emit.Name, Emit: call.Emit}, true
	}
	if other := covering(l.others, offset); other != nil {
		return other.declaration, true
	}
	return Declaration{}, false
}

// touches reports whether a cursor at an offset is in a range or at its end.
func touches(r tree.Range, offset int32) bool { return r.Start <= offset && offset <= r.End }

func ofLocal(b *expr.Binding) Declaration { return Declaration{Range: b.Range, Name: b.Name, Local: b} }

func (l *Links) ofBinding(b *Binding) Declaration {
	d := Declaration{Range: b.Range, Name: b.Name, Binding: b, Symbol: l.Scopes.SymbolOf(b.Ident), Prop: l.Prop(b.Prop)}
	if b.Ident == nil && d.Prop != nil {
		d.Range, d.File = d.Prop.Range, d.Prop.File
	}
	return d
}

func (l *Links) ofSymbol(s *js.Symbol) Declaration {
	if s == nil {
		return Declaration{}
	}
	d := Declaration{Range: s.Ident.Range, Name: s.Name, Symbol: s}
	if b := l.Component.Binding(s.Name); b != nil && l.Scopes.SymbolOf(b.Ident) == s {
		d.Binding, d.Prop = b, l.Prop(b.Prop)
	}
	return d
}

func (l *Links) scriptAt(offset int32) *js.Module {
	for _, script := range l.Component.scripts() {
		if touches(script.Range, offset) {
			return script
		}
	}
	return nil
}

// symbolsAt returns those of the scopes around an offset in a script, the innermost first.
func (l *Links) symbolsAt(script *js.Module, offset int32) (symbols []*js.Symbol) {
	for _, statement := range script.Body {
		if !touches(statement.Span(), offset) {
			continue
		}
		for node := range js.Preorder(statement) {
			name, _ := node.(*js.Ident)
			if s := l.Scopes.SymbolOf(name); s != nil && s.Ident == name && s.Scope != l.Scopes.Top && touches(s.Scope.Node.Span(), offset) {
				symbols = append(symbols, s)
			}
		}
	}
	slices.SortStableFunc(symbols, func(a, b *js.Symbol) int { return cmp.Compare(a.Scope.Node.Span().Len(), b.Scope.Node.Span().Len()) })
	return append(symbols, l.Scopes.Top.Symbols...)
}

// locals returns the names that the template declares around an offset, the
// innermost first. It stops early if afford refuses the steps that it takes.
func (l *Links) locals(offset int32, afford func(steps int) bool) (names []*expr.Binding) {
	if !afford(1) {
		return nil
	}
	if code := covering(l.Template.Expressions, offset); code != nil && afford(code.Len()) {
		names = l.localsInCode(code, offset)
	}
	root := l.Component.Blocks.Root
	node := root.NodeAt(min(offset, root.End-1)) // at the end of the file, the cursor is in what is still open
	within, _ := node.(*tree.Attribute)
	if within != nil && within.Directive != nil && within.Directive.Name == "on" && offset >= within.ValueRange.Start {
		start := within.ValueRange.Start
		names = append(names, &expr.Binding{Range: tree.Range{Start: start, End: start}, Name: "$event", Kind: expr.Event})
	}
	e, isElement := node.(*tree.Element)
	if !isElement && node != nil {
		e = root.ParentOf(node)
	}
	for ; e != nil && afford(1+len(e.Attrs)); e, within = e.Parent, nil {
		if offset >= e.End && (e.EndTag.Len() > 0 || e.SelfClosing) {
			continue
		}
		declared := l.declaredIn(e.StartTag)
		if !afford(len(declared)) {
			break
		}
		// A slot's props reach the children, and a loop's aliases all but the loop itself and a v-if.
		for _, kind := range []expr.BindingKind{expr.SlotProp, expr.Alias} {
			if kind == expr.SlotProp && offset < e.StartTag.End || kind == expr.Alias && comesBeforeLoop(within) {
				continue
			}
			for _, b := range declared {
				if b.Kind == kind {
					names = append(names, b)
				}
			}
		}
	}
	return names
}

func comesBeforeLoop(a *tree.Attribute) bool {
	return a != nil && a.Directive != nil && slices.Contains([]string{"for", "if", "else-if"}, a.Directive.Name)
}

// declaredIn returns the template's bindings that are written in a range.
func (l *Links) declaredIn(r tree.Range) []*expr.Binding {
	all := l.Template.Bindings
	from := func(offset int32) int {
		return sort.Search(len(all), func(i int) bool { return all[i].Start >= offset })
	}
	return all[from(r.Start):from(r.End)]
}

// localsInCode returns the parameters and variables of the functions and blocks around an offset.
func (l *Links) localsInCode(code *expr.Expression, offset int32) (names []*expr.Binding) {
	declared := l.declaredIn(code.Range)
	reaches := []bool{false} // for each node that is being walked, whether its scope holds the offset
	js.Inspect(code.Root, func(n js.Node) bool {
		if n == nil {
			reaches = reaches[:len(reaches)-1]
			return true
		}
		inScope := reaches[len(reaches)-1]
		switch n := n.(type) {
		case *js.Function, *js.Block, *js.For, *js.ForEach, *js.Switch, *js.Try:
			inScope = touches(n.Span(), offset)
		case *js.Ident:
			if b := covering(declared, n.Start); inScope && b != nil && (*b).Range == n.Range && (*b).Kind == expr.Local {
				names = append(names, *b)
			}
		}
		reaches = append(reaches, inScope)
		return true
	})
	slices.Reverse(names)
	return names
}
