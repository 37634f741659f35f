package tagstack

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAgreesWithASlice(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var stack Stack[int]
	var names []string
	for step := range 50000 {
		name := fmt.Sprintf("%c%d", "aA"[r.IntN(2)], r.IntN(150))
		want := len(names) - 1
		for want >= 0 && !strings.EqualFold(names[want], name) {
			want--
		}
		if got := stack.Find(name); got != want {
			t.Fatalf("step %d: Find(%q) = %d, want %d", step, name, got, want)
		}
		switch {
		case r.IntN(2000) == 0:
			stack.Reset()
			names = nil
		case want >= 0 && r.IntN(20) == 0:
			for names = names[:want]; stack.Len() > want; {
				stack.Pop()
			}
		default:
			stack.Push(name, len(names))
			names = append(names, name)
		}
		if n := len(names); stack.Len() != n || n > 0 && *stack.Top() != (Entry[int]{names[n-1], n - 1}) {
			t.Fatalf("step %d: the stack has %d entries, want %v", step, stack.Len(), names)
		}
	}
}
