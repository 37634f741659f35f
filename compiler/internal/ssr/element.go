package ssr

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/fold"
	"github.com/vuelex/vuelex/compiler/internal/htmlattr"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/tree"
)

func (w *writer) element(e *plan.Element) {
	tag, m := e.Tag.Name, e.Markup
	if m == nil {
		m = &plan.Markup{}
	}
	w.markup("<")
	w.Retell(e.Source.StartTag)
	w.markup(tag)
	if m.Merged {
		w.mergedAttributes(e, m)
	} else {
		for i := range e.Props.List {
			w.attribute(&e.Props.List[i], e)
		}
	}
	w.scopeID()
	if m.Select != nil {
		w.selected(m)
	}
	if w.inSlot {
		w.Write("${_scopeId}")
	}
	w.markup(">")
	w.content(e, m)
	if htmltag.Of(tag)&htmltag.Void == 0 {
		w.markup("</")
		w.markup(tag)
		w.markup(">")
	}
}

func (w *writer) scopeID() {
	if w.Plan.ScopeID != "" {
		w.markup(" ")
		w.markup(w.Plan.ScopeID)
	}
}

// keepsCase reports whether the letter case of attributes matters on a tag: a custom element's, or one of SVG.
func keepsCase(e *plan.Element) bool {
	tag := e.Tag.Name
	if tag == "title" { // which HTML has too
		return e.Source.Namespace == tree.NamespaceSVG
	}
	return isCustomElement(tag) || htmltag.Of(tag)&htmltag.OfSVG != 0
}

func isCustomElement(tag string) bool { return strings.IndexByte(tag, '-') > 0 }

func (w *writer) attribute(prop *plan.Prop, e *plan.Element) {
	w.Pay()
	name := prop.Key.Name
	spelled := name // for what it means, which on a custom element depends on its letter case
	if prop.Form != plan.String && !isCustomElement(e.Tag.Name) {
		spelled = strings.ToLower(name)
	}
	switch {
	case name == "key" || name == "ref":
	case prop.Form == plan.String:
		w.markup(" ")
		w.markup(name)
		if prop.Source.Quote != tree.NoValue {
			w.markup(`="`)
			w.text(prop.Text)
			w.markup(`"`)
		}
	case prop.Form == plan.ModelAttr:
		w.modelAttribute(prop)
	case name == "class":
		w.joined(prop, code.SSRRenderClass)
	case prop.Form == plan.Style && prop.Next == nil:
		w.markup(` style="`)
		w.text(fold.ParseStyle(prop.Text).Style())
		w.markup(`"`)
	case name == "style":
		w.joined(prop, code.SSRRenderStyle)
	case spelled == "hidden": // which is boolean, but for "until-found"
		w.named(prop, code.SSRRenderDynamicAttr)
	case htmlattr.IsBoolean(spelled):
		w.insertCall(code.SSRIncludeBooleanAttr)
		w.Value(prop)
		w.endBoolean(spelled)
	default:
		w.named(prop, code.SSRRenderAttr)
	}
}

// joined writes a class or a style.
func (w *writer) joined(prop *plan.Prop, h code.Helper) {
	w.markup(" " + prop.Key.Name + `="`)
	w.insertCall(h)
	w.Values(prop)
	w.Write(`)}"`)
}

func (w *writer) named(prop *plan.Prop, h code.Helper) {
	w.insertCall(h)
	w.Quote(prop.Key.Name)
	w.Write(", ")
	w.Value(prop)
	w.Write(")}")
}

func (w *writer) endBoolean(name string) {
	w.Write(") ? ")
	w.Quote(" " + name)
	w.Write(` : ""}`)
}

func (w *writer) modelAttribute(prop *plan.Prop) {
	w.insertCall(code.SSRRenderDynamicModel)
	w.Value(prop.Extra.Type)
	w.Write(", ")
	w.Operand(prop.Expr)
	w.Write(", ")
	w.ValueOr(prop.Extra.Value, "undefined")
	if prop.Extra.TrueValue != nil {
		w.Write(", ")
		w.Value(prop.Extra.TrueValue)
	}
	w.Write(")}")
}

