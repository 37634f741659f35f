package ssr

import (
	"slices"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
)

func (w *writer) component(e *plan.Element) {
	switch e.Tag.Helper {
	case code.NoHelper:
		w.userComponent(e)
	case code.Teleport:
		w.teleport(e)
	case code.Suspense:
		w.suspense(e)
	case code.TransitionGroup:
		w.transitionGroup(e)
	case code.Transition:
		w.transition(e)
	default:
		w.nodes(e.Children, marked)
	}
}

func (w *writer) userComponent(e *plan.Element) {
	dynamic := e.Tag.Form == plan.Dynamic // so it may turn out to be an element
	w.statement("")
	w.Mark(e.Start)
	if dynamic {
		w.Call(code.SSRRenderVNode)
		w.Write("_push, ")
		w.Call(code.CreateVNode)
	} else {
		w.Write("_push(")
		w.Call(code.SSRRenderComponent)
	}
	w.Tag(&e.Tag)
	w.Write(", ")
	if hasProps(e) {
		w.allProps(e)
	} else {
		w.Write("null")
	}
	w.Write(", ")
	if e.Slots != nil {
		w.Slots(e.Slots, w.slot)
	} else {
		w.Write("null")
	}
	if dynamic {
		w.Byte(')')
	}
	w.Write(", _parent")
	if w.inSlot {
		w.Write(", _scopeId")
	}
	w.Byte(')')
	if !dynamic {
		w.Byte(')')
	}
}

// slot writes a function that pushes HTML, or gives nodes to a component that was not compiled for the server.
func (w *writer) slot(s *plan.Slot) {
	w.Call(code.WithCtx)
	w.Byte('(')
	if s.Params != nil {
		w.Expr(s.Params)
	} else {
		w.Byte('_')
	}
	w.Open(", _push, _parent, _scopeId) => {")
	w.statement("")
	w.Open("if (_push) {")
	outer := w.inSlot
	w.inSlot = true
	for _, n := range s.Children {
		if e, ok := n.(*plan.Element); ok && isTransparent(e.Tag.Helper) {
			w.markup("") // Vue pushes something before each of these, if only nothing
		}
		w.nodes([]plan.Node{n}, marked)
	}
	w.inSlot = outer
	w.close("}")
	w.Open(" else {")
	w.statement("return ")
	w.Fallback(s.Fallback)
	w.End("}")
	w.End("})")
}

func isTransparent(h code.Helper) bool {
	return h == code.Transition || h == code.KeepAlive || h == code.BaseTransition
}

// function writes nodes as a function with some parameters.
func (w *writer) function(params string, nodes []plan.Node) {
	w.Write(params)
	w.Open(" => {")
	w.nodes(nodes, marked)
	w.close("}")
}

func (w *writer) teleport(e *plan.Element) {
	w.statement("")
	w.Call(code.SSRRenderTeleport)
	w.function("_push, (_push)", e.Children)
	w.Write(", ")
	w.Value(e.BuiltInProps.To)
	w.Write(", ")
	w.ValueOr(e.BuiltInProps.Disabled, "false")
	w.Write(", _parent)")
}

func (w *writer) suspense(e *plan.Element) {
	if e.Slots == nil {
		return
	}
	w.statement("")
	w.Call(code.SSRRenderSuspense)
	w.Write("_push, ")
	w.Slots(e.Slots, func(s *plan.Slot) { w.function("()", s.Children) })
	w.Byte(')')
}

func (w *writer) transition(e *plan.Element) {
	content := slices.DeleteFunc(slices.Clone(e.Children), func(n plan.Node) bool {
		_, comment := n.(*plan.Comment)
		return comment
	})
	if e.BuiltInProps.Appear { // it stays out of sight until the browser can let it appear
		w.markup("<template>")
	}
	w.nodes(content, unbracketed)
	if e.BuiltInProps.Appear {
		w.markup("</template>")
	}
}

func (w *writer) transitionGroup(e *plan.Element) {
	tag := e.BuiltInProps.Tag
	if tag == nil {
		w.fragment(e.Children, bare)
		return
	}
	name := func(before string) {
		w.markup(before)
		if tag.Form == plan.String {
			w.markup(tag.Text)
			return
		}
		w.insert()
		w.Value(tag)
		w.Byte('}')
	}
	name("<")
	if hasProps(e) {
		w.insertCall(code.SSRRenderAttrs)
		w.allProps(e)
		w.Write(")}")
	}
	w.scopeID()
	w.markup(">")
	w.nodes(e.Children, bare)
	name("</")
	w.markup(">")
}

func (w *writer) outlet(o *plan.Outlet) {
	w.statement("")
	if o.InTransition {
		w.OpenOutlet(code.SSRRenderSlotInner, o)
	} else {
		w.OpenOutlet(code.SSRRenderSlot, o)
	}
	w.Write(", ")
	w.Props(&o.Props)
	w.Write(", ")
	if len(o.Children) > 0 {
		w.function("()", o.Children)
	} else {
		w.Write("null")
	}
	w.Write(", _push, _parent")
	scoped := w.Plan.ScopeID != "" && !w.Plan.NoSlotted
	switch {
	case scoped:
		w.Write(", ")
		w.Quote(w.Plan.ScopeID + "-s")
	case o.InTransition:
		w.Write(", null")
	}
	switch {
	case w.inSlot && (scoped || o.InTransition):
		w.Write(" + _scopeId")
	case w.inSlot:
		w.Write(", _scopeId")
	}
	if o.InTransition {
		w.Write(", true")
	}
	w.Byte(')')
}
