package dom

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// element writes an element with its v-once and its v-memo.
func (w *Writer) element(e *plan.Element, s setting) {
	once := 0
	if e.Once {
		once = w.openOnce()
	}
	if e.Memo == nil {
		w.vnode(e, s)
	} else {
		w.memo(e, s)
	}
	if e.Once {
		w.closeOnce(once)
	}
}

func (w *Writer) memo(e *plan.Element, s setting) {
	var loopKey key // which the runtime puts on the node
	if s.key.prop != nil {
		loopKey, s.key = s.key, key{}
	}
	w.Call(code.WithMemo)
	w.Operand(e.Memo)
	w.Write(", () => ")
	w.vnode(e, s)
	w.Write(", _cache, ")
	w.Int(w.takeSlot())
	if loopKey.given {
		w.Write(", undefined, ")
		w.key(loopKey)
	}
	w.Byte(')')
}

// shape decides whether an element is a block where it stands, and with which flags.
func shape(e *plan.Element, s setting) (block bool, flags plan.PatchFlags) {
	block, flags = e.Block != plan.NoBlock, e.Flags
	switch {
	case s.cached:
		return false, plan.Cached
	case s.block == asBlock:
		block = true
	case s.block == inStableLoop && e.Block < plan.BlockAlways:
		block = false
		if e.NeedsPatch && flags&^plan.NeedHydration == 0 {
			flags |= plan.NeedPatch
		}
	case e.Const > code.Varying && !s.sole:
		block = false
	}
	return block || e.Tag.Form == plan.Native && (e.Memo != nil || e.MemoLoop), flags
}

// maker returns the helper that makes a node. The server's runtime is given only the general ones.
func (w *Writer) maker(component, block bool) code.Helper {
	switch general := component || w.Plan.Server; {
	case general && block:
		return code.CreateBlock
	case general:
		return code.CreateVNode
	case block:
		return code.CreateElementBlock
	}
	return code.CreateElementVNode
}

func (w *Writer) vnode(e *plan.Element, s setting) {
	native := e.Tag.Form == plan.Native
	block, flags := shape(e, s)
	exposed := w.optimizing && !e.Once && e.Memo == nil && !e.MemoLoop // Vue's optimizer sees no further than those
	if len(e.Directives) > 0 {
		w.Call(code.WithDirectives)
	}
	if block {
		w.openBlock("")
	}
	w.Retell(tree.Range{Start: e.Start, End: e.Source.NameRange().End})
	w.Call(w.maker(!native, block))
	w.Tag(&e.Tag)

	args := arguments{w: w, absent: "null"}
	if args.next(len(e.Props.List) > 0 || s.key.given) {
		if native && exposed && (s.sole || e.Const == code.Varying) && canHoist(&e.Props, s.key, flags) {
			w.hoist(func() { w.props(&e.Props, s.key) }, true)
		} else {
			w.props(&e.Props, s.key)
		}
	}
	if args.next(len(e.Children) > 0 || e.Slots != nil) {
		w.children(e, exposed)
	}
	if args.next(flags != 0) {
		w.Int(int(flags))
	}
	if args.next(len(e.Dynamic) > 0) {
		if native && exposed {
			w.hoist(func() { w.strings(e.Dynamic) }, true)
		} else {
			w.strings(e.Dynamic)
		}
	}
	w.Byte(')')
	if block {
		w.Byte(')')
	}
	if len(e.Directives) > 0 {
		w.directives(e.Directives)
	}
}

// arguments writes the later arguments of a call, leaving out those at the end that are absent.
type arguments struct {
	w       *Writer
	absent  string
	skipped int
}

// next makes room for an argument if it is present, and reports whether it is.
func (a *arguments) next(present bool) bool {
	if !present {
		a.skipped++
		return false
	}
	a.w.Write(", ")
	for ; a.skipped > 0; a.skipped-- {
		a.w.Write(a.absent)
		a.w.Write(", ")
	}
	return true
}

