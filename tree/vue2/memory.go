package vue2

import (
	"strings"

	"github.com/vuelex/vuelex/internal/slab"
)

// memory hands out the parts of one tree from a few large blocks.
type memory struct {
	elements     slab.Slab[Element]
	texts        slab.Slab[Text]
	dynamicTexts slab.Slab[DynamicText]
	comments     slab.Slab[Comment]
	nodes        slab.Slab[Node]
	bindings     slab.Slab[Binding]
	handlers     slab.Slab[Handler]
	directives   slab.Slab[Directive]
	branches     slab.Slab[Branch]
	loops        slab.Slab[For]
	tokens       slab.Slab[Token]
	words        slab.Slab[string]

	chars     strings.Builder // the block for strings that are not in the source
	charsStep int
}

// expect sizes the first blocks for a template, by counts that cost next to nothing.
func (m *memory) expect(template string) {
	tags := strings.Count(template, "<")
	elements := tags - min(strings.Count(template, "</"), tags/2)
	m.elements.Reset(elements)
	m.texts.Reset(elements)
	m.nodes.Reset(2 * elements)
	m.bindings.Reset(strings.Count(template, `"`) / 4)
	m.handlers.Reset(strings.Count(template, "@"))
	m.branches.Reset(elements / 4)
	m.charsStep = min(64+len(template)/4, 1<<16)
}

// keep returns a lasting copy of text.
func (m *memory) keep(text []byte) string {
	if len(text) > m.chars.Cap()-m.chars.Len() {
		m.chars.Reset()
		m.chars.Grow(max(len(text), m.charsStep))
	}
	start := m.chars.Len()
	m.chars.Write(text)
	return m.chars.String()[start:]
}

// store returns a lasting copy of items, or nil if there are none.
func store[T any](s *slab.Slab[T], items []T) []T {
	if len(items) == 0 {
		return nil
	}
	kept := s.Make(len(items))
	copy(kept, items)
	return kept
}
