package gen

import (
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/generated/vue3"
)

func TestMaxTokensBoundsHeldTokens(t *testing.T) {
	const attributes = 10_000
	src := "<p" + strings.Repeat(" a", attributes) + ">"
	s := vue3.NewScanner("")
	s.MaxTokens = 100
	s.Reset(src)
	buf := s.Scan(nil)
	if len(buf) < s.MaxTokens || cap(buf) > 3*s.MaxTokens || s.Done() || s.Yielded() {
		t.Errorf("got %d tokens in a buffer for %d; done %t, yielded %t", len(buf), cap(buf), s.Done(), s.Yielded())
	}
	s.MaxTokens = 0
	if buf = s.Scan(buf); len(buf) != 2*attributes+2 || !s.Yielded() {
		t.Errorf("without the limit, the scan goes on to %d tokens; yielded %t", len(buf), s.Yielded())
	}
}

// A rule that finds the buffer full is tried again, after its run may have moved the window on.
func TestABufferMayGrowInARunThatCrossesAWindow(t *testing.T) {
	for attributes := range 20 {
		src := "<p" + strings.Repeat(" a", attributes) + strings.Repeat(" ", 1100) + strings.Repeat("b ", 600) + ">"
		want := vue3.NewScanner(src).Scan(make([]vue3.Token, 0, len(src)))
		for size := range 20 {
			if got := vue3.NewScanner(src).Scan(make([]vue3.Token, 0, size)); !slices.Equal(got, want) {
				t.Fatalf("after %d attributes, a buffer of %d gives other tokens", attributes, size)
			}
		}
	}
}
