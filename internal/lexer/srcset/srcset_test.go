package srcset

import (
	"fmt"
	"slices"
	"testing"
)

func TestCandidates(t *testing.T) {
	for _, c := range []struct{ value, browser, vue string }{
		{"a.png", "[{a.png 0 }]", "[{a.png 0 }]"},
		{" a 1x more,\r\n\té 2x", "[{a 1 1x} {é 14 2x}]", "[{a 1 1x} {é 14 2x}]"},
		{"a,b 1x,c,, ", "[{a,b 0 1x} {c 7 }]", "[{a 0 } {b 2 1x} {c 7 } { 0 } { 0 }]"},
		{"", "[]", "[{ 0 }]"},
	} {
		browser, vue := fmt.Sprint(slices.Collect(All(c.value))), fmt.Sprint(slices.Collect(AtEveryComma(c.value)))
		if browser != c.browser || vue != c.vue {
			t.Errorf("%q: got %s and %s", c.value, browser, vue)
		}
	}
}
