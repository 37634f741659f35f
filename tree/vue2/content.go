package vue2

import "github.com/vuelex/vuelex/internal/base/jstext"

// takeContent hands an element the nodes that are pending for it, and reports the faults that waited for them.
func (b *builder) takeContent(f *frame) {
	if content := b.pending[f.firstChild:]; len(content) > 0 || f.ownSlot != nil {
		content = b.withoutLastSpaces(content)
		if f.hasSlots || f.ownSlot != nil {
			content = b.withoutLastSpaces(b.takeScopedSlots(f, content))
		}
		f.el.Children = store(&b.nodes, content)
		b.pending = b.pending[:f.firstChild]
	}
	if len(b.held) > int(f.firstHeld) {
		b.release(f)
	}
}

func (b *builder) withoutLastSpaces(nodes []Node) []Node {
	for !b.inPre && len(nodes) > 0 && isOneSpace(nodes[len(nodes)-1]) {
		nodes = nodes[:len(nodes)-1]
	}
	return nodes
}

// isOneSpace holds for the comment "<!-- -->" too, as Vue looks only at a node's text.
func isOneSpace(n Node) bool {
	switch n := n.(type) {
	case *Text:
		return n.Content == " "
	case *Comment:
		return n.Content == " "
	}
	return false
}

// attach finds a place for a finished element: among its parent's content, in a v-if chain, or nowhere.
func (b *builder) attach(el *Element) {
	atTop := el.Parent == nil
	if el == b.root || el.Forbidden && !atTop {
		return
	}
	if !atTop && !el.isElse() {
		b.pending = append(b.pending, el)
		if el.SlotScope != "" {
			b.top().hasSlots = true
		}
		return
	}

	head := b.root
	if !atTop {
		head = b.previousElement()
	}
	switch {
	case el.isElse() && head != nil && head.Branches != nil:
		b.extend(head, Branch{el.ElseIf, el})
		if atTop {
			b.judgeRoot(el)
		}
	case atTop:
		b.blameTop(secondRoot, el, nil)
	case el.ElseIf != "":
		b.blame(loneElseIf, el, el.Attr("v-else-if"))
	default:
		b.blame(loneElse, el, el.Attr("v-else"))
	}
}

// extend adds a branch to a chain, whose room doubles when it is full.
func (b *builder) extend(head *Element, branch Branch) {
	if n := len(head.Branches); n == cap(head.Branches) {
		head.Branches = append(b.branches.Make(2 * n)[:0], head.Branches...)
	}
	head.Branches = append(head.Branches, branch)
}

// previousElement returns the last element among the siblings, or nil, and drops all that follows it.
func (b *builder) previousElement() *Element {
	for ; len(b.siblings()) > 0; b.pending = b.pending[:len(b.pending)-1] {
		last := b.pending[len(b.pending)-1]
		if el, ok := last.(*Element); ok {
			return el
		}
		if !isOneSpace(last) {
			b.report(TextBetweenBranches, atNode(last),
				`"%s" is dropped, as it stands between the branches of a v-if`, jstext.Trim(last.Span().In(b.src)))
		}
	}
	return nil
}

// judgeRoot blames a root that may render as anything but one element.
func (b *builder) judgeRoot(el *Element) {
	if isFragment(el) {
		b.blameTop(fragmentAsRoot, el, nil)
	} else if loop := el.Attr("v-for"); loop != nil {
		b.blameTop(loopAsRoot, el, loop)
	}
}

// isFragment reports whether an element's tag stands for any number of nodes.
func isFragment(el *Element) bool { return el.Tag == "template" || el.Tag == "slot" }

// mayBlameTop reports whether this is the first fault at the top level.
func (b *builder) mayBlameTop() bool {
	first := !b.rootBlamed
	b.rootBlamed = true
	return first
}

func (b *builder) blameTop(f fault, el *Element, a *Attribute) {
	if b.mayBlameTop() {
		b.blame(f, el, a)
	}
}
