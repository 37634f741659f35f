package setup

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/tree/js/hoist"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// editSetup makes the edits that turn <script setup> into the body of setup().
func (w *Writer) editSetup() {
	for _, statement := range w.Setup.Body {
		if _, isImport := statement.(*js.Import); isImport || w.isHoisted(statement) {
			w.removeStatement(statement)
		} else if d, ok := statement.(*js.Declaration); ok && d.Keyword == "const" && slices.ContainsFunc(d.List, w.becomesLet) {
			w.replace(d.Start, d.Start+int32(len(d.Keyword)), "let")
		}
	}
	for i := range w.Macros {
		w.editMacro(&w.Macros[i])
	}
	for i := range w.Models {
		w.editModel(&w.Models[i])
	}
	if strings.Contains(w.Setup.In(w.src), "wait") { // "await" is found faster without its common first letter
		w.editAwaits()
	}
}

// becomesLet reports whether a constant has become a variable, since a v-model assigns to it.
func (w *Writer) becomesLet(declarator js.Expr) bool {
	b := w.bindingOf(variableOf(declarator))
	return b != nil && b.Kind == script.BindingSetupLet
}

// removeStatement takes the whitespace after it along.
func (w *Writer) removeStatement(statement js.Stmt) {
	r := statement.Span()
	rest := jstext.TrimStart(w.src[r.End:w.Setup.End])
	w.replace(r.Start, w.Setup.End-int32(len(rest)), "")
}

func (w *Writer) editMacro(m *script.Macro) {
	switch {
	case m.Kind == script.DefineModel:
	case m.Kind == script.DefineExpose:
		w.replaceNode(m.Call.Callee, "__expose")
	case m.Declarator == nil:
		w.removeStatement(m.Statement)
	case m.Kind == script.DefineEmits:
		w.replaceNode(m.Call, "__emit")
	case m.Kind == script.DefineSlots:
		w.replaceNode(m.Call, w.Helpers.Use(code.UseSlots)+"()")
	case m.Destructured != nil:
		w.editPattern(m)
		w.editUses(m.Destructured)
	case m.WithDefaults != nil:
		w.replaceNode(m.WithDefaults, "__props")
	default:
		w.replaceNode(m.Call, "__props")
	}
}

// editPattern removes the pattern that destructures the props, all but its rest.
func (w *Writer) editPattern(m *script.Macro) {
	declaration, _ := m.Statement.(*js.Declaration)
	switch {
	case m.Rest != nil:
		call := []byte(" = " + w.Helpers.Use(code.CreatePropsRestProxy) + "(__props, [")
		for i, d := range destructuredProps(m) {
			call = jstext.AppendQuoted(append(call, pick(i > 0, ", ", "")...), d.Prop)
		}
		w.replace(m.Declarator.Start, m.Rest.Start, " ")
		w.replace(m.Rest.End, m.Declarator.End, string(call)+"])")
	case len(declaration.List) == 1:
		w.removeStatement(declaration)
	default:
		removeItem(w, declaration.List, slices.Index(declaration.List, js.Expr(m.Declarator)))
	}
}

// editUses makes each use of a destructured prop read the prop anew.
func (w *Writer) editUses(props []script.Destructured) {
	tags := w.jsxTags()
	for _, d := range props {
		access := "__props." + d.Prop
		if !code.IsIdentifier(d.Prop) {
			access = "__props[" + jstext.Quote(d.Prop) + "]"
		}
		for _, use := range d.Uses {
			switch {
			case use.InType, tags[use.Ident]:
			case use.Shorthand:
				w.insert(use.Ident.Start, pick(use.Ident.Name == code.ProtoKey, `["`+code.ProtoKey+`"]`, use.Ident.Name)+": ")
				fallthrough
			default:
				if d.Prop == use.Ident.Name {
					w.insert(use.Ident.Start, "__props.") // the name keeps its place in the source map
				} else {
					w.replaceNode(use.Ident, access)
				}
			}
		}
	}
}

// jsxTags returns the names with which tags begin. Vue leaves those as they are.
func (w *Writer) jsxTags() map[*js.Ident]bool {
	if w.Lang != js.JSX && w.Lang != js.TSX {
		return nil
	}
	tags := map[*js.Ident]bool{}
	for node := range js.Preorder(w.Setup) {
		if element, ok := node.(*js.JSXElement); ok && element.Name != nil {
			for part := range js.Preorder(element.Name) {
				if name, ok := part.(*js.Ident); ok {
					tags[name] = true
				}
			}
		}
	}
	return tags
}

// editModel turns defineModel(name, options) into _useModel(__props, name, options), without the options of the prop.
func (w *Writer) editModel(m *script.Model) {
	call := m.Call
	w.replaceNode(call.Callee, w.Helpers.Use(code.UseModel))
	const unnamed = `__props, "modelValue"`
	if len(call.Args) == 0 {
		w.insert(call.End-1, unnamed)
		return
	}
	first := call.Args[0]
	named := js.Unparen(first) != m.Options
	options, separable := hoist.ModelOptions(m.Options)
	object, _ := m.Options.(*js.Object)
	emptied := separable && len(options) == len(object.Properties)
	switch {
	case emptied && !named:
		w.replaceNode(first, unnamed)
		return
	case emptied:
		w.replace(first.Span().End, call.Args[1].Span().End, "")
	case separable:
		w.removeProperties(object, options)
	}
	w.insert(first.Span().Start, pick(named, "__props, ", unnamed+", "))
}

// removeProperties removes some of an object's properties, which come in their order.
func (w *Writer) removeProperties(object *js.Object, some []*js.Property) {
	for i, part := range object.Properties {
		if len(some) == 0 || part != js.Expr(some[0]) {
			continue
		}
		end := object.End - 1
		if i+1 < len(object.Properties) {
			end = object.Properties[i+1].Span().Start
		}
		w.replace(some[0].Start, end, "")
		some = some[1:]
	}
}
