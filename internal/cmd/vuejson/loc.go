package vuejson

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
)

// A tree's ranges are true. In a few places Vue's are a little off and still
// possible; the JSON is Vue's, so it follows Vue there.

// Loc returns the range that Vue gives a node if that fits into room, and else the true one.
func Loc(src string, node tree.Node, room tree.Range) tree.Range {
	loc := node.Span()
	switch node := node.(type) {
	case *tree.Comment:
		if strings.HasPrefix(node.In(src), "</") { // Vue assumes the widths of "<!--" and "-->"
			loc = tree.Range{Start: node.Body.Start - int32(len("<!--")), End: node.Body.End + int32(len("-->"))}
		}
	case *tree.Element:
		if isCutVoid(src, node) { // Vue runs on to the next ">"
			loc.End = int32(len(src))
			if i := strings.IndexByte(src[node.End:min(int(room.End)+1, len(src))], '>'); i >= 0 {
				loc.End = node.End + int32(i) + 1
			}
		}
	}
	if loc.Start < room.Start || loc.End > room.End {
		return node.Span()
	}
	return loc
}

// isCutVoid reports whether e is a void element whose tag is cut short by "</".
func isCutVoid(src string, e *tree.Element) bool {
	return e.Void && !e.Damaged && src[e.End-1] != '>'
}

// InnerLoc returns the range that Vue gives the content of a block.
func InnerLoc(src string, e *tree.Element) tree.Range {
	if isCutVoid(src, e) {
		return tree.Range{Start: e.End + 1, End: e.End + 1}
	}
	inner := e.Block
	if n := len(e.Children); n > 0 && e.Children[n-1].Span().End == inner.End {
		inner.End = Loc(src, e.Children[n-1], tree.Range{End: int32(len(src))}).End
	}
	return inner
}

// argumentLoc takes in the character that ends an unclosed bracket.
func argumentLoc(src string, d *tree.Directive) tree.Range {
	loc := d.Arg.Range
	if text := loc.In(src); strings.LastIndexByte(text, '[') > strings.LastIndexByte(text, ']') && !inDottedSlotName(text, d) {
		loc.End++
	}
	return loc
}

// inDottedSlotName reports whether the unclosed bracket in a slot's name comes
// after a dot outside brackets, where it is a character like any other.
func inDottedSlotName(name string, d *tree.Directive) bool {
	open := false
	for _, c := range []byte(name) {
		if c == '.' && !open {
			return d.Name == "slot"
		}
		open = c == '[' || open && c != ']'
	}
	return false
}

// sourceLoc finds the source of a v-for as Vue does, by searching from the
// keyword on: in "i in n" that is the n of "in".
func sourceLoc(src string, a *tree.Attribute, loop *tree.For) tree.Range {
	loc := loop.Source.Range
	if a.Value != a.ValueRange.In(src) {
		return loc
	}
	keyword := int32(len(jstext.TrimEnd(src[:loc.Start])) - len("in"))
	shift := keyword + int32(strings.Index(src[keyword:a.ValueRange.End], src[loc.Start:a.ValueRange.End])) - loc.Start
	return tree.Range{Start: loc.Start + shift, End: loc.End + shift}
}
