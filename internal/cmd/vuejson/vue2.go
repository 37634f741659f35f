package vuejson

import (
	"slices"

	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// Vue2Tree writes a tree as Vue 2's AST, or null if it has no element.
func Vue2Tree(w *jsonw.Writer, root *vue2.Root) {
	if root.Element == nil {
		w.Null()
		return
	}
	newVue2Writer(w).element(root.Element)
}

type vue2Writer struct {
	*jsonw.Writer
	locator vue2.Locator
}

func newVue2Writer(w *jsonw.Writer) vue2Writer { return vue2Writer{w, vue2.Locator{Lines: w.Lines}} }

// text writes a field unless it is empty.
func (w vue2Writer) text(key, value string) { w.textIf(value != "", key, value) }

func (w vue2Writer) textIf(present bool, key, value string) {
	if present {
		w.Key(key).String(value)
	}
}

func (w vue2Writer) flag(key string, set bool) {
	if set {
		w.Key(key).Bool(true)
	}
}

// close ends an object with a range from the locator.
func (w vue2Writer) close(r vue2.Range) {
	if r.Start != vue2.Absent {
		w.Key("start").Int(int(r.Start))
	}
	if r.End != vue2.Absent {
		w.Key("end").Int(int(r.End))
	}
	w.Close('}')
}

func (w vue2Writer) node(node vue2.Node) {
	switch n := node.(type) {
	case *vue2.Element:
		w.element(n)
		return
	case *vue2.Text:
		w.Open('{').Key("type").Int(3).Key("text").String(n.Content)
		w.flag("static", n.Static)
	case *vue2.Comment:
		w.Open('{').Key("type").Int(3).Key("text").String(n.Content).Key("isComment").Bool(true)
		w.flag("static", n.Static)
	case *vue2.DynamicText:
		w.Open('{').Key("type").Int(2).Key("expression").String(n.Expression).Key("tokens").Open('[')
		for _, token := range n.Tokens {
			if token.Binding {
				w.Open('{').Key("@binding").String(token.Text).Close('}')
			} else {
				w.String(token.Text)
			}
		}
		w.Close(']').Key("text").String(n.Content)
	}
	w.close(w.locator.Node(node))
}

func (w vue2Writer) element(el *vue2.Element) {
	w.Open('{').Key("type").Int(1).Key("tag").String(el.Tag)
	w.textIf(el.Namespace == tree.NamespaceSVG, "ns", "svg")
	w.textIf(el.Namespace == tree.NamespaceMathML, "ns", "math")
	w.attributes(el)
	w.Key("children").Open('[')
	for _, child := range el.Children {
		w.node(child)
	}
	w.Close(']')
	w.controlFlow(el)
	w.slots(el)

	w.text("key", el.Key)
	w.text("ref", el.Ref)
	w.text("component", el.Component)
	w.text("staticClass", el.StaticClass)
	w.text("classBinding", el.ClassBinding)
	w.text("staticStyle", el.StaticStyle)
	w.text("styleBinding", el.StyleBinding)
	w.bindings("attrs", el, func(b vue2.Binding) bool { return !b.Prop && !b.Dynamic })
	w.bindings("dynamicAttrs", el, func(b vue2.Binding) bool { return !b.Prop && b.Dynamic })
	w.bindings("props", el, func(b vue2.Binding) bool { return b.Prop })
	own := el.Handlers
	if first := slices.IndexFunc(own, func(h vue2.Handler) bool { return h.Native }); first >= 0 {
		own = own[:first]
	}
	w.events("events", el, own)
	w.events("nativeEvents", el, el.Handlers[len(own):])
	w.directives(el)

	w.flag("refInFor", el.RefInFor)
	w.flag("inlineTemplate", el.InlineTemplate)
	w.flag("hasBindings", el.HasBindings)
	w.flag("plain", el.Plain)
	w.flag("pre", el.Pre)
	w.flag("forbidden", el.Forbidden)
	w.flag("processed", el.Origin == vue2.TypeBranch && el.Branches != nil)
	w.flag("static", el.Static)
	w.flag("staticRoot", el.StaticRoot)
	w.flag("staticInFor", el.StaticInFor)
	w.close(w.locator.Node(el))
}

func (w vue2Writer) attributes(el *vue2.Element) {
	attribute := func(a *vue2.Attribute) {
		w.Open('{').Key("name").String(a.Name).Key("value").String(a.Value)
		w.close(w.locator.Node(a))
	}
	w.Key("attrsList").Open('[')
	for i := range el.Attrs {
		if a := &el.Attrs[i]; !a.Consumed {
			attribute(a)
		}
	}
	w.Close(']').Key("attrsMap").Open('{')
	for _, a := range el.Attrs {
		w.textIf(!a.Overridden, a.Name, a.Value)
	}
	w.Close('}').Key("rawAttrsMap").Open('{')
	for i := range el.Attrs {
		if a := &el.Attrs[i]; !a.Overridden && el.Origin == vue2.Written {
			w.Key(a.Name)
			attribute(a)
		}
	}
	w.Close('}')
}

func (w vue2Writer) controlFlow(el *vue2.Element) {
	if el.For != nil {
		w.Key("for").String(el.For.Source).Key("alias").String(el.For.Alias)
		for i, name := range el.For.Iterators {
			w.Key([...]string{"iterator1", "iterator2"}[i]).String(name)
		}
	}
	w.text("elseif", el.ElseIf)
	w.flag("else", el.Else)
	w.flag("once", el.Once)
	if el.Branches == nil {
		return
	}
	w.Key("if").String(el.Branches[0].Condition).Key("ifConditions").Open('[')
	for i, branch := range el.Branches {
		// The last copy of an <input> has the input's own v-if, even an empty one.
		ownIf := el.Origin == vue2.TypeBranch && i == 2 &&
			slices.ContainsFunc(el.Attrs, func(a vue2.Attribute) bool { return a.Name == "v-if" })
		w.Open('{')
		w.textIf(branch.Condition != "" || ownIf, "exp", branch.Condition)
		if branch.Element != el {
			w.Key("block")
			w.element(branch.Element)
		}
		w.Close('}')
	}
	w.Close(']')
}

// slots writes the fields of slots. Vue has each as "" if an attribute gave it nothing.
func (w vue2Writer) slots(el *vue2.Element) {
	if el.Tag == "slot" && !el.Verbatim {
		short := el.Attr(":name")
		bound := short != nil && short.Value != "" || el.Attr("v-bind:name") != nil
		w.textIf(el.SlotName != "" || bound, "slotName", el.SlotName)
	}
	emptyScope := el.Tag == "template" && !el.Verbatim && el.Attr("slot-scope") != nil
	w.textIf(el.SlotScope != "" || emptyScope, "slotScope", el.SlotScope)
	w.textIf(el.SlotTarget != "" || el.SlotTargetDynamic, "slotTarget", el.SlotTarget)
	w.flag("slotTargetDynamic", el.SlotTargetDynamic)
	if el.ScopedSlots == nil {
		return
	}
	w.Key("scopedSlots").Open('{')
	for _, slot := range el.ScopedSlots {
		if slot.SlotTarget == "" && slot.Origin != vue2.SlotWrapper {
			w.Key(`"default"`)
		} else {
			w.Key(slot.SlotTarget)
		}
		w.element(slot)
	}
	w.Close('}')
}

func (w vue2Writer) bindings(key string, el *vue2.Element, belongs func(vue2.Binding) bool) {
	if !slices.ContainsFunc(el.Bindings, belongs) {
		return
	}
	w.Key(key).Open('[')
	for _, b := range el.Bindings {
		if !belongs(b) {
			continue
		}
		w.Open('{').Key("name").String(b.Name).Key("value").String(b.Value)
		w.flag("dynamic", b.Dynamic)
		w.close(w.locator.Part(el, b.Range))
	}
	w.Close(']')
}

// events writes an event's one handler as it is, and several as an array.
func (w vue2Writer) events(key string, el *vue2.Element, handlers []vue2.Handler) {
	if len(handlers) == 0 {
		return
	}
	w.Key(key).Open('{')
	for i, h := range handlers {
		first := i == 0 || handlers[i-1].Event != h.Event
		last := i+1 == len(handlers) || handlers[i+1].Event != h.Event
		if first {
			w.Key(h.Event)
		}
		if first && !last {
			w.Open('[')
		}
		w.Open('{').Key("value").String(h.Value)
		w.flag("dynamic", h.Dynamic)
		w.modifiers(h.Modifiers)
		w.close(w.locator.Part(el, h.Range))
		if last && !first {
			w.Close(']')
		}
	}
	w.Close('}')
}

func (w vue2Writer) directives(el *vue2.Element) {
	if len(el.Directives) == 0 {
		return
	}
	w.Key("directives").Open('[')
	for _, d := range el.Directives {
		w.Open('{').Key("name").String(d.Name).Key("rawName").String(d.RawName).Key("value").String(d.Value)
		w.textIf(d.HasArg, "arg", d.Arg)
		w.flag("isDynamicArg", d.Dynamic)
		w.modifiers(d.Modifiers)
		w.close(w.locator.Part(el, d.Range))
	}
	w.Close(']')
}

func (w vue2Writer) modifiers(modifiers []string) {
	if modifiers == nil {
		return
	}
	w.Key("modifiers").Open('{')
	for _, modifier := range modifiers {
		w.flag(modifier, true)
	}
	w.Close('}')
}
