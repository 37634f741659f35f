package fuzz

import (
	"reflect"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// CheckExpressions checks the JavaScript in a template of either dialect. The
// ranges in its trees nest and are in order, each name is where it is said to be,
// and a reference resolves to a binding of its own name. A reused parser gives
// what a fresh one does, and JavaScript's generated machine what the interpreter does.
func CheckExpressions(in Input) error {
	j := newJudge(in.Source)
	analysis, err := analyze(new(expr.Parser), in)
	if _, ok := j.outcome(analysis != nil, err, in.Options.Limits); !ok {
		return j.err
	}
	j.analysis(analysis)
	j.scriptMachine(in)

	var p expr.Parser
	_, _ = analyze(&p, Input{Source: codeLitter, Dialect: in.Dialect})
	again, errAgain := analyze(&p, in)
	if j.claim(again != nil, reuse, "a reused parser gives no analysis") {
		j.same(listsOf(analysis), listsOf(again), err, errAgain)
	}
	return j.err
}

const codeLitter = "<A v-for='({ a = 1 }, b) in [c, ...d]' v-e @f='for (let g of h) i(g)?.[j]; k++' #l='{ m }'>" +
	"{{ async n => `${n ? new o(p as q) : { r, s() { return -t } }}` }}{{ (u, &amp; /v }}</A>"

func analyze(p *expr.Parser, in Input) (*expr.Analysis, error) {
	if in.Dialect == lexer.Vue2 {
		return p.AnalyzeVue2(in.Source, in.Vue2Options())
	}
	root, err := tree.Parse(in.Source, in.Options)
	if root == nil {
		return nil, err
	}
	return p.Analyze(root, in.Options)
}

// listsOf returns an analysis in a form in which an empty list equals a nil one, as it does to users.
func listsOf(a *expr.Analysis) []any {
	var nodes []any
	for _, e := range a.Expressions {
		for n := range js.Preorder(e.Root) {
			nodes = append(nodes, reflect.TypeOf(n), n.Span())
		}
	}
	return []any{nodes, append([]expr.Ref{}, a.Refs...), append([]*expr.Binding{}, a.Bindings...), slices.Concat(a.Components, a.Directives, a.Filters)}
}

func (j *judge) analysis(a *expr.Analysis) {
	room := j.whole()
	for _, e := range a.Expressions {
		if j.next(e.Range, &room, "an expression") {
			j.syntax(e.Root, e.Range)
		}
	}
	room = j.whole()
	for _, ref := range a.Refs {
		if j.next(ref.Range, &room, "a reference") && ref.Spelling != expr.InArgument {
			j.name(ref.Range, ref.Name)
		}
		if b := ref.Binding; b != nil {
			j.claim(b.Name == ref.Name && !ref.Global && (b.Len() == 0 || slices.Contains(a.Bindings, b)), scopes, "%s at %v resolves to %s at %v", ref.Name, ref.Range, b.Name, b.Range)
		}
	}
	room = j.whole()
	for _, b := range a.Bindings {
		if j.next(b.Range, &room, "a binding") {
			j.name(b.Range, b.Name)
		}
		j.claim(b.Shadows == nil || b.Shadows.Name == b.Name, scopes, "%s at %v shadows another name", b.Name, b.Range)
	}
	for _, use := range slices.Concat(a.Components, a.Directives, a.Filters) {
		j.inside(use.Range, j.whole(), use.Name)
	}
}

// name claims that a name is written at r, unless it is written with a reference or an escape.
func (j *judge) name(r tree.Range, name string) {
	if !strings.ContainsAny(r.In(j.src), `&\`) {
		j.covers(r, name, "the name")
	}
}

// syntax claims that the parts of each node lie inside it, in order.
func (j *judge) syntax(root js.Node, code tree.Range) {
	j.inside(root.Span(), code, "an expression's tree")
	for node := range js.Preorder(root) {
		room, first := node.Span(), true
		js.Inspect(node, func(part js.Node) bool {
			if first {
				first = false
				return true
			}
			if part != nil {
				j.next(part.Span(), &room, "a part of an expression")
			}
			return false
		})
		if name, ok := node.(*js.Ident); ok && j.err == nil {
			j.name(name.Range, name.Name)
		}
	}
}
