package vue2

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/vuelex/vuelex/internal/base/slab"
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

// resetMemory takes back the last tree.
func (b *builder) resetMemory() {
	m := &b.memory
	m.elements.Start(b.account, 0)
	m.texts.Start(b.account, 0)
	m.dynamicTexts.Start(b.account, 0)
	m.comments.Start(b.account, 0)
	m.nodes.Start(b.account, 0)
	m.slots.Start(b.account, 0)
	m.bindings.Start(b.account, b.template.Len()/100)
	m.handlers.Start(b.account, strings.Count(b.template.In(b.src), "@"))
	m.directives.Start(b.account, 0)
	m.branches.Start(b.account, b.template.Len()/256)
	m.loops.Start(b.account, 0)
	m.tokens.Start(b.account, 4)
	m.words.Start(b.account, 4)
	m.chars.Start(b.account, 32+b.template.Len()/16)
	b.pendingGauge.Start(b.account)
	b.heldGauge.Start(b.account)
	b.scratchGauge.Start(b.account)
}

// manyNodes is the length from which a list doubles. Append would add a quarter at a time,
// and leave four times the list's size to the collector.
const manyNodes = 1 << 12

// expect takes the memory for a batch of tokens. Many texts are whitespace that is dropped.
func (b *builder) expect(coming tokenCounts) {
	b.elements.Reserve(coming.tags)
	b.texts.Reserve(coming.texts * 2 / 3)
	b.nodes.Reserve(coming.tags + coming.texts*2/3)

	b.pendingGauge.Reach(len(b.pending))
	if n := len(b.pending); n+coming.tags+coming.texts > cap(b.pending) && n > manyNodes {
		b.pending = slices.Grow(b.pending, n)
	}
}

// Bounds on the scratch memory that a node takes for each of its parts, with the maps that order them.
const (
	scratchPerAttr        = 128
	scratchPerSync        = 384 // a binding and two handlers
	scratchPerNameByte    = 32  // for the modifiers
	scratchPerDeclaration = 96
	scratchPerToken       = 24
)

// needScratch counts the scratch memory for some parts of a node.
func (b *builder) needScratch(parts, each int) {
	b.scratchGauge.Reach(int(min(int64(parts)*int64(each), math.MaxInt/2)))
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
