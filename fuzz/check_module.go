package fuzz

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// NewModule is NewInput for a module. The lowest three bits choose the language.
func NewModule(source string, options uint32) Input {
	return Input{
		Source: source, Module: true, Lang: js.Lang(options & 7 % uint32(js.DTS+1)),
		Options: tree.Options{Limits: tree.Limits{ExpressionDepth: int(options >> 3 & 3)}},
	}
}

// ModuleOptions returns the input's options for package js.
func (in Input) ModuleOptions() js.Options {
	return js.Options{Lang: in.Lang, Limits: in.Options.Limits}
}

// CheckModule reads the source as a module in the input's language. The ranges
// in the tree nest and are in order, and cover the text that they claim. Each name
// resolves to a symbol of that name in a scope around it, which lists that use.
// The module reads the same inside a larger file and with a reused parser, and
// the generated machine does what the interpreter does. A faulty module has
// a tree with js.Options.Recover, in which ranges and scopes are sound too.
func CheckModule(in Input) error {
	j := newJudge(in.Source)
	j.moduleMachine()
	m, err := js.Parse(in.Source, in.ModuleOptions())
	if m != nil {
		j.module(m)
		j.scopes(j.resolve(new(js.Resolver), m))
	}
	_, _ = j.outcome(!errors.Is(err, tree.ErrLimit), err, in.Options.Limits)
	j.claim(m != nil || err != nil, diagnosis, "no tree, and no error")

	if m == nil && !errors.Is(err, tree.ErrLimit) {
		j.recovered(in, err)
	}

	var p js.Parser
	var r js.Resolver
	litter, _ := p.Parse(moduleLitter, js.Options{Lang: js.TSX})
	j.resolve(&r, litter)
	_, _ = p.Parse(moduleLitter+"class { #a = [(<b>{`${c as D<[", js.Options{Lang: js.TSX})
	again, errAgain := p.Parse(in.Source, in.ModuleOptions())
	j.same(shapeOf(m, j.resolve(new(js.Resolver), m), 0), shapeOf(again, j.resolve(&r, again), 0), err, errAgain)

	const before, after = "<script>/*", "*/`</script>"
	within := tree.Range{Start: int32(len(before)), End: int32(len(before) + len(in.Source))}
	again, _ = p.ParseRange(before+in.Source+after, within, in.ModuleOptions())
	j.claim(slices.Equal(shapeOf(m, j.resolve(new(js.Resolver), m), 0), shapeOf(again, j.resolve(&r, again), within.Start)), ranges, "the module reads otherwise inside a file")
	return j.err
}

// resolve claims that a module's scopes fit the default limit, as those of any input to a fuzzer should.
func (j *judge) resolve(r *js.Resolver, m *js.Module) *js.Scopes {
	found, err := r.Resolve(m)
	if !j.claim(err == nil, scopes, "Resolve: %v", err) {
		return &js.Scopes{Top: new(js.Scope)}
	}
	return found
}

// recovered claims that a faulty module has a sound tree with Recover, and the same error.
func (j *judge) recovered(in Input, want error) {
	opts := in.ModuleOptions()
	opts.Recover = true
	m, err := js.Parse(in.Source, opts)
	if j.claim(m != nil && reflect.DeepEqual(err, want), diagnosis, "Recover gives a tree (%v) with %v in place of %v", m != nil, err, want) {
		j.nesting(m)
		j.scopes(j.resolve(new(js.Resolver), m))
	}
}

const moduleLitter = "import a, { b } from 'c' /* d */; export { e }; var e; export default @f class G<H> { #i: H[] = <j k={a}>l</j> }\n"

// shapeOf lists the nodes, comments and uses of a module, which may be nil, with offsets from an origin.
func shapeOf(m *js.Module, s *js.Scopes, origin int32) (lines []string) {
	if m == nil {
		return nil
	}
	add := func(what any, r tree.Range) { lines = append(lines, fmt.Sprint(what, r.Start-origin, r.End-origin)) }
	for n := range js.Preorder(m) {
		add(reflect.TypeOf(n), n.Span())
	}
	for _, c := range m.Comments {
		add(c.Text, c.Range)
	}
	for _, ref := range s.Refs {
		add(ref.Ident.Name, ref.Ident.Range)
		if ref.Symbol != nil {
			add(len(ref.Symbol.Uses), ref.Symbol.Ident.Range)
		}
	}
	return lines
}

