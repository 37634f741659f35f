//go:build !purego

package scan

import "golang.org/x/sys/cpu"

// GODEBUG=cpu.avx2=off,cpu.avx512bw=off clears these.
var (
	useAVX2   = cpu.X86.HasAVX2
	useAVX512 = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI
)

func classify(words [][WindowSets]uint64, text string, sets *Sets, extra byte) {
	if useAVX512 {
		classifyAVX512(words, text, sets, extra)
	} else {
		classifyByBlocks(words, text, sets, extra)
	}
}

// classifyAVX512 is classifyByBlocks for at least one byte. It fills an even number of words.
//
//go:noescape
func classifyAVX512(words [][WindowSets]uint64, text string, sets *Sets, extra byte)

func classifyWhole(words [][WindowSets]uint64, text *byte, after *[WindowSets]uint64, sets *Sets, extra byte) {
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