// selected marks an option that is its model's value, or one of them.
func (w *writer) selected(m *plan.Markup) {
	compare := func(h code.Helper) {
		w.Call(h)
		w.Operand(m.Select)
		w.Write(", ")
		w.ValueOr(m.Value, "null")
		w.Byte(')')
	}
	w.insertCall(code.SSRIncludeBooleanAttr)
	w.Write("Array.isArray(")
	w.Operand(m.Select)
	w.Write(") ? ")
	compare(code.SSRLooseContain)
	w.Write(" : ")
	compare(code.SSRLooseEqual)
	w.endBoolean("selected")
}

func hasProps(e *plan.Element) bool { return len(e.Props.List)+len(e.Directives) > 0 }

func (w *writer) mergedAttributes(e *plan.Element, m *plan.Markup) {
	if !hasProps(e) {
		return
	}
	w.insertCall(code.SSRRenderAttrs)
	if m.Model != nil {
		w.Byte('(')
	}
	if m.Temp >= 0 {
		w.temp(m.Temp)
		w.Write(" = ")
	}
	named := e.Tag.Name == "textarea" || keepsCase(e)
	if !e.Props.IsBlank() || len(e.Directives) > 0 || m.Temp >= 0 || named {
		w.allProps(e)
	}
	if m.Model != nil { // what the model does depends on the type among them
		w.Write(", ")
		w.Call(code.MergeProps)
		w.temp(m.Temp)
		w.Write(", ")
		w.Call(code.SSRGetDynamicModelProps)
		w.temp(m.Temp)
		if m.Model.Text != "" {
			w.Write(", ")
			w.Operand(m.Model)
		}
		w.Write(")))")
	}
	if named {
		w.Write(", ")
		w.Quote(e.Tag.Name)
	}
	w.Write(")}")
}

// allProps writes the props of an element, merged with those that its directives give.
func (w *writer) allProps(e *plan.Element) {
	several := e.Props.Runs+len(e.Directives) > 1
	if several {
		w.Call(code.MergeProps)
	}
	if list := e.Props.List; len(list) == 1 && list[0].Form == plan.Listeners {
		w.Operand(list[0].Expr) // Vue loses the call that would rename its keys
	} else {
		w.Runs(&e.Props)
	}
	for i := range e.Directives {
		if i > 0 || e.Props.Runs > 0 {
			w.Write(", ")
		}
		w.Call(code.SSRGetDirectiveProps)
		w.Write("_ctx, ")
		w.Directive(&e.Directives[i])
		w.Byte(')')
	}
	if several {
		w.Byte(')')
	}
}

func (w *writer) content(e *plan.Element, m *plan.Markup) {
	// withTemp writes code with the variable of the merged attributes between its pieces.
	withTemp := func(pieces ...string) {
		for i, piece := range pieces {
			if i > 0 {
				w.temp(m.Temp)
			}
			w.Write(piece)
		}
	}
	switch m.Content {
	case plan.FromChildren:
		w.nodes(e.Children, marked)
	case plan.FromText:
		w.text(m.Text)
	case plan.FromDisplay:
		w.display(m.Expr)
	case plan.FromHTML:
		w.insert()
		w.Wrapped(m.Expr)
		w.Write(` ?? ""}`)
	case plan.FromValue:
		w.insertCall(code.SSRInterpolate)
		withTemp(`"value" in `, " ? ", ".value : ")
		w.Quote(m.Text)
		w.Write(")}")
	case plan.FromDirectives:
		w.insert()
		withTemp(`"textContent" in `, " ? ")
		w.Call(code.SSRInterpolate)
		withTemp("", ".textContent) : ", `.innerHTML ?? ""}`)
	}
}