// nesting claims that each node lies in its parent, after its earlier siblings.
func (j *judge) nesting(m *js.Module) {
	rooms := []tree.Range{j.whole()}
	js.Inspect(m, func(n js.Node) bool {
		if n == nil {
			rooms = rooms[:len(rooms)-1]
			return true
		}
		if !j.next(n.Span(), &rooms[len(rooms)-1], fmt.Sprintf("%T", n)) {
			return false
		}
		rooms = append(rooms, n.Span())
		return true
	})
}

func (j *judge) module(m *js.Module) {
	j.nesting(m)
	if j.err != nil {
		return
	}
	var leaves []tree.Range
	for n := range js.Preorder(m) {
		leaves = j.leaf(n, leaves)
	}
	room := j.whole()
	for _, c := range m.Comments {
		if j.next(c.Range, &room, "a comment") && j.covers(c.Range, c.Text, "the comment") {
			j.claim(!slices.ContainsFunc(leaves, func(r tree.Range) bool { return r.Start < c.End && c.Start < r.End }), ranges, "the comment at %v is in a token", c.Range)
		}
	}
}

// leaf claims that any text in n is where n says, and adds these ranges to a list.
func (j *judge) leaf(n js.Node, leaves []tree.Range) []tree.Range {
	add := func(r tree.Range, text string) {
		j.covers(r, text, "the text")
		leaves = append(leaves, r)
	}
	texts := func(list []js.TemplateText, holes int) {
		j.claim(len(list) == holes+1, ranges, "a template has %d texts around %d holes", len(list), holes)
		for _, t := range list {
			add(t.Range, t.Raw)
		}
	}
	switch n := n.(type) {
	case *js.Ident:
		if !strings.ContainsAny(n.In(j.src), `\:`) { // spaces may stand around the colon of a JSX name
			add(n.Range, n.Name)
		}
	case *js.Literal:
		if n.Kind != js.Keyword {
			add(n.Range, n.Raw)
		}
	case *js.KeywordType:
		add(n.Range, n.Name)
	case *js.JSXText:
		add(n.Range, n.Raw)
	case *js.Template:
		texts(n.Texts, len(n.Exprs))
	case *js.TemplateType:
		texts(n.Texts, len(n.Types))
	}
	return leaves
}

func (j *judge) scopes(s *js.Scopes) {
	room := j.whole()
	for i := range s.Refs {
		ref := &s.Refs[i]
		name, symbol := ref.Ident, ref.Symbol
		j.next(name.Range, &room, "a use")
		j.claim(s.RefOf(name) == ref && s.SymbolOf(name) == symbol && (ref.Read || ref.Write), scopes, "%s at %v is not found again", name.Name, name.Range)
		j.claim(ref.Scope == s.Top || contains(ref.Scope.Node.Span(), name.Range), scopes, "%s at %v is outside its scope", name.Name, name.Range)
		if symbol == nil {
			continue
		}
		scope := ref.Scope
		for scope != nil && scope != symbol.Scope {
			scope = scope.Parent
		}
		j.claim(symbol.Name == name.Name && scope != nil && slices.Contains(scope.Symbols, symbol) && slices.Contains(symbol.Uses, ref) && s.SymbolOf(symbol.Ident) == symbol,
			scopes, "%s at %v resolves to %s at %v", name.Name, name.Range, symbol.Name, symbol.Ident.Range)
	}
}

// interpretModule runs JavaScript's machine from a state, as it runs for a module.
func (f fired) interpretModule(state int, src string) *machine.Run {
	run := jsMachine().Start(src)
	run.State, run.Flags = state, uint32(lex.FlagModule)
	f.run(run.Step)
	return run
}

func (j *judge) moduleMachine() {
	for _, state := range entries(jsMachine()) {
		s := lex.NewScanner(j.src)
		s.Flags = lex.FlagModule
		s.Seek(0, lex.State(state))
		j.interprets(fired(nil).interpretModule(state, j.src), collect(s.All(), func(t lex.Token) machine.Token { return token(t.Kind, t.Start, t.End) }))
	}
}
