package source

import (
	"math"

	"github.com/vuelex/vuelex/internal/base/budget"
)

// ErrLimit is wrapped by the error for an input that passes one of its Limits.
// No tree comes with it.
var ErrLimit = budget.ErrLimit

// Limits bound the work spent on one input. Zero or less stands for the default.
type Limits struct {
	InputBytes      int // 64 MiB, and at most 2 GiB less a few bytes
	ElementDepth    int // 10,000, and at most 100,000
	ExpressionDepth int // 1,000, and at most 20,000
	Diagnostics     int // 1,000; the rest are counted, not kept
	MemoryBytes     int // 1 GiB, for the nodes, plans and output of one input

	allowance //nolint:unused // budget.In reaches it
}

// allowance lets the stages of one file share MemoryBytes.
type allowance = budget.Carrier //nolint:unused // as above

// Walks over a tree recurse, and Go cannot survive a stack overflow. At these
// depths the deepest of them stay inside the 250 MB that a 32-bit stack may have.
const (
	safeElementDepth    = 100_000
	safeExpressionDepth = 20_000
)

// WithDefaults returns the limits that apply.
func (l Limits) WithDefaults() Limits {
	l.InputBytes = min(positiveOr(l.InputBytes, 64<<20), math.MaxInt32-16)
	l.ElementDepth = min(positiveOr(l.ElementDepth, 10_000), safeElementDepth)
	l.ExpressionDepth = min(positiveOr(l.ExpressionDepth, 1_000), safeExpressionDepth)
	l.Diagnostics = positiveOr(l.Diagnostics, 1_000)
	l.MemoryBytes = positiveOr(l.MemoryBytes, budget.Default)
	return l
}

func positiveOr(n, otherwise int) int {
	if n > 0 {
		return n
	}
	return otherwise
}
