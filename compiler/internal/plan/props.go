package plan

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/internal/tree/tagname"
	"github.com/vuelex/vuelex/tree"
)

// host is the element whose attributes become props.
type host struct {
	element *tree.Element
	summary
	hasChildren bool
	dynamic     bool    // it is a <component :is>
	persisted   bool    // it is a transition around a v-show
	markup      *Markup // it is a native element on the server
	asHTML      bool    // its props become attributes on the server, so that listeners are left out
	separate    bool    // and each is written by itself, so that none are merged
	field       field   // once a v-model has needed it
}

func (h *host) isComponent() bool { return h.element.Kind == tree.Component }

// propList is the props of the element in hand, and what they add up to.
type propList struct {
	list    []Prop
	runs    int
	closed  bool // the next prop starts a run
	run     int  // where the last run starts in list
	inRun   nameindex.Index
	dynamic nameindex.Set

	flags          PatchFlags
	block          Block
	needsPatch     bool
	unknownNames   bool
	computed       bool
	bindings       code.Constness // of all that v-bind binds
	anyDirective   bool           // Vue sees one, as it does in a style attribute
	directives     []Directive
	firstDirective *tree.Attribute // of those
}

func (l *propList) reset() {
	l.list, l.directives = l.list[:0], l.directives[:0]
	l.runs, l.closed, l.flags, l.block, l.bindings, l.firstDirective = 0, true, 0, NoBlock, code.Foldable, nil
	l.needsPatch, l.unknownNames, l.computed, l.anyDirective = false, false, false, false
	l.dynamic.Reset()
}

// addProps gives e the props and directives that p.attrs come to, and says how it must be patched.
func (p *Planner) addProps(e *Element, h *host) {
	p.makeProps(&e.Props, h)
	e.HasAttrs = len(p.attrs) > 0
	l := &p.props
	e.Directives, e.Dynamic = p.directives.Keep(l.directives), p.names.Keep(l.dynamic.Names)
	e.Flags, e.Block = l.flags, l.block
	e.NeedsPatch = (l.needsPatch || len(l.directives) > 0) && l.flags&^NeedHydration == 0
	if e.NeedsPatch && e.Block == NoBlock {
		e.Flags |= NeedPatch
	}
}

// makeProps turns p.attrs into props. What else they come to is left in p.props.
func (p *Planner) makeProps(props *Props, h *host) {
	l := &p.props
	l.reset()
	var hydrated PatchFlags
	shown := -1
	for i := range p.attrs {
		a := &p.attrs[i]
		l.anyDirective = l.anyDirective || a.role != plain
		if a.role == vShow && h.markup != nil && shown < 0 {
			shown = i // it comes last, so that no other style undoes it
			continue
		}
		if a.role == vBind && hasModifier(a.Directive, "prop") && a.arg.Present() {
			hydrated = NeedHydration
		}
		p.addAttribute(a, h)
	}
	if h.persisted {
		p.add(h, &Prop{Key: named("persisted")})
	}
	if p.target == server {
		p.addInherited(h)
	}
	if shown >= 0 {
		p.addAttribute(&p.attrs[shown], h)
	}
	if l.unknownNames {
		l.flags = PatchAllProps
	} else if len(l.dynamic.Names) > 0 {
		l.flags |= PatchProps
	}
	l.flags |= hydrated
	props.List, props.Runs, props.Computed, props.Const = p.propLists.Keep(l.list), l.runs, l.computed, code.Foldable
	if p.target == browser && l.runs == 1 && !l.computed {
		p.normalize(props)
	}
}

func named(name string) Key { return Key{Argument: Argument{Name: name}} }

func (p *Planner) addAttribute(a *attribute, h *host) {
	if h.separate && h.element.Tag == "input" && isCheckboxValue(a) {
		return
	}
	switch a.role {
	case plain:
		p.addPlain(a.Attribute, h)
	case vBind:
		p.addBinding(a, h)
	case vOn:
		if !h.asHTML {
			p.addListener(a, h)
		}
	case vModel:
		p.addModel(a, h)
	case vShow:
		p.addShow(a, h)
	case vHTML, vText:
		if p.target != server {
			p.addContent(a, h)
		}
	case vSlot:
		if !h.isComponent() && !h.separate {
			p.reportMisplacedSlot(a.Attribute)
		}
	case vCustom:
		p.addDirective(a, p.directiveTag(a.Directive.Name))
		if h.hasChildren {
			p.props.block = BlockAlways
		}
	}
}

func (p *Planner) reportMisplacedSlot(a *tree.Attribute) {
	p.report(mistake.MisplacedSlot, a.Range, "%s works only on a component, or on a <template> directly inside one", message.Clip(a.Name))
}

func (p *Planner) addDirective(a *attribute, tag Tag) {
	l := &p.props
	if l.firstDirective == nil {
		l.firstDirective = a.Attribute
	}
	l.directives = append(l.directives, Directive{Tag: tag, Value: a.value, Arg: a.arg, Modifiers: a.Directive.Modifiers})
}

