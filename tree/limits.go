package tree

import (
	"errors"
	"math"
)

// ErrLimit is wrapped by the error for an input that passes one of its Limits.
// No tree comes with it.
var ErrLimit = errors.New("limit exceeded")

// Limits bound the work spent on one input. Zero or less stands for the default.
type Limits struct {
	InputBytes      int // 64 MiB, and at most 2 GiB less a few bytes
	ElementDepth    int // 10,000
	ExpressionDepth int // 1,000
	Diagnostics     int // 1,000; the rest are counted, not kept
}

// WithDefaults returns the limits that apply.
func (l Limits) WithDefaults() Limits {
	return Limits{
		InputBytes:      min(positiveOr(l.InputBytes, 64<<20), math.MaxInt32-16),
		ElementDepth:    positiveOr(l.ElementDepth, 10_000),
		ExpressionDepth: positiveOr(l.ExpressionDepth, 1_000),
		Diagnostics:     positiveOr(l.Diagnostics, 1_000),
	}
}

func positiveOr(n, otherwise int) int {
	if n > 0 {
		return n
	}
	return otherwise
}
