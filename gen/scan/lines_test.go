package scan

import "testing"

func TestLines(t *testing.T) {
	const src = "\uFEFFab\r\n\né\n"
	var lines LineIndex
	for _, c := range [][3]int{{8, 3, 1}, {3, 1, 1}, {6, 1, 4}, {7, 2, 1}, {10, 3, 3}, {99, 4, 1}, {-1, 1, 1}} {
		if line, column := lines.Position(src, c[0]); line != c[1] || column != c[2] {
			t.Errorf("offset %d is at %d:%d, want %d:%d", c[0], line, column, c[1], c[2])
		}
	}
}
