package vue2

import (
	"math"
	"strings"
	"unsafe"

	"github.com/vuelex/vuelex/internal/slab"
)

// memory hands out the parts of one tree from a few large blocks.
type memory struct {
	elements     slab.Slab[Element]
	texts        slab.Slab[Text]
	dynamicTexts slab.Slab[DynamicText]
	comments     slab.Slab[Comment]
	nodes        slab.Slab[Node]
	slots        slab.Slab[*Element]
	bindings     slab.Slab[Binding]
	handlers     slab.Slab[Handler]
	directives   slab.Slab[Directive]
	branches     slab.Slab[Branch]
	loops        slab.Slab[For]
	tokens       slab.Slab[Token]
	words        slab.Slab[string]
	chars        slab.Slab[byte] // of the strings that are not in the source
}

// resetMemory takes back the last tree, and sizes the first blocks for the template by counts that cost next to nothing.
func (b *builder) resetMemory() {
	m, template := &b.memory, b.template.In(b.src)
	elements := strings.Count(template, "<")*9/16 + 1
	values := strings.Count(template, `"`) / 2
	interpolations := strings.Count(template, "{") / 2
	b.scanner.attrs.Start(b.account, values+values/8+1)
	m.elements.Start(b.account, elements)
	m.texts.Start(b.account, elements*3/4)
	m.dynamicTexts.Start(b.account, interpolations/2)
	m.comments.Start(b.account, 0)
	m.nodes.Start(b.account, 2*elements)
	m.slots.Start(b.account, 0)
	m.bindings.Start(b.account, values/2)
	m.handlers.Start(b.account, strings.Count(template, "@"))
	m.directives.Start(b.account, 0)
	m.branches.Start(b.account, elements/3)
	m.loops.Start(b.account, 0)
	m.tokens.Start(b.account, interpolations)
	m.words.Start(b.account, 8)
	m.chars.Start(b.account, len(template)/8)
	b.pendingGauge.Start(b.account)
	b.heldGauge.Start(b.account)
	b.scratchGauge.Start(b.account)
}

// Bounds on the scratch memory that a node takes for each of its parts, with the maps that order them.
const (
	scratchPerAttr        = 128
	scratchPerNameByte    = 32 // for the modifiers
	scratchPerDeclaration = 96
	scratchPerToken       = 24
)

// needScratch counts the scratch memory for some parts of a node.
func (b *builder) needScratch(parts, each int) {
	b.scratchGauge.Reach(min(parts, math.MaxInt/2/each) * each)
}

// keep returns a copy of text that lasts as long as the tree.
func (m *memory) keep(text []byte) string {
	kept := store(&m.chars, text)
	return unsafe.String(unsafe.SliceData(kept), len(kept))
}

// store returns a copy of items that lasts as long as the tree, or nil if there are none.
func store[T any](s *slab.Slab[T], items []T) []T {
	if len(items) == 0 {
		return nil
	}
	kept := s.Make(len(items))
	copy(kept, items)
	return kept
}
