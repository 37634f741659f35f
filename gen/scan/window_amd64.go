//go:build !purego

package scan

var useAVX2 = hasAVX2()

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

// hasAVX2 reports whether the processor has AVX2 and the system saves its registers.
func hasAVX2() bool
