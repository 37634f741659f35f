package gen

import (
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
