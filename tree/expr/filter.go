package expr

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
	"github.com/vuelex/vuelex/tree/js"
)

// filtered parses code that may have filters. The result is nil after a fault or a refusal.
func (t *template2) filtered(code embedded.Source) js.Node {
	stages := t.syntax.Pipeline(code.Text)
	if stages == nil {
		return t.parseAs(code, expressionForm)
	}
	operand := code.Slice(stages[0].Start, stages[0].End)
	x, _ := t.parseAs(operand, expressionForm).(js.Expr)
	for _, stage := range stages[1:] {
		if x == nil {
			return nil
		}
		budget.SpendOn[struct {
			js.Filter
			name js.Ident
		}](t.p.parser.Account, 1)
		name, call := syntax2.CutFilter(stage.In(code.Text))
		at := code.Locate(stage.Start, stage.Start+len(name))
		applied := &js.Filter{Range: Range{Start: operand.Start, End: at.End}, X: x, Name: &js.Ident{Range: at, Name: name}}
		if name == "" || strings.ContainsAny(name, `"\`) || strings.ContainsFunc(name, jstext.IsSpace) {
			t.report(at, code.Range, `Vue takes all of "%s" for the name of a filter`, name)
		}
		x = applied
		if call != "" {
			source := code.Slice(stage.End-len(call), stage.End)
			root := t.parseAs(source, argumentsForm)
			if root == nil {
				return nil
			}
			applied.End, applied.Args = source.End, operands(root, source.Start)
		}
	}
	if x == nil {
		return nil
	}
	return x
}

// operands returns the parts of a tree in argumentsForm, but for the operations
// on its stand-in, which are those that start where the code does.
func operands(root js.Node, start int32) (list []js.Expr) {
	names := map[js.Node]bool{} // of properties
	js.Inspect(root, func(n js.Node) bool {
		x, ok := n.(js.Expr)
		if !ok || names[n] {
			return false
		}
		if x.Span().Start > start {
			list = append(list, x)
			return false
		}
		if member, ok := x.(*js.Member); ok && !member.Computed {
			names[member.Property] = true
		}
		return true
	})
	return list
}
