// Package vuejson writes results as JSON in the shapes that Vue's compilers give them.
package vuejson

import (
	"strings"

	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// Vue 3's node types.
const (
	rootType = iota
	elementType
	textType
	commentType
	expressionType
	interpolationType
	attributeType
	directiveType
)

// canStringify is Vue's constType for static text.
const canStringify = 3

// Tree writes a Vue 3 tree.
func Tree(w *jsonw.Writer, root *tree.Root) {
	t := treeWriter{w, root.Source}
	t.open(rootType)
	t.children(root.Children, root.Range)
	t.close(root.Range)
}

type treeWriter struct {
	*jsonw.Writer
	src string
}

func (t treeWriter) open(nodeType int)  { t.Open('{').Key("type").Int(nodeType) }
func (t treeWriter) close(r tree.Range) { t.Key("loc").Loc(r).Close('}') }

func (t treeWriter) children(nodes []tree.Node, parent tree.Range) {
	t.Key("children").Open('[')
	room := parent
	for i, node := range nodes {
		room.End = parent.End
		if i+1 < len(nodes) {
			room.End = nodes[i+1].Span().Start
		}
		loc := Loc(t.src, node, room)
		t.node(node, loc)
		room.Start = loc.End
	}
	t.Close(']')
}

func (t treeWriter) node(node tree.Node, loc tree.Range) {
	switch node := node.(type) {
	case *tree.Element:
		t.element(node, loc)
	case *tree.Text:
		t.content(textType, node.Content, loc)
	case *tree.Comment:
		t.open(commentType)
		t.Key("content").String(node.Body.Content)
		t.damaged(node.Damaged)
		t.close(loc)
	case *tree.Interpolation:
		t.open(interpolationType)
		t.Key("content")
		t.expression(node.Expression, false, 0)
		t.damaged(node.Damaged)
		t.close(loc)
	}
}

func (t treeWriter) damaged(is bool) {
	if is {
		t.Key("damaged").Bool(true)
	}
}

func (t treeWriter) content(nodeType int, content string, loc tree.Range) {
	t.open(nodeType)
	t.Key("content").String(content)
	t.close(loc)
}

func (t treeWriter) expression(p tree.Piece, static bool, constType int) {
	t.open(expressionType)
	t.Key("content").String(p.Content).Key("isStatic").Bool(static).Key("constType").Int(constType)
	t.close(p.Range)
}

func (t treeWriter) element(e *tree.Element, loc tree.Range) {
	t.open(elementType)
	t.Key("tag").String(e.Tag).Key("ns").Int(int(e.Namespace)).Key("tagType").Int(int(e.Kind))
	t.Key("props").Open('[')
	for i := range e.Attrs {
		switch a := &e.Attrs[i]; {
		case a.Directive == nil || a.Directive.Name == "":
			t.attribute(a)
		case a.Directive.Name != "pre":
			t.directive(a, a.Directive)
		}
	}
	t.Close(']')
	t.children(e.Children, loc)
	t.damaged(e.Damaged)
	if e.SelfClosing {
		t.Key("isSelfClosing").Bool(true)
	}
	if e.Block != (tree.Range{}) {
		t.Key("innerLoc").Loc(InnerLoc(t.src, e))
	}
	t.close(loc)
}

func (t treeWriter) attribute(a *tree.Attribute) {
	t.open(attributeType)
	name := a.NameRange()
	if a.Directive != nil { // "v-", to which Vue still gives an argument
		name.End = name.Start + int32(len("v-"))
		t.argument(a.Directive)
	}
	t.Key("name").String(name.In(t.src)).Key("nameLoc").Loc(name)
	if a.Quote != tree.NoValue {
		t.Key("value")
		t.content(textType, a.Value, a.QuotedRange())
	}
	t.damaged(a.Damaged)
	t.close(a.Range)
}

func (t treeWriter) directive(a *tree.Attribute, d *tree.Directive) {
	t.open(directiveType)
	t.Key("name").String(d.Name).Key("rawName").String(a.Name)
	if a.Quote != tree.NoValue {
		t.Key("exp")
		t.expression(tree.Piece{Range: a.ValueRange, Content: a.Value}, false, 0)
	}
	t.argument(d)
	t.Key("modifiers").Open('[')
	for i, modifier := range d.Modifiers {
		if i == 0 && strings.HasPrefix(a.Name, ".") {
			t.expression(tree.Piece{Content: modifier.Content}, false, 0) // the implied "prop"
		} else {
			t.expression(modifier, true, canStringify)
		}
	}
	t.Close(']')
	if d.For != nil {
		t.loop(a, d.For)
	}
	t.damaged(a.Damaged)
	t.close(a.Range)
}

func (t treeWriter) argument(d *tree.Directive) {
	if d.Arg.Len() == 0 {
		return
	}
	t.Key("arg")
	arg := tree.Piece{Range: argumentLoc(t.src, d), Content: d.Arg.Content}
	if d.Dynamic {
		t.expression(arg, false, 0)
	} else {
		t.expression(arg, true, canStringify)
	}
}

func (t treeWriter) loop(a *tree.Attribute, loop *tree.For) {
	t.Key("forParseResult").Open('{')
	part := func(key string, p tree.Piece) {
		if p.Content != "" {
			t.Key(key)
			t.expression(p, false, 0)
		}
	}
	part("source", tree.Piece{Range: sourceLoc(t.src, a, loop), Content: loop.Source.Content})
	part("value", loop.Value)
	part("key", loop.Key)
	part("index", loop.Index)
	t.Key("finalized").Bool(false).Close('}')
}

// Errors writes diagnostics as Vue 3's errors.
func Errors(w *jsonw.Writer, diagnostics []tree.Diagnostic) {
	w.Open('[')
	for _, d := range diagnostics {
		w.Open('{')
		if number, ok := vueNumber(d.Code); ok {
			w.Key("code").Int(number)
		}
		loc := d.Range
		if d.Code == tree.InvalidExpression {
			loc = d.Related // Vue points at the whole expression
		}
		w.Key("name").String(string(d.Code)).Key("message").String(d.Message).Key("loc").Loc(loc).Close('}')
	}
	w.Close(']')
}

func vueNumber(code tree.Code) (int, bool) {
	number, ok := map[tree.Code]int{
		tree.CDATAInHTML: 1, tree.DuplicateAttribute: 2, tree.EOFBeforeTagName: 5, tree.EOFInCDATA: 6,
		tree.EOFInComment: 7, tree.EOFInTag: 9, tree.MissingAttributeValue: 13, tree.MissingEndTagName: 14,
		tree.BadAttributeName: 17, tree.BadUnquotedValue: 18, tree.StrayEquals: 19, tree.InstructionInHTML: 21,
		tree.StraySlash: 22, tree.StrayEndTag: 23, tree.MissingEndTag: 24, tree.MissingInterpolationEnd: 25,
		tree.MissingDirectiveName: 26, tree.MissingArgumentEnd: 27, tree.InvalidExpression: 46,
		tree.MissingCommentEnd: 7, tree.MissingQuote: 9, tree.MissingTagEnd: 9, // as if nothing followed them
	}[code]
	if !ok {
		return mistake.Number(code)
	}
	return number, true
}
