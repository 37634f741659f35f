package scan

import (
	"slices"
	"strings"
)

// LineIndex finds the lines of an input, as far as it is asked about them. Its zero value is ready.
type LineIndex struct {
	starts  []int // of each line but the first
	indexed int   // the offset up to which starts is complete
}

// Position returns the line of an offset and its column in bytes, both from 1.
// A byte order mark takes no column.
func (l *LineIndex) Position(src string, offset int) (line, column int) {
	for offset = min(max(offset, 0), len(src)); l.indexed < offset; {
		if i := strings.IndexByte(src[l.indexed:offset], '\n'); i >= 0 {
			l.indexed += i + 1
			l.starts = append(l.starts, l.indexed)
		} else {
			l.indexed = offset
		}
	}
	before, _ := slices.BinarySearch(l.starts, offset+1)
	if before == 0 {
		return 1, len(strings.TrimPrefix(src[:offset], "\uFEFF")) + 1
	}
	return before + 1, offset - l.starts[before-1] + 1
}