func (p *Planner) addPlain(a *tree.Attribute, h *host) {
	prop := Prop{Key: named(a.Name), Text: a.Value, Source: a}
	if h.element.Kind == tree.Slot {
		prop.Key.Name = casing.Camel(a.Name)
	} else if a.Name == "style" && hasValue(a) {
		prop.Form, p.props.anyDirective = Style, true
		p.spendOnList(a.Value, ";")
	} else if url := p.assetURL(h.element.Tag, a); url != nil {
		if len(url.Parts) == 1 && url.Parts[0].Import < 0 && url.Const == code.Varying {
			prop.Text = url.Parts[0].Text
		} else {
			prop.Form, prop.Extra, p.props.anyDirective = Asset, p.extras.Put(Extra{URL: url}), true
			p.props.bindings = min(p.props.bindings, url.Const)
		}
	}
	switch {
	case h.separate:
	case a.Name == "is" && (tagname.IsDynamic(h.element.Tag) || strings.HasPrefix(a.Value, "vue:")):
		return
	case a.Name == "ref":
		p.props.needsPatch = true
		p.markRefInLoop(h)
		if p.Bindings.Inline && code.MayBeRef(p.Bindings.Kinds[a.Value]) {
			p.add(h, &Prop{Key: named("ref_key"), Text: a.Value})
			prop.Form = Variable
		}
	}
	p.add(h, &prop)
}

// markRefInLoop tells the runtime to gather the refs of a loop in an array.
func (p *Planner) markRefInLoop(h *host) {
	if p.loops > 0 && !h.separate {
		p.add(h, &Prop{Key: named("ref_for"), Form: Variable, Text: "true"})
	}
}

func (p *Planner) addBinding(a *attribute, h *host) {
	l := &p.props
	switch {
	case a.value == nil:
		p.reportNoBinding(a.Attribute)
		return
	case !a.arg.Present():
		l.closed = true
		p.markRefInLoop(h)
		l.addRun(&Prop{Form: Spread, Expr: a.value, Source: a.Attribute})
		return
	case a.arg.Name == "is" && tagname.IsDynamic(h.element.Tag):
		return
	case h.separate && a.arg.Name == "value" && h.element.Tag == "textarea":
		return // it is the content
	case isBlankCode(a.Attribute) && hasValue(a.Attribute):
		p.reportNoBinding(a.Attribute)
	case a.arg.Name == "key":
		l.block = max(l.block, BlockToSwap)
	case a.arg.Name == "ref":
		p.markRefInLoop(h)
	}
	l.bindings = min(l.bindings, a.value.Const)
	var prop Prop
	prop.Key.Argument, prop.Key.Form, prop.Form, prop.Expr, prop.Source = a.arg, KeyOfBinding, Bound, a.value, a.Attribute
	if len(a.Directive.Modifiers) > 0 {
		p.modifyKey(&prop.Key, a.Directive)
	}
	p.addWatched(h, &prop, a.value.Const)
}

func (p *Planner) modifyKey(key *Key, d *tree.Directive) {
	key.Camel = hasModifier(d, "camel")
	if key.Camel {
		key.Name = casing.Camel(key.Name)
	}
	if p.target != browser {
		return
	}
	for _, force := range [...]struct{ modifier, prefix string }{{"prop", "."}, {"attr", "^"}} {
		if hasModifier(d, force.modifier) {
			key.Prefix = force.prefix[0]
			if key.Expr == nil {
				key.Name = force.prefix + key.Name
			}
		}
	}
}

func (p *Planner) addShow(a *attribute, h *host) {
	switch {
	case a.value == nil:
		p.report(mistake.ShowWithoutValue, a.Range, `v-show has no condition; add one, as in v-show="ok"`)
	case p.target == server:
		p.add(h, &Prop{Key: named("style"), Form: ShowStyle, Expr: a.value, Source: a.Attribute})
	}
	if p.target != server {
		p.addDirective(a, Tag{Form: BuiltIn, Helper: code.VShow})
	}
}

// addContent adds the prop of v-html or v-text.
func (p *Planner) addContent(a *attribute, h *host) {
	var noValue, withChildren tree.Code = mistake.HTMLWithoutValue, mistake.HTMLWithChildren
	name := "innerHTML"
	if a.role == vText {
		noValue, withChildren, name = mistake.TextWithoutValue, mistake.TextWithChildren, "textContent"
	}
	if h.hasChildren {
		h.hasChildren = false // Vue drops them, and so reports them once
		p.report(withChildren, a.Range, "v-%s replaces the content of its element; remove the content, or the directive", a.Directive.Name)
	}
	if a.value == nil {
		p.report(noValue, a.Range, `v-%s has no value; add one, as in v-%[1]s="content"`, a.Directive.Name)
		return
	}
	prop := Prop{Key: named(name), Form: Bound, Expr: a.value, Source: a.Attribute}
	if a.role == vText && a.value.Const == code.Varying {
		prop.Form = Display
	}
	p.addWatched(h, &prop, a.value.Const)
}

