package vue2

import (
	"slices"
	"strings"
)

// readRest turns each attribute that is left into a binding, a handler or a directive.
func (b *builder) readRest(el *Element) {
	b.reserve(el)
	for i := range el.Attrs {
		a := &el.Attrs[i]
		if a.Consumed {
			continue
		}
		sigil := a.Name[0]
		if sigil != ':' && sigil != '@' && sigil != '#' && !strings.HasPrefix(a.Name, "v-") {
			b.readStatic(el, a)
			continue
		}
		el.HasBindings = true
		name, modifiers := a.Name, []string(nil)
		if strings.IndexByte(name, '.') >= 0 {
			name, modifiers = b.cutModifiers(name)
		}
		switch {
		case sigil == ':':
			b.readBinding(el, a, name[1:], modifiers)
		case sigil == '@':
			b.readHandler(el, a, name[1:], modifiers)
		case sigil == '#':
			b.readDirective(el, a, name[1:], modifiers)
		case strings.HasPrefix(name, "v-bind:"):
			b.readBinding(el, a, name[len("v-bind:"):], modifiers)
		case strings.HasPrefix(name, "v-on:"):
			b.readHandler(el, a, name[len("v-on:"):], modifiers)
		default:
			b.readDirective(el, a, name[len("v-"):], modifiers)
		}
	}
	if len(el.Handlers) > 1 {
		sortHandlers(el.Handlers)
	}
}

// reserve makes room for the bindings and handlers that the names of el's attributes promise.
func (b *builder) reserve(el *Element) {
	var bindings, handlers int
	for i := range el.Attrs {
		switch name := el.Attrs[i].Name; {
		case el.Attrs[i].Consumed:
		case name[0] == '@' || strings.HasPrefix(name, "v-on:"):
			handlers++
		case !strings.HasPrefix(name, "v-") || strings.HasPrefix(name, "v-bind:"):
			bindings++
		}
	}
	if bindings > 0 {
		el.Bindings = append(b.bindings.Make(len(el.Bindings) + bindings)[:0], el.Bindings...)
	}
	if handlers > 0 {
		el.Handlers = b.handlers.Make(handlers)[:0]
	}
}

// bind adds a binding. It fills the room in place, as storing a whole struct costs more.
func (e *Element) bind(r Range, name, value string) *Binding {
	n := len(e.Bindings)
	if n == cap(e.Bindings) {
		e.Bindings = slices.Grow(e.Bindings, 1)
	}
	e.Bindings = e.Bindings[:n+1]
	b := &e.Bindings[n]
	b.Range, b.Name, b.Value = r, name, value
	return b
}

func sortHandlers(handlers []Handler) {
	var native []Handler
	own := 0
	for _, h := range handlers {
		if h.Native {
			native = append(native, h)
		} else {
			handlers[own] = h
			own++
		}
	}
	copy(handlers[own:], native)
	groupByKey(handlers[:own], eventOf)
	groupByKey(handlers[own:], eventOf)
}

func eventOf(h *Handler) string { return h.Event }

// cutModifiers takes each ".word" after the last "]" out of a name. A dot without a word stays.
func (b *builder) cutModifiers(name string) (string, []string) {
	from := strings.LastIndexByte(name, ']') + 1
	dot := strings.IndexByte(name[from:], '.')
	if dot < 0 {
		return name, nil
	}
	name, rest := name[:from+dot], name[from+dot+1:]
	dots := 1 + strings.Count(rest, ".")
	modifiers := b.words.Make(dots)[:0]
	for range dots {
		var word string
		if word, rest, _ = strings.Cut(rest, "."); word != "" {
			modifiers = append(modifiers, word)
		}
	}
	if lone := dots - len(modifiers); lone > 0 {
		name += strings.Repeat(".", lone)
	}
	if len(modifiers) == 0 {
		return name, nil
	}
	return name, asObject(modifiers, func(s *string) string { return *s })
}

// unbracket returns the expression in a dynamic argument, or else the argument as it is.
func unbracket(arg string) (string, bool) {
	if len(arg) >= 2 && arg[0] == '[' && arg[len(arg)-1] == ']' && firstLine(arg) == arg {
		return arg[1 : len(arg)-1], true
	}
	return arg, false
}

func (b *builder) readStatic(el *Element, a *Attribute) {
	if b.delimiters.occurIn(a.Value) {
		b.reportInterpolation(a, atNode(a))
	}
	el.bind(a.Range, a.Name, b.literal(a))
	// Browsers read the attribute "muted" only when they parse HTML.
	if a.Name == "muted" && el.Tag == "video" && el.Component == "" {
		el.bind(a.Range, a.Name, "true").Prop = true
	}
}

