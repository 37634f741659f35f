package vue2

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// The errors of the HTML pass.
const (
	MissingEndTag           = tree.MissingEndTag
	MalformedTail tree.Code = "malformed-tail" // inside an element it is a warning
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

// The errors that only Explain gives.
const (
	MissingQuote                 = tree.MissingQuote
	NoTemplateOrScript tree.Code = "no-template-or-script" // as in package sfc
)

// The warnings.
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

// atBrackets is the part of an attribute's name from its first "[" on.
func atBrackets(a *Attribute) place {
	v := vueRangeOf(a)
	v.Range = Range{Start: a.Start + int32(strings.IndexByte(a.Name, '[')), End: a.Start + int32(len(a.Name))}
	v.relative = true
	return place{at: v.Range, vue: v}
}

// reporter collects the errors and warnings of one call, and holds it to its limits.
type reporter struct {
	errors   errorList
	warnings tree.WarningList
	limits   tree.Limits // with defaults

	meter   budget.Meter
	account *budget.Account
	refusal error // wraps tree.ErrLimit, and ends the work
}

// begin starts a call, whose stage the caller must end. What the last call reported stays its caller's.
func (r *reporter) begin(limits tree.Limits) budget.Stage {
	stage := r.meter.Begin(budget.In(&limits), limits.MemoryBytes)
	*r = reporter{limits: limits.WithDefaults(), meter: r.meter, account: stage.Account}
	budget.In(&r.limits).Drop() // a Root keeps them
	return stage
}

func (r *reporter) refuse(err error) { r.refusal = cmp.Or(r.refusal, err) }

func (r *reporter) full() bool { return len(r.errors.Diagnostics) >= r.limits.Diagnostics }

// report adds an error. Each of texts is source text for a %s of format.
func (r *reporter) report(code tree.Code, p place, format string, texts ...string) {
	if r.full() {
		r.errors.Omitted++
		return
	}
	r.addError(code, p, phrase(format, texts))
}

// addError needs room for one more.
func (r *reporter) addError(code tree.Code, p place, message string) {
	r.errors.Diagnostics = append(r.errors.Diagnostics, tree.Diagnostic{Code: code, Range: p.at, Related: p.related, Message: message})
	r.errors.vueRanges = append(r.errors.vueRanges, p.vue)
}

// keepsWarning reports whether there is room for one more warning, and counts it if not.
func (r *reporter) keepsWarning() bool {
	if len(r.warnings.Warnings) < r.limits.Diagnostics {
		return true
	}
	r.warnings.OmittedWarnings++
	return false
}

func (r *reporter) warn(code tree.Code, at Range, format string, texts ...string) {
	if r.keepsWarning() {
		r.warnings.Warn(tree.Diagnostic{Code: code, Range: at, Message: phrase(format, texts)}, r.limits)
	}
}

// err returns the refusal, or else the errors if there are any.
func (r *reporter) err() error {
	if r.refusal != nil {
		return r.refusal
	}
	if len(r.errors.Diagnostics) == 0 {
		return nil
	}
	list := r.errors
	return &list
}

// admits reports whether src is within the limit on size, and refuses it if not.
func (r *reporter) admits(src string) bool {
	if len(src) > r.limits.InputBytes {
		r.refuse(message.TooLarge(tree.ErrLimit, len(src), r.limits.InputBytes))
	}
	return r.refusal == nil
}

func phrase(format string, texts []string) string {
	args := make([]any, len(texts))
	for i, text := range texts {
		args[i] = message.Clip(text)
	}
	return fmt.Sprintf(format, args...)
}
