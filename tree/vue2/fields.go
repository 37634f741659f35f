package vue2

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

// The roles that go into a field of their own.
const (
	// An element that has only these, and no key after all, is Plain.
	structure roleSet = 1<<roleKey | 1<<roleFor | 1<<roleIf | 1<<roleElse | 1<<roleElseIf | 1<<roleOnce

	details roleSet = 1<<roleRef | 1<<roleIs | 1<<roleName | 1<<roleClass | 1<<roleStyle | 1<<roleSlot |
		1<<roleScope | 1<<roleSlotScope | 1<<roleVSlot | 1<<roleInlineTemplate
)

// readTag works out all that a start tag says.
func (b *builder) readTag(f *frame, t *startTag) {
	el, x := f.el, &b.roles
	b.needScratch(len(el.Attrs), scratchPerAttr)
	b.index(el)
	if t.oddNames {
		b.checkNames(el)
	}
	if t.traits&sideEffects != 0 && (el.Tag == "style" || x.value(roleType) == "" || x.value(roleType) == "text/javascript") {
		el.Forbidden = true
		b.blame(hasSideEffects, el, nil)
	}
	if x.present.unbound()&(1<<roleIs) != 0 {
		if is := x.value(roleIs); is != "" || x.isBound(roleIs) {
			f.takesSlots = x.isBound(roleIs) || !isReserved(is)
		}
	}

	pre := !el.Verbatim && x.has(rolePre)
	verbatim := el.Verbatim || pre
	if inputType := b.boundType(el); inputType != "" {
		b.splitByType(f, inputType)
	} else if !verbatim {
		b.readAttrs(f, structure)
	}
	el.Pre, el.Verbatim = pre, verbatim
	if verbatim {
		b.keepVerbatim(el)
	}
}

// checkNames reports the characters that only brackets can bring into a name.
func (b *builder) checkNames(el *Element) {
	for i := range el.Attrs {
		if a := &el.Attrs[i]; strings.ContainsAny(a.Name, `"'<>/`) || strings.ContainsFunc(a.Name, jstext.IsSpace) {
			b.blame(oddName, el, a)
		}
	}
}

// keepVerbatim binds each attribute of an element under v-pre to its text.
func (b *builder) keepVerbatim(el *Element) {
	// A TypeBranch has been read already, and Vue replaces only its plain attributes.
	bindings := b.lists.bindings[:0]
	bindings = append(bindings, slices.DeleteFunc(el.Bindings, func(b Binding) bool { return b.sort() == namedAttrs })...)
	switchedOn := !el.Pre
	for i := range el.Attrs {
		if a := &el.Attrs[i]; !switchedOn && a.Name == "v-pre" {
			a.Consumed, switchedOn = true, true
		} else if !a.Consumed {
			bindings = append(bindings, Binding{Range: a.Range, Name: a.Name, Value: b.literal(a)})
		}
	}
	b.lists.bindings, el.Bindings = bindings, store(&b.bindings, bindings)
	el.Plain = len(bindings) == 0 && !el.Pre
}

// readAttrs fills in an element from the attributes in b.roles. Of the roles in structure, it knows only those given.
func (b *builder) readAttrs(f *frame, known roleSet) {
	el, present := f.el, b.roles.present.unbound()
	b.lists.reset()
	for roles := present & known; roles != 0; roles &= roles - 1 {
		b.readField(f, roles.first())
	}
	if el.Key != "" {
		b.checkKey(el)
	}
	el.Plain = el.Key == "" && b.roles.unread == 0
	for roles := present & details; roles != 0; roles &= roles - 1 {
		b.readField(f, roles.first())
	}
	if present&(1<<roleSlot|1<<roleVSlot) != 0 {
		b.readSlotUse(f)
	}
	if b.roles.unread > 0 {
		b.readOthers(f)
	}
	b.storeLists(el)
}

