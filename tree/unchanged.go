package tree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/message"
)

// checkUnchanged returns an error if a tree says something that its source does not.
func checkUnchanged(root *Root) error {
	a := audit{root: root, src: root.Source}
	if !a.holds(root.Range, Range{End: int32(len(a.src))}) || !a.nodes(root.Children, root.Range) || !a.skipped() {
		return fmt.Errorf("cannot print the tree: %s was changed after parsing; make changes with package edit", a.culprit())
	}
	return nil
}

// audit compares a tree with its source. Most nodes plainly say what is written.
// The others are compared with those of a second parse.
type audit struct {
	root, reparsed *Root
	src            string
	node           Node // the latest that was looked at
}

func (a *audit) culprit() string {
	switch n := a.node.(type) {
	case *Element:
		return fmt.Sprintf("the element <%s> at byte %d", message.Clip(n.Tag), n.Start)
	case *Attribute:
		return fmt.Sprintf("the attribute %s at byte %d", message.Clip(n.Name), n.Start)
	case nil:
		return "a list of nodes or ranges"
	}
	return fmt.Sprintf("the node at byte %d", a.node.Span().Start)
}

func (*audit) holds(inner, outer Range) bool {
	return outer.Start <= inner.Start && inner.Start <= inner.End && inner.End <= outer.End
}

func (a *audit) skipped() bool {
	a.node = nil
	return !slices.ContainsFunc(a.root.Skipped, func(r Range) bool { return !a.holds(r, a.root.Range) })
}

// nodes checks that a list lies in order in room, and then each node.
func (a *audit) nodes(nodes []Node, room Range) bool {
	for _, node := range nodes {
		a.node = nil
		if isNil(node) {
			return false
		}
		a.node = node
		if !a.holds(node.Span(), room) || !a.isWritten(node) && !a.isParsed(node) {
			return false
		}
		if e, ok := node.(*Element); ok && (!a.attributes(e) || !a.nodes(e.Children, Range{Start: e.StartTag.End, End: e.EndTag.Start})) {
			return false
		}
		room.Start = node.Span().End
	}
	return true
}

func (a *audit) attributes(e *Element) bool {
	room := Range{Start: e.NameRange().End, End: e.StartTag.End}
	for i := range e.Attrs {
		attr := &e.Attrs[i]
		a.node = attr
		if !a.holds(attr.Range, room) || !a.isAttributeWritten(attr) && !a.isParsed(attr) {
			return false
		}
		room.Start = attr.End
	}
	return true
}

// says reports whether a piece lies in outer, and is as it is written.
func (a *audit) says(p Piece, outer Range) bool {
	return a.holds(p.Range, outer) && p.Content == p.In(a.src)
}

// endsName reports whether the byte at an offset is whitespace or one of some others.
func (a *audit) endsName(at int32, others string) bool {
	return int(at) < len(a.src) && (isSpace(a.src[at]) || strings.IndexByte(others, a.src[at]) >= 0)
}

func (a *audit) isWritten(node Node) bool {
	switch n := node.(type) {
	case *Element:
		return a.holds(n.StartTag, n.Range) && a.holds(n.EndTag, Range{Start: n.StartTag.End, End: n.End}) && a.holds(n.EndName, n.EndTag) &&
			a.says(Piece{n.NameRange(), n.Tag}, n.StartTag) && a.endsName(n.NameRange().End, "/>") &&
			n.SelfClosing == strings.HasSuffix(n.StartTag.In(a.src), "/>")
	case *Text:
		return n.Raw == n.In(a.src) && (n.Content == n.Raw || isCondensed(n.Content, n.Raw))
	case *Interpolation:
		return a.says(n.Expression, n.Range)
	case *Comment:
		return a.says(n.Body, n.Range)
	}
	return false
}

func (a *audit) isAttributeWritten(attr *Attribute) bool {
	name, value := attr.NameRange(), attr.ValueRange
	if !a.says(Piece{name, attr.Name}, attr.Range) || !a.endsName(name.End, "/>=") || !a.holds(value, attr.Range) {
		return false
	}
	switch raw := value.In(a.src); {
	case attr.Value != raw && (attr.Name != "class" || !isCondensed(attr.Value, jstext.Trim(raw))):
		return false
	case attr.Quote == NoValue && name.End == attr.End:
	case attr.Quote == DoubleQuoted && value.Start > name.End && value.End == attr.End-1 && a.src[value.End] == '"':
	default:
		return false
	}
	return attr.Directive == nil || a.isDirectiveWritten(attr)
}

func (a *audit) isDirectiveWritten(attr *Attribute) bool {
	d, name := attr.Directive, attr.NameRange()
	directive, rest, _ := cutDirective(attr.Name)
	if d.Name != directive || d.Dynamic || !a.says(d.Arg, name) {
		return false
	}
	length := d.Arg.Len()
	for _, m := range d.Modifiers {
		length += len(".") + m.Len()
		if !a.says(m, name) {
			return false
		}
	}
	if loop := d.For; loop != nil {
		for _, part := range [...]Piece{loop.Value, loop.Key, loop.Index, loop.Source} {
			if !a.says(part, attr.Range) {
				return false
			}
		}
	}
	return length == len(rest)
}

// isCondensed reports whether content is raw with one space for each run of whitespace.
func isCondensed(content, raw string) bool {
	n := 0
	for i := range len(raw) {
		c := raw[i]
		if isSpace(c) {
			if i > 0 && isSpace(raw[i-1]) {
				continue
			}
			c = ' '
		}
		if n == len(content) || content[n] != c {
			return false
		}
		n++
	}
	return n == len(content)
}

// isParsed reports whether parsing the source gives a node like this one.
func (a *audit) isParsed(node Node) bool {
	if a.reparsed == nil {
		opts := a.root.Options()
		opts.Limits.MemoryBytes = 0 // the first parse has shown that it fits
		if a.reparsed, _ = Parse(a.src, opts); a.reparsed == nil {
			return false
		}
	}
	switch found := a.reparsed.NodeAt(node.Span().Start); n := node.(type) {
	case *Element:
		e, ok := found.(*Element)
		return ok && e.Range == n.Range && e.Tag == n.Tag && e.SelfClosing == n.SelfClosing &&
			e.StartTag == n.StartTag && e.EndTag == n.EndTag && e.EndName == n.EndName
	case *Attribute:
		attr, ok := found.(*Attribute)
		return ok && sameAttribute(*attr, *n)
	case *Text:
		t, ok := found.(*Text)
		return ok && t.Range == n.Range && t.Content == n.Content && t.Raw == n.Raw
	case *Interpolation:
		i, ok := found.(*Interpolation)
		return ok && i.Range == n.Range && i.Expression == n.Expression
	case *Comment:
		c, ok := found.(*Comment)
		return ok && c.Range == n.Range && c.Body == n.Body
	}
	return false
}

func sameAttribute(a, b Attribute) bool {
	c, d := a.Directive, b.Directive
	a.Directive, b.Directive = nil, nil
	if a != b || c == nil || d == nil {
		return a == b && c == d
	}
	return c.Name == d.Name && c.Arg == d.Arg && c.Dynamic == d.Dynamic && slices.Equal(c.Modifiers, d.Modifiers) &&
		(c.For == d.For || c.For != nil && d.For != nil && *c.For == *d.For)
}
