package plan

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// role is the kind of an attribute.
type role uint8

const (
	plain role = iota
	vBind
	vOn
	vModel
	vShow
	vHTML
	vText
	vSlot
	vCustom
	vIs        // an old directive that does nothing, and still counts as a custom one
	vFlag      // v-once, v-memo and v-cloak, which make no prop
	structural // v-if, v-for and v-pre, of which the element keeps no trace
)

func roleOf(a *tree.Attribute) role {
	if a.Directive == nil {
		return plain
	}
	if a.Directive.Name == "bind" { // most are, and the switch takes several steps
		return vBind
	}
	switch a.Directive.Name {
	case "":
		return plain
	case "on":
		return vOn
	case "model":
		return vModel
	case "show":
		return vShow
	case "html":
		return vHTML
	case "text":
		return vText
	case "slot":
		return vSlot
	case "is":
		return vIs
	case "once", "memo", "cloak":
		return vFlag
	case "if", "else-if", "else", "for", "pre":
		return structural
	}
	return vCustom
}

// attribute is an attribute with its code resolved.
type attribute struct {
	*tree.Attribute
	role  role
	arg   Argument   // of a directive
	value *code.Expr // of a directive that has one
}

// summary is what the attributes of an element come to, taken together.
type summary struct {
	roles        uint16 // a bit for each role
	unknownNames bool   // a v-bind has no argument, or a computed one
}

func (s summary) has(r role) bool { return s.roles&(1<<r) != 0 }

// readAttributes fills p.attrs, for use until the next element is planned.
func (p *Planner) readAttributes(e *tree.Element) (s summary) {
	p.attrs = p.attrs[:0]
	if len(e.Attrs) > nameindex.Few { // what the scratch lists and maps will need
		budget.SpendOn[[4]Prop](p.account, len(e.Attrs))
	}
	for i := range e.Attrs {
		role := roleOf(&e.Attrs[i])
		if role == structural {
			continue
		}
		a := slab.Push(&p.attrs)
		a.Attribute, a.role = &e.Attrs[i], role
		if role != plain && role != vSlot {
			reach := p.reach
			a.arg = p.argument(a.Directive)
			if role == vBind && a.arg.Expr != nil && a.arg.Expr.Word {
				p.reach = reach // Vue has rewritten :[name] by the time that it looks for aliases
			}
			a.value = p.directiveValue(a.Attribute, a.role)
			s.unknownNames = s.unknownNames || a.role == vBind && a.arg.Name == ""
		}
		s.roles |= 1 << role
	}
	return s
}

func (p *Planner) argument(d *tree.Directive) Argument {
	if d.Dynamic {
		return Argument{Expr: p.code(d.Arg.Range)}
	}
	return Argument{Name: d.Arg.Content}
}

// directiveValue returns the resolved code of a directive, or nil if it has none.
func (p *Planner) directiveValue(a *tree.Attribute, r role) *code.Expr {
	d := a.Directive
	switch {
	case hasValue(a):
		e := p.Code.Find(a.ValueRange)
		if r == vOn && d.Arg.Len() == 0 {
			e.UseAsValue()
		}
		return p.resolve(e, r == vOn && d.Arg.Len() > 0 && e.Shape == code.Other)
	case r != vBind || d.Arg.Len() == 0:
		return nil
	case d.Dynamic:
		p.report(mistake.DynamicSameName, d.Arg.Range, "a binding with a computed name needs a value; add one after =")
		return nil
	}
	if e, ok := p.Code.Variable(casing.Camel(d.Arg.Content), d.Arg.Range); ok && e.Text != "" {
		return p.resolve(e, false)
	}
	return nil
}

func (p *Planner) reportNoBinding(a *tree.Attribute) {
	p.report(mistake.BindWithoutValue, a.Range, `%s has no value; add one, as in :title="name"`, message.Clip(a.Name))
}

func isBlankCode(a *tree.Attribute) bool { return jstext.TrimStart(a.Value) == "" }

// findProp returns the first attribute or binding of a name. A plain attribute needs a value, unless any will do.
func findProp(e *tree.Element, name string, anyValue bool) *tree.Attribute {
	for i := range e.Attrs {
		a := &e.Attrs[i]
		if d := a.Directive; d == nil && a.Name == name && (anyValue || hasValue(a)) ||
			d != nil && d.Arg.Content == name && d.Name == "bind" && !d.Dynamic {
			return a
		}
	}
	return nil
}

// valueOf returns the value of an attribute from findProp, or nil if there is no attribute or no value.
func (p *Planner) valueOf(a *tree.Attribute) *Prop {
	switch {
	case a == nil, a.Directive == nil && !hasValue(a):
		return nil
	case a.Directive == nil:
		return p.propLists.Put(Prop{Form: String, Text: a.Value, Source: a})
	}
	return p.propLists.Put(Prop{Form: Bound, Expr: p.directiveValue(a, vBind), Source: a})
}

func hasModifier(d *tree.Directive, name string) bool {
	for i := range d.Modifiers {
		if d.Modifiers[i].Content == name {
			return true
		}
	}
	return false
}
