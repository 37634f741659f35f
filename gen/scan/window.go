package scan

import (
	"math/bits"
	"unsafe"

	"github.com/vuelex/vuelex/internal/base/word"
)

const (
	// WindowSets is how many sets a Window serves.
	WindowSets = 4

	blockBytes   = 32
	pairBytes    = 2 * blockBytes
	windowBlocks = 32
	windowBytes  = blockBytes * windowBlocks

	// After a leap, as over a script, another often comes soon.
	afterLeapBytes = 4 * blockBytes
)

// Sets are the sets of bytes at which runs stop. Each has all bytes beyond ASCII or none.
type Sets struct {
	// Bit h of Nibbles[k][l] says whether set k treats byte h<<4|l unlike the bytes beyond ASCII.
	Nibbles [WindowSets][16]uint8
	// Bit k of Bytes[b] says whether b is in set k.
	Bytes [256]uint8
}

// Window holds the stops in a part of the input. It serves offsets that never
// decrease; set End to 0 to start over.
//
// A loop over a short run ends in a branch that the processor cannot predict,
// which costs more than the run. So a scanner classifies its input a window
// ahead, into one bit a byte for each of a few sets, and finds the end of a run
// by counting zeros.
type Window struct {
	// For an offset p below End, bit i of Words[p/32%32][k]>>(p%32) is set only if
	// byte p+i is in set k, and then no stop before it is missed.
	Words [windowBlocks][WindowSets]uint64
	End   int

	// Extra is one more member of set 0. Changing it needs a start over.
	Extra byte
}

// Find returns the offset of the first byte of src, from p on, that is in set k, or len(src).
func (w *Window) Find(src string, p, k int, sets *Sets) int {
	for ; p < len(src); p = p | (blockBytes - 1) + 1 {
		if p >= w.End {
			w.fill(src, p&^(pairBytes-1), sets)
		}
		if stops := w.Words[p/blockBytes%windowBlocks][k] >> (p % blockBytes); stops != 0 {
			return p + bits.TrailingZeros64(stops)
		}
	}
	return len(src)
}

// fill classifies from start, which begins a pair of blocks, to the end of its window at most.
func (w *Window) fill(src string, start int, sets *Sets) {
	size := min(windowBytes-start%windowBytes, len(src)-start)
	if start > w.End {
		size = min(size, afterLeapBytes)
	}
	w.End = start + size
	classify(w.Words[start/blockBytes%windowBlocks:], src[start:w.End], sets, w.Extra)
}

// classifyByBlocks fills a word for each block of text, the last of which may be short.
func classifyByBlocks(words [][WindowSets]uint64, text string, sets *Sets, extra byte) {
	whole := len(text) / blockBytes
	var after [WindowSets]uint64
	if rest := text[whole*blockBytes:]; rest != "" {
		var block [blockBytes]byte
		copy(block[:], rest)
		classifyWhole(words[whole:whole+1], &block[0], &after, sets, extra)
		for k := range after {
			after[k] = words[whole][k] & (1<<len(rest) - 1)
		}
		words[whole] = after
	}
	if whole > 0 {
		classifyWhole(words[:whole], unsafe.StringData(text), &after, sets, extra)
	}
}

// classifyPortable fills words from as many blocks at text. The low half of a
// word is its own block's stops, and the high half is the next block's; after
// has the stops that follow the last block.
func classifyPortable(words [][WindowSets]uint64, text *byte, after *[WindowSets]uint64, sets *Sets, extra byte) {
	table := sets.Bytes
	table[extra] |= 1
	blocks, stops := unsafe.Slice(text, len(words)*blockBytes), *after
	for i := len(blocks) - 8; i >= 0; i -= 8 {
		b := blocks[i : i+8]
		classes := uint64(table[b[0]]) | uint64(table[b[1]])<<8 | uint64(table[b[2]])<<16 | uint64(table[b[3]])<<24 |
			uint64(table[b[4]])<<32 | uint64(table[b[5]])<<40 | uint64(table[b[6]])<<48 | uint64(table[b[7]])<<56
		// The product gathers the low bits of eight bytes in its top byte.
		const ones, gather = word.Ones, 0x0102040810204080
		stops[0] = stops[0]<<8 | classes&ones*gather>>56
		stops[1] = stops[1]<<8 | classes>>1&ones*gather>>56
		stops[2] = stops[2]<<8 | classes>>2&ones*gather>>56
		stops[3] = stops[3]<<8 | classes>>3&ones*gather>>56
		if i%blockBytes == 0 {
			words[i/blockBytes] = stops
		}
	}
}
