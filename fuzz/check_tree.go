package fuzz

import (
	"reflect"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// CheckTree checks a parse in either dialect. Printing gives back the input.
// Ranges nest, are in order and cover what they claim. The nodes are those that
// a plain stack makes of the lexer's tokens, and each implied close has its
// diagnostic. An input from [Templates] or [Components] gives the tree that it
// was written from. In Vue 3, a reused parser gives what a fresh one does.
func CheckTree(in Input) error {
	j := newJudge(in.Source)
	j.meaning(in)
	if in.Dialect == lexer.Vue2 {
		j.vue2(in)
		return j.err
	}
	root, err := tree.Parse(in.Source, in.Options)
	j.tree(in, root, err)
	if j.err == nil {
		again, errAgain := usedParser(in).Parse(in.Source, in.Options)
		j.same(contentOf(root), contentOf(again), err, errAgain)
		if plain := in.Options; plain.Tokenizer == nil {
			plain.Tokenizer = new(lexer.Tokenizer) // Vue's own syntax, read without the shortcut for usual attributes
			again, errAgain = tree.Parse(in.Source, plain)
			j.claim(reflect.DeepEqual(contentOf(root), contentOf(again)) && reflect.DeepEqual(err, errAgain), reuse, "the shortcut for usual attributes changes the result")
		}
	}
	return j.err
}

func (j *judge) tree(in Input, root *tree.Root, err error) {
	list, ok := j.outcome(root != nil, err, in.Options.Limits)
	if !ok || !j.covers(root.Range, root.Source, "the root") || !j.claim(root.Source == j.src, ranges, "the root has another source") {
		return
	}
	room := root.Range
	for _, r := range root.Skipped {
		j.next(r, &room, "skipped source")
	}
	j.nodes(root.Children, root.Range, in.Options)
	if j.err != nil {
		return
	}
	var printed strings.Builder
	j.claim(tree.Print(&printed, root) == nil && printed.String() == j.src, roundTrip, "the tree prints as %q", printed.String())
	if (!in.Options.BlocksOnly || in.Options.Mode != tree.SFC) && (!in.Options.Recover || err == nil) {
		j.replay(slices.Collect(lexer.Tokens(j.src, in.LexerOptions())), root, list, in.Options)
	}
}

// litter sets every field of every kind of node, so that a parser that fails to clear one shows it.
const litter = `<A v-for="(a, b, c) in d" :[e].f='&lt;' .g=h>&amp; {{ i }}<!--j--><svg><k l="m"/></svg><br><template #n>o</template></A>`

// usedParser returns a parser whose memory is full, and that was last cut off in the middle of things.
func usedParser(in Input) *tree.Parser {
	p := new(tree.Parser)
	_, _ = p.Parse(in.Source[:len(in.Source)/2], in.Options)
	for range 2 { // the second run leaves all nodes in the blocks that are used next
		_, _ = p.Parse("<template>"+litter+litter+`<pre><svg><b v-pre><a / <textarea c="`, tree.Options{Mode: tree.SFC, Delimiters: tree.Delimiters{Open: "{", Close: "}"}})
	}
	return p
}

// same claims that a reused parser's results are those of a fresh one.
func (j *judge) same(fresh, reused any, freshErr, reusedErr error) {
	j.claim(reflect.DeepEqual(fresh, reused), reuse, "a reused parser gives another result than a fresh one")
	j.claim(reflect.DeepEqual(freshErr, reusedErr), reuse, "a fresh parser reports %v, and a reused one %v", freshErr, reusedErr)
}

func (j *judge) nodes(nodes []tree.Node, room tree.Range, opts tree.Options) {
	for _, node := range nodes {
		if !j.next(node.Span(), &room, "a node") {
			return
		}
		switch n := node.(type) {
		case *tree.Element:
			j.element(n, opts)
		case *tree.Text:
			j.covers(n.Range, n.Raw, "the text")
		case *tree.Comment:
			_ = j.inside(n.Body.Range, n.Range, "a comment's body") && j.covers(n.Body.Range, n.Body.Content, "the comment")
		case *tree.Interpolation:
			open, closing := delimitersOf(opts)
			if n.Damaged {
				closing = strings.TrimLeft(j.src[min(n.Expression.End, n.End):n.End], " \t\n\f\r") // what was typed of it
			}
			inner := tree.Range{Start: n.Start + int32(len(open)), End: n.End - int32(len(closing))}
			_ = j.inside(n.Expression.Range, inner, "an expression") && j.decodes(n.Expression, entity.InText) &&
				j.claim(withoutSpace(n.In(j.src)) == withoutSpace(open+n.Expression.In(j.src)+closing), ranges, "%v is not an expression between delimiters", n.Range)
		}
	}
}

// decodes claims that a piece's content is what its range says.
func (j *judge) decodes(p tree.Piece, context entity.Context) bool {
	return j.claim(p.Content == decode(p.In(j.src), context), ranges, "%q is at %v, where the source has %q", p.Content, p.Range, p.In(j.src))
}

func decode(text string, context entity.Context) string {
	return string(entity.Append(nil, text, context))
}

func (j *judge) element(e *tree.Element, opts tree.Options) {
	content := tree.Range{Start: e.StartTag.End, End: e.EndTag.Start}
	_ = j.inside(e.StartTag, e.Range, "a start tag") && j.inside(e.EndTag, e.Range, "an end tag") && j.inside(content, e.Range, "the content") &&
		j.claim(e.Start == e.StartTag.Start && e.End == e.EndTag.End, ranges, "<%s> at %v reaches past its tags", e.Tag, e.Range) &&
		j.covers(tree.Range{Start: e.Start, End: e.NameRange().End}, "<"+e.Tag, "the tag") &&
		j.inside(e.EndName, e.EndTag, "an end tag's name") && j.inside(e.Block, j.whole(), "a block") &&
		j.claim(e.EndTag.Len() == 0 || jstext.EqualLower(e.EndName.In(j.src), e.Tag), ranges, "<%s> ends with %q", e.Tag, e.EndTag.In(j.src))
	room := tree.Range{Start: e.NameRange().End, End: e.StartTag.End}
	for i := range e.Attrs {
		if a := &e.Attrs[i]; j.next(a.Range, &room, "an attribute") {
			j.attribute(a)
		}
	}
	j.nodes(e.Children, content, opts)
}

func (j *judge) attribute(a *tree.Attribute) {
	room := a.Range
	if !j.next(a.NameRange(), &room, "a name") || !j.covers(a.NameRange(), a.Name, "the name") || !j.next(a.QuotedRange(), &room, "a value") {
		return
	}
	quote := [...]string{tree.SingleQuoted: `'`, tree.DoubleQuoted: `"`}[a.Quote]
	written := quote + a.ValueRange.In(j.src)
	if !a.Damaged {
		written += quote
	}
	j.covers(a.QuotedRange(), written, "the value")
	j.claim(a.QuotedRange().End == a.End && (a.Quote == tree.NoValue) == (a.End == a.NameRange().End), ranges, "%s at %v does not end with its value", a.Name, a.Range)
	if a.Name == "class" {
		j.claim(withoutSpace(a.Value) == withoutSpace(decode(a.ValueRange.In(j.src), entity.InAttribute)), ranges, "the class %q is not at %v", a.Value, a.ValueRange)
	} else {
		j.decodes(tree.Piece{Range: a.ValueRange, Content: a.Value}, entity.InAttribute)
	}
	if a.Directive != nil {
		j.directive(a, a.Directive)
	}
}

func (j *judge) directive(a *tree.Attribute, d *tree.Directive) {
	room, modifiers := a.NameRange(), d.Modifiers
	if a.Name[0] == '.' && j.claim(len(modifiers) > 0 && modifiers[0].Content == "prop", ranges, "%s lacks the modifier prop", a.Name) {
		modifiers = modifiers[1:]
	}
	if j.next(d.Arg.Range, &room, "an argument") {
		// Vue's reading of brackets that are unclosed, or have more after them, is left to the comparison with it.
		if text := d.Arg.In(j.src); !strings.Contains(text, "[") {
			j.covers(d.Arg.Range, d.Arg.Content, "the argument")
		} else if d.Dynamic && strings.IndexByte(text, ']') == len(text)-1 {
			j.covers(d.Arg.Range, "["+d.Arg.Content+"]", "the argument")
		}
	}
	for _, m := range modifiers {
		_ = j.next(m.Range, &room, "a modifier") && j.covers(tree.Range{Start: m.Start - 1, End: m.End}, "."+m.Content, "the modifier")
	}
	if d.For == nil {
		return
	}
	room = a.ValueRange
	for _, part := range []tree.Piece{d.For.Value, d.For.Key, d.For.Index, d.For.Source} {
		if part.Content != "" && j.next(part.Range, &room, "a part of v-for") {
			// One reference can stand for two characters, of which a part may have one.
			j.claim(jstext.Trim(decode(part.In(j.src), entity.InAttribute)) == part.Content || part.In(j.src) == part.Content,
				ranges, "%q of v-for is at %v, where the source has %q", part.Content, part.Range, part.In(j.src))
		}
	}
}

// contentOf returns what a tree says, without the options that it was parsed with.
func contentOf(root *tree.Root) *tree.Root {
	if root == nil {
		return nil
	}
	return &tree.Root{Range: root.Range, Source: root.Source, Children: root.Children, Skipped: root.Skipped}
}
