package vue2

import (
	"fmt"

	"github.com/vuelex/vuelex/internal/text/message"
	"github.com/vuelex/vuelex/tree"
)

// The errors of the HTML pass.
const (
	MissingEndTag           = tree.MissingEndTag
	MalformedTail tree.Code = "malformed-tail"
)

// The errors of Parse.
const (
	DuplicateAttribute                 = tree.DuplicateAttribute
	InvalidDynamicArgument   tree.Code = "invalid-dynamic-argument"
	ForbiddenTag             tree.Code = "forbidden-tag"
	NoRootElement            tree.Code = "no-root-element"
	TextOutsideRoot          tree.Code = "text-outside-root"
	MultipleRoots            tree.Code = "multiple-roots"
	InvalidRootTag           tree.Code = "invalid-root-tag"
	LoopOnRoot               tree.Code = "v-for-on-root"
	InvalidLoop              tree.Code = "invalid-v-for"
	ElseWithoutIf            tree.Code = "v-else-without-v-if"
	TextBetweenBranches      tree.Code = "text-between-branches"
	KeyOnTemplate            tree.Code = "key-on-template"
	KeyOnSlot                tree.Code = "key-on-slot"
	MixedSlotSyntax          tree.Code = "mixed-slot-syntax"
	MisplacedSlot            tree.Code = "misplaced-v-slot"
	AmbiguousDefaultSlot     tree.Code = "ambiguous-default-slot"
	MissingSlotName          tree.Code = "missing-slot-name"
	EmptyBinding             tree.Code = "empty-v-bind"
	InterpolationInAttribute tree.Code = "interpolation-in-attribute"
	PassiveAndPrevent        tree.Code = "passive-and-prevent"
	ModelOnLoopAlias         tree.Code = "v-model-on-loop-alias"
)

// The errors of Generate and Compile.
const (
	ModelOnFileInput      tree.Code = "v-model-on-file-input"
	ModelWithValue        tree.Code = "v-model-with-value"
	OnceInUnkeyedLoop     tree.Code = "v-once-in-unkeyed-loop"
	InvalidInlineTemplate tree.Code = "invalid-inline-template"
	ForeignTemplate       tree.Code = "foreign-template" // a <template> block with src, or in another language
)

// The tips.
const (
	UnfinishedStartTag   tree.Code = "unfinished-start-tag"
	UnclosedRawText      tree.Code = "unclosed-raw-text"
	IndexAsTransitionKey tree.Code = "index-as-transition-key"
	DeprecatedScope      tree.Code = "deprecated-scope"
	SlotScopeWithLoop    tree.Code = "slot-scope-with-v-for"
	UnkeyedComponentLoop tree.Code = "unkeyed-component-loop"
	ListenersModifier    tree.Code = "modifier-on-listeners"
)

// errorList is a tree.ErrorList that a Locator can read.
type errorList struct {
	tree.ErrorList
	vueRanges []vueRange
}

func (l *errorList) Unwrap() error { return &l.ErrorList }

// place is where a diagnostic truly is, and where Vue says that it is.
type place struct {
	at, related Range
	vue         vueRange
}

func atNode(n Node) place { return place{at: n.Span(), vue: vueRangeOf(n)} }

// atTag is the "<name" of an element.
func atTag(el *Element) place { return place{at: tagRange(el), vue: startingAt(vueRangeOf(el).Start)} }

func tagRange(el *Element) Range {
	return Range{Start: el.Start, End: min(el.Start+1+int32(len(el.Tag)), el.End)}
}

// atAttr is an attribute that Vue looks up in rawAttrsMap, which is empty for an element that it makes up.
func atAttr(el *Element, a *Attribute) place {
	switch {
	case a == nil:
		return place{at: tagRange(el), vue: nowhere}
	case el.Origin != Written:
		return place{at: a.Range, vue: nowhere}
	}
	return atNode(a)
}

// reporter collects the errors and tips of one call.
type reporter struct {
	errors errorList
	tips   []tree.Diagnostic
	limits tree.Limits // with defaults
}

func (r *reporter) full() bool { return len(r.errors.Diagnostics) >= r.limits.Diagnostics }

// report adds an error. Each of texts is source text for a %s of format.
func (r *reporter) report(code tree.Code, p place, format string, texts ...string) {
	if r.full() {
		r.errors.Omitted++
		return
	}
	r.errors.Diagnostics = append(r.errors.Diagnostics,
		tree.Diagnostic{Code: code, Range: p.at, Related: p.related, Message: phrase(format, texts)})
	r.errors.vueRanges = append(r.errors.vueRanges, p.vue)
}

func (r *reporter) tip(code tree.Code, at Range, format string, texts ...string) {
	if len(r.tips) < r.limits.Diagnostics {
		r.tips = append(r.tips, tree.Diagnostic{Code: code, Range: at, Message: phrase(format, texts)})
	}
}

func (r *reporter) err() error {
	if len(r.errors.Diagnostics) == 0 {
		return nil
	}
	list := r.errors
	return &list
}

func (r *reporter) checkSize(src string) error {
	if len(src) > r.limits.InputBytes {
		return message.TooLarge(tree.ErrLimit, len(src), r.limits.InputBytes)
	}
	return nil
}

func phrase(format string, texts []string) string {
	args := make([]any, len(texts))
	for i, text := range texts {
		args[i] = message.Clip(text)
	}
	return fmt.Sprintf(format, args...)
}