// addWatched adds a prop from a directive, and notes how it must be patched.
func (p *Planner) addWatched(h *host, prop *Prop, constness code.Constness) {
	p.props.watch(h, prop, constness)
	p.add(h, prop)
}

func (l *propList) watch(h *host, prop *Prop, constness code.Constness) {
	name := prop.Key.Name
	if prop.Key.Expr != nil {
		l.unknownNames = true
		l.computed = l.computed || prop.Form != Handler
		return
	}
	if isEvent(name) {
		if isVnodeHook(name) {
			l.needsPatch = true
		} else if (!h.isComponent() || h.dynamic) && !strings.EqualFold(name, "onClick") && name != "onUpdate:modelValue" {
			l.flags |= NeedHydration
		}
	}
	switch {
	case name == "ref":
		l.needsPatch = true
	case prop.Cached || constness > code.Varying, name == "key":
	case name == "class" && !h.isComponent():
		l.flags |= PatchClass
	case name == "style" && !h.isComponent():
		l.flags |= PatchStyle
	default:
		l.dynamic.Add(name)
	}
}

// isEvent reports whether a prop is a listener: "on", and then no small letter.
func isEvent(name string) bool {
	return len(name) > 2 && name[:2] == "on" && name[2]-'a' >= 26
}

func isVnodeHook(name string) bool {
	switch name {
	case "onVnodeBeforeMount", "onVnodeMounted", "onVnodeBeforeUpdate", "onVnodeUpdated", "onVnodeBeforeUnmount", "onVnodeUnmounted":
		return true
	}
	return false
}

// add appends a prop to the last run. A second class, style or listener of a name joins the first, and any other is dropped.
func (p *Planner) add(h *host, prop *Prop) {
	l := &p.props
	if l.closed {
		prop.Opens, l.closed = true, false
		l.runs++
		l.run, l.inRun = len(l.list), nameindex.Index{}
	}
	name := prop.Key.Name
	if prop.Key.Expr == nil && (!h.separate || isStyleObject(prop)) {
		nameOf := func(prop *Prop) string { return prop.Key.Name }
		if h.separate {
			nameOf = nameIfStyleObject
		}
		if i, twice := nameindex.Find(&l.inRun, l.list[l.run:], nameOf, name); twice {
			if name == "class" || name == "style" || isEvent(name) {
				l.list[l.run+i].join(p.propLists.Put(*prop))
			}
			return
		}
	}
	l.list = append(l.list, *prop)
}

// isStyleObject is false for a style without a value, which the server writes by itself.
func isStyleObject(prop *Prop) bool { return prop.Key.Name == "style" && prop.Form != String }

func nameIfStyleObject(prop *Prop) string {
	if isStyleObject(prop) {
		return prop.Key.Name
	}
	return ""
}

func (prop *Prop) join(next *Prop) {
	if prop.last == nil {
		prop.Next = next
	} else {
		prop.last.Next = next
	}
	prop.last = next
}

// addRun appends a prop that is merged by itself.
func (l *propList) addRun(prop *Prop) {
	prop.Opens, l.closed, l.unknownNames = true, true, true
	l.runs++
	l.list = append(l.list, *prop)
}

// normalize decides for props that are one object with known names which need normalizing, and how constant they are.
func (p *Planner) normalize(props *Props) {
	for i := range props.List {
		prop := &props.List[i]
		switch several := prop.Next != nil; {
		case prop.Key.Name == "class" && (several || prop.Form != String):
			prop.Normalizer = code.NormalizeClass
		case prop.Key.Name == "style" && (several || prop.Expr != nil && mayBeArray(prop.Expr)):
			prop.Normalizer = code.NormalizeStyle
		}
		props.Const = min(props.Const, prop.Constness())
	}
}

func mayBeArray(e *code.Expr) bool {
	return e.Const == code.Varying || e.Simple() && strings.HasPrefix(jstext.TrimStart(e.Text), "[")
}

// Constness says whether the value may be hoisted. Vue looks into none that it has put together itself.
func (prop *Prop) Constness() code.Constness {
	switch {
	case prop.Next != nil || prop.Cached:
	case prop.Form == String || prop.Form == Style:
		return code.Foldable
	case prop.Form == Asset:
		return prop.Extra.URL.Const
	case prop.Form == Bound && prop.Expr.Simple():
		return prop.Expr.Const
	case prop.Form == Handler && prop.Expr != nil && prop.Expr.Simple() && prop.Expr.Shape != code.Other && prop.wrappers() == 0:
		return prop.Expr.Const
	}
	return code.Varying
}
