// Package casing converts between the spellings that Vue takes for one name.
package casing

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/jstext"
)

// Camel turns foo-bar into fooBar. A hyphen stays unless an ASCII letter, a digit or _ follows it.
func Camel(name string) string {
	if strings.IndexByte(name, '-') < 0 {
		return name
	}
	return string(AppendCamel(make([]byte, 0, len(name)), name))
}

// AppendCamel appends Camel(name) to b.
func AppendCamel(b []byte, name string) []byte {
	for i := 0; i < len(name); i++ {
		c := name[i]
		if c == '-' && i+1 < len(name) && IsWordByte(name[i+1]) {
			i++
			c = upper(name[i])
		}
		b = append(b, c)
	}
	return b
}

// Pascal turns foo-bar into FooBar.
func Pascal(name string) string { return Capital(Camel(name)) }

// AppendPascal appends Pascal(name) to b.
func AppendPascal(b []byte, name string) []byte {
	if name == "" || name[0] >= utf8.RuneSelf {
		return append(b, Pascal(name)...)
	}
	first := len(b)
	b = AppendCamel(b, name)
	b[first] = upper(b[first])
	return b
}

// Capital puts the first letter in upper case.
func Capital(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	// JavaScript sees only half of a character outside the basic plane, and leaves that alone.
	if capital := unicode.ToUpper(first); capital != first && first <= 0xFFFF {
		return string(capital) + name[size:]
	}
	return name
}

// Kebab turns fooBar and FooBar into foo-bar.
func Kebab(name string) string {
	var b strings.Builder
	for i := range len(name) {
		if i > 0 && name[i]-'A' < 26 && IsWordByte(name[i-1]) {
			b.WriteByte('-')
		}
		b.WriteByte(name[i])
	}
	return jstext.Lower(b.String())
}

// IsWordByte reports whether c is an ASCII letter, a digit or _, as \w in a regular expression.
func IsWordByte(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' }

// IsNameByte reports whether c is an ASCII character that a name in JavaScript may have.
func IsNameByte(c byte) bool { return nameBytes[c] }

var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c == '$' || IsWordByte(byte(c))
	}
	return table
}()

func upper(c byte) byte {
	if c-'a' < 26 {
		return c - 'a' + 'A'
	}
	return c
}
