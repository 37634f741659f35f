//go:build !amd64 || purego

package scan

func classify(words [][WindowSets]uint64, text string, sets *Sets, extra byte) {
	classifyByBlocks(words, text, sets, extra)
}

func classifyWhole(words [][WindowSets]uint64, text *byte, after *[WindowSets]uint64, sets *Sets, extra byte) {
	classifyPortable(words, text, after, sets, extra)
}
