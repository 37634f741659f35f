// Package word helps to test eight bytes of a string at once.
package word

// The low and the high bit of each byte in a word.
const (
	Ones  = 0x0101010101010101
	Highs = 0x8080808080808080
)

// Load returns the first eight bytes of s, with the first lowest. It compiles to one load.
func Load(s string) uint64 {
	s = s[:8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Below sets the high bit of the first byte of w that is less than limit, which
// is at most 0x80. It may mark later bytes too, and is 0 if there is none.
func Below(w uint64, limit byte) uint64 { return (w - Ones*uint64(limit)) &^ w & Highs }

// Equal is like Below, for a byte that is c.
func Equal(w uint64, c byte) uint64 { return Below(w^Ones*uint64(c), 1) }

// Repeat returns a word whose bytes are all c.
func Repeat(c byte) uint64 { return Ones * uint64(c) }

// Pair is like Equal, for a c that is followed by another. The word next starts one byte after w.
func Pair(w, next uint64, c byte) uint64 { return Equal((w^Repeat(c))|(next^Repeat(c)), 0) }

// First returns w with only its first n bytes, or all if n is 8 or more.
func First(w uint64, n int) uint64 { return w & (1<<(8*uint(n)) - 1) }

// LoadShort is Load for at most eight bytes. The rest are zero.
func LoadShort(s string) (w uint64) {
	for i := len(s) - 1; i >= 0; i-- {
		w = w<<8 | uint64(s[i])
	}
	return w
}
