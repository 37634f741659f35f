package scan

import (
	"math/bits"

	"github.com/vuelex/vuelex/internal/base/word"
)

// Set packs four bytes for Index. A smaller set repeats a member.
func Set(a, b, c, d byte) uint32 {
	return uint32(a) | uint32(b)<<8 | uint32(c)<<16 | uint32(d)<<24
}

// First returns the first byte of s, or 0 if there is none.
func First(s string) byte {
	if s == "" {
		return 0
	}
	return s[0]
}

// Index returns the offset of the first byte of s that is in the Set, or len(s).
// It reads eight bytes at a time.
func Index(s string, set uint32) int {
	a, b, c, d := byte(set), byte(set>>8), byte(set>>16), byte(set>>24)
	i := 0
	for ; len(s)-i >= 8; i += 8 {
		w := word.Load(s[i:])
		if found := word.Equal(w, a) | word.Equal(w, b) | word.Equal(w, c) | word.Equal(w, d); found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(s) && s[i] != a && s[i] != b && s[i] != c && s[i] != d {
		i++
	}
	return i
}
