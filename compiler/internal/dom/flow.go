package dom

import (
	"slices"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
)

func (w *Writer) conditional(c *plan.Conditional) {
	once := 0
	if c.Once {
		once = w.openOnce()
	}
	w.Open("")
	for i := range c.Branches {
		b := &c.Branches[i]
		if b.If != nil {
			w.Wrapped(b.If)
			w.Line()
			w.Write("? ")
		}
		w.branch(b)
		if b.If != nil {
			w.Line()
			w.Write(": ")
		}
	}
	if c.Branches[len(c.Branches)-1].If != nil {
		w.Call(code.CreateCommentVNode)
		if w.Plan.Production {
			w.Write(`"", true)`)
		} else {
			w.Write(`"v-if", true)`)
		}
	}
	w.depth--
	if c.Once {
		w.closeOnce(once)
	}
}

func (w *Writer) branch(b *plan.Branch) {
	k := key{given: true, branch: b.Key}
	if len(b.Children) == 1 {
		switch b.Children[0].(type) {
		case *plan.Element, *plan.Outlet, *plan.Loop:
			w.node(b.Children[0], setting{block: asBlock, key: k, sole: true})
			return
		}
	}
	_, count := content(b.Children)
	w.fragment(b.Children, k, cachingUnless(b.Sole), count == 1 && !b.Template)
}

func (w *Writer) loop(l *plan.Loop, k key) {
	once := 0
	if l.Once {
		once = w.openOnce()
	}
	flags, untracked := plan.UnkeyedFragment, "true"
	if l.Stable() {
		flags, untracked = plan.StableFragment, ""
	} else if l.Keyed {
		flags = plan.KeyedFragment
	}
	w.Mark(l.Start)
	w.openFragment(k, untracked)
	if l.Memo != nil {
		w.memoizedList(l)
	} else {
		w.OpenLoop(code.RenderList, &l.Header, "")
		w.Line()
		w.Write("return ")
		w.iteration(l)
		w.End("})")
	}
	w.closeFragment(flags)
	if l.Once {
		w.closeOnce(once)
	}
}

// OpenLoop starts the call of a helper that takes a list and a function, up to the body of that.
// If last is not empty, the function has it as its fourth parameter.
func (w *Writer) OpenLoop(helper code.Helper, h *plan.Header, last string) {
	w.Call(helper)
	w.Operand(h.Source)
	w.Write(", (")
	count := len(h.Aliases)
	for last == "" && count > 0 && h.Aliases[count-1] == nil {
		count--
	}
	for i, alias := range h.Aliases[:count] {
		if i > 0 {
			w.Write(", ")
		}
		if alias != nil {
			w.Expr(alias)
		} else {
			w.Write(unusedName(h, "___"[:i+1]))
		}
	}
	if last != "" {
		w.Write(", ")
		w.Write(last)
	}
	w.Open(") => {")
}

// unusedName returns the name for a parameter that is left out, changed if an alias has it.
func unusedName(h *plan.Header, name string) string {
	declares := func(e *code.Expr) bool {
		return e != nil && slices.ContainsFunc(e.Names, func(n code.Name) bool { return n.Role == code.Declared && n.Text == name })
	}
	for slices.ContainsFunc(h.Aliases[:], declares) {
		name += "$"
	}
	return name
}

// iteration writes the node that a loop makes for each item.
func (w *Writer) iteration(l *plan.Loop) {
	var k key
	if l.Template && l.Key != nil {
		k = key{given: true, prop: l.Key}
	}
	rule := asBlock
	if l.Stable() {
		rule = inStableLoop
	}
	if len(l.Children) == 1 {
		switch n := l.Children[0]; n.(type) {
		case *plan.Element, *plan.Outlet:
			w.node(n, setting{block: blockUnlessWrapped(n, rule), key: k, sole: true})
			return
		}
	}
	w.fragment(l.Children, k, cachingUnless(len(l.Children) == 1), false)
}

// memoizedList writes the list of a loop with v-memo, whose iterations may give what they gave before.
func (w *Writer) memoizedList(l *plan.Loop) {
	w.OpenLoop(code.RenderList, &l.Header, "_cached")
	w.Line()
	w.Write("const _memo = ")
	w.Wrapped(l.Memo)
	w.Line()
	w.Write("if (_cached && _cached.el && ")
	if l.Key != nil {
		w.Write("_cached.key === (")
		w.Value(l.Key)
		w.Write(") && ")
	}
	w.Call(code.IsMemoSame)
	w.Write("_cached, _memo)) return _cached")
	w.Line()
	w.Write("const _item = ")
	w.iteration(l)
	w.Line()
	w.Write("_item.memo = _memo")
	w.Line()
	w.Write("return _item")
	w.End("}, _cache, ")
	w.Int(w.takeSlot())
	w.Byte(')')
}
