package vue2

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/text/jstext"
)

// The methods here read the attributes in b.roles. Their order is Vue's, as it
// shows in the order of the errors.

// keepVerbatim binds each attribute of an element under v-pre to its text.
func (b *builder) keepVerbatim(el *Element) {
	el.Verbatim = true
	// A TypeBranch has been interpreted already, and Vue replaces only its plain attributes.
	el.Bindings = slices.DeleteFunc(el.Bindings, func(b Binding) bool { return !b.Prop && !b.Dynamic })
	for i := range el.Attrs {
		if a := &el.Attrs[i]; !a.Consumed {
			el.bind(a.Range, a.Name, b.literal(a))
		}
	}
	el.Plain = len(el.Bindings) == 0 && !el.Pre
}

func (b *builder) readLoop(el *Element) {
	a := b.roles.take(roleFor)
	if a.value() == "" {
		return
	}
	loop := b.memory.loops.New()
	if splitLoop(a.Value, loop, b.words.Make(2)) {
		el.For = loop
	} else {
		b.report(InvalidLoop, atAttr(el, a), `v-for="%s" lacks " in " or " of "; write it as "item in items"`, a.Value)
	}
}

func (b *builder) readCondition(el *Element) {
	if condition := b.roles.take(roleIf).value(); condition != "" {
		el.Branches = b.branches.Make(1)
		el.Branches[0] = Branch{condition, el}
		return
	}
	el.Else = b.roles.take(roleElse) != nil
	el.ElseIf = b.roles.take(roleElseIf).value()
}

// takeBound consumes the bound form of a role, and returns its expression.
func (b *builder) takeBound(r role) (exp string, found bool) {
	a := b.roles.take(r + short)
	if a.value() == "" {
		if a = b.roles.take(r + long); a == nil {
			return "", false
		}
	}
	return b.expression(a.Value), true
}

// takeAnyForm consumes a role, bound or not, and returns its value as JavaScript.
func (b *builder) takeAnyForm(r role) string {
	if !b.roles.hasAnyForm(r) {
		return ""
	}
	if exp, found := b.takeBound(r); found {
		return exp
	}
	if a := b.roles.take(r); a != nil {
		return b.literal(a)
	}
	return ""
}

// interpret reads the attributes that wait for an element's end.
func (b *builder) interpret(el *Element) {
	if len(el.Attrs) == 0 {
		el.Plain = el.ScopedSlots == nil
		return
	}
	if el.Key = b.takeAnyForm(roleKey); el.Key != "" {
		b.checkKey(el)
	}
	el.Plain = el.Key == "" && el.ScopedSlots == nil && allConsumed(el.Attrs)
	if el.Ref = b.takeAnyForm(roleRef); el.Ref != "" {
		el.RefInFor = el.For != nil || b.loops > 0
	}
	b.readOldSlot(el)
	if b.roles.has(roleVSlot) {
		b.readVSlot(el)
	}
	if el.Tag == "slot" {
		el.SlotName = b.takeAnyForm(roleName)
		if el.Key != "" {
			b.report(KeyOnSlot, atAttr(el, b.roles.findAnyForm(roleKey)), "a key on <slot> has no effect; put it on an element around the slot")
		}
	}
	el.Component = b.takeAnyForm(roleIs)
	el.InlineTemplate = b.roles.take(roleInlineTemplate) != nil
	if b.roles.hasAnyForm(roleClass) {
		b.readClass(el)
	}
	if b.roles.hasAnyForm(roleStyle) {
		b.readStyle(el)
	}
	b.readRest(el)
}

func allConsumed(attrs []Attribute) bool {
	for i := range attrs {
		if !attrs[i].Consumed {
			return false
		}
	}
	return true
}

func (b *builder) checkKey(el *Element) {
	if el.Tag == "template" {
		b.report(KeyOnTemplate, atAttr(el, b.roles.findAnyForm(roleKey)), "in Vue 2 a <template> takes no key; put it on the elements inside")
	}
	if !el.loops() || el.Parent == nil || el.Parent.Tag != "transition-group" {
		return
	}
	for _, index := range slices.Backward(el.For.Iterators) {
		if index == el.Key {
			b.tip(IndexAsTransitionKey, b.roles.findAnyForm(roleKey).Range, `the index "%s" does not follow an item as it moves; key it by an id`, index)
		}
		if index != "" {
			return
		}
	}
}

func (b *builder) readClass(el *Element) {
	if a := b.roles.take(roleClass); a.value() != "" {
		if b.delimiters.occurIn(a.Value) {
			b.reportInterpolation(a, atAttr(el, a))
		}
		if isSingleSpaced(a.Value) {
			el.StaticClass = b.literal(a)
		} else {
			el.StaticClass = b.quoted(strings.Join(strings.FieldsFunc(a.Value, jstext.IsSpace), " "))
		}
	}
	el.ClassBinding, _ = b.takeBound(roleClass)
}

// isSingleSpaced reports whether s is ASCII words with one space between them.
func isSingleSpaced(s string) bool {
	previous := byte(' ')
	for i := range len(s) {
		c := s[i]
		if c-'!' > '~'-'!' && (c != ' ' || previous == ' ') {
			return false
		}
		previous = c
	}
	return previous != ' '
}

type declaration struct{ property, value string }

func (b *builder) readStyle(el *Element) {
	if a := b.roles.take(roleStyle); a.value() != "" {
		if b.delimiters.occurIn(a.Value) {
			b.reportInterpolation(a, atAttr(el, a))
		}
		out := b.fresh()
		out.add("{")
		for _, d := range asObject(declarations(a.Value), func(d *declaration) string { return d.property }) {
			out.quote(d.property)
			out.add(":")
			out.quote(d.value)
			out.add(",")
		}
		out.closeList("}")
		el.StaticStyle = b.keep(b.scratch)
	}
	el.StyleBinding, _ = b.takeBound(roleStyle)
}

// declarations splits a style at each ";" whose next parenthesis is not a closing one.
func declarations(style string) []declaration {
	list := make([]declaration, 0, 4)
	end, inside := len(style), false
	for i := len(style) - 1; i >= -1; i-- {
		switch {
		case i < 0 || style[i] == ';' && !inside:
			if d, ok := cutDeclaration(style[i+1 : end]); ok {
				list = append(list, d)
			}
			end = i
		case style[i] == '(' || style[i] == ')':
			inside = style[i] == ')'
		}
	}
	slices.Reverse(list)
	return list
}

// cutDeclaration cuts s at the first colon that does not end a line. The value ends with that line.
func cutDeclaration(s string) (declaration, bool) {
	for i := range len(s) - 1 {
		if s[i] == ':' && !lineEndAt(s, i+1) {
			return declaration{trim(s[:i]), trim(firstLine(s[i+1:]))}, true
		}
	}
	return declaration{}, false
}

func (b *builder) reportInterpolation(a *Attribute, p place) {
	b.report(InterpolationInAttribute, p, `attributes are not interpolated; bind this one, as in :%s="expression"`, a.Name)
}
