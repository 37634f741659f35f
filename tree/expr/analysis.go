package expr

import (
	"cmp"
	"slices"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/js"
)

// Analysis is what the code in a template comes to. Each list is in the order of the source.
type Analysis struct {
	Expressions []Expression // those that are not blank, and valid or recovered
	Refs        []Ref
	Bindings    []*Binding // all that are written in the template, which leaves out $event

	Components []Use // by their tags, or by a static "is"
	Directives []Use // the custom ones, named without "v-"
	Filters    []Use // in Vue 2

	// Warnings are, for Vue 2, the faults in code that leave the render functions valid.
	tree.WarningList
}

// Expression is one piece of code with its tree.
type Expression struct {
	Range
	Place tree.Place
	Root  js.Node // as from Parse
}

// Ref is a use of a variable. Names in types, property names and labels are none.
type Ref struct {
	Range
	Name     string
	Binding  *Binding // nil if the name is free: the component, or JavaScript, must supply it
	Access   Access
	Spelling Spelling
	Global   bool // free, and one of the globals that Vue lets through, such as Math
}

// Free reports whether the template does not bind the name.
func (r Ref) Free() bool { return r.Binding == nil }

// Access is Read, Write or both. It is about the variable itself: "a.b = 1" reads a.
type Access uint8

// The ways to use a variable.
const (
	Read Access = 1 << iota
	Write
)

// Spelling says whether the text of a name has a second meaning, which renaming must keep.
type Spelling uint8

// The spellings.
const (
	Plain       Spelling = iota
	InShorthand          // it is also a property's key: { item }
	InArgument           // it is the argument of a v-bind without a value: :foo-bar reads fooBar
	InKey                // it is a key, of a prop, and also a variable: const { item } = props
)

// Binding is a name that the template declares.
type Binding struct {
	Range    // of the name; for $event it is empty, at the start of the handler
	Name     string
	Shadows  *Binding // the one of the same name that this one hides, or nil
	Kind     BindingKind
	Spelling Spelling
}

// BindingKind is what declares a name.
type BindingKind uint8

// The kinds of binding.
const (
	Alias    BindingKind = iota // v-for
	SlotProp                    // v-slot, or Vue 2's slot-scope and scope
	Event                       // v-on, which has $event
	Local                       // a function or a statement in the code
)

// String returns "alias", "slot-prop", "event" or "local".
func (k BindingKind) String() string {
	switch k {
	case Alias:
		return "alias"
	case SlotProp:
		return "slot-prop"
	case Event:
		return "event"
	}
	return "local"
}

// Use is the name of a component, a directive or a filter, where it is used.
type Use struct {
	Range
	Name string
}

// begin starts an analysis. The caller defers the End of its stage.
func (p *Parser) begin(limits *tree.Limits, vue2 bool) budget.Stage {
	stage := p.meter.Begin(budget.In(limits), limits.MemoryBytes)
	p.sweep(stage.Account)
	p.parser.recovers = false
	p.parser.MaxDepth = limits.WithDefaults().ExpressionDepth
	r, a := &p.resolver, &p.result
	r.refs, r.bindings, r.filters, r.vue2 = r.refs[:0], r.bindings[:0], r.filters[:0], vue2
	a.Expressions, a.Components, a.Directives = a.Expressions[:0], a.Components[:0], a.Directives[:0]
	p.problems, p.refusal, a.WarningList = p.problems[:0], nil, tree.WarningList{}
	return stage
}

// keep records what reading a piece of code gave, and returns its tree.
func (p *Parser) keep(at Range, place tree.Place, root js.Node) js.Node {
	a := &p.result
	p.lists.Reach(len(a.Expressions) + len(a.Components) + len(a.Directives) + 2*len(p.problems))
	if root != nil {
		a.Expressions = append(a.Expressions, Expression{at, place, root})
	}
	switch {
	case p.parser.Refusal != nil:
		p.refusal = cmp.Or(p.refusal, p.parser.Refusal)
	case p.parser.Fault.Failed():
		p.problems = append(p.problems, problem{p.parser.Fault, at})
	}
	return root
}

// problem is a fault, and the piece of code that has it.
type problem struct {
	embedded.Fault
	code Range
}

func (p problem) Span() Range { return p.Culprit }

func (p *problem) diagnostic() tree.Diagnostic {
	return tree.Diagnostic{Code: tree.InvalidExpression, Range: p.Culprit, Message: p.Message(), Related: p.code}
}

func (p *Parser) finish(limits tree.Limits) (*Analysis, error) {
	if p.refusal != nil {
		return nil, p.refusal
	}
	a, r := &p.result, &p.resolver
	a.Expressions, a.Refs, a.Bindings = inOrder(a.Expressions), inOrder(r.refs), inOrder(r.bindings)
	a.Components, a.Directives, a.Filters = inOrder(a.Components), inOrder(a.Directives), inOrder(r.filters)
	if len(p.problems) == 0 {
		return a, nil
	}
	kept := inOrder(p.problems)[:min(len(p.problems), limits.WithDefaults().Diagnostics)]
	list := &tree.ErrorList{Omitted: len(p.problems) - len(kept)}
	for i := range kept {
		list.Diagnostics = append(list.Diagnostics, kept[i].diagnostic())
	}
	return a, list
}

func inOrder[T interface{ Span() Range }](list []T) []T {
	byStart := func(a, b T) int { return cmp.Compare(a.Span().Start, b.Span().Start) }
	if !slices.IsSortedFunc(list, byStart) {
		slices.SortFunc(list, byStart)
	}
	return list
}

// visit resolves the names in the tree of an expression or a handler.
func (r *resolver) visit(root js.Node, access Access) {
	switch root := root.(type) {
	case *js.Block:
		r.handler(root)
	case js.Expr:
		if name, ok := js.Unparen(root).(*js.Ident); ok {
			r.refer(name.Range, name.Name, access, Plain) // even "arguments", when it stands alone
		} else if access&Write != 0 && isCastName(root) {
			r.target(root, access)
		} else {
			r.expr(root)
		}
	}
}

func isCastName(x js.Expr) bool {
	return isName(js.Unwrap(x))
}

func (r *resolver) visitHandler(root js.Node) {
	if root == nil {
		return
	}
	mark, start := len(r.open), root.Span().Start
	r.bind(Range{Start: start, End: start}, "$event", Event, Plain)
	r.visit(root, Read)
	r.leave(mark)
}

// declare brings the names of parameter lists into scope, and then visits their defaults.
func (r *resolver) declare(kind BindingKind, roots ...js.Node) {
	for _, root := range roots {
		r.bindAll(paramsOf(root), kind)
	}
	for _, root := range roots {
		r.patterns(paramsOf(root), declared)
		if f, ok := root.(*js.Function); ok { // the code has broken out of its parentheses
			r.node(f.Body)
		}
	}
}

func paramsOf(root js.Node) []js.Expr {
	switch root := root.(type) {
	case *js.Params:
		return root.List
	case *js.Function:
		return root.Params.List
	}
	return nil
}
