package tree

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
)

// NodeAt returns the innermost node that holds the byte at offset, or nil if
// the offset is outside the source.
func (r *Root) NodeAt(offset int32) Node {
	if r == nil || offset < r.Start || offset >= r.End {
		return nil
	}
	node, _ := r.descend(offset)
	return node
}

// descend returns the innermost node at offset, and the innermost element.
func (r *Root) descend(offset int32) (node Node, element *Element) {
	node = r
	for depth := 0; ; depth++ {
		if depth == nearby {
			if inner := r.index.elementAt(r, offset); inner != nil && r.position(inner) >= 0 {
				node, element = inner, inner
			}
		}
		attrs, children := below(node)
		i := sort.Search(len(attrs), func(i int) bool { return attrs[i].End > offset })
		if i < len(attrs) && attrs[i].Start <= offset {
			return &attrs[i], element
		}
		i = firstEndingAfter(children, offset)
		if i == len(children) || children[i].Span().Start > offset {
			return node, element
		}
		node = children[i]
		if e, ok := node.(*Element); ok {
			element = e
		}
	}
}

func firstEndingAfter(nodes []Node, offset int32) int {
	return sort.Search(len(nodes), func(i int) bool { return nodes[i].Span().End > offset })
}

// ParentOf returns the element that a node, or an attribute, belongs to. It is nil at the top level.
func (r *Root) ParentOf(node Node) *Element {
	if r == nil || isNil(node) {
		return nil
	}
	switch n := node.(type) {
	case *Element:
		return n.Parent
	case *Text:
		return n.Parent
	case *Interpolation:
		return n.Parent
	case *Comment:
		return n.Parent
	case *Attribute:
		_, element := r.descend(n.Start)
		return element
	}
	return nil
}

// Siblings returns the children of a node's parent that come before it and after it.
// An attribute has none.
func (r *Root) Siblings(node Node) (before, after []Node) {
	all, i := r.among(node)
	if i < 0 {
		return nil, nil
	}
	return all[:i:i], all[i+1:]
}

// among returns the list of children that has node, and its index there, or -1.
func (r *Root) among(node Node) ([]Node, int) {
	if r == nil || isNil(node) {
		return nil, -1
	}
	all := r.Children
	if parent := r.ParentOf(node); parent != nil {
		all = parent.Children
	}
	for i := firstEndingAfter(all, node.Span().End-1); i < len(all) && all[i].Span().End == node.Span().End; i++ {
		if all[i] == node {
			return all, i
		}
	}
	return nil, -1
}

// position returns the index of node among its siblings, or -1 if it has been removed.
func (r *Root) position(node Node) int {
	_, i := r.among(node)
	return i
}

// IfChain returns the branches of the chain that e is in: the v-if, any
// v-else-if, and the v-else if there is one. Comments and blank text may lie
// between them. It returns nil if e is no branch, or one with no v-if before it.
// The branches of a long chain all get the same slice, which must not be changed.
func (r *Root) IfChain(e *Element) []*Element {
	all, at := r.among(e)
	if at < 0 || branchOf(e) == "" {
		return nil
	}
	if chain, known := r.index.chainOf(e); known {
		return chain
	}
	run := branchesAround(all, at)
	chain := run
	if branchOf(run[0]) != "if" {
		chain = nil
	}
	if len(run) > nearby {
		r.index.keepChain(run, chain)
	}
	return chain
}

// branchesAround returns the branches that follow each other around the one at an index.
func branchesAround(all []Node, at int) []*Element {
	follows := func(before, after int) bool {
		if before < 0 || after < 0 {
			return false
		}
		first := branchOf(all[before])
		return (first == "if" || first == "else-if") && strings.HasPrefix(branchOf(all[after]), "else")
	}
	for before := nextSignificant(all, at, -1); follows(before, at); before = nextSignificant(all, at, -1) {
		at = before
	}
	var run []*Element
	for {
		if branch, ok := all[at].(*Element); ok {
			run = append(run, branch)
		}
		after := nextSignificant(all, at, +1)
		if !follows(at, after) {
			return slices.Clip(run)
		}
		at = after
	}
}

// branchOf returns "if", "else-if", "else", or "" for a node that has none of them.
func branchOf(node Node) string {
	attrs, _ := below(node)
	for i := range attrs {
		if d := attrs[i].Directive; d != nil && (d.Name == "if" || d.Name == "else-if" || d.Name == "else") {
			return d.Name
		}
	}
	return ""
}

// nextSignificant returns the index of the nearest node in a direction that is
// neither a comment nor blank text, or -1.
func nextSignificant(nodes []Node, at, step int) int {
	for at += step; 0 <= at && at < len(nodes); at += step {
		switch n := nodes[at].(type) {
		case *Comment:
		case *Text:
			if strings.TrimLeft(n.Content, blanks) != "" {
				return at
			}
		default:
			return at
		}
	}
	return -1
}

// blanks are HTML's whitespace.
const blanks = " \t\n\f\r"

