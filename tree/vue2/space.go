package vue2

import (
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/word"
)

// isBlank reports whether s is all whitespace. It is quick for indentation.
func isBlank(s string) bool {
	for i := range len(s) {
		if c := s[i]; c != ' ' && (c < '\t' || c > '\r') {
			return c >= utf8.RuneSelf && jstext.TrimStart(s[i:]) == ""
		}
	}
	return true
}

// trimmed returns r without the whitespace at its ends. To JavaScript, a byte order mark is whitespace.
func trimmed(src string, r Range) Range {
	rest := jstext.TrimStart(r.In(src))
	start := r.End - int32(len(rest))
	return Range{Start: start, End: start + int32(len(jstext.TrimEnd(rest)))}
}

// singleSpaced returns the words of s with one space between them.
func singleSpaced(s string) string {
	if s[0] != ' ' && s[len(s)-1] != ' ' && isPrintableASCII(s) && !strings.Contains(s, "  ") {
		return s
	}
	return strings.Join(strings.FieldsFunc(s, jstext.IsSpace), " ")
}

func isPrintableASCII(s string) bool {
	for ; len(s) >= 8; s = s[8:] {
		if w := word.Load(s); word.Below(w, ' ')|w&word.Highs != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i] < ' ' || s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// condensed adds text with each run of HTML whitespace as one space.
func (c code) condensed(text string) code {
	inRun := false
	for i := range len(text) {
		char := text[i]
		isSpace := char == ' ' || char == '\n' || char == '\t' || char == '\r' || char == '\f'
		if !isSpace {
			c = append(c, char)
		} else if !inRun {
			c = append(c, ' ')
		}
		inRun = isSpace
	}
	return c
}
