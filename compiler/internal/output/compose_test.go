package output

import (
	"slices"
	"testing"
)

func TestCompose(t *testing.T) {
	// The outer map has columns 0 and 9 of line 0 from columns 0 and 2 of line 1. The inner
	// one has those from column 1 of the block's first line, and from line 3 of another file.
	const outer = `{"sources":[""],"mappings":"AACA,SAAE"}`
	const inner = `{"version":3,"sources":["a.vue","b.scss"],"sourcesContent":["block"],"mappings":";AAAC,ECGD"}`
	joined, err := Compose(outer, inner, Host{Filename: "a.vue", Source: "\n😀block", Start: 5})
	if err != nil {
		t.Fatal(err)
	}
	m, lines, err := decode(joined)
	if want := []mapping{{0, 0, 1, 3}, {9, 1, 3, 0}}; err != nil || !slices.Equal(lines[0], want) || *m.SourcesContent[0] != "\n😀block" {
		t.Errorf("got %v in %s (%v), want %v", lines, joined, err, want)
	}
	for _, faulty := range []string{"", `{"mappings":"AAAA"}`, `{"sources":["a"],"mappings":"!"}`, `{"sources":["a"],"mappings":"AADA"}`} {
		if _, err := Compose(outer, faulty, Host{}); err == nil {
			t.Errorf("%s is taken for a map", faulty)
		}
	}
}
