package js

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	lex "github.com/vuelex/vuelex/generated/js"
)

// escapeKind orders escapes from harmless to invalid.
type escapeKind uint8

const (
	unicodeEscape escapeKind = iota // the only kind that a name may have
	plainEscape
	octalEscape
	brokenEscape
)

const noOctalEscapes = "strict code and template literals cannot have octal escapes"

// checkEscapes checks the current string, or text of a template.
func (p *parser) checkEscapes(strictly bool) {
	switch _, worst := unescape(p.text); {
	case worst == brokenEscape:
		p.fail(p.at, `"\x" needs two hexadecimal digits, and "\u" four, or a code point in braces`, "")
	case worst == octalEscape && strictly:
		p.fail(p.at, noOctalEscapes, "")
	}
}

func (p *parser) unescapeName(text string) string {
	name, worst := unescape(text)
	var scanner lex.Scanner
	scanner.Reset(name)
	found := scanner.Scan(make([]lex.Token, 0, 2))
	if worst != unicodeEscape || len(found) == 0 || found[0] != (lex.Token{Kind: lex.Name, End: len(name)}) {
		p.fail(p.at, `a backslash in a name must start the "\u" escape of a character that is allowed there`, "")
	}
	return name
}

// unescape returns the value of text, and the worst of its escapes.
func unescape(text string) (value string, worst escapeKind) {
	if strings.IndexByte(text, '\\') < 0 {
		return text, worst
	}
	var buf []byte
	for {
		before, after, found := strings.Cut(text, `\`)
		buf = append(buf, before...)
		if !found {
			return string(buf), worst
		}
		r, size, kind := readCodePoint(after)
		if r >= 0 {
			buf = utf8.AppendRune(buf, r)
		}
		text, worst = after[size:], max(worst, kind)
	}
}

// readCodePoint is like readEscape, but takes the two escapes of a surrogate pair for one.
func readCodePoint(s string) (r rune, size int, kind escapeKind) {
	r, size, kind = readEscape(s)
	if rest, more := strings.CutPrefix(s[size:], `\`); more && utf16.IsSurrogate(r) {
		low, lowSize, _ := readEscape(rest)
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, size + 1 + lowSize, plainEscape
		}
	}
	return r, size, kind
}

// readEscape reads what follows a backslash. The rune is negative if the escape stands for nothing.
func readEscape(s string) (r rune, size int, kind escapeKind) {
	r, size = utf8.DecodeRuneInString(s)
	switch {
	case s == "":
		return -1, 0, brokenEscape
	case strings.HasPrefix(s, "u{"):
		digits := len(s) - 2 - len(strings.TrimLeft(s[2:], "0123456789abcdefABCDEF"))
		if !strings.HasPrefix(s[2+digits:], "}") {
			return -1, 1, brokenEscape
		}
		r, _, kind = hexEscape(s[1:], digits, unicodeEscape)
		return r, digits + len("u{}"), kind
	case r == 'u':
		return hexEscape(s, 4, unicodeEscape)
	case r == 'x':
		return hexEscape(s, 2, plainEscape)
	case r == '0' && (len(s) == 1 || s[1]-'0' >= 10):
		return 0, 1, plainEscape
	case '0' <= r && r <= '7':
		for r -= '0'; size < min(len(s), 3) && s[size]-'0' < 8 && r < 32; size++ {
			r = r*8 + rune(s[size]-'0')
		}
		return r, size, octalEscape
	case r == '8' || r == '9':
		return r, 1, octalEscape
	case strings.HasPrefix(s, "\r\n"):
		return -1, 2, plainEscape
	case strings.ContainsRune("\n\r\u2028\u2029", r):
		return -1, size, plainEscape
	}
	if i := strings.IndexRune("bfnrtv", r); i >= 0 {
		r = rune("\b\f\n\r\t\v"[i])
	}
	return r, size, plainEscape
}

// hexEscape reads the digits after the first byte of s.
func hexEscape(s string, digits int, kind escapeKind) (rune, int, escapeKind) {
	if len(s) > digits {
		if n, err := strconv.ParseUint(s[1:1+digits], 16, 32); err == nil && n <= utf8.MaxRune {
			return rune(n), 1 + digits, kind
		}
	}
	return -1, 1, brokenEscape
}
