package scan_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/examples/calc/lexer"
)

func TestSnapshotsAreTheSameWhereTheStacksAre(t *testing.T) {
	s := lexer.NewScanner(`a "${b}" c`)
	saved := []lexer.Snapshot{s.Save()}
	for _, ok := s.Next(); ok; _, ok = s.Next() {
		saved = append(saved, s.Save())
	}
	var classes []int
	for _, one := range saved {
		classes = append(classes, slices.IndexFunc(saved, one.Same))
	}
	if want := []int{0, 0, 2, 3, 3, 2, 0, 0}; !slices.Equal(classes, want) {
		t.Errorf("got %v, want %v", classes, want)
	}
}

func TestRestoreRefusesWhatDoesNotFit(t *testing.T) {
	long, short := lexer.NewScanner("longer x"), lexer.NewScanner("a b")
	long.Next()
	for _, saved := range []lexer.Snapshot{{}, long.Save()} {
		if before := short.Save(); short.Restore(saved) == nil || short.Save() != before {
			t.Errorf("%v is restored, or has changed the scanner", saved)
		}
	}
}

func TestAnEditNamesTheTokensThatChange(t *testing.T) {
	const line, lines = "let x = 1\n", 1000
	const middle = lines / 2 * len(line)
	d := lexer.NewScanner(strings.Repeat(line, lines)).Document()
	for _, c := range []struct {
		start, end            int
		text                  string
		index, removed, added int
	}{
		{middle + 4, middle + 5, "y", 2*lines + 1, 1, 1},
		{middle, middle, `"`, 2 * lines, 2 * lines, 2},
		{middle, middle + 1, "", 2 * lines, 2, 2 * lines},
		{middle, middle, "\n", 2 * lines, 0, 0},
	} {
		change, err := d.Edit(c.start, c.end, c.text)
		if err != nil || change.Removed != c.removed || len(change.Added) != c.added || c.removed > 0 && change.Index != c.index {
			t.Errorf("%v: %d tokens replace %d at %d; %v", c, len(change.Added), change.Removed, change.Index, err)
		}
	}
	for _, outside := range [][2]int{{-1, 0}, {2, 1}, {0, d.Size() + 1}} {
		if _, err := d.Edit(outside[0], outside[1], ""); err == nil {
			t.Errorf("an edit of the bytes %v is accepted", outside)
		}
	}
}
