package edit

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/tree"
)

// escaping is which characters must be written as references in some place.
type escaping struct {
	always    string // these anywhere
	delimiter string // the first character of this, and of any start of it that ends the text
}

func (w *rewriter) textEscaping() escaping {
	return escaping{always: "&<", delimiter: w.opts.Delimiters.Open}
}

func (w *rewriter) expressionEscaping() escaping {
	return escaping{delimiter: w.opts.Delimiters.Close}
}

const specialUnquoted = blanks + "\"'<>=`"

func valueEscaping(q tree.Quote) escaping {
	switch q {
	case tree.DoubleQuoted:
		return escaping{always: `"`}
	case tree.SingleQuoted:
		return escaping{always: `'`}
	default:
		return escaping{always: specialUnquoted}
	}
}

// writeEscaped writes text so that it is decoded as itself, whatever lies on either side.
func (w *rewriter) writeEscaped(text string, e escaping) {
	var b strings.Builder
	for at := 0; at < len(text); {
		rest := text[at:]
		r, size := utf8.DecodeRuneInString(rest)
		if strings.IndexByte(e.always, rest[0]) >= 0 || mayStartReference(rest) ||
			mayStart(rest, e.delimiter) || at == 0 && w.continues(rest[0], e) {
			b.WriteString(reference(r))
		} else {
			b.WriteString(rest[:size])
		}
		at += size
	}
	w.write(b.String())
}

func reference(r rune) string {
	switch r {
	case '&':
		return "&amp;"
	case '<':
		return "&lt;"
	case '"':
		return "&quot;"
	}
	return "&#" + strconv.Itoa(int(r)) + ";"
}

// mayStart reports whether text starts with the delimiter, or would if the right text followed.
func mayStart(text, delimiter string) bool {
	return delimiter != "" && (strings.HasPrefix(text, delimiter) || strings.HasPrefix(delimiter, text))
}

// mayStartReference spares the ampersands of "a && b", which code is full of.
func mayStartReference(text string) bool {
	if text[0] != '&' {
		return false
	}
	end := 1
	for end < len(text) && inReference(text[end]) {
		end++
	}
	return end == len(text) || entity.Match(text[:end]+";", entity.InText).Len > 0
}

func inReference(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '#' }

// lookBack is more than the length of any named reference.
const lookBack = 40

// continues reports whether c would carry on what the output ends in: the start
// of a tag, of a reference or of a delimiter.
func (w *rewriter) continues(c byte, e escaping) bool {
	tail := string(w.text[max(0, len(w.text)-lookBack):])
	if strings.HasSuffix(tail, "<") && strings.Contains(e.always, "&") && (c|0x20-'a' < 26 || strings.IndexByte("/!?", c) >= 0) {
		return true
	}
	for n := 1; n < len(e.delimiter); n++ {
		if e.delimiter[n] == c && strings.HasSuffix(tail, e.delimiter[:n]) {
			return true
		}
	}
	return endsInReference(tail) && (inReference(c) || c == ';')
}

// endsInReference reports whether text ends in what may become a reference.
func endsInReference(text string) bool {
	for text != "" && inReference(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return strings.HasSuffix(text, "&")
}
