package vue2

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/lexer/track"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/mend"
)

// Vue 2 has no error for a missing quote. The value runs on to the next quote, and
// the tag is then dropped, or gets that next value's words as its attributes.

// missingQuote is a quote that the source lacks.
type missingQuote struct {
	tree.Diagnostic
	at      int32  // where it belongs
	quote   string // a single or a double one
	misread Range  // what Vue takes for the value
}

// nameMissingQuotes returns an error for each missing quote, and removes the diagnostics that follow from those.
func (e *explainer) nameMissingQuotes() (named []tree.Diagnostic, refusal error) {
	dropped := e.droppedTags()
	if len(dropped)+len(e.errors.Diagnostics) == 0 && !hasRunOnValue(e.root) {
		return nil, nil
	}
	quotes := e.closingQuotes(dropped)
	quotes = append(quotes, e.openingQuotes(dropped, quotes)...)
	if len(quotes) == 0 {
		return nil, nil
	}
	slices.SortFunc(quotes, func(a, b missingQuote) int { return cmp.Compare(a.at, b.at) })
	for _, q := range quotes {
		named = append(named, q.Diagnostic)
	}
	return named, e.dropConsequences(quotes)
}

// droppedTags returns, in order, what Vue has read of the start tags that it gives up.
func (e *explainer) droppedTags() (tags []Range) {
	for _, d := range e.Warnings {
		if d.Code == UnfinishedStartTag {
			tags = append(tags, d.Range)
		}
	}
	slices.SortFunc(tags, func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	return tags
}

// hasRunOnValue reports whether a value seems to end at the opening quote of another.
func hasRunOnValue(root *Root) bool {
	for a := range All[*Attribute](root) {
		if strings.HasSuffix(a.Value, "=") {
			return true
		}
	}
	return false
}

// closingQuotes returns those of mend's guesses that Vue's own reading bears out.
func (e *explainer) closingQuotes(dropped []Range) (quotes []missingQuote) {
	src, config := e.root.Source, track.Config{Delimiters: e.opts.Delimiters}
	if e.opts.Mode == tree.SFC {
		config.Mode = tree.SFC
	}
	soundUntil := int32(0) // the end of the last value that was wrongly taken for open, and so read in pieces
	for _, guess := range mend.OpenQuotes(src, config, e.account) {
		attr := guess.Culprit
		if attr.Start < soundUntil {
			continue
		}
		quote := src[attr.End-1 : attr.End]
		_, after, closed := strings.Cut(src[attr.End:], quote)
		misread := Range{Start: attr.Start, End: int32(len(src) - len(after))}
		i := sort.Search(len(dropped), func(i int) bool { return dropped[i].End > attr.Start })
		if isDropped := i < len(dropped) && dropped[i].Start < attr.Start; closed && !isDropped && followsValue(after) {
			soundUntil = misread.End
			continue
		}
		budget.SpendOn[[4]missingQuote](e.account, 1) // with its message and its copies
		quotes = append(quotes, missingQuote{
			Diagnostic: tree.Diagnostic{Code: MissingQuote, Range: attr, Message: message.OpenValue(guess.Name.In(src), quote)},
			at:         guess.End, quote: quote, misread: misread,
		})
	}
	return quotes
}

// followsValue reports whether text starts with what belongs after a value's closing quote.
func followsValue(text string) bool {
	return jstext.TrimStart(text) != text || strings.HasPrefix(text, ">") || strings.HasPrefix(text, "/>")
}

// openingQuotes looks at the dropped tags that no closing quote explains. One
// lacks an opening quote if the next quote after an unquoted value closes something.
func (e *explainer) openingQuotes(dropped []Range, closing []missingQuote) (quotes []missingQuote) {
	src := e.root.Source
	for i, tag := range dropped {
		if n := sort.Search(len(closing), func(n int) bool { return closing[n].Start > tag.Start }); n < len(closing) && closing[n].Start < tag.End {
			continue
		}
		name, start, found := e.lastUnquoted(tag)
		if !found {
			continue
		}
		rest := src[start:]
		if i+1 < len(dropped) {
			rest = src[start:max(dropped[i+1].Start, start)]
		}
		for _, quote := range [...]string{`"`, "'"} {
			value, after, closed := strings.Cut(rest, quote)
			if !closed || value == "" && quote == "'" || !followsValue(after) || !mayBeValue(value) {
				continue
			}
			text := fmt.Sprintf("the value of %s has no opening quote; start it with %s", message.Clip(name.In(src)), quote)
			quotes = append(quotes, missingQuote{
				Diagnostic: tree.Diagnostic{Code: MissingQuote, Range: Range{Start: name.Start, End: start}, Message: text},
				at:         start, quote: quote, misread: Range{Start: name.Start, End: start + int32(len(value))},
			})
			break
		}
	}
	return quotes
}

// mayBeValue reports whether the text before a quote is likely one value, which that quote closes.
func mayBeValue(text string) bool {
	hasTag := strings.Count(text, "<") > strings.Count(text, "< ")+strings.Count(text, "<=")
	return !hasTag && !strings.HasSuffix(text, "=") && !strings.HasSuffix(text, `\`)
}

// lastUnquoted finds the last value of a dropped tag that may lack its opening quote.
// One that starts with a single quote or a backtick may be code that starts with a string.
func (e *explainer) lastUnquoted(tag Range) (name Range, valueStart int32, found bool) {
	text := tag.In(e.root.Source)
	if strings.HasPrefix(e.root.Source[tag.End:], "=`") { // Vue stops before such a value
		text += "=_"
	}
	limits := e.opts.Limits
	limits.InputBytes = math.MaxInt
	_ = Scan(text+" />", Options{Limits: limits}, func(event Event) bool { // the tag is whole now
		for _, a := range event.Attrs {
			_, value, _ := strings.Cut(a.In(text)[len(a.Name):], "=")
			if value = jstext.TrimStart(value); value != "" && value[0] != '"' {
				name = Range{Start: tag.Start + a.Start, End: tag.Start + a.Start + int32(len(a.Name))}
				valueStart, found = tag.Start+a.End-int32(len(value)), true
			}
		}
		return false
	})
	return name, valueStart, found
}

// dropConsequences compiles the source with its quotes put in, and removes the diagnostics that are then gone.
func (e *explainer) dropConsequences(quotes []missingQuote) error {
	src, opts := e.root.Source, e.opts
	opts.Limits.InputBytes = math.MaxInt
	e.account.Spend(len(src) + len(quotes))
	var mended strings.Builder
	mended.Grow(len(src) + len(quotes))
	copied := int32(0)
	for _, q := range quotes {
		mended.WriteString(src[copied:q.at])
		mended.WriteString(q.quote)
		copied = q.at
	}
	mended.WriteString(src[copied:])
	result, err := Compile(mended.String(), opts)
	if result == nil {
		return err
	}
	remaining := new(tree.ErrorList)
	errors.As(err, &remaining)
	if remaining.Omitted+result.OmittedWarnings > 0 {
		return nil // a diagnostic may be among those
	}

	type place struct {
		code  tree.Code
		start int32
	}
	remains := map[place]bool{}
	for _, d := range slices.Concat(remaining.Diagnostics, result.Warnings) {
		remains[place{d.Code, d.Start}] = true
	}
	isGone := func(d tree.Diagnostic) bool {
		before := sort.Search(len(quotes), func(i int) bool { return quotes[i].at > d.Start })
		if remains[place{d.Code, d.Start + int32(before)}] {
			return false
		}
		last := sort.Search(len(quotes), func(i int) bool { return quotes[i].misread.Start > d.Start }) - 1
		return mayBeConsequence(d) || losesMarkup(d) || last >= 0 && d.Start <= quotes[last].misread.End
	}
	e.errors.Diagnostics = slices.DeleteFunc(e.errors.Diagnostics, isGone)
	e.Warnings = slices.DeleteFunc(e.Warnings, isGone)
	return nil
}
