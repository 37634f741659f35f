package sfc

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree"
)

const bindFunction = "v-bind"

// readStyles sets Slotted and CSSVars.
func (b *builder) readStyles() error {
	// An argument repeats the text of every v-bind() inside it, so that their
	// lengths can add up to the square of the file's.
	room := b.limits.InputBytes
	for _, style := range b.Styles {
		if _, scoped := style.Attr("scoped"); scoped && !b.Slotted {
			b.Slotted = strings.Contains(style.Content, ":slotted(") || strings.Contains(style.Content, "::v-slotted(")
		}
		if !mayBind(style.Content) {
			continue
		}
		css := withoutComments(style.Content)
		for _, argument := range bindArguments(css.text) {
			if room -= argument.Len(); room < 0 {
				return fmt.Errorf("%w: nested v-bind() calls in the style at byte %d repeat more than %d bytes",
					tree.ErrLimit, style.Start, b.limits.InputBytes)
			}
			r := unquote(css.text, argument)
			b.CSSVars = append(b.CSSVars, tree.Piece{Range: css.inFile(r, style.Start), Content: r.In(css.text)})
		}
	}
	return nil
}

// mayBind quickly rules out most styles. Vue also finds a name that a comment cuts in two.
func mayBind(css string) bool {
	for rest := css; ; {
		i := strings.Index(rest, "/*")
		if i < 0 {
			return strings.Contains(css, bindFunction)
		}
		if i > 0 && strings.IndexByte(bindFunction, rest[i-1]) >= 0 {
			return true
		}
		rest = rest[i+len("/*"):]
	}
}

// bindArguments returns what lies between the parentheses of each v-bind(), by start.
//
// Vue reads each call as if it began outside any string, even if it stands in
// one. So at any place there are three readings: that it is code, that it is in
// single quotes, and that it is in double quotes. A quote swaps two of them, and
// only the first sees parentheses, which lets one pass serve all calls.
func bindArguments(css string) []tree.Range {
	type call struct{ index, depth int }
	type reading struct {
		depth int
		open  []call
	}
	var code, inSingle, inDouble reading
	var arguments []tree.Range
	for i := range len(css) {
		switch css[i] {
		case '\'':
			code, inSingle = inSingle, code
		case '"':
			code, inDouble = inDouble, code
		case '(':
			code.depth++
			if strings.HasSuffix(jstext.TrimEnd(css[:i]), bindFunction) {
				code.open = append(code.open, call{len(arguments), code.depth})
				arguments = append(arguments, tree.Range{Start: int32(i + 1)})
			}
		case ')':
			if last := len(code.open) - 1; last >= 0 && code.open[last].depth == code.depth {
				arguments[code.open[last].index].End = int32(i)
				code.open = code.open[:last]
			}
			code.depth--
		}
	}
	return slices.DeleteFunc(arguments, func(r tree.Range) bool { return r.End == 0 }) // never closed
}

// unquote narrows r by its outer whitespace, and then by a pair of quotes.
func unquote(css string, r tree.Range) tree.Range {
	r.Start = r.End - int32(len(jstext.TrimStart(r.In(css))))
	r.End = r.Start + int32(len(jstext.TrimEnd(r.In(css))))
	if text := r.In(css); len(text) >= 2 && isQuote(text[0]) && text[len(text)-1] == text[0] {
		return tree.Range{Start: r.Start + 1, End: r.End - 1}
	}
	return r
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// strippedCSS is a style without its comments.
type strippedCSS struct {
	text string
	cuts []cut
}

// cut is a place in the stripped text, and how many bytes are missing up to there.
type cut struct{ at, missing int32 }

// inFile maps a range of the stripped text to the file, where the style begins at start.
func (s strippedCSS) inFile(r tree.Range, start int32) tree.Range {
	place := func(offset int32) int32 {
		if i := sort.Search(len(s.cuts), func(i int) bool { return s.cuts[i].at > offset }); i > 0 {
			offset += s.cuts[i-1].missing
		}
		return start + offset
	}
	if r.Len() == 0 {
		return tree.Range{Start: place(r.Start), End: place(r.Start)}
	}
	return tree.Range{Start: place(r.Start), End: place(r.End-1) + 1}
}

// withoutComments removes block comments and, whatever the language, line comments.
func withoutComments(css string) strippedCSS {
	var kept strings.Builder
	var cuts []cut
	from := 0
	for at := 0; at < len(css); {
		if n := commentLen(css[at:]); n > 0 {
			kept.WriteString(css[from:at])
			at += n
			from = at
			cuts = append(cuts, cut{int32(kept.Len()), int32(at - kept.Len())})
		} else {
			at = skipCode(css, at)
		}
	}
	if cuts == nil {
		return strippedCSS{text: css}
	}
	kept.WriteString(css[from:])
	return strippedCSS{kept.String(), cuts}
}

// commentLen returns the length of the comment that starts css, or 0.
func commentLen(css string) int {
	switch {
	case strings.HasPrefix(css, "/*"):
		if body, _, closed := strings.Cut(css[len("/*"):], "*/"); closed {
			return len(body) + len("/**/")
		}
	case strings.HasPrefix(css, "//"):
		if end := strings.IndexAny(css, "\r\n"); end >= 0 {
			return end
		}
	default:
		return 0
	}
	return len(css)
}

// skipCode passes one byte, or all of an escape, a string or an unquoted URL,
// in which no comment can start.
func skipCode(css string, at int) int {
	switch c := css[at]; {
	case c == '\\':
		return at + 2
	case isQuote(c):
		return skipUntil(css, at+1, css[at:at+1]+"\r\n")
	case c == '(' && endsInURL(css[:at]):
		if rest := strings.TrimLeft(css[at+1:], " \t\f\r\n"); rest == "" || !isQuote(rest[0]) {
			return skipUntil(css, at+1, ")")
		}
	}
	return at + 1
}

// skipUntil passes the first of the bytes in stops that is not escaped.
func skipUntil(css string, at int, stops string) int {
	for ; at < len(css) && strings.IndexByte(stops, css[at]) < 0; at++ {
		if strings.HasPrefix(css[at:], "\\\r\n") {
			at += 2
		} else if css[at] == '\\' {
			at++
		}
	}
	return at + 1
}

// endsInURL reports whether the last word of css is "url".
func endsInURL(css string) bool {
	start := len(css) - len("url")
	if start < 0 || !strings.EqualFold(css[start:], "url") {
		return false
	}
	if start == 0 {
		return true
	}
	c := css[start-1]
	inWord := c|0x20-'a' < 26 || c-'0' < 10 || c == '-' || c == '_' || c == '\\' || c >= 0x80
	return !inWord
}
