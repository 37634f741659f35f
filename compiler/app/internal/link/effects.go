package link

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// classify gives a piece to its node, and notes whether it matters when that runs.
func (b *bundle) classify(p piece) {
	n, stmts := p.node, p.stmts
	if len(n.pieces) == 0 && b.startsWithNamespace(stmts) {
		n.first = tree.Range{Start: p.Start, End: stmts[1].Span().End}
		p.Start, stmts = n.first.End, stmts[2:]
	}
	n.pieces = append(n.pieces, p.Range)
	if n == b.runtime {
		return
	}
	for _, stmt := range stmts {
		if d, ok := stmt.(*js.Declaration); ok {
			b.readGlue(n, d)
		}
		n.effects = n.effects || !b.isInert(stmt)
	}
}

// helperCall returns x if it is a call of one of esbuild's helpers, or else nil.
func (b *bundle) helperCall(x js.Expr) *js.Call {
	c, ok := x.(*js.Call)
	if !ok || len(c.Args) == 0 {
		return nil
	}
	callee, _ := c.Callee.(*js.Ident)
	if symbol := b.scopes.SymbolOf(callee); symbol == nil || b.nodeAt(symbol.Ident.Start) != b.runtime {
		return nil
	}
	return c
}

// startsWithNamespace recognizes "var exports = {}; __export(exports, {…})".
func (b *bundle) startsWithNamespace(stmts []js.Stmt) bool {
	if len(stmts) < 2 {
		return false
	}
	d, declares := stmts[0].(*js.Declaration)
	fills, evaluates := stmts[1].(*js.Evaluate)
	if !declares || !evaluates || len(d.List) != 1 {
		return false
	}
	c := b.helperCall(fills.X)
	if c == nil || len(c.Args) != 2 {
		return false
	}
	_, hasGetters := c.Args[1].(*js.Object)
	return hasGetters && d.List[0].Span().In(b.Code) == c.Args[0].Span().In(b.Code)+" = {}"
}

// wraps recognizes __commonJS(…) and __esm(…), which take a function or an object with one method.
func (b *bundle) wraps(x js.Expr) bool {
	c := b.helperCall(x)
	if c == nil || len(c.Args) != 1 {
		return false
	}
	switch c.Args[0].(type) {
	case *js.Function, *js.Object:
		return true
	}
	return false
}

// readGlue finds a module's wrapper, and its calls of __toESM(require_x()). esbuild gives those a second
// argument in a package of the type "module", but does not know the package of a file that a plugin has found.
func (b *bundle) readGlue(n *node, d *js.Declaration) {
	for _, x := range d.List {
		a, ok := x.(*js.Assign)
		if !ok {
			continue
		}
		name, _ := a.Target.(*js.Ident)
		switch c := b.helperCall(a.Value); {
		case b.wraps(a.Value):
			n.wrapper = b.scopes.SymbolOf(name)
		case c != nil && n.NodeInterop && len(c.Args) == 1:
			if required, ok := c.Args[0].(*js.Call); ok && len(required.Args) == 0 {
				b.spans = append(b.spans, span{Range: tree.Range{Start: c.End - 1, End: c.End}, kind: replacement, text: ",1)"})
			}
		}
	}
}

// isInert reports whether code neither changes anything nor reads what may change.
func (b *bundle) isInert(x js.Node) bool {
	inert := true
	js.Inspect(x, func(x js.Node) (descend bool) {
		if x != nil && inert {
			inert, descend = b.judge(x)
		}
		return descend && inert
	})
	return inert
}

// judge looks at one node, and says whether its parts need a look too.
func (b *bundle) judge(x js.Node) (inert, descend bool) {
	switch x := x.(type) {
	case *js.Function, *js.Literal:
		return true, false
	case *js.Evaluate, *js.Array, *js.Object, *js.Paren, *js.Class, *js.Conditional, *js.Binary:
		return true, true
	case *js.Declaration:
		return !strings.HasSuffix(x.Keyword, "using") && !slices.ContainsFunc(x.List, b.initializerMatters), false
	case *js.Property:
		return !x.Computed, true
	case *js.Template:
		return x.Tag == nil, true
	case *js.Unary:
		return x.Op == "!" || x.Op == "-" || x.Op == "void", true
	case *js.Ident:
		return b.isConstant(x), false
	case *js.Call:
		if m, ok := x.Callee.(*js.Member); ok && m.X.Span().In(b.Code) == Registry || markerOf(x) != "" || b.wraps(x) {
			return true, false
		}
		isPure := strings.HasSuffix(b.Code[:x.Start], "/* @__PURE__ */ ")
		return isPure && !slices.ContainsFunc(x.Args, func(arg js.Expr) bool { return !b.isInert(arg) }), false
	}
	return false, false
}

func (b *bundle) initializerMatters(declarator js.Expr) bool {
	a, ok := declarator.(*js.Assign)
	if !ok {
		return false
	}
	_, isName := a.Target.(*js.Ident)
	return !isName || !b.isInert(a.Value)
}

// isConstant is true for a name that reads nothing, too, such as a key.
func (b *bundle) isConstant(name *js.Ident) bool {
	ref := b.scopes.RefOf(name)
	switch {
	case ref == nil:
		return true
	case ref.Symbol == nil: // the types of props
		return slices.Contains([]string{"Array", "Boolean", "Date", "Function", "Number", "Object", "Promise", "String", "Symbol", "undefined"}, name.Name)
	}
	return !b.assigned[ref.Symbol]
}
