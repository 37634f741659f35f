package vue2

import (
	"cmp"
	"os"
	"slices"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// fault is something wrong with an element, or with one of its attributes.
type fault uint8

const (
	// These are reported when they are found.
	oddName fault = iota
	hasSideEffects
	loopWithoutKeyword
	fragmentAsRoot
	loopAsRoot
	secondRoot
	loneElse
	loneElseIf

	// These are held until the element ends, and then come in this order.
	keyOnTemplate
	indexAsKey
	oldScope
	scopeBesideLoop
	slotOnPlainTag
	mixedSlots
	ambiguousSlot
	slotOutsideComponent
	unnamedSlot
	keyOnOutlet
	interpolatedClass
	interpolatedStyle

	// These come last, in the order of their attributes.
	interpolatedValue
	emptyBinding
	passivePrevent
	modelOnAlias
)

// anchor is where Vue says that a fault is. Its true place is the attribute, or else the tag.
type anchor uint8

const (
	onAttribute        anchor = iota
	onWrittenAttribute        // nowhere, if Vue has made the element up
	onPlainModel              // the same, for the v-model that has no modifiers
	onBrackets                // from the "[" of the attribute's name
	onTag
	onElement
	unanchored
	asWarning // it is no error
)

const notInterpolated = `attributes are not interpolated; bind this one, as in :$name="expression"`

// faults describes each fault. A message may name the element's $tag, that of
// its $parent, and the attribute's $name and $value.
var faults = [...]struct {
	code    tree.Code
	anchor  anchor
	message string
}{
	oddName:            {InvalidDynamicArgument, onBrackets, `"$name" has whitespace, a quote, "<", ">" or "/" in its name; move the expression to a computed property`},
	hasSideEffects:     {ForbiddenTag, onTag, "<$tag> has side effects and does not belong in a template; make it a block of the component"},
	loopWithoutKeyword: {InvalidLoop, onWrittenAttribute, `v-for="$value" lacks " in " or " of "; write it as "item in items"`},
	fragmentAsRoot:     {InvalidRootTag, onTag, "<$tag> can render any number of nodes, so it cannot be the root; wrap it in an element"},
	loopAsRoot:         {LoopOnRoot, onWrittenAttribute, "v-for would repeat the root <$tag>; wrap it in an element"},
	secondRoot:         {MultipleRoots, onTag, "<$tag> is a second root and is dropped; wrap the roots in one element, or chain them with v-if and v-else"},
	loneElse:           {ElseWithoutIf, onWrittenAttribute, "<$tag v-else> is dropped, as the element before it has no v-if"},
	loneElseIf:         {ElseWithoutIf, onWrittenAttribute, "<$tag v-else-if> is dropped, as the element before it has no v-if"},

	keyOnTemplate:        {KeyOnTemplate, onWrittenAttribute, "in Vue 2 a <template> takes no key; put it on the elements inside"},
	indexAsKey:           {IndexAsTransitionKey, asWarning, `the index "$value" does not follow an item as it moves; key it by an id`},
	oldScope:             {DeprecatedScope, asWarning, `"scope" is deprecated; write v-slot`},
	scopeBesideLoop:      {SlotScopeWithLoop, asWarning, "v-for on this <$tag> runs outside its slot-scope; move slot-scope to a <template> around it"},
	slotOnPlainTag:       {MisplacedSlot, onAttribute, "<$tag> is not a component, so it has no slots for v-slot to fill"},
	mixedSlots:           {MixedSlotSyntax, onElement, "v-slot replaces slot and slot-scope; remove those from this <$tag>"},
	ambiguousSlot:        {AmbiguousDefaultSlot, onAttribute, "<$tag> has other scoped slots, so this v-slot needs a <template> of its own"},
	slotOutsideComponent: {MisplacedSlot, onElement, "<template v-slot> must be a direct child of a component, and <$parent> is not one"},
	unnamedSlot:          {MissingSlotName, onAttribute, `"#" needs a slot's name; the default slot is #default`},
	keyOnOutlet:          {KeyOnSlot, onWrittenAttribute, "a key on <slot> has no effect; put it on an element around the slot"},
	interpolatedClass:    {InterpolationInAttribute, onWrittenAttribute, notInterpolated},
	interpolatedStyle:    {InterpolationInAttribute, onWrittenAttribute, notInterpolated},

	interpolatedValue: {InterpolationInAttribute, onAttribute, notInterpolated},
	emptyBinding:      {EmptyBinding, unanchored, `"$name" needs an expression as its value`},
	passivePrevent:    {PassiveAndPrevent, onAttribute, "a .passive listener cannot .prevent; remove one of the two"},
	modelOnAlias:      {ModelOnLoopAlias, onPlainModel, `v-model="$value" writes to a loop's variable, and never to its list; bind a property of the item`},
}

// finding is a fault that waits for the end of its element.
type finding struct {
	attr  *Attribute
	times int32
	fault fault
}

func (b *builder) hold(f fault, a *Attribute) { b.holdTimes(f, a, 1) }

func (b *builder) holdTimes(f fault, a *Attribute, times int) {
	b.held = append(b.held, finding{a, int32(times), f})
	b.heldGauge.Reach(len(b.held))
}

// release reports the faults that are held for an element.
func (b *builder) release(f *frame) {
	findings := b.held[f.firstHeld:]
	b.held = b.held[:f.firstHeld]
	slices.SortStableFunc(findings, func(x, y finding) int {
		return cmp.Compare(min(x.fault, interpolatedValue), min(y.fault, interpolatedValue))
	})
	for _, found := range findings {
		times := int(found.times)
		for ; times > 0 && (!b.full() || faults[found.fault].anchor == asWarning); times-- {
			b.blame(found.fault, f.el, found.attr)
		}
		b.errors.Omitted += times
	}
}

// blame reports a fault of el, and of a unless that is nil.
func (b *builder) blame(f fault, el *Element, a *Attribute) {
	about := &faults[f]
	switch {
	case about.anchor == asWarning:
		if b.keepsWarning() {
			b.warnings.Warn(tree.Diagnostic{Code: about.code, Range: a.Range, Message: describe(about.message, el, a)}, b.limits)
		}
	case b.full():
		b.errors.Omitted++
	default:
		p := about.anchor.place(el, a)
		if f == secondRoot {
			p.related = tagRange(b.root)
		}
		b.addError(about.code, p, describe(about.message, el, a))
	}
}

func describe(text string, el *Element, a *Attribute) string {
	return os.Expand(text, func(hole string) string {
		switch hole {
		case "tag":
			return message.Clip(el.Tag)
		case "parent":
			return message.Clip(el.Parent.Tag)
		case "name":
			return message.Clip(a.Name)
		}
		return message.Clip(a.Value)
	})
}

func (at anchor) place(el *Element, a *Attribute) place {
	switch at {
	case onAttribute:
		return atNode(a)
	case onPlainModel:
		return place{at: a.Range, vue: atAttr(el, el.Attr("v-model")).vue}
	case onBrackets:
		return atBrackets(a)
	case onTag:
		return atTag(el)
	case onElement:
		return place{at: a.Range, vue: vueRangeOf(el)}
	case unanchored:
		return place{at: a.Range, vue: nowhere}
	default:
		return atAttr(el, a)
	}
}
