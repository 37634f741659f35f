package dom

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
)

// caching is what a list may do with its constant nodes.
type caching uint8

const (
	eachNode  caching = iota // cache them one by one
	wholeList                // and cache the list instead, if it has no others
	never                    // nothing: they are roots, which must be made anew
)

func cachingUnless(sole bool) caching {
	if sole {
		return never
	}
	return eachNode
}

// setting is what the place of a node asks of it.
type setting struct {
	block  blockRule
	key    key
	sole   bool // it is not to be cached, however constant it is
	cached bool // it is what a cache slot holds
}

type blockRule uint8

const (
	asPlanned blockRule = iota
	asBlock
	inStableLoop // a block only if it must be
)

// key is one that a branch or a loop hands to its content.
type key struct {
	given  bool
	branch int
	prop   *plan.Prop // in place of branch
}

func (w *Writer) key(k key) {
	if k.prop != nil {
		w.Value(k.prop)
	} else {
		w.Int(k.branch)
	}
}

func (w *Writer) node(n plan.Node, s setting) {
	switch n := n.(type) {
	case *plan.Element:
		w.element(n, s)
	case *plan.Text:
		w.textNode(n, s.cached)
	case *plan.Comment:
		w.Call(code.CreateCommentVNode)
		w.Quote(n.Text)
		w.Byte(')')
	case *plan.Outlet:
		w.outlet(n, s.key)
	case *plan.Conditional:
		w.conditional(n)
	case *plan.Loop:
		w.loop(n, s.key)
	}
}

func (w *Writer) root(nodes []plan.Node) {
	sole := false
	if n, count := content(nodes); count == 1 {
		_, sole = n.(*plan.Element)
	}
	if len(nodes) == 0 {
		w.Write("null")
		return
	}
	if text, ok := nodes[0].(*plan.Text); ok && len(nodes) == 1 {
		w.text(text)
		return
	}
	if len(nodes) == 1 {
		w.node(nodes[0], setting{block: blockUnlessWrapped(nodes[0], asBlock), sole: true})
		return
	}
	// Nodes that become one string of HTML count as one.
	items, roots := 0, 0
	for at := (cursor{nodes: nodes}); at.next < len(nodes); items++ {
		if _, comment := w.advance(&at)[0].(*plan.Comment); !comment {
			roots++
		}
	}
	if items == 1 {
		w.cachedHTML(nodes)
	} else {
		w.fragment(nodes, key{}, cachingUnless(sole), roots == 1)
	}
}

// content counts the nodes that are no comments, and returns the last.
func content(nodes []plan.Node) (last plan.Node, count int) {
	for _, n := range nodes {
		if _, comment := n.(*plan.Comment); !comment {
			last, count = n, count+1
		}
	}
	return last, count
}

// blockUnlessWrapped returns rule, but for an element whose v-once or v-memo hides it from its parent.
func blockUnlessWrapped(n plan.Node, rule blockRule) blockRule {
	if e, ok := n.(*plan.Element); ok && (e.Once || e.Memo != nil) {
		return asPlanned
	}
	return rule
}

// fragment writes nodes as one. With oneRoot, all but one of them are comments.
func (w *Writer) fragment(nodes []plan.Node, k key, c caching, oneRoot bool) {
	flags := plan.StableFragment
	if oneRoot && !w.Plan.Production {
		flags |= plan.DevRootFragment
	}
	w.openFragment(k, "")
	w.list(nodes, c)
	w.closeFragment(flags)
}

func (w *Writer) openFragment(k key, untracked string) {
	w.openBlock(untracked)
	w.Call(w.maker(false, true))
	w.Helper(code.Fragment)
	w.Write(", ")
	if k.given {
		w.props(&plan.Props{}, k)
	} else {
		w.Write("null")
	}
	w.Write(", ")
}

func (w *Writer) closeFragment(flags plan.PatchFlags) {
	w.Write(", ")
	w.Int(int(flags))
	w.Write("))")
}

func (w *Writer) openBlock(argument string) {
	w.Byte('(')
	w.Call(code.OpenBlock)
	w.Write(argument)
	w.Write("), ")
}

func cacheable(n plan.Node) bool {
	_, comment := n.(*plan.Comment)
	return !comment && plan.Constness(n) >= code.Shared
}

func allCacheable(nodes []plan.Node) bool {
	for _, n := range nodes {
		if !cacheable(n) {
			return false
		}
	}
	return true
}

// Fallback writes the nodes of a server's slot as an array. Vue counts the cache's slots anew in each.
func (w *Writer) Fallback(nodes []plan.Node) {
	w.cacheSlots = 0
	w.list(nodes, never)
}

func (w *Writer) list(nodes []plan.Node, c caching) {
	whole := c == wholeList && w.optimizing && allCacheable(nodes)
	if whole { // in a copy, as the runtime changes the arrays that it is given
		w.Write("[...(")
		w.openCache()
	}
	w.Open("[")
	for n, at := 0, (cursor{nodes: nodes}); at.next < len(nodes); n++ {
		w.item(n)
		if c == never || !w.optimizing || !cacheable(nodes[at.next]) {
			w.node(nodes[at.next], setting{sole: c == never})
			at.next++
			continue
		}
		if !whole {
			w.openCache()
		}
		item := w.advance(&at)
		if at.asHTML {
			w.html(item)
		} else {
			w.optimizing = false
			w.node(item[0], setting{cached: true})
			w.optimizing = true
		}
		if !whole {
			w.Byte(')')
		}
	}
	w.End("]")
	if whole {
		w.Write("))]")
	}
}

func (w *Writer) cachedHTML(nodes []plan.Node) {
	w.openCache()
	w.html(nodes)
	w.Byte(')')
}

func (w *Writer) textNode(t *plan.Text, cached bool) {
	w.Call(code.CreateTextVNode)
	if cached || t.Dynamic() || t.Parts[0].Text != " " { // one space is the default
		w.text(t)
		switch {
		case cached:
			w.Write(", -1")
		case t.Const == code.Varying:
			w.Write(", 1")
		}
	}
	w.Byte(')')
}

// text writes a run as a string.
func (w *Writer) text(t *plan.Text) {
	w.Retell(t.Range)
	for i, part := range t.Parts {
		if i > 0 {
			w.Write(" + ")
		}
		if part.Expr == nil {
			w.Quote(part.Text)
		} else {
			w.CallWith(code.ToDisplayString, part.Expr)
		}
	}
}
