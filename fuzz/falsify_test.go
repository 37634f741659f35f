package fuzz

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/sfc"
	"github.com/vuelex/vuelex/tree/vue2"
)

// These tests hand each check a result that is wrong in one way, to show that it can fail.

// falsify judges a fresh result as it is, and then one more for each kind of damage.
func falsify[T any](t *testing.T, src string, fresh func() T, check func(*judge, T), damages map[string]damaged[T]) {
	j := newJudge(src)
	check(j, fresh())
	if j.err != nil {
		t.Fatalf("without damage: %v", j.err)
	}
	for name, d := range damages {
		j, result := newJudge(src), fresh()
		d.damage(result)
		check(j, result)
		if j.err == nil || !strings.HasPrefix(j.err.Error(), string(d.breaks)+":") {
			t.Errorf("%s should break %q, and gives: %v", name, d.breaks, j.err)
		}
	}
}

type damaged[T any] struct {
	breaks invariant
	damage func(T)
}

func TestDamagedTokensAreCaught(t *testing.T) {
	in := Input{Source: `<p a="é">{{ b }}</p>`}
	fresh := func() *[]lexer.Token {
		tokens := slices.Collect(lexer.Tokens(in.Source, lexer.Options{}))
		return &tokens
	}
	falsify(t, in.Source, fresh, func(j *judge, tokens *[]lexer.Token) {
		j.tiling(*tokens)
		j.machine(in, *tokens)
	}, map[string]damaged[*[]lexer.Token]{
		"a gap":        {roundTrip, func(s *[]lexer.Token) { *s = slices.Delete(*s, 1, 2) }},
		"a short end":  {roundTrip, func(s *[]lexer.Token) { *s = (*s)[:len(*s)-1] }},
		"an overlap":   {roundTrip, func(s *[]lexer.Token) { (*s)[0].End++ }},
		"a wrong kind": {interpreter, func(s *[]lexer.Token) { (*s)[2].Kind = lexer.Text }},
	})
}

func TestWrongPositionsAreCaught(t *testing.T) {
	const src = "a\n😀b"
	falsify(t, src, func() *lexer.Lines { return lexer.NewLines(src) }, (*judge).positions, map[string]damaged[*lexer.Lines]{
		"a lost line":    {positions, func(l *lexer.Lines) { *l = *lexer.NewLines("a 😀b") }},
		"units as bytes": {positions, func(l *lexer.Lines) { *l = *lexer.NewLines("a\n....b") }},
	})
}

type parsed struct {
	*tree.Root
	list     *tree.ErrorList
	elements []*tree.Element
}

func TestDamagedTreesAreCaught(t *testing.T) {
	const src = `<!DOCTYPE a><div :a.b="c" v-for="x in y"><br>é &amp;<i><b></b></div></u>{{ d }}<!--e-->`
	fresh := func() *parsed {
		root, err := tree.Parse(src, tree.Options{})
		p := &parsed{Root: root, elements: slices.Collect(tree.All[*tree.Element](root))}
		errors.As(err, &p.list)
		return p
	}
	const div, br, i, b = 0, 1, 2, 3
	text := func(p *parsed) *tree.Text { return p.elements[div].Children[1].(*tree.Text) }
	falsify(t, src, fresh, func(j *judge, p *parsed) { j.tree(Input{Source: src}, p.Root, p.list) }, map[string]damaged[*parsed]{
		"a lost node":              {roundTrip, func(p *parsed) { p.Children = p.Children[:2] }},
		"a lost skipped range":     {roundTrip, func(p *parsed) { p.Skipped = p.Skipped[1:] }},
		"children out of order":    {ranges, func(p *parsed) { slices.Reverse(p.Children) }},
		"an element too long":      {ranges, func(p *parsed) { p.elements[b].End++ }},
		"half a character":         {ranges, func(p *parsed) { text(p).Start++ }},
		"a value off by one":       {ranges, func(p *parsed) { p.elements[div].Attrs[0].ValueRange.Start-- }},
		"a stale value":            {ranges, func(p *parsed) { p.elements[div].Attrs[0].Value = "z" }},
		"a modifier off by one":    {ranges, func(p *parsed) { p.elements[div].Attrs[0].Directive.Modifiers[0].Start-- }},
		"a loop's source shifted":  {ranges, func(p *parsed) { p.elements[div].Attrs[1].Directive.For.Source.Start -= 2 }},
		"an expression too short":  {ranges, func(p *parsed) { p.Children[1].(*tree.Interpolation).Expression.End-- }},
		"a diagnostic outside":     {ranges, func(p *parsed) { p.list.Diagnostics[0].End = 999 }},
		"a message of two lines":   {diagnosis, func(p *parsed) { p.list.Diagnostics[0].Message += "\n" }},
		"text that is not decoded": {sameTokens, func(p *parsed) { text(p).Content = text(p).Raw }},
		"a made-up self-close":     {roundTrip, func(p *parsed) { p.elements[br].SelfClosing = true }},
		"a wrong parent":           {stack, func(p *parsed) { p.elements[b].Parent = p.elements[div] }},
		"a void tag not marked":    {stack, func(p *parsed) { p.elements[br].Void = false }},
		"a silent implied close":   {stack, func(p *parsed) { p.list.Diagnostics = p.list.Diagnostics[1:] }},
		"a silent stray end tag":   {stack, func(p *parsed) { p.list.Diagnostics = p.list.Diagnostics[:1] }},
		"an early pop": {stack, func(p *parsed) {
			outer, e := p.elements[div], p.elements[i]
			e.End, e.Children = e.StartTag.End, nil
			e.EndTag = tree.Range{Start: e.End, End: e.End}
			e.EndName, p.elements[b].Parent, outer.Children = e.EndTag, outer, append(outer.Children, p.elements[b])
		}},
	})
	falsify(t, src, fresh, func(j *judge, p *parsed) { j.same(fresh().Root, p.Root, fresh().list, p.list) }, map[string]damaged[*parsed]{
		"a stale field": {reuse, func(p *parsed) { p.elements[b].Namespace = tree.NamespaceSVG }},
		"a stale error": {reuse, func(p *parsed) { p.list.Omitted++ }},
	})
}

