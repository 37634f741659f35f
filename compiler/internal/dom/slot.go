package dom

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
)

// Slots writes the slots of a component, each by a call of function.
func (w *Writer) Slots(slots *plan.Slots, function func(*plan.Slot)) {
	if len(slots.Optional) > 0 {
		w.Call(code.CreateSlots)
	}
	w.Open("{")
	for n, s := range slots.Fixed {
		w.item(n)
		if s.Name.Expr == nil {
			w.Retell(s.Range)
			w.Key(s.Name.Name)
		} else {
			w.Byte('[')
			w.Operand(s.Name.Expr)
			w.Byte(']')
		}
		w.Write(": ")
		function(s)
	}
	w.item(len(slots.Fixed))
	w.Write("_: ")
	w.Int(int(slots.Stability))
	w.End("}")
	if len(slots.Optional) > 0 {
		w.optionalSlots(slots.Optional, function)
	}
}

func (w *Writer) optionalSlots(list []*plan.Slot, function func(*plan.Slot)) {
	w.Open(", [")
	for n, s := range list {
		if s.When == plan.If || s.When == plan.ForEach {
			w.item(n)
		}
		switch s.When {
		case plan.ForEach:
			w.OpenLoop(code.RenderList, &s.Loop, "")
			w.Line()
			w.Write("return ")
			w.optionalSlot(s, function)
			w.End("})")
		case plan.Else:
			w.optionalSlot(s, function)
		default:
			w.Wrapped(s.If)
			w.Write(" ? ")
			w.optionalSlot(s, function)
			w.Write(" : ")
			if n+1 == len(list) || list[n+1].When == plan.If || list[n+1].When == plan.ForEach {
				w.Write("undefined")
			}
		}
	}
	w.End("])")
}

func (w *Writer) optionalSlot(s *plan.Slot, function func(*plan.Slot)) {
	w.Write("{ name: ")
	w.argument(s.Name)
	w.Write(", fn: ")
	function(s)
	if s.When != plan.ForEach {
		w.Write(`, key: "`)
		w.Int(s.Key)
		w.Byte('"')
	}
	w.Write(" }")
}

func (w *Writer) slotFunction(s *plan.Slot, cacheWhole bool) {
	w.Call(code.WithCtx)
	w.Byte('(')
	if s.Params != nil {
		w.Expr(s.Params)
	}
	w.Write(") => ")
	if cacheWhole {
		w.list(s.Children, wholeList)
	} else {
		w.list(s.Children, eachNode)
	}
	w.Byte(')')
}

// OpenOutlet starts the call of a helper that renders a <slot>, through the slot's name.
func (w *Writer) OpenOutlet(helper code.Helper, o *plan.Outlet) {
	w.Mark(o.Start)
	w.Call(helper)
	w.Write("_ctx.$slots, ")
	if o.Name.Source != nil {
		w.Retell(o.Name.Source.Range)
	}
	w.Value(&o.Name)
}

func (w *Writer) outlet(o *plan.Outlet, k key) {
	once := 0
	if o.Once {
		once = w.openOnce()
	}
	unscoped := w.Plan.ScopeID != "" && w.Plan.NoSlotted
	keyed := k.given && (o.Props.Runs > 1 || !hasOwnKey(&o.Props))
	w.OpenOutlet(code.RenderSlot, o)
	args := arguments{w: w, absent: "undefined"}
	if args.next(len(o.Props.List) > 0 || len(o.Children) > 0 || unscoped || keyed) {
		w.props(&o.Props, key{})
	}
	if args.next(len(o.Children) > 0) {
		w.Write("() => ")
		w.list(o.Children, eachNode)
	}
	if args.next(unscoped) {
		w.Write("true")
	}
	if args.next(keyed) {
		w.key(k)
	}
	w.Byte(')')
	if o.Once {
		w.closeOnce(once)
	}
}
