package mend

import "github.com/vuelex/vuelex/internal/base/jstext"

// tagCounts is the count of the tags that have one name.
type tagCounts struct {
	surplus int // how many more start tags there are than end tags, of those not yet explained
	ends    int
	open    int
}

// pairing matches end tags with start tags. Indentation is heeded only for a
// name whose tags do not add up, so that odd layout elsewhere does no harm.
type pairing struct {
	*mender
	names map[string]*tagCounts
	stack []*item
}

func (m *mender) pair() {
	p := pairing{mender: m, names: map[string]*tagCounts{}}
	for i := range m.items {
		switch it := &m.items[i]; it.kind {
		case startItem:
			p.of(it).surplus++
		case endItem:
			p.of(it).surplus--
			p.of(it).ends++
		default:
		}
	}
	for i := range m.items {
		switch it := &m.items[i]; it.kind {
		case startItem:
			p.start(it)
		case endItem:
			p.end(it, i)
		default:
		}
	}
	for len(p.stack) > 0 {
		p.abandon()
	}
	m.placeEndTags()
}

func (p *pairing) of(it *item) *tagCounts { return p.named(it.name.In(p.src)) }

func (p *pairing) named(name string) *tagCounts {
	name = jstext.Lower(name)
	c := p.names[name]
	if c == nil {
		const entry = 96 // bytes
		p.account.Spend(entry + len(name))
		c = new(tagCounts)
		p.names[name] = c
	}
	return c
}

func (p *pairing) top() *item { return p.stack[len(p.stack)-1] }

func (p *pairing) start(it *item) {
	if it.open > 0 && p.of(it).ends == 0 {
		p.splitName(it)
	}
	c := p.of(it)
	if it.open > 0 && c.surplus > 0 { // it is only half typed, and has no content yet
		it.kind, p.patches[it.patch].text = emptyItem, p.selfCloser(it)
		c.surplus--
		return
	}
	c.open++
	p.stack = append(p.stack, it)
}

// selfCloser returns what makes an element of a tag that is cut off.
func (m *mender) selfCloser(t *item) string {
	if m.src[t.End-1] == '=' {
		return `""/>`
	}
	return " />"
}

// longestName is the longest, in bytes, that splitName tries.
const longestName = 64

// splitName parts a name from the text that has run into it, as in "<pHello</p>".
func (p *pairing) splitName(it *item) {
	mistake := &p.Mistakes[it.open-1]
	if mistake.Kind != OpenTag {
		return
	}
	for n := min(it.name.Len()-1, longestName); n > 0; n-- {
		name := Range{Start: it.name.Start, End: it.name.Start + int32(n)}
		if c := p.names[jstext.Lower(name.In(p.src))]; c != nil && c.surplus < 0 {
			p.of(it).surplus--
			c.surplus++
			it.name, p.patches[it.patch].at = name, name.End
			mistake.Culprit, mistake.Related.End, mistake.Name = Range{Start: name.End, End: name.End}, name.End, name
			return
		}
	}
}

func (p *pairing) end(it *item, index int) {
	c := p.of(it)
	for c.open > 0 && !p.isExtra(it, c) {
		if p.of(p.top()) == c && !p.isForOuter(it, c) {
			p.pop()
			return
		}
		p.abandon()
	}
	it.dropped = true
	c.surplus++
	if it.open > 0 {
		p.patches[it.patch].text, p.patches[it.patch].dropped = " >", true
	}
	if len(p.stack) > 0 {
		if top := p.top(); p.of(top).surplus > 0 && (!it.first || it.indent == top.indent) {
			top.wrongEnd = int32(index)
			p.abandon()
			p.blameTag(it, Mistake{WrongEndTag, it.Range, Range{Start: top.Start, End: top.name.End}, top.name})
			return
		}
	}
	if it.open == 0 {
		p.blame(Mistake{Kind: StrayEndTag, Culprit: it.Range, Name: it.name})
	}
}

// blameTag blames a tag for one mistake, even if it lacks its ">" too.
func (m *mender) blameTag(it *item, mistake Mistake) {
	if it.open > 0 {
		m.Mistakes[it.open-1] = mistake
	} else {
		m.blame(mistake)
	}
}

// isExtra reports whether an end tag is one too many, though an element of its name is open.
func (p *pairing) isExtra(it *item, c *tagCounts) bool {
	top := p.top()
	if p.of(top) != c {
		return c.surplus < 0 && p.of(top).surplus <= 0
	}
	return c.surplus < 0 && it.first && it.indent > top.indent
}

// isForOuter reports whether an end tag lines up with an element around the innermost, which has the same name.
func (p *pairing) isForOuter(it *item, c *tagCounts) bool {
	if c.surplus <= 0 || c.open < 2 {
		return false
	}
	top, parent := p.top(), p.stack[len(p.stack)-2]
	return it.first && it.indent < top.indent && it.indent <= parent.indent && p.of(parent).surplus > 0
}

func (p *pairing) pop() {
	p.of(p.top()).open--
	p.stack = p.stack[:len(p.stack)-1]
}

// abandon takes the innermost element to have no end tag.
func (p *pairing) abandon() {
	p.top().unclosed = true
	p.of(p.top()).surplus--
	p.pop()
}

// element is one that is open while the end tags are placed.
type element struct {
	*item
	hasText, hasIndented bool // among its children so far
}

// placeEndTags ends each unclosed element before the first thing that is not part of it.
func (m *mender) placeEndTags() {
	var stack []element
	end := int32(0) // of the previous item
	closeTop := func(evidence Range) {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		m.insert(end, "</", top.name.In(m.src), ">")
		if top.wrongEnd == 0 && top.open == 0 {
			m.blame(Mistake{OpenElement, Range{Start: top.Start, End: top.name.End}, evidence, top.name})
		}
	}
	for i := range m.items {
		it := &m.items[i]
		for len(stack) > 0 && stack[len(stack)-1].unclosed && m.endsBefore(stack[len(stack)-1], i) {
			closeTop(it.head())
		}
		if len(stack) > 0 {
			top := &stack[len(stack)-1]
			top.hasText, top.hasIndented = top.hasText || it.kind == textItem, top.hasIndented || it.first && it.indent > top.indent
		}
		end = it.End
		if it.kind == startItem {
			stack = append(stack, element{item: it})
		} else if it.kind == endItem && !it.dropped {
			stack = stack[:len(stack)-1]
		}
	}
	for len(stack) > 0 {
		closeTop(Range{})
	}
}

// head returns the part of an item that a message points at.
func (it *item) head() Range {
	if it.kind == startItem || it.kind == emptyItem {
		return Range{Start: it.Start, End: it.name.End}
	}
	return it.Range
}

// endsBefore reports whether an unclosed element was meant to end before the item at an index.
func (m *mender) endsBefore(e element, index int) bool {
	it := &m.items[index]
	isTag := it.kind == startItem || it.kind == emptyItem
	switch {
	case it.kind == endItem && !it.dropped:
		return true
	case e.wrongEnd > 0:
		return index >= int(e.wrongEnd)
	case e.block: // its content need not be indented
		name := it.name.In(m.src)
		return isTag && (name == "script" || name == "style" || e.hasIndented) && it.indent <= e.indent
	case it.first:
		return it.indent <= e.indent
	case !isTag || e.hasIndented:
		return false
	}
	// A tag on the same line. What starts a line mostly fills it, and what does not is short.
	name := e.name.In(m.src)
	if name == "i" || e.hasText && name == it.name.In(m.src) { // an icon, or the next cell or item
		return true
	}
	return !e.first && (e.hasText || it.Start > m.items[index-1].End)
}