func TestAnotherMeaningIsCaught(t *testing.T) {
	for _, dialect := range []lexer.Dialect{lexer.Vue3, lexer.Vue2} {
		fresh := func() *Input {
			in := write(slices.Repeat(choices{1}, 20), dialect, tree.HTML)
			return &in
		}
		rewrite := func(in *Input, from, to string) {
			in.Source = strings.Replace(in.Source, from, to, 1)
			in.origin.text = in.String()
		}
		falsify(t, "", fresh, func(j *judge, in *Input) { j.meaning(*in) }, map[string]damaged[*Input]{
			"other text": {roundTrip, func(in *Input) { rewrite(in, "名", "a") }},
			"an error":   {roundTrip, func(in *Input) { rewrite(in, "名", "名<b>") }},
		})
	}
}

func TestDamagedVue2ResultsAreCaught(t *testing.T) {
	const src = `<div a="b"><i>{{ c }}<br></div>`
	type scanned struct {
		events []vue2.Event
		list   *tree.ErrorList
		result *vue2.Result
	}
	fresh := func() *scanned {
		s := new(scanned)
		events, err := scan(src, vue2.Options{})
		errors.As(err, &s.list)
		s.events = events
		s.result, _ = vue2.Compile(src, vue2.Options{})
		return s
	}
	inner := func(s *scanned) *vue2.Element { return s.result.Root.Element.Children[0].(*vue2.Element) }
	falsify(t, src, fresh, func(j *judge, s *scanned) {
		j.vue2Tree(s.result.Root, j.events(s.events, s.list))
		j.eventTokens(s.events, slices.Collect(lexer.Tokens(src, lexer.Options{Dialect: lexer.Vue2})))
		j.stages(s.result, fresh().result.Root)
	}, map[string]damaged[*scanned]{
		"a lost event":           {roundTrip, func(s *scanned) { s.events = slices.Delete(s.events, 2, 3) }},
		"a lost pop":             {stack, func(s *scanned) { s.events = slices.Delete(s.events, 4, 5) }},
		"a void tag left open":   {stack, func(s *scanned) { s.events[3].Empty = false }},
		"a silent implied close": {stack, func(s *scanned) { s.list.Diagnostics = nil }},
		"a wrong parent":         {stack, func(s *scanned) { inner(s).Parent = nil }},
		"an element too short":   {stack, func(s *scanned) { inner(s).End-- }},
		"an attribute shifted":   {ranges, func(s *scanned) { s.result.Root.Element.Attrs[0].Start++ }},
		"a lost attribute":       {sameTokens, func(s *scanned) { s.events[0].Attrs = nil }},
		"a changed tree":         {stages, func(s *scanned) { inner(s).Once = true }},
		"other code":             {stages, func(s *scanned) { s.result.Render += ";" }},
	})
}

func TestDamagedDescriptorsAreCaught(t *testing.T) {
	const src = `<script>a</script><style>b { c: v-bind(d) }</style>`
	fresh := func() *sfc.Descriptor {
		d, _ := sfc.Parse(src, tree.Options{})
		return d
	}
	falsify(t, src, fresh, (*judge).descriptor, map[string]damaged[*sfc.Descriptor]{
		"a block too long":   {ranges, func(d *sfc.Descriptor) { d.Script.End++ }},
		"a variable shifted": {ranges, func(d *sfc.Descriptor) { d.CSSVars[0].Start-- }},
	})
}

func TestDamagedAnalysesAreCaught(t *testing.T) {
	const src = `<b v-for="a in b">{{ a + c }}</b>`
	fresh := func() *expr.Analysis {
		a, _ := analyze(new(expr.Parser), Input{Source: src})
		return a
	}
	sum := func(a *expr.Analysis) *js.Binary { return a.Expressions[2].Root.(*js.Binary) }
	falsify(t, src, fresh, (*judge).analysis, map[string]damaged[*expr.Analysis]{
		"operands swapped":    {ranges, func(a *expr.Analysis) { sum(a).X, sum(a).Y = sum(a).Y, sum(a).X }},
		"a node too short":    {ranges, func(a *expr.Analysis) { sum(a).End-- }},
		"a reference shifted": {ranges, func(a *expr.Analysis) { a.Refs[0].Start-- }},
		"a wrong binding":     {scopes, func(a *expr.Analysis) { a.Refs[2].Binding = a.Bindings[0] }},
	})
}

func TestWrongRecoveriesAreCaught(t *testing.T) {
	type outcome struct {
		root *tree.Root
		err  error
	}
	fresh := func() *outcome {
		root, err := tree.Parse("<p>a</p>", tree.Options{})
		return &outcome{root, err}
	}
	falsify(t, "<p>a</p>", fresh, func(j *judge, o *outcome) { j.recovery(fresh().root, o.root, nil, o.err) }, map[string]damaged[*outcome]{
		"a made-up error": {recovery, func(o *outcome) { o.err = errors.ErrUnsupported }},
		"another tree":    {recovery, func(o *outcome) { o.root.Children = nil }},
	})
}
