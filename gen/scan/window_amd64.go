//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var useAVX2 = cpu.X86.HasAVX2 // GODEBUG=cpu.avx2=off clears it

func classify(words [][WindowSets]uint64, text *byte, after *[WindowSets]uint64, sets *Sets, extra byte) {
	if useAVX2 {
		classifyAVX2(words, text, after, sets, extra)
	} else {
		classifyPortable(words, text, after, sets, extra)
	}
}

// classifyAVX2 is classifyPortable for at least one block.
//
//go:noescape
func classifyAVX2(words [][WindowSets]uint64, text *byte, after *[WindowSets]uint64, sets *Sets, extra byte)
