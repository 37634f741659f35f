package code

import (
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// describe fills in what can be known of e without the template around it.
func (t *Table) describe(e *Expr, found *expr.Analysis) {
	s, root := &t.survey, found.Expressions[0].Root
	s.e, s.names = e, s.names[:0]
	s.walk(root, found)
	cast, isCast := root.(*js.Cast)
	e.Shape, e.endsInType = shapeOf(root, e), isCast && cast.Kind != js.NonNull && cast.Kind != js.Assertion
	t.typed = t.typed || e.typed
	e.Names = t.names.Keep(s.names)
}

// walk surveys a tree whose names have been resolved.
func (s *survey) walk(root js.Node, found *expr.Analysis) {
	e := s.e
	whole := tree.Range{End: int32(len(e.Text))}
	s.refs, s.bindings, s.open = found.Refs, found.Bindings, s.open[:0]
	switch root := root.(type) {
	case *js.Ident:
		e.Word = root.Range == whole
		s.visit(root)
	case *js.Literal:
		e.Word = root.Range == whole && root.Kind >= js.Boolean
		s.visit(root)
	case *js.Params:
		e.Word = len(root.List) == 1 && root.List[0].Span() == whole && isIdent(root.List[0])
		e.Loose = !canContinue(root, e.Text)
		js.Inspect(root, s.visit)
	default:
		_, e.Loose = root.(*js.Sequence)
		e.needsVerify = e.place == tree.InParameters // it has broken out of its parentheses
		js.Inspect(root, s.visit)
	}
	// Vue takes any character outside ASCII for a letter, without asking a parser.
	s.verifyIf(e.Word && strings.ContainsFunc(e.Text, func(r rune) bool { return r >= utf8.RuneSelf }))
}

func isIdent(x js.Node) bool {
	_, ok := x.(*js.Ident)
	return ok
}

// canContinue reports whether a comma and another parameter may follow.
func canContinue(params *js.Params, text string) bool {
	if len(params.List) == 0 {
		return false
	}
	last := params.List[len(params.List)-1]
	_, rest := last.(*js.Spread)
	return !rest && !strings.Contains(text[last.Span().End:], ",")
}

func shapeOf(n js.Node, e *Expr) Shape {
	if block, ok := n.(*js.Block); ok && len(block.List) == 1 {
		// A function is read as a statement if it has a semicolon in it, or after it.
		if only, ok := block.List[0].(*js.Evaluate); ok && shapeOf(only.X, e) == Function {
			e.Text = e.Text[:only.X.Span().End]
			return Function
		}
	}
	for {
		switch x := n.(type) {
		case *js.Paren:
			n = x.X
		case *js.Cast:
			n = x.X
		case *js.Function:
			return Function
		case *js.Member:
			if x.InOptionalChain() {
				return Chain
			}
			return Path
		case *js.Ident:
			if x.Name == "undefined" || e.place == tree.InHandler && jstext.IsKeyword(x.Name) {
				return Other
			}
			e.variable = true
			return Path
		default:
			return Other
		}
	}
}

// survey lists the names in a tree, with what their surroundings do to them.
type survey struct {
	e        *Expr
	refs     []expr.Ref      // those that have not been met yet
	bindings []*expr.Binding // likewise
	names    []Name
	open     []ancestor

	namesPaid budget.Gauge[Name]
	openPaid  budget.Gauge[ancestor]
}

// ancestor is a node around the one that is visited. Parentheses are left out, as they change nothing.
type ancestor struct {
	node      js.Node
	inPattern bool
	inNew     bool
}

func (s *survey) visit(n js.Node) bool {
	if n == nil {
		s.open = s.open[:len(s.open)-1]
		return true
	}
	var parent ancestor
	if len(s.open) > 0 {
		parent = s.open[len(s.open)-1]
	}
	here := ancestor{node: n}
	switch n := n.(type) {
	case *js.Ident:
		s.name(n, parent)
		return false
	case *js.Literal:
		s.verifyIf(mayBeOctal(n))
		return false
	case *js.Type:
		s.e.typed = true
		return false
	case *js.Paren:
		here = parent
		s.noteUnbalanced(n.Range, n.X.Span().Start)
	case *js.Params:
		if s.e.place != tree.InParameters && len(n.List) > 0 && n.Range != n.List[0].Span() {
			s.noteUnbalanced(n.Range, n.List[0].Span().Start)
		} else if s.e.place != tree.InParameters && len(n.List) == 0 {
			s.noteUnbalanced(n.Range, n.End)
		}
	case *js.Member:
		here.inNew = parent.inNew
	case *js.Call:
		here.inNew = n.New
	case *js.Array, *js.Object, *js.Property, *js.Spread, *js.Assign:
		here.inPattern = isTarget(n, parent)
	case *js.Unary:
		s.verifyIf(n.Op == "delete" || n.Op == "--" || n.Op == "!" && strings.HasPrefix(s.e.Text[n.Start:], "!--"))
	case *js.Function:
		s.verifyIf(!n.Arrow)
	case *js.Block, *js.Class:
		s.e.needsVerify = true
	case *js.Cast, *js.Typed:
		s.e.typed = true
	}
	s.open = append(s.open, here)
	s.openPaid.Reach(3 * len(s.open)) // with the stack of the walk itself
	return true
}

// mayBeOctal reports whether a literal is, or may have an escape, of the old kind that modules forbid.
func mayBeOctal(n *js.Literal) bool {
	return n.Kind == js.Number && len(n.Raw) > 1 && n.Raw[0] == '0' && n.Raw[1] != '.' || n.Kind == js.String && strings.IndexByte(n.Raw, '\\') >= 0
}

func (s *survey) verifyIf(reason bool) { s.e.needsVerify = s.e.needsVerify || reason }

// noteUnbalanced sees whether an opening parenthesis is the one that Vue wraps code in, as in "a) + (b".
func (s *survey) noteUnbalanced(parens tree.Range, inside int32) {
	if parens.Start == 0 && (inside == 0 || s.e.Text[0] != '(') {
		s.e.Loose, s.e.unbalanced = true, true
	}
}

// isTarget reports whether n is, or lies in, a pattern that is assigned to.
func isTarget(n js.Node, parent ancestor) bool {
	switch p := parent.node.(type) {
	case *js.Assign:
		return n.Span().End <= p.Target.Span().End
	case *js.Property:
		return parent.inPattern && (p.Kind == js.Shorthand || n != p.Key)
	}
	return parent.inPattern
}

func (s *survey) name(id *js.Ident, parent ancestor) {
	if len(s.names) > 0 && s.names[len(s.names)-1].Start == id.Start {
		return // the key and the value of { a }
	}
	n := Name{Text: id.Name, Start: id.Start, End: id.End}
	property := false
	switch p := parent.node.(type) {
	case *js.Property:
		if p.Key == id && !p.Computed && p.Kind != js.Shorthand {
			return
		}
	case *js.Member:
		property = p.Property == id && !p.Computed
		s.e.varies = s.e.varies || !p.Optional
	case *js.Call:
		s.e.varies = s.e.varies || !p.Optional
	}
	for len(s.refs) > 0 && s.refs[0].Start < id.Start {
		s.refs = s.refs[1:]
	}
	for len(s.bindings) > 0 && s.bindings[0].Start < id.Start {
		s.bindings = s.bindings[1:]
	}
	switch {
	case len(s.bindings) > 0 && s.bindings[0].Start == id.Start && s.bindings[0].Kind == expr.SlotProp:
		n.Role = Declared
	case len(s.refs) > 0 && s.refs[0].Start == id.Start:
		s.reference(&n, &s.refs[0], parent)
	}
	if !property && n.Role != Free {
		s.verifyIf(isReserved(n.Text))
	}
	s.add(n)
}

func (s *survey) add(n Name) {
	s.names = append(s.names, n)
	s.namesPaid.Reach(len(s.names))
}

func (s *survey) reference(n *Name, ref *expr.Ref, parent ancestor) {
	switch {
	case ref.Global || ref.Name == "require" && ref.Free() && !s.e.Word:
		n.Role = Global
	case ref.Free() || ref.Binding.Kind == expr.Event: // the scope knows whether there is a $event
		n.Role, s.e.varies = Free, true
	default:
		s.e.varies = true
	}
	n.shorthand, n.inNew = ref.Spelling == expr.InShorthand, parent.inNew
	if ref.Access&expr.Write == 0 {
		return
	}
	n.use = destructured
	switch p := parent.node.(type) {
	case *js.Assign:
		if !parent.inPattern && p.Target.Span().Start == n.Start {
			n.use, n.operation = assigned, tree.Range{Start: n.End, End: p.End}
		}
	case *js.Unary:
		n.use, n.operation = updated, p.Range
	}
}

// isReserved reports whether a module may be forbidden to declare a name.
func isReserved(name string) bool {
	return !jstext.IsOrdinary(name) && (jstext.IsKeyword(name) || jstext.IsStrictKeyword(name)) ||
		name == "arguments" || name == "await" || name == "enum" || name == "eval"
}
