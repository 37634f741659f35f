package fuzz

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// Check returns the invariants that vuelex breaks on an input, which should be none.
// Syntax errors and refusals at a limit are answers, and break nothing.
func Check(in Input) error {
	if in.Module {
		return CheckModule(in)
	}
	return errors.Join(CheckLexer(in), CheckTree(in), CheckRecovery(in), CheckDescriptor(in), CheckExpressions(in), CheckCompiler(in), CheckStyles(in))
}

// The invariants, which head their errors.
const (
	roundTrip   invariant = "round trip"
	stack       invariant = "stack"
	ranges      invariant = "ranges"
	positions   invariant = "positions"
	interpreter invariant = "interpreter"
	reuse       invariant = "reuse"
	sameTokens  invariant = "same tokens"
	diagnosis   invariant = "diagnostics"
	recovery    invariant = "recovery"
	stages      invariant = "stages"
	scopes      invariant = "scopes"
)

type invariant string

// judge keeps the first broken invariant, so that a check reads as a list of claims.
type judge struct {
	src   string
	valid bool // src is UTF-8
	err   error
}

func newJudge(src string) *judge { return &judge{src: src, valid: utf8.ValidString(src)} }

// claim reports whether all claims have held so far.
func (j *judge) claim(holds bool, inv invariant, format string, args ...any) bool {
	if !holds && j.err == nil {
		j.err = fmt.Errorf("%s: %s", inv, fmt.Sprintf(format, args...))
	}
	return j.err == nil
}

func (j *judge) whole() tree.Range { return tree.Range{End: int32(len(j.src))} }

// inside claims that r lies in room and splits no character.
func (j *judge) inside(r, room tree.Range, what string) bool {
	if !contains(room, r) || !contains(j.whole(), r) {
		return j.claim(false, ranges, "%s at %v is not inside %v", what, r, room)
	}
	if j.splits(r.Start) || j.splits(r.End) {
		return j.claim(false, ranges, "%s at %v splits a character", what, r)
	}
	return j.err == nil
}

func (j *judge) splits(offset int32) bool {
	return j.valid && int(offset) < len(j.src) && !utf8.RuneStart(j.src[offset])
}

// next claims that r lies in room, and leaves of room what follows r.
func (j *judge) next(r tree.Range, room *tree.Range, what string) bool {
	holds := j.inside(r, *room, what)
	room.Start = r.End
	return holds
}

// covers claims that r is where text is written.
func (j *judge) covers(r tree.Range, text, what string) bool {
	return j.inside(r, j.whole(), what) &&
		(r.In(j.src) == text || j.claim(false, ranges, "%s %q is at %v, where the source has %q", what, text, r, r.In(j.src)))
}

func contains(outer, inner tree.Range) bool {
	return outer.Start <= inner.Start && inner.Start <= inner.End && inner.End <= outer.End
}

// outcome claims that a parse gave a result with sound diagnostics, or else a
// refusal. It returns the diagnostics, and whether there is a result to check.
func (j *judge) outcome(hasResult bool, err error, limits tree.Limits) (*tree.ErrorList, bool) {
	list := new(tree.ErrorList)
	if !hasResult {
		j.claim(errors.Is(err, tree.ErrLimit), diagnosis, "no result, and no limit is named: %v", err)
		return list, false
	}
	j.claim(err == nil || errors.As(err, &list) && len(list.Diagnostics) > 0, diagnosis, "the error %v lists no diagnostics", err)
	most := limits.WithDefaults().Diagnostics
	j.claim(len(list.Diagnostics) == most || len(list.Diagnostics) < most && list.Omitted == 0, diagnosis,
		"%d kept and %d omitted at a limit of %d", len(list.Diagnostics), list.Omitted, most)
	j.diagnostics(list.Diagnostics)
	return list, j.err == nil
}

func (j *judge) diagnostics(list []tree.Diagnostic) {
	for _, d := range list {
		j.inside(d.Range, j.whole(), string(d.Code))
		j.inside(d.Related, j.whole(), "the related place")
		j.claim(d.Code != "" && d.Message != "" && !strings.ContainsAny(d.Message, "\n\r\x1b"), diagnosis, "%q (%s) is not one line of text", d.Message, d.Code)
	}
}

// reported claims that the list has a diagnostic with this code that takes in an offset.
func (j *judge) reported(list *tree.ErrorList, code tree.Code, at int32) {
	j.claim(list.Omitted > 0 || slices.ContainsFunc(list.Diagnostics, func(d tree.Diagnostic) bool {
		return d.Code == code && d.Start <= at && at < d.End
	}), stack, "no %s is reported at byte %d", code, at)
}

// CheckLexer checks that the tokens tile the input, that the generated machine
// does what the interpreter of its spec does, and that position conversions invert.
func CheckLexer(in Input) error {
	j := newJudge(in.Source)
	tokens := slices.Collect(lexer.Tokens(in.Source, in.LexerOptions()))
	j.tiling(tokens)
	j.positions(lexer.NewLines(in.Source))
	j.machine(in, tokens)
	return j.err
}

func (j *judge) tiling(tokens []lexer.Token) {
	at := int32(0)
	for _, t := range tokens {
		if t.Start != at || t.Len() <= 0 {
			j.claim(false, roundTrip, "%v follows a token that ends at %d", t, at)
		}
		j.inside(t.Range, j.whole(), "a token")
		at = t.End
	}
	j.claim(int(at) == len(j.src), roundTrip, "the tokens end at %d of %d bytes", at, len(j.src))
}

// positions compares each conversion, both ways, with plain counting.
func (j *judge) positions(lines *lexer.Lines) {
	inBytes, inUnits, units := lexer.Position{Line: 1, Column: 1}, lexer.Position{Line: 1, Column: 1}, int32(0)
	for at, n := int32(0), 0; ; n++ {
		// A conversion costs far more than a parse of its character. The stride is odd, so that it meets every alignment.
		if sampled := n < 16 || n%7 == 0 || int(at) == len(j.src); sampled && (lines.Position(at) != inBytes || lines.Offset(inBytes) != at ||
			lines.PositionUTF16(at) != inUnits || lines.OffsetUTF16(inUnits) != at || lines.ToUTF16(at) != units || lines.FromUTF16(units) != at) {
			j.claim(false, positions, "byte %d is %v, or unit %d at %v, and some conversion disagrees", at, inBytes, units, inUnits)
		}
		r, size := utf8.DecodeRuneInString(j.src[at:])
		if size == 0 {
			return
		}
		width := utf16.RuneLen(r)
		at, units = at+int32(size), units+int32(width)
		inBytes.Column, inUnits.Column = inBytes.Column+size, inUnits.Column+width
		if r == '\n' {
			inBytes = lexer.Position{Line: inBytes.Line + 1, Column: 1}
			inUnits = inBytes
		}
	}
}

// withoutSpace drops all whitespace, whose treatment is left to the comparison with Vue.
func withoutSpace(text string) string {
	return strings.Join(strings.FieldsFunc(text, jstext.IsSpace), "")
}
