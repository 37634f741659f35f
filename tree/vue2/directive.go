package vue2

import (
	"slices"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

// lists is where one node's lists grow, before they are stored at their exact size.
type lists struct {
	bindings    []Binding
	own, native []Handler
	directives  []Directive
	modifiers   []string
	slots       []*Element
	tokens      []Token
}

func (l *lists) reset() {
	l.bindings, l.own, l.native, l.directives = l.bindings[:0], l.own[:0], l.native[:0], l.directives[:0]
}

func (b *builder) storeLists(el *Element) {
	l := &b.lists
	if len(l.bindings) > 0 {
		el.Bindings = store(&b.bindings, l.bindings)
	}
	if len(l.own)+len(l.native) > 0 {
		groupByKey(l.own, eventOf)
		groupByKey(l.native, eventOf)
		el.Handlers = b.handlers.Make(len(l.own) + len(l.native))
		copy(el.Handlers[copy(el.Handlers, l.own):], l.native)
	}
	if len(l.directives) > 0 {
		el.Directives = store(&b.directives, l.directives)
	}
}

func eventOf(h *Handler) string { return h.Event }

// readOthers makes a binding, a handler or a directive of each attribute that has no field of its own.
func (b *builder) readOthers(f *frame) {
	el, l := f.el, &b.lists
	for i := range el.Attrs {
		a := &el.Attrs[i]
		if a.Consumed {
			continue
		}
		kind, prefix := syntax2.KindOf(a.Name)
		if kind == syntax2.Plain {
			b.readPlain(el, a)
			continue
		}
		el.HasBindings = true
		b.needScratch(len(a.Name), scratchPerNameByte)
		name, modifiers := syntax2.CutModifiers(a.Name[prefix:], l.modifiers[:0])
		if len(modifiers) > 0 {
			l.modifiers, modifiers = modifiers, asObject(modifiers, func(s *string) string { return *s })
		}
		switch kind {
		case syntax2.Bind:
			b.readBinding(el, a, name, modifiers)
		case syntax2.On:
			b.readHandler(a, name, modifiers)
		default:
			b.readDirective(f, a, name, modifiers)
		}
	}
}

func (b *builder) readPlain(el *Element, a *Attribute) {
	if len(b.syntax.Interpolations(a.Value)) > 0 {
		b.hold(interpolatedValue, a)
	}
	b.lists.bindings = append(b.lists.bindings, Binding{Range: a.Range, Name: a.Name, Value: b.literal(a)})
	// Browsers read the attribute "muted" only when they parse HTML.
	if a.Name == "muted" && el.Tag == "video" && el.Component == "" {
		b.lists.bindings = append(b.lists.bindings, Binding{Range: a.Range, Name: a.Name, Value: "true", Prop: true})
	}
}

// modifierSet has a bit for each modifier that the compiler itself acts on.
type modifierSet uint16

const (
	modProp modifierSet = 1 << iota
	modCamel
	modSync
	modNative
	modCapture
	modOnce
	modPassive
	modPrevent
	modRight
	modMiddle
	modLazy
	modNumber
	modTrim
)

var modifierBits = map[string]modifierSet{
	"prop": modProp, "camel": modCamel, "sync": modSync,
	"native": modNative, "capture": modCapture, "once": modOnce, "passive": modPassive,
	"prevent": modPrevent, "right": modRight, "middle": modMiddle,
	"lazy": modLazy, "number": modNumber, "trim": modTrim,
}

func setOf(modifiers []string) (set modifierSet) {
	for _, modifier := range modifiers {
		set |= modifierBits[modifier]
	}
	return set
}

func (b *builder) readBinding(el *Element, a *Attribute, arg string, modifiers []string) {
	set := setOf(modifiers)
	name, dynamic := syntax2.Unbracket(arg)
	if !dynamic && set&(modProp|modCamel) != 0 {
		name = propertyName(name, set)
	}
	value := b.expression(a.Value)
	if set&modSync != 0 {
		b.needScratch(len(el.Attrs), scratchPerSync)
	}
	if value == "" {
		b.hold(emptyBinding, a)
	}
	prop := set&modProp != 0 || el.Component == "" && needsProp(el.Tag, b.roles.value(roleType), name)
	b.lists.bindings = append(b.lists.bindings, Binding{a.Range, name, value, dynamic, prop})
	if set&modSync != 0 {
		b.listenForUpdates(&b.lists.bindings[len(b.lists.bindings)-1])
	}
}

// propertyName applies .prop and .camel. Each converts once, which shows in a name such as a--b.
func propertyName(name string, set modifierSet) string {
	if set&modProp != 0 {
		if name = casing.Camel(name); name == "innerHtml" {
			name = "innerHTML"
		}
	}
	if set&modCamel != 0 {
		name = casing.Camel(name)
	}
	return name
}

// listenForUpdates adds the handlers that .sync stands for, one for each spelling of the name.
func (b *builder) listenForUpdates(to *Binding) {
	target := b.syntax.Target(to.Value)
	update := b.keepCode(b.scratch[:0].assignTo(target).add("$event").endAssignment(target))
	listen := func(event ...string) {
		b.lists.own = append(b.lists.own, Handler{Range: to.Range, Event: b.joined(event...), Value: update, Dynamic: to.Dynamic})
	}
	if to.Dynamic {
		listen(`"update:"+(`, to.Name, ")")
		return
	}
	camel, kebab := casing.Camel(to.Name), casing.Kebab(to.Name)
	listen("update:", camel)
	if kebab != camel {
		listen("update:", kebab)
	}
}

// eventMarks are the modifiers that become a character before the event's name, innermost first.
var eventMarks = [...]struct {
	modifier modifierSet
	mark     string
}{{modCapture, "!"}, {modOnce, "~"}, {modPassive, "&"}}

func (b *builder) readHandler(a *Attribute, arg string, modifiers []string) {
	h := Handler{Range: a.Range, Value: jstext.Trim(a.Value)}
	h.Event, h.Dynamic = syntax2.Unbracket(arg)
	if len(modifiers) > 0 {
		set := setOf(modifiers)
		if set&modPassive != 0 && set&modPrevent != 0 {
			b.hold(passivePrevent, a)
		}
		h.Native = set&modNative != 0
		spent := b.nameEvent(&h, set) | modNative
		h.Modifiers = slices.DeleteFunc(store(&b.words, modifiers), func(m string) bool { return modifierBits[m]&spent != 0 })
	}
	if h.Native {
		b.lists.native = append(b.lists.native, h)
	} else {
		b.lists.own = append(b.lists.own, h)
	}
}

// nameEvent applies the modifiers that decide what is listened for, and returns those that need no test when it fires.
func (b *builder) nameEvent(h *Handler, set modifierSet) (spent modifierSet) {
	if set&(modRight|modMiddle) != 0 {
		// Browsers fire "click" for the left button only.
		instead := "mouseup"
		if set&modRight != 0 {
			instead = "contextmenu"
		}
		if h.Dynamic {
			h.Event = b.joined("(", h.Event, ")==='click'?'", instead, "':(", h.Event, ")")
		} else if h.Event == "click" {
			h.Event, spent = instead, modRight
		}
	}
	for _, m := range eventMarks {
		spent |= m.modifier
		switch {
		case set&m.modifier == 0:
		case h.Dynamic:
			h.Event = b.joined("_p(", h.Event, `,"`, m.mark, `")`)
		default:
			h.Event = b.joined(m.mark, h.Event)
		}
	}
	return spent
}

func (b *builder) readDirective(f *frame, a *Attribute, name string, modifiers []string) {
	d := Directive{Range: a.Range, RawName: a.Name, Value: a.Value, Modifiers: store(&b.words, modifiers)}
	d.Name, d.Arg, d.HasArg = syntax2.CutArgument(name)
	d.Arg, d.Dynamic = syntax2.Unbracket(d.Arg)
	b.lists.directives = append(b.lists.directives, d)
	if f.inLoop && d.Name == "model" {
		if loops := b.loopsOver(f.el, a.Value); loops > 0 { // Vue reports it once for each
			b.holdTimes(modelOnAlias, a, loops)
		}
	}
}
