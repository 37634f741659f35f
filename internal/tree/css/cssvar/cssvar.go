// Package cssvar finds the v-bind() calls in a style, where Vue finds them: in
// any language, and anywhere but in a comment.
package cssvar

import (
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

const function = "v-bind"

// Span is a range of bytes in the style.
type Span struct{ Start, End int }

// Call is one v-bind().
type Call struct {
	Span            // from its name through its ")"
	Argument   Span // without quotes and outer whitespace
	Expression string
	Length     int // of all that is between its parentheses, comments aside
}

type finder struct {
	scanner css.Scanner
	tokens  []css.Token
	cuts    []cut
	calls   []Call

	cutGauge  budget.Gauge[cut]
	callGauge budget.Gauge[Call]
}

// cut is a place in the text without comments, and how many bytes are missing up to there.
type cut struct{ at, missing int }

// Find returns the calls by their start. One call may lie inside another.
func Find(style string, account *budget.Account) []Call {
	if !mayBind(style) {
		return nil
	}
	var f finder
	f.cutGauge.Start(account)
	f.callGauge.Start(account)
	text := f.withoutComments(style)
	f.pair(text)
	for i := range f.calls {
		call := &f.calls[i]
		call.Length = call.Argument.End - call.Argument.Start
		argument := unquote(text, call.Argument)
		call.Expression = text[argument.Start:argument.End]
		call.Span, call.Argument = f.inStyle(call.Span), f.inStyle(argument)
	}
	return f.calls
}

// mayBind quickly rules out most styles. Vue also finds a name that a comment cuts in two.
func mayBind(style string) bool {
	for rest := style; ; {
		before, after, found := strings.Cut(rest, "/*")
		if !found {
			return strings.Contains(style, function)
		}
		if before != "" && strings.Contains(function, before[len(before)-1:]) {
			return true
		}
		rest = after
	}
}

func (f *finder) scan(text string, state css.State, visit func(css.Token)) {
	f.scanner.Reset(text)
	f.scanner.Seek(0, state)
	for !f.scanner.Done() {
		f.tokens = f.scanner.Scan(slices.Grow(f.tokens[:0], 32))
		for _, token := range f.tokens {
			visit(token)
		}
	}
}

func (f *finder) withoutComments(style string) string {
	var kept strings.Builder
	from := 0
	f.scan(style, css.StateComments, func(comment css.Token) {
		kept.WriteString(style[from:comment.Start])
		from = comment.End
		f.cuts = append(f.cuts, cut{kept.Len(), from - kept.Len()})
		f.cutGauge.Reach(len(f.cuts))
	})
	if from == 0 {
		return style
	}
	kept.WriteString(style[from:])
	return kept.String()
}

// pair finds the closing parenthesis of each call, and drops those that have none.
//
// Vue reads each call as if it began outside any string, even if it stands in
// one. So at any place there are three readings: that it is code, that it is in
// single quotes, and that it is in double quotes. A quote swaps two of them, and
// only the first sees parentheses, which lets one pass serve all calls.
func (f *finder) pair(text string) {
	type open struct{ index, depth int }
	type reading struct {
		depth int
		open  []open
	}
	var code, inSingle, inDouble reading
	f.scan(text, css.StateBindings, func(token css.Token) {
		switch token.Kind {
		case css.SingleQuote:
			code, inSingle = inSingle, code
		case css.DoubleQuote:
			code, inDouble = inDouble, code
		case css.LParen:
			code.depth++
		case css.Binding:
			code.depth++
			code.open = append(code.open, open{len(f.calls), code.depth})
			f.calls = append(f.calls, Call{Span: Span{Start: token.Start}, Argument: Span{Start: token.End}})
			f.callGauge.Reach(len(f.calls))
		case css.RParen:
			if last := len(code.open) - 1; last >= 0 && code.open[last].depth == code.depth {
				call := &f.calls[code.open[last].index]
				call.Argument.End, call.End = token.Start, token.End
				code.open = code.open[:last]
			}
			code.depth--
		}
	})
	f.calls = slices.DeleteFunc(f.calls, func(c Call) bool { return c.End == 0 })
}

// unquote narrows s by its outer whitespace, and then by a pair of quotes.
func unquote(text string, s Span) Span {
	s.Start = s.End - len(jstext.TrimStart(text[s.Start:s.End]))
	trimmed := jstext.TrimEnd(text[s.Start:s.End])
	s.End = s.Start + len(trimmed)
	for _, quote := range [...]string{`"`, "'"} {
		if rest, ok := strings.CutPrefix(trimmed, quote); ok && strings.HasSuffix(rest, quote) {
			return Span{s.Start + 1, s.End - 1}
		}
	}
	return s
}

// inStyle maps a span of the text without comments to the style.
func (f *finder) inStyle(s Span) Span {
	place := func(offset int) int {
		if i := sort.Search(len(f.cuts), func(i int) bool { return f.cuts[i].at > offset }); i > 0 {
			offset += f.cuts[i-1].missing
		}
		return offset
	}
	if s.Start == s.End {
		return Span{place(s.Start), place(s.Start)}
	}
	return Span{place(s.Start), place(s.End-1) + 1}
}
