package code

import (
	"unicode"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/casing"
)

// ProtoKey is the one key that must stand in brackets. In any other form it sets the prototype of its object.
const ProtoKey = "__proto__"

// IsIdentifier reports whether name can be a key without quotes, or follow a dot.
func IsIdentifier(name string) bool {
	if name == "" || name[0]-'0' < 10 {
		return false
	}
	for i := range len(name) {
		if c := name[i]; !casing.IsNameByte(c) {
			return c >= utf8.RuneSelf && isWideIdentifier(name)
		}
	}
	return true
}

func isWideIdentifier(name string) bool {
	for i, r := range name {
		switch {
		case r < utf8.RuneSelf && casing.IsNameByte(byte(r)):
		case unicode.Is(unicode.Pattern_Syntax, r):
			return false
		case unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start):
		case i == 0 || !unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue):
			return false
		}
	}
	return true
}
