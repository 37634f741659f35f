package entity_test

import (
	"testing"

	"github.com/vuelex/vuelex/internal/base/entity"
)

func TestOffsets(t *testing.T) {
	const written = "a&lt;b&eacute;&copy=&amp;"
	for _, c := range []struct {
		context    entity.Context
		start, end int32 // in the decoded text
		want       string
	}{
		{entity.InText, 0, 1, "a"},
		{entity.InText, 1, 3, "&lt;b"},
		{entity.InText, 4, 4, "&eacute;"}, // between the bytes of é
		{entity.InText, 5, 8, "&copy="},
		{entity.InAttribute, 5, 7, "&c"},
		{entity.InAttribute, 11, 12, "&amp;"},
		{entity.InVue2Attribute, 1, 5, "&lt;b&e"},
	} {
		var o entity.Offsets
		o.Set(written, c.context)
		if got := written[o.Start(c.start):o.End(c.end)]; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