// readField reads a role that is present. One that does not apply to the element is left for readOthers.
func (b *builder) readField(f *frame, r role) {
	el, x := f.el, &b.roles
	switch r {
	case roleKey:
		el.Key = b.takeAnyForm(r)
	case roleRef:
		el.Ref = b.takeAnyForm(r)
		el.RefInFor = el.Ref != "" && f.inLoop
	case roleIs:
		el.Component = b.takeAnyForm(r)
	case roleName:
		if el.Tag == "slot" {
			el.SlotName = b.takeAnyForm(r)
		}
	case roleClass:
		if a := x.take(r); a.value() != "" {
			el.StaticClass = b.classList(a)
		}
		el.ClassBinding = b.expression(x.takeBound(r).value())
	case roleStyle:
		if a := x.take(r); a.value() != "" {
			el.StaticStyle = b.styleObject(a)
		}
		el.StyleBinding = b.expression(x.takeBound(r).value())
	case roleScope, roleSlotScope:
		b.readScope(el, r)
	case roleInlineTemplate:
		el.InlineTemplate = x.take(r) != nil
	case roleFor:
		b.readLoop(f, x.take(r))
	case roleIf:
		if condition := x.take(r).Value; condition != "" {
			el.Branches = b.branches.Make(1)
			el.Branches[0] = Branch{condition, el}
		}
	case roleElse:
		el.Else = el.Branches == nil && x.take(r) != nil
	case roleElseIf:
		if el.Branches == nil {
			el.ElseIf = x.take(r).Value
		}
	case roleOnce:
		el.Once = x.take(r) != nil
	}
}

// takeAnyForm consumes a role, bound or not, and returns its value as JavaScript.
func (b *builder) takeAnyForm(r role) string {
	if a := b.roles.takeBound(r); a != nil {
		return b.expression(a.Value)
	}
	if a := b.roles.take(r); a != nil {
		return b.literal(a)
	}
	return ""
}

func (b *builder) readLoop(f *frame, a *Attribute) {
	if a.Value == "" {
		return
	}
	parts, ok := syntax2.SplitLoop(a.Value)
	if !ok {
		b.blame(loopWithoutKeyword, f.el, a)
		return
	}
	loop := b.loops.New()
	loop.Source, loop.Alias = parts.Source.In(a.Value), parts.Alias.In(a.Value)
	if parts.Count > 0 {
		loop.Iterators = b.words.Make(parts.Count)
		for i := range loop.Iterators {
			loop.Iterators[i] = parts.Iterators[i].In(a.Value)
		}
	}
	f.el.For, f.inLoop = loop, true
}

func (b *builder) checkKey(el *Element) {
	switch el.Tag {
	case "template":
		b.hold(keyOnTemplate, b.roles.findAnyForm(roleKey))
	case "slot":
		b.hold(keyOnOutlet, b.roles.findAnyForm(roleKey))
	}
	if el.loops() && el.Parent != nil && el.Parent.Tag == "transition-group" && el.Key == el.For.index() {
		b.hold(indexAsKey, b.roles.findAnyForm(roleKey))
	}
}

// index returns the last of the iterators that has a name, or "".
func (f *For) index() string {
	for _, name := range slices.Backward(f.Iterators) {
		if name != "" {
			return name
		}
	}
	return ""
}

// classList returns a static class as a string literal.
func (b *builder) classList(a *Attribute) string {
	if len(b.syntax.Interpolations(a.Value)) > 0 {
		b.hold(interpolatedClass, a)
	}
	if list := singleSpaced(a.Value); list != a.Value {
		return b.keepCode(b.scratch[:0].quote(list))
	}
	return b.literal(a)
}

type declaration struct{ property, value string }

// styleObject returns a static style as an object literal.
func (b *builder) styleObject(a *Attribute) string {
	if len(b.syntax.Interpolations(a.Value)) > 0 {
		b.hold(interpolatedStyle, a)
	}
	list := make([]declaration, 0, 8)
	for property, value := range b.syntax.Declarations(a.Value) {
		list = append(list, declaration{property, value})
		b.needScratch(len(list), scratchPerDeclaration)
	}
	out := b.scratch[:0].add("{")
	for _, d := range asObject(list, func(d *declaration) string { return d.property }) {
		out = out.quote(d.property).add(":").quote(d.value).add(",")
	}
	return b.keepCode(out.endList().add("}"))
}