// Trimmed returns the range of a text without the whitespace and the Skipped
// source at its ends: the place to point at. It is empty for a blank text.
func (r *Root) Trimmed(t *Text) Range {
	if r == nil || t == nil {
		return Range{}
	}
	span := t.Range
	for {
		span.Start = span.End - int32(len(strings.TrimLeft(span.In(r.Source), blanks)))
		i, found := slices.BinarySearchFunc(r.Skipped, span.Start, func(s Range, at int32) int { return cmp.Compare(s.Start, at) })
		if !found || r.Skipped[i].Len() == 0 || r.Skipped[i].End > span.End {
			break
		}
		span.Start = r.Skipped[i].End
	}
	for {
		span.End = span.Start + int32(len(strings.TrimRight(span.In(r.Source), blanks)))
		i, found := slices.BinarySearchFunc(r.Skipped, span.End, func(s Range, at int32) int { return cmp.Compare(s.End, at) })
		if !found || r.Skipped[i].Len() == 0 || r.Skipped[i].Start < span.Start {
			return span
		}
		span.End = r.Skipped[i].Start
	}
}

// Is reports whether e has that tag. For a component, "MyButton", "myButton"
// and "my-button" are the same, but <Button> is not a <button>. It is false for
// the nil Parent of a top-level node.
func (e *Element) Is(tag string) bool {
	if e == nil {
		return false
	}
	if e.Tag == tag || e.Kind != Component || e.Tag == "" || tag == "" {
		return e.Tag == tag
	}
	if !strings.Contains(tag, "-") && tag == strings.ToLower(tag) {
		return false
	}
	a, b := casing.Camel(e.Tag), casing.Camel(tag)
	return strings.EqualFold(a[:1], b[:1]) && a[1:] == b[1:]
}

// Attr returns the first attribute or directive for which [Attribute.Is] holds, or nil.
func (e *Element) Attr(name string) *Attribute {
	if e == nil {
		return nil
	}
	for i := range e.Attrs {
		if e.Attrs[i].Is(name) {
			return &e.Attrs[i]
		}
	}
	return nil
}

// Prop returns the first attribute that gives e the prop of that name, or nil.
// Prop("fooBar") finds foo-bar, :fooBar and v-bind:foo-bar, and on a component
// v-model:foo-bar. A v-model without an argument gives the prop modelValue.
func (e *Element) Prop(name string) *Attribute {
	if e == nil {
		return nil
	}
	name = casing.Camel(name)
	for i := range e.Attrs {
		if given := e.propName(&e.Attrs[i]); given != "" && casing.Camel(given) == name {
			return &e.Attrs[i]
		}
	}
	return nil
}

// propName returns the name of the prop that one of e's attributes gives, or "".
func (e *Element) propName(a *Attribute) string {
	switch d := a.Directive; {
	case d == nil:
		return a.Name
	case d.Dynamic:
	case d.Name == "bind":
		return d.Arg.Content
	case d.Name == "model" && e.Kind == Component:
		return cmp.Or(d.Arg.Content, "modelValue")
	}
	return ""
}

// Is reports whether a has that name. A directive has its name in every
// spelling, and may have more modifiers: :foo.sync is ":foo", "v-bind:foo" and
// ":foo.sync", but not "foo" or "v-bind". Under v-pre, ":foo" is no directive,
// and does not match.
func (a *Attribute) Is(name string) bool {
	if a == nil {
		return false
	}
	directive, rest, isDirective := cutDirective(name)
	d := a.Directive
	if d == nil || !isDirective {
		return d == nil && !isDirective && a.Name == name
	}
	argument := d.Arg.Content
	if d.Dynamic {
		argument = "[" + argument + "]"
	}
	modifiers, ok := strings.CutPrefix(rest, argument)
	if !ok || d.Name != directive || name[0] == '.' && !d.HasModifier("prop") {
		return false
	}
	if modifiers == "" {
		return true
	}
	return modifiers[0] == '.' &&
		!slices.ContainsFunc(strings.Split(modifiers[1:], "."), func(m string) bool { return !d.HasModifier(m) })
}

// HasModifier reports whether d has a modifier, which is given without its dot.
// It is false for the nil Directive of a plain attribute.
func (d *Directive) HasModifier(name string) bool {
	return d != nil && slices.ContainsFunc(d.Modifiers, func(m Piece) bool { return m.Content == name })
}

// cutDirective splits a query such as "@click.stop" into "on" and "click.stop".
func cutDirective(query string) (name, rest string, ok bool) {
	if long, ok := strings.CutPrefix(query, "v-"); ok {
		end := strings.IndexAny(long, ":.")
		if end < 0 {
			return long, "", true
		}
		return long[:end], strings.TrimPrefix(long[end:], ":"), true
	}
	switch query[:min(len(query), 1)] {
	case ":", ".":
		return "bind", query[1:], true
	case "@":
		return "on", query[1:], true
	case "#":
		return "slot", query[1:], true
	}
	return "", "", false
}
