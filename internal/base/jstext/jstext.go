// Package jstext has the string operations on which JavaScript and Go disagree.
package jstext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsSpace reports whether r is JavaScript whitespace, which has U+FEFF and lacks U+0085.
func IsSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r)
}

// Trim is String.prototype.trim.
func Trim(s string) string { return TrimEnd(TrimStart(s)) }

// TrimStart is String.prototype.trimStart.
func TrimStart(s string) string {
	if s == "" || isVisibleASCII(s[0]) {
		return s
	}
	return strings.TrimLeftFunc(s, IsSpace)
}

// TrimEnd is String.prototype.trimEnd.
func TrimEnd(s string) string {
	if s == "" || isVisibleASCII(s[len(s)-1]) {
		return s
	}
	return strings.TrimRightFunc(s, IsSpace)
}

func isVisibleASCII(c byte) bool { return ' ' < c && c < utf8.RuneSelf }

// Lower is String.prototype.toLowerCase. Bytes that are not UTF-8 are kept.
func Lower(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(s)
	}
	var b strings.Builder
	for i, r := range s {
		switch r {
		case utf8.RuneError:
			_, size := utf8.DecodeRuneInString(s[i:])
			b.WriteString(s[i : i+size])
		case 'İ':
			b.WriteString("i\u0307")
		case 'Σ':
			b.WriteRune(lowerSigma(s[:i], s[i+len("Σ"):]))
		default:
			b.WriteRune(unicode.ToLower(r))
		}
	}
	return b.String()
}

// lowerSigma chooses between the Greek sigma that ends a word and the other.
func lowerSigma(before, after string) rune {
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(before, isCaseIgnorable))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(after, isCaseIgnorable))
	if isCased(previous) && !isCased(next) {
		return 'ς'
	}
	return 'σ'
}

func isCased(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt, unicode.Other_Lowercase, unicode.Other_Uppercase)
}

func isCaseIgnorable(r rune) bool {
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) ||
		strings.ContainsRune("'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A", r)
}

// EqualLower reports whether Lower(a) == Lower(b), in time linear in the shorter.
func EqualLower(a, b string) bool {
	for i := range min(len(a), len(b)) {
		x, y := a[i], b[i]
		if x|y >= utf8.RuneSelf {
			// Lowering shrinks a character to a third at most, and grows it by half at most.
			return len(a) <= 5*len(b) && len(b) <= 5*len(a) && Lower(a) == Lower(b)
		}
		if x != y && (x|0x20 != y|0x20 || x|0x20-'a' >= 26) {
			return false
		}
	}
	return len(a) == len(b)
}
