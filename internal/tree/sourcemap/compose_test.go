package sourcemap

import (
	"slices"
	"testing"
)

func TestCompose(t *testing.T) {
	// The outer map has columns 0 and 9 of line 0 from columns 0 and 2 of line 1. The inner
	// one has those from column 1 of the block's first line, and from line 3 of another file.
	const outer = `{"sources":[""],"mappings":"AACA,SAAE"}`
	const inner = `{"version":3,"sources":["a.vue","b.scss"],"sourcesContent":["block"],"mappings":";AAAC,ECGD"}`
	joined, err := Compose(outer, inner, &File{Name: "a.vue", Text: "\n😀block"}, 5)
	if err != nil {
		t.Fatal(err)
	}
	m, segments, err := Decode(joined)
	if want := []Segment{{Place{0, 0}, 0, Place{1, 3}}, {Place{0, 9}, 1, Place{3, 0}}}; err != nil || !slices.Equal(segments, want) || *m.SourcesContent[0] != "\n😀block" {
		t.Errorf("got %v in %s (%v), want %v", segments, joined, err, want)
	}
	for _, faulty := range []string{"", `{"mappings":"AAAA"}`, `{"sources":["a"],"mappings":"!"}`, `{"sources":["a"],"mappings":"AADA"}`} {
		if _, err := Compose(outer, faulty, new(File), 0); err == nil {
			t.Errorf("%s is taken for a map", faulty)
		}
	}
}

func TestTrace(t *testing.T) {
	var e Encoder
	e.Add(Segment{Code: Place{1, 4}, Original: Place{7, 2}})
	e.Add(Segment{Code: Place{1, 9}, Original: Place{3, 0}})
	e.Add(Segment{Code: Place{3, 0}, Source: 1})
	text := (&Map{Sources: []string{"a", "b"}, SourcesContent: []*string{new("A"), nil}, Mappings: string(e.Text)}).String()
	for _, c := range []struct {
		at, want Place
		ok       bool
	}{
		{Place{1, 0}, Place{7, 2}, true},
		{Place{1, 8}, Place{7, 2}, true},
		{Place{1, 9}, Place{3, 0}, true},
		{at: Place{0, 0}}, {at: Place{2, 0}}, {at: Place{3, 0}}, {at: Place{4, 0}},
	} {
		if got, ok := Trace(text, c.at.Line, c.at.Column); got.Place != c.want || ok != c.ok {
			t.Errorf("%v leads to %v (%v), want %v (%v)", c.at, got.Place, ok, c.want, c.ok)
		}
	}
}
