// Package scan is what generated scanners share. Programs use it through a
// generated package, whose Stream, Snapshot, Document, Change and Position are
// documented here. The rest is public only so that generated code can import it.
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

// Common returns the length of the whole characters at the start of s that agree with want.
func Common(s, want string, compare Compare) int {
	n := 0
	for n < len(s) && n < len(want) {
		got, wanted := s[n], want[n]
		if got|wanted >= utf8.RuneSelf {
			return n + commonWide(s[n:], want[n:], compare)
		}
		if !agree(rune(got), rune(wanted), compare) {
			break
		}
		n++
	}
	return n
}

func commonWide(s, want string, compare Compare) int {
	n := 0
	for n < len(s) && n < len(want) {
		got, gotSize := utf8.DecodeRuneInString(s[n:])
		wanted, size := utf8.DecodeRuneInString(want[n:])
		if !agree(got, wanted, compare) || wanted == utf8.RuneError && s[n:n+gotSize] != want[n:n+size] {
			break
		}
		n += size
	}
	return n
}

func agree(got, wanted rune, compare Compare) bool {
	if compare == Lowered {
		return got|0x20 == wanted
	}
	return got == wanted || compare == Folded && got^wanted == 0x20 && 'a' <= got|0x20 && got|0x20 <= 'z'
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
