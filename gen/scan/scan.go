// Package scan is what generated scanners call at run time. It is public so
// that code generated in other modules can import it; programs have no need of it.
//
// A function that matches at the start of a string returns the number of bytes
// matched, or -1.
package scan

import (
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/entity"
)

// Compare is a way to compare the input with wanted text.
type Compare uint8

// The ways to compare.
const (
	Exact   Compare = iota
	Folded          // ASCII letters match in either case
	Lowered         // each input character has bit 0x20 set first; the wanted text is left as it is
)

// Whole matches all of want, which must not be empty to match.
func Whole(s, want string, compare Compare) int {
	if len(want) == 2 && len(s) >= 2 && s[:2] == want[:2] && want[0]|want[1] < utf8.RuneSelf && compare == Exact { // such as "{{"
		return 2
	}
	if n, rest := common(s, want, compare); n > 0 && rest == "" {
		return n
	}
	return -1
}

// Part matches as many characters of want as it can, and at least one.
func Part(s, want string, compare Compare) int {
	if n, _ := common(s, want, compare); n > 0 {
		return n
	}
	return -1
}

// common returns the length of the start of s that agrees with want, and what is left of want.
func common(s, want string, compare Compare) (int, string) {
	n := 0
	for n < len(s) && want != "" {
		got, wanted := rune(s[n]), rune(want[0])
		gotSize, wantedSize := 1, 1
		if got|wanted >= utf8.RuneSelf {
			got, gotSize = utf8.DecodeRuneInString(s[n:])
			wanted, wantedSize = utf8.DecodeRuneInString(want)
			if wanted == utf8.RuneError && s[n:n+gotSize] != want[:wantedSize] {
				break
			}
		}
		if compare == Lowered {
			got |= 0x20
		} else if compare == Folded && 'a' <= got|0x20 && got|0x20 <= 'z' {
			got, wanted = got|0x20, wanted|0x20
		}
		if got != wanted {
			break
		}
		n, want = n+gotSize, want[wantedSize:]
	}
	return n, want
}

// CharRef matches an HTML character reference in text.
func CharRef(s string) int { return charRef(s, entity.InText) }

// AttrCharRef matches an HTML character reference in an attribute value.
func AttrCharRef(s string) int { return charRef(s, entity.InAttribute) }

func charRef(s string, context entity.Context) int {
	if ref := entity.Match(s, context); ref.Len > 0 {
		return ref.Len
	}
	return -1
}

// CharLen returns the length of the first character of s: 0 if s is empty, and 1 if it is not UTF-8.
func CharLen(s string) int {
	_, size := utf8.DecodeRuneInString(s)
	return size
}

// Char matches one character that lies in one of the spans, which are sorted,
// inclusive, and given as low, high, low, high. A byte that is not UTF-8 counts as U+FFFD.
func Char(s string, spans []rune) int {
	r, size := utf8.DecodeRuneInString(s)
	for low, high := 0, len(spans)/2; size > 0 && low < high; {
		switch middle := (low + high) / 2; {
		case r < spans[2*middle]:
			high = middle
		case r > spans[2*middle+1]:
			low = middle + 1
		default:
			return size
		}
	}
	return -1
}

// Lower appends s to buf with its ASCII letters in lower case.
func Lower(buf []byte, s string) []byte {
	for i := range len(s) {
		b := s[i]
		if 'A' <= b && b <= 'Z' {
			b += 'a' - 'A'
		}
		buf = append(buf, b)
	}
	return buf
}
