package jstext

import (
	"slices"

	"github.com/vuelex/vuelex/internal/base/word"
)

// Quote returns s as JSON.stringify writes it, which is also a string literal.
func Quote(s string) string { return string(AppendQuoted(nil, s)) }

// AppendQuoted appends what Quote returns.
func AppendQuoted(b []byte, s string) []byte {
	return append(AppendEscaped(append(b, '"'), s), '"')
}

// AppendEscaped appends s as it is written between double quotes.
func AppendEscaped(b []byte, s string) []byte {
	plain, clean := 0, 0
	for last := len(s) - 8; last >= 0; clean += 8 { // most text needs no escape
		clean = min(clean, last) // the last word overlaps the one before it
		if w := word.Load(s[clean : clean+8]); word.Below(w, ' ')|word.Equal(w, '"')|word.Equal(w, '\\') != 0 {
			break
		} else if clean == last {
			return append(b, s...)
		}
	}
	if len(s) > longText {
		b = growForEscaped(b, s)
	}
	for i := clean; i < len(s); i++ {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' {
			b, plain = appendEscape(append(b, s[plain:i]...), c), i+1
		}
	}
	return append(b, s[plain:]...)
}

// longText is the length from which a text's room is taken at once, as
// growing by steps would leave several copies of it to the collector.
const longText = 1 << 16

// growForEscaped makes room for s with its escapes, and for a little code after it.
func growForEscaped(b []byte, s string) []byte {
	size := len(s) + longText
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' {
			var escape [len(`\u0000`)]byte
			size += len(appendEscape(escape[:0], c)) - 1
		}
	}
	return slices.Grow(b, size)
}

// AppendTemplateText appends s as it is written between backticks. There, as in HTML, each line end reads as a line feed.
func AppendTemplateText(b []byte, s string) []byte {
	plain := 0
	for i := range len(s) {
		if c := s[i]; c == '`' || c == '$' || c == '\\' {
			b, plain = appendEscape(append(b, s[plain:i]...), c), i+1
		}
	}
	return append(b, s[plain:]...)
}

func appendEscape(b []byte, c byte) []byte {
	const hex, letters = "0123456789abcdef", "btn fr"
	switch {
	case c >= ' ':
		return append(b, '\\', c)
	case '\b' <= c && c <= '\r' && c != '\v':
		return append(b, '\\', letters[c-'\b'])
	}
	return append(b, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
}
