// Package termtext keeps a terminal or a build log from acting on users' text.
package termtext

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line writes control characters, marks that reorder text, and bytes that are
// not UTF-8 as Go escapes, and so the bracket that would start a build log's command.
func Line(text string) string { return escape(text, false) }

// Lines is like Line, but keeps tabs and line ends.
func Lines(text string) string { return escape(text, true) }

func escape(text string, keepLayout bool) string {
	var b strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, `%s\x%02x`, text[copied:at], text[at])
			copied = at + size
		case r == '[' && OpensCommand(text[:at]):
			b.WriteString(text[copied:at] + Bracket)
			copied = at + size
		case IsShown(r):
		case keepLayout && (r == '\t' || r == '\n' || strings.HasPrefix(text[at:], "\r\n")):
		default:
			b.WriteString(text[copied:at])
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
			copied = at + size
		}
		at += size
	}
	if copied == 0 {
		return text
	}
	return b.String() + text[copied:]
}

// Path is like Line, for a path that starts a line. In a build log, a line that
// starts with "::" is a command.
func Path(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return Line(path)
}

// IsShown reports whether a terminal shows r, and does not act on it.
func IsShown(r rune) bool {
	return unicode.IsGraphic(r) || r == '\u200C' || r == '\u200D' // scripts and emoji need the joiners
}

// Bracket is the escape for "[".
const Bracket = `\x5b`

// OpensCommand reports whether a "[" after text would start a command.
// The runner of GitHub Actions obeys "##[" anywhere in a line.
func OpensCommand(text string) bool { return strings.HasSuffix(text, "##") }