func canHoist(props *plan.Props, k key, flags plan.PatchFlags) bool {
	if flags != 0 && flags != plan.NeedPatch && flags != plan.PatchText || props.Const < code.Shared {
		return false
	}
	return k.prop == nil || hasOwnKey(props) || k.prop.Constness() >= code.Shared
}

func (w *Writer) children(e *plan.Element, exposed bool) {
	switch {
	case e.BareText:
		w.text(e.Children[0].(*plan.Text))
	case e.Tag.Form == plan.Native && exposed:
		w.list(e.Children, wholeList)
	case e.Tag.Form == plan.Native:
		w.list(e.Children, eachNode)
	case e.Slots == nil:
		w.components++
		w.list(e.Children, eachNode)
		w.components--
	default:
		w.components++
		w.Slots(e.Slots, func(s *plan.Slot) { w.slotFunction(s, exposed && s.Cacheable && len(e.Slots.Optional) == 0) })
		w.components--
	}
}

func (w *Writer) strings(list []string) {
	w.Byte('[')
	for i, s := range list {
		if i > 0 {
			w.Write(", ")
		}
		w.Quote(s)
	}
	w.Byte(']')
}

// Tag writes what an element or a directive is.
func (w *Writer) Tag(t *plan.Tag) {
	switch t.Form {
	case plan.Native:
		w.Quote(t.Name)
	case plan.BuiltIn:
		w.Helper(t.Helper)
	case plan.LookedUp:
		w.Write(t.Name)
	case plan.Dynamic:
		if t.Is.Form == plan.Bound {
			w.CallWith(code.ResolveDynamicComponent, t.Is.Expr)
		} else {
			w.Call(code.ResolveDynamicComponent)
			w.Value(t.Is)
			w.Byte(')')
		}
	case plan.FromSetup:
		w.setupBinding(t)
		if t.Member != "" {
			for _, name := range strings.Split(t.Member, ".") {
				w.Member(name)
			}
		}
	}
}

func (w *Writer) setupBinding(t *plan.Tag) {
	switch inline := w.Bindings.Inline; {
	case t.Kind == script.BindingProps:
		w.Call(code.Unref)
		if inline {
			w.Write("__props")
		} else {
			w.Write("$props")
		}
		w.Index(t.Name)
		w.Byte(')')
	case !inline:
		w.Write("$setup")
		w.Index(t.Name)
	case code.MayBeRef(t.Kind):
		w.Call(code.Unref)
		w.Write(t.Name)
		w.Byte(')')
	default:
		w.Write(t.Name)
	}
}

func (w *Writer) directives(list []plan.Directive) {
	w.Write(", [")
	for i := range list {
		if i > 0 {
			w.Write(", ")
		}
		w.Byte('[')
		w.Directive(&list[i])
		w.Byte(']')
	}
	w.Write("])")
}

// Directive writes a directive, its value, its argument and its modifiers, with commas between them.
func (w *Writer) Directive(d *plan.Directive) {
	w.Tag(&d.Tag)
	args := arguments{w: w, absent: "void 0"}
	// A blank value leaves a hole in the browser's array.
	if args.next(d.Value != nil) && (d.Value.Text != "" || w.Plan.Server && (d.Arg.Present() || len(d.Modifiers) > 0)) {
		w.Operand(d.Value)
	}
	if args.next(d.Arg.Present()) {
		w.argument(d.Arg)
	}
	if args.next(len(d.Modifiers) > 0) {
		w.modifiers(d.Modifiers)
	}
}

func (w *Writer) argument(a plan.Argument) {
	if a.Expr != nil {
		w.Operand(a.Expr)
	} else {
		w.Quote(a.Name)
	}
}

func (w *Writer) modifiers(list []tree.Piece) {
	w.Write("{ ")
	for i, m := range list {
		if i > 0 {
			w.Write(", ")
		}
		w.Key(m.Content)
		w.Write(": true")
	}
	w.Write(" }")
}
