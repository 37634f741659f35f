package code

import (
	"iter"
	"slices"
	"sort"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/tree/js/usual"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// Table holds the code of one file. It is filled while the file is parsed, so
// that each piece is parsed once, and its errors come in Vue's order. The zero Table is ready.
type Table struct {
	list  []*Expr // by Start
	typed bool

	// hints has the index in list of a piece, by a few bits of its offset.
	// It may be wrong, so it needs no clearing.
	hints [1 << 10]int32

	usual        usual.Reader
	longestUsual int // code that is shorter cannot nest too deeply

	parser   expr.Parser
	modules  js.Parser
	limits   tree.Limits
	survey   survey
	listPaid budget.Gauge[*Expr]
	exprs    slab.Slab[Expr]
	names    slab.Slab[Name]
}

// Reset forgets the last file. The limits carry the account of the next.
func (t *Table) Reset(limits tree.Limits) {
	account := budget.In(&limits).Account()
	t.list, t.typed = t.list[:0], false
	t.listPaid.Start(account)
	t.survey.namesPaid.Start(account)
	t.survey.openPaid.Start(account)
	t.limits, t.parser.Limits, t.longestUsual = limits, limits, limits.WithDefaults().ExpressionDepth
	t.exprs.Start(account, 32)
	t.names.Start(account, 64)
}

// Read is for tree.Options.CheckExpression.
func (t *Table) Read(src string, piece tree.Piece, place tree.Place) (*tree.Diagnostic, error) {
	e, diagnostic, err := t.Parse(src, piece, place)
	if e != nil {
		*t.hint(piece.Range) = int32(len(t.list))
		t.list = append(t.list, e)
		for at := len(t.list) - 1; at > 0 && t.list[at-1].Start > e.Start; at-- { // the parts of a v-for come backwards
			t.list[at-1], t.list[at] = e, t.list[at-1]
		}
		t.listPaid.Reach(len(t.list))
	}
	return diagnostic, err
}

// Parse reads a piece that the table need not find again, such as a v-bind() in
// a style. It returns the code, or its syntax error, or a refusal at a limit.
func (t *Table) Parse(src string, piece tree.Piece, place tree.Place) (*Expr, *tree.Diagnostic, error) {
	at, grammar := piece.Range, place
	if place == tree.InArgument {
		at.Start, grammar = at.Start+1, tree.InValue // the bracket
		at.End = min(at.End, at.Start+int32(len(piece.Content)))
	}
	text := piece.Content
	t.exprs.Reserve(1)
	e := t.exprs.Next()
	e.Range, e.Text, e.place, e.verbatim = at, text, grammar, text == at.In(src)
	if t.describeUsual(e) {
		return e, nil, nil
	}
	found, err := t.parser.AnalyzePiece(text, whole(text), grammar)
	if err != nil {
		diagnostic, err := t.parser.Check(src, piece, place)
		return nil, diagnostic, err
	}
	if len(found.Expressions) == 0 {
		e.Text = ""
	} else {
		t.describe(e, found)
	}
	return e, nil, nil
}

// whole makes decoded code a file of its own, so that its ranges can cut it.
func whole(text string) tree.Piece {
	return tree.Piece{Range: tree.Range{End: int32(len(text))}, Content: text}
}

// Find returns the code that Read got for a piece. It is empty if the piece is blank or faulty.
func (t *Table) Find(piece tree.Range) *Expr {
	at := int(*t.hint(piece))
	if at >= len(t.list) || !startsIn(t.list[at], piece) {
		at = sort.Search(len(t.list), func(i int) bool { return t.list[i].Start >= piece.Start })
	}
	if at < len(t.list) && startsIn(t.list[at], piece) {
		return t.list[at]
	}
	blank := t.exprs.New()
	blank.Range = piece
	return blank
}

func (t *Table) hint(piece tree.Range) *int32 {
	return &t.hints[uint(piece.Start)/4%uint(len(t.hints))]
}

func startsIn(e *Expr, r tree.Range) bool { return r.Start <= e.Start && e.Start < r.End }

// Variable returns the code that reads one variable, for a binding that is written without a value.
func (t *Table) Variable(name string, at tree.Range) (e *Expr, ok bool) {
	e, _, _ = t.Parse(name, tree.Piece{Range: tree.Range{End: int32(len(name))}, Content: name}, tree.InValue)
	if e == nil {
		return nil, false
	}
	e.Range, e.verbatim = at, false
	return e, true
}

// All yields the code that Read got, in the order of the file.
func (t *Table) All() iter.Seq[*Expr] { return slices.Values(t.list) }

// HasTypes reports whether any of the code is TypeScript.
func (t *Table) HasTypes() bool { return t.typed }

// Tree parses an expression again, for the few whose value is wanted. The result lasts until the table's next call.
func (t *Table) Tree(e *Expr) js.Node {
	root, _ := t.parser.Parse(e.Text, whole(e.Text), tree.InValue)
	return root
}