func (b *builder) readBinding(el *Element, a *Attribute, arg string, modifiers []string) {
	name, dynamic := unbracket(arg)
	value, prop := b.expression(a.Value), false
	if value == "" {
		b.report(EmptyBinding, place{at: a.Range, vue: nowhere}, `"%s" needs an expression as its value`, a.Name)
	}
	if modifiers != nil {
		if prop = slices.Contains(modifiers, "prop"); prop && !dynamic {
			if name = b.camelized("", name); name == "innerHtml" {
				name = "innerHTML"
			}
		}
		if slices.Contains(modifiers, "camel") && !dynamic {
			name = b.camelized("", name)
		}
		if slices.Contains(modifiers, "sync") {
			b.addSync(el, a, name, value, dynamic)
		}
	}
	prop = prop || el.Component == "" && needsProp(el.Tag, b.roles.value(roleType), name)
	binding := el.bind(a.Range, name, value)
	binding.Dynamic, binding.Prop = dynamic, prop
}

func (b *builder) camelized(prefix, name string) string {
	b.fresh().add(prefix)
	b.scratch.camelize(name)
	return b.keep(b.scratch)
}

// addSync listens for the update of a bound property, under both spellings of its name.
func (b *builder) addSync(el *Element, a *Attribute, name, target string, dynamic bool) {
	const prefix = "update:"
	b.fresh().assignment(target, "$event")
	h := Handler{Range: a.Range, Value: b.keep(b.scratch), Dynamic: dynamic}
	if dynamic {
		h.Event = b.joined(`"update:"+(`, name, ")")
	} else {
		h.Event = b.camelized(prefix, name)
		if hyphenated := hyphenate(name); hyphenated != h.Event[len(prefix):] {
			el.Handlers = append(el.Handlers, h)
			h.Event = b.joined(prefix, hyphenated)
		}
	}
	el.Handlers = append(el.Handlers, h)
}

func (b *builder) readHandler(el *Element, a *Attribute, arg string, modifiers []string) {
	h := Handler{Range: a.Range, Value: trim(a.Value), Modifiers: modifiers}
	h.Event, h.Dynamic = unbracket(arg)
	if modifiers != nil {
		if slices.Contains(modifiers, "prevent") && slices.Contains(modifiers, "passive") {
			b.report(PassiveAndPrevent, atNode(a), "a .passive listener cannot .prevent; remove one of the two")
		}
		b.foldModifiers(&h)
	}
	el.Handlers = append(el.Handlers, h)
}

// foldModifiers applies the modifiers that decide which event is listened for, and how.
func (b *builder) foldModifiers(h *Handler) {
	has := func(modifier string) bool { return slices.Contains(h.Modifiers, modifier) }
	take := func(modifier string) bool {
		i := slices.Index(h.Modifiers, modifier)
		if i >= 0 {
			h.Modifiers = slices.Delete(h.Modifiers, i, i+1)
		}
		return i >= 0
	}
	// Browsers fire "click" for the left button only.
	if right := has("right"); right || has("middle") {
		substitute := "mouseup"
		if right {
			substitute = "contextmenu"
		}
		if h.Dynamic {
			h.Event = b.joined("(", h.Event, ")==='click'?'", substitute, "':(", h.Event, ")")
		} else if h.Event == "click" {
			h.Event = substitute
			take("right")
		}
	}
	for _, option := range [...]struct{ modifier, mark string }{{"capture", "!"}, {"once", "~"}, {"passive", "&"}} {
		switch {
		case !take(option.modifier):
		case h.Dynamic:
			h.Event = b.joined("_p(", h.Event, `,"`, option.mark, `")`)
		default:
			h.Event = b.joined(option.mark, h.Event)
		}
	}
	h.Native = take("native")
}

func (b *builder) readDirective(el *Element, a *Attribute, name string, modifiers []string) {
	d := Directive{Range: a.Range, Name: name, RawName: a.Name, Value: a.Value, Modifiers: modifiers}
	colon := -1 // the first on the name's last line
	for i := len(name) - 1; i >= 0 && !lineEndAt(name, i); i-- {
		if name[i] == ':' {
			colon = i
		}
	}
	if d.HasArg = colon >= 0; d.HasArg && colon+1 < len(name) {
		d.Name = name[:colon]
		d.Arg, d.Dynamic = unbracket(name[colon+1:])
	}
	if el.Directives == nil {
		el.Directives = b.directives.Make(1)[:0]
	}
	el.Directives = append(el.Directives, d)
	if d.Name == "model" && (el.For != nil || b.loops > 0) {
		b.checkModelTarget(el, a)
	}
}

// checkModelTarget reports a v-model once for each loop around it whose alias it writes to.
func (b *builder) checkModelTarget(el *Element, a *Attribute) {
	if b.aliases == nil {
		b.aliases = map[string]int{}
		for _, outer := range b.open {
			if outer.loops() {
				b.aliases[outer.For.Alias]++
			}
		}
	}
	count := b.aliases[a.Value]
	if el.loops() && el.For.Alias == a.Value {
		count++
	}
	p := place{at: a.Range, vue: atAttr(el, b.roles.find(roleModel)).vue}
	for ; count > 0 && !b.full(); count-- {
		b.report(ModelOnLoopAlias, p, `v-model="%s" writes to a loop's variable, and never to its list; bind a property of the item`, a.Value)
	}
	b.errors.Omitted += count
}
