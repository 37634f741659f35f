package expr

import "github.com/vuelex/vuelex/tree/js"

// Filter is Vue 2's "X | Name(Args)".
type Filter struct {
	Range
	X    Expr
	Name *Ident
	Args []Expr
	anExpr
}

// anExpr makes a node of this package an Expr. It is always nil.
type anExpr = js.Expr

// Span returns the filter's range.
func (f *Filter) Span() Range { return f.Range }

// filtered turns the stages of a pipeline into an expression and its filters.
func filtered(stages *Sequence) Expr {
	x := stages.List[0]
	for _, stage := range stages.List[1:] {
		filter := &Filter{Range: Range{Start: stages.Start, End: stage.Span().End}, X: x}
		if call, ok := stage.(*Call); ok {
			stage, filter.Args = call.Callee, call.Args
		}
		filter.Name, x = stage.(*Ident), filter
	}
	return x
}
