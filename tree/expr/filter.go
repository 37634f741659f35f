package expr

import (
	"strings"

	"github.com/vuelex/vuelex/internal/budget"
	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
	"github.com/vuelex/vuelex/tree/js"
)

// Filter is Vue 2's "X | Name(Args)".
//
// Vue copies any code after the arguments, as in "X | f(a)(b)" or "X | f(a) + b".
// That code lies in the filter's range, and its operands come last in Args.
type Filter struct {
	Range
	X      Expr
	Name   *Ident
	Args   []Expr
	anExpr //nolint:unused // for its methods
}

// anExpr makes a node of this package an Expr. It is always nil.
type anExpr = js.Expr //nolint:unused // see Filter

var _ Expr = (*Filter)(nil)

// Span returns the filter's range.
func (f *Filter) Span() Range { return f.Range }

// filtered parses code that may have filters. The result is nil after a fault or a refusal.
func (t *template2) filtered(code embedded.Source) Node {
	stages := t.syntax.Pipeline(code.Text)
	if stages == nil {
		return t.parseAs(code, expressionForm)
	}
	operand := code.Slice(stages[0].Start, stages[0].End)
	x, _ := t.parseAs(operand, expressionForm).(Expr)
	for _, stage := range stages[1:] {
		if x == nil {
			return nil
		}
		budget.SpendOn[struct {
			Filter
			name Ident
		}](t.p.parser.Account, 1)
		name, call := syntax2.CutFilter(stage.In(code.Text))
		at := code.Locate(stage.Start, stage.Start+len(name))
		filter := &Filter{Range: Range{Start: operand.Start, End: at.End}, X: x, Name: &Ident{Range: at, Name: name}}
		if name == "" || strings.ContainsAny(name, `"\`) || strings.ContainsFunc(name, jstext.IsSpace) {
			t.doubt(at, code.Range, `Vue takes all of "%s" for the name of a filter`, name)
		}
		if x = filter; call != "" {
			source := code.Slice(stage.End-len(call), stage.End)
			root := t.parseAs(source, argumentsForm)
			if root == nil {
				return nil
			}
			filter.End, filter.Args = source.End, operands(root, source.Start)
		}
	}
	if x == nil {
		return nil
	}
	return x
}

// operands returns the parts of a tree in argumentsForm, but for the operations
// on its stand-in, which are those that start where the code does.
func operands(root Node, start int32) (list []Expr) {
	names := map[Node]bool{} // of properties
	js.Inspect(root, func(n Node) bool {
		x, ok := n.(Expr)
		if !ok || names[n] {
			return false
		}
		if x.Span().Start > start {
			list = append(list, x)
			return false
		}
		if member, ok := x.(*Member); ok && !member.Computed {
			names[member.Property] = true
		}
		return true
	})
	return list
}
