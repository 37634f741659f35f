package machine

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Span is the characters from Low through High.
type Span struct{ Low, High rune }

// Class is a set of characters, as sorted spans that do not touch. A byte that
// is not UTF-8 counts as the character U+FFFD.
type Class []Span

// NewClass returns the union of the spans.
func NewClass(spans ...Span) Class {
	spans = slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return cmp.Compare(a.Low, b.Low) })
	var class Class
	for _, s := range spans {
		s = Span{max(s.Low, 0), min(s.High, unicode.MaxRune)}
		switch last := len(class) - 1; {
		case s.Low > s.High:
		case last >= 0 && s.Low <= class[last].High+1:
			class[last].High = max(class[last].High, s.High)
		default:
			class = append(class, s)
		}
	}
	return class
}

// Not returns the characters that are not in c.
func (c Class) Not() Class {
	var spans []Span
	next := rune(0)
	for _, s := range c {
		spans = append(spans, Span{next, s.Low - 1})
		next = s.High + 1
	}
	return NewClass(append(spans, Span{next, unicode.MaxRune})...)
}

// Has reports whether r is in c.
func (c Class) Has(r rune) bool {
	i, _ := slices.BinarySearchFunc(c, r, func(s Span, r rune) int { return cmp.Compare(s.High, r) })
	return i < len(c) && c[i].Low <= r
}

// Wide returns the part of c beyond ASCII.
func (c Class) Wide() Class {
	return NewClass(append(c.Not(), Span{0, utf8.RuneSelf - 1})...).Not()
}

// Bytewise reports whether c has all characters beyond ASCII or none, so that
// one byte decides whether a character is in it.
func (c Class) Bytewise() bool { return len(c.Wide()) == 0 || len(c.Not().Wide()) == 0 }

// First returns the bytes with which a character of c may start: all beyond ASCII, if any.
func (c Class) First() ByteSet {
	var set ByteSet
	wide := len(c.Wide()) > 0
	for b := range set {
		set[b] = b >= utf8.RuneSelf && wide || b < utf8.RuneSelf && c.Has(rune(b))
	}
	return set
}

// Sure returns the bytes that start only characters of c.
func (c Class) Sure() ByteSet { return c.Not().First().Not() }

// ByteSet is a set of bytes.
type ByteSet [256]bool

// Not returns the bytes that are not in s.
func (s ByteSet) Not() ByteSet {
	for b := range s {
		s[b] = !s[b]
	}
	return s
}

// Or returns the union of s and t.
func (s ByteSet) Or(t ByteSet) ByteSet {
	for b := range s {
		s[b] = s[b] || t[b]
	}
	return s
}

// And returns the intersection of s and t.
func (s ByteSet) And(t ByteSet) ByteSet { return s.Not().Or(t.Not()).Not() }

// Bytes lists the members in order.
func (s ByteSet) Bytes() []byte {
	var list []byte
	for b, in := range s {
		if in {
			list = append(list, byte(b))
		}
	}
	return list
}
