package style

import (
	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
)

// outline is what the writer needs to know of a sheet. It has no declarations:
// they are what lies between the rules. A sheet that is not scoped has no rules either.
type outline struct {
	Sheet
	rules  []rule  // in the order of their starts
	tokens []token // of the selectors

	edits      []output.Edit       // the replacements outside selectors
	keyframes  map[string]struct{} // the names that the sheet defines
	animations []animationWord

	// habit is how the first plain block that ends with a declaration ends. The rules
	// that scoping adds follow it, as in Vue: a custom property would show the difference.
	habit ending
}

// ending tells what a block has last.
type ending uint8

const (
	otherEnding ending = iota
	bareDeclaration
	terminatedDeclaration
)

type ruleKind uint8

const (
	styleRule     ruleKind = iota
	keyframeRule           // "from", "50%" and their like
	atRule                 // with a block or without
	keyframesRule          // @keyframes
)

type rule struct {
	tree.Range
	body      int32 // the offset after its "{"
	semicolon int32 // the offset of the one after its last declaration, or 0
	selectors span
	next      int32 // the index of the first rule that is not inside it
	kind      ruleKind
	nests     bool // a style rule stands directly in its block
	declares  bool // so does a declaration or a comment
}

// span is a run of the outline's tokens.
type span struct{ from, to int32 }

func (s span) empty() bool { return s.from >= s.to }

type token struct {
	tree.Range
	partner   int32 // of a token that opens, the index of the one that closes it
	kind      css.Kind
	holdsDeep bool // it opens parentheses with :deep somewhere inside
}

func (o *outline) text(i int32) string { return o.tokens[i].In(o.Source) }

func rangeOf(first, last css.Token) tree.Range {
	return tree.Range{Start: int32(first.Start), End: int32(last.End)}
}

func isBlank(kind css.Kind) bool { return kind == css.Whitespace || kind == css.Comment }

// trimBlanks returns tokens without the whitespace and comments at their ends.
func trimBlanks(tokens []css.Token) []css.Token {
	for len(tokens) > 0 && isBlank(tokens[0].Kind) {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && isBlank(tokens[len(tokens)-1].Kind) {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}
