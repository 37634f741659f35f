package scan

import "math/bits"

// The low and the high bit of each byte in a word.
const ones, highs = 0x0101010101010101, 0x8080808080808080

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
		t := s[i : i+8]
		word := uint64(t[0]) | uint64(t[1])<<8 | uint64(t[2])<<16 | uint64(t[3])<<24 |
			uint64(t[4])<<32 | uint64(t[5])<<40 | uint64(t[6])<<48 | uint64(t[7])<<56
		// Subtracting one borrows from the high bit of a zero byte. A borrow can
		// mark later bytes too, but never earlier ones.
		w, x, y, z := word^ones*uint64(a), word^ones*uint64(b), word^ones*uint64(c), word^ones*uint64(d)
		if found := ((w-ones)&^w | (x-ones)&^x | (y-ones)&^y | (z-ones)&^z) & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(s) && s[i] != a && s[i] != b && s[i] != c && s[i] != d {
		i++
	}
	return i
}
