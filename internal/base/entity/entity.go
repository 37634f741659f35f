// Package entity reads HTML character references as the HTML standard does.
package entity

import (
	_ "embed"
	"strconv"
	"strings"
	"unicode/utf8"
)

// table has one line a name, in byte order: the name, then one or two code
// points in hexadecimal. The data is the list of named character references in
// the HTML standard, © WHATWG (Apple, Google, Mozilla, Microsoft), CC BY 4.0.
// It is searched in place, so that no program pays for it at start-up.
//
//go:embed table.txt
var table string

const (
	longestName       = len("CounterClockwiseContourIntegral")
	longestLegacyName = len("frac12") // of the names that may lack their semicolon
)

// Context is where a reference stands, which decides if it may lack its semicolon.
type Context uint8

// The contexts.
const (
	InText Context = iota
	InAttribute
	InVue2Attribute // Vue 2 knows five references there
)

// Ref is a character reference.
type Ref struct {
	Len           int  // bytes of source; 0 if there is no reference
	First, Second rune // Second is 0 for all but a few names
}

// Append appends the reference's text to buf.
func (r Ref) Append(buf []byte) []byte {
	buf = utf8.AppendRune(buf, r.First)
	if r.Second != 0 {
		buf = utf8.AppendRune(buf, r.Second)
	}
	return buf
}

// Match reads the reference at the start of s.
func Match(s string, context Context) Ref {
	if len(s) < len("&lt") || s[0] != '&' {
		return Ref{}
	}
	if context == InVue2Attribute {
		return matchVue2(s)
	}
	if s[1] == '#' {
		return numeric(s)
	}
	end := 1
	for end < len(s) && end <= longestName && isAlphanumeric(s[end]) {
		end++
	}
	if end > 1 && end < len(s) && s[end] == ';' {
		if ref := named(s[1 : end+1]); ref.Len > 0 {
			return ref
		}
	}
	for end = min(end, 1+longestLegacyName); end >= len("&lt"); end-- {
		ref := named(s[1:end])
		if ref.Len == 0 {
			continue
		}
		// In href="?a&copy=1" the author means a query parameter.
		if context == InAttribute && end < len(s) && (s[end] == '=' || isAlphanumeric(s[end])) {
			break
		}
		return ref
	}
	return Ref{}
}

func matchVue2(s string) Ref {
	switch ref := Match(s, InText); s[:ref.Len] {
	case "&lt;", "&gt;", "&quot;", "&amp;", "&#39;":
		return ref
	}
	return Ref{}
}

// Append appends s to buf with its references decoded.
func Append(buf []byte, s string, context Context) []byte {
	for {
		i := strings.IndexByte(s, '&')
		if i < 0 {
			return append(buf, s...)
		}
		if ref := Match(s[i:], context); ref.Len > 0 {
			buf = ref.Append(append(buf, s[:i]...))
			s = s[i+ref.Len:]
		} else {
			buf = append(buf, s[:i+1]...)
			s = s[i+1:]
		}
	}
}

// Index returns the offset of the first reference in s, or -1.
func Index(s string, context Context) int {
	for at := 0; ; at++ {
		i := strings.IndexByte(s[at:], '&')
		if i < 0 {
			return -1
		}
		if at += i; Match(s[at:], context).Len > 0 {
			return at
		}
	}
}

func named(name string) Ref {
	switch name { // most references are these
	case "amp;":
		return Ref{Len: len("&amp;"), First: '&'}
	case "lt;":
		return Ref{Len: len("&lt;"), First: '<'}
	case "gt;":
		return Ref{Len: len("&gt;"), First: '>'}
	case "nbsp;":
		return Ref{Len: len("&nbsp;"), First: '\u00A0'}
	}
	for low, high := 0, len(table); low < high; {
		start := strings.LastIndexByte(table[:(low+high)/2], '\n') + 1
		end := start + strings.IndexByte(table[start:], '\n')
		candidate, points, _ := strings.Cut(table[start:end], " ")
		switch {
		case candidate < name:
			low = end + 1
		case candidate > name:
			high = start
		default:
			first, second, _ := strings.Cut(points, " ")
			return Ref{Len: 1 + len(name), First: codePoint(first), Second: codePoint(second)}
		}
	}
	return Ref{}
}

func codePoint(hex string) rune {
	if hex == "" {
		return 0
	}
	n, _ := strconv.ParseInt(hex, 16, 32) // the tests read every line of the table
	return rune(n)
}

// windows1252 is what the numbers 0x80 to 0x9F stand for.
const windows1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ"

func numeric(s string) Ref {
	start, base := len("&#"), rune(10)
	if s[start]|0x20 == 'x' {
		start, base = len("&#x"), 16
	}
	end, r := start, rune(0)
	for ; end < len(s) && digit(s[end]) < base; end++ {
		r = min(r*base+digit(s[end]), utf8.MaxRune+1)
	}
	if end == start {
		return Ref{}
	}
	if end < len(s) && s[end] == ';' {
		end++
	}
	switch {
	case r == 0 || !utf8.ValidRune(r):
		r = utf8.RuneError
	case 0x80 <= r && r <= 0x9F:
		r = []rune(windows1252)[r-0x80]
	}
	return Ref{Len: end, First: r}
}

// digit returns the value of a hexadecimal digit, or 16.
func digit(c byte) rune {
	switch {
	case c-'0' < 10:
		return rune(c - '0')
	case c|0x20-'a' < 6:
		return rune(c|0x20-'a') + 10
	}
	return 16
}

func isAlphanumeric(c byte) bool { return c-'0' < 10 || c|0x20-'a' < 26 }
