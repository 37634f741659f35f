package scan

import "testing"

func TestLines(t *testing.T) {
	const src = "\uFEFFab\r\n\né\n"
	var in Input
	in.Reset(src)
	for _, c := range [][3]int{{8, 3, 1}, {3, 1, 1}, {6, 1, 4}, {7, 2, 1}, {10, 3, 3}, {11, 4, 1}, {0, 1, 1}} {
		if want := (Position{c[1], c[2]}); in.Position(c[0]) != want || in.Locate(c[0]) != want {
			t.Errorf("offset %d is at %v and %v, want %v", c[0], in.Position(c[0]), in.Locate(c[0]), want)
		}
	}
	if before, after := in.Position(-1), in.Position(99); before != (Position{1, 1}) || after != (Position{4, 1}) {
		t.Errorf("offsets outside the input are at %v and %v", before, after)
	}
}
