// Package budget holds the work on one file to a limit on memory.
//
// Each entry point is a [Stage]:
//
//	func (p *Parser) Parse(src string, limits tree.Limits) (_ *Result, err error) {
//		stage := p.meter.Begin(budget.In(&limits), limits.MemoryBytes)
//		defer stage.End(&err)
//		p.nodes.Start(stage.Account, 0)
//
// From then on limits carry the stage's [Account], so that the stages to which
// they are passed spend from the same one. Spending past the limit does not
// return: it unwinds to the innermost End, which sets the error. The code in
// between needs no checks, and must be able to start afresh from any state.
//
// What is counted is what the file needs, and not what is allocated for it, so
// a parser with memory left from earlier files refuses the same inputs as a new one.
package budget

import (
	"errors"
	"fmt"
	"unsafe"
)

// Default is the limit, in bytes, unless another is asked for.
const Default = 1 << 30

// ErrLimit is tree.ErrLimit.
var ErrLimit = errors.New("limit exceeded")

// Error is the refusal of a file that needs too much memory. It wraps ErrLimit.
type Error struct{ Most int64 }

func (e *Error) Error() string {
	return fmt.Sprintf("%v: the input needs more memory than the %s allowed", ErrLimit, Size(e.Most))
}

// Unwrap returns ErrLimit.
func (*Error) Unwrap() error { return ErrLimit }

// Size returns a number of bytes in the largest unit that divides it, such as "1 GiB".
func Size(bytes int64) string {
	unit := "bytes"
	for _, larger := range [...]string{"KiB", "MiB", "GiB"} {
		if bytes == 0 || bytes%1024 != 0 {
			break
		}
		bytes, unit = bytes/1024, larger
	}
	return fmt.Sprintf("%d %s", bytes, unit)
}

// Account is the memory spent on one file. A nil Account has no limit. It serves one goroutine.
type Account struct {
	spent, most int64
	alarm       int64  // the next sum past which Spend has more to do
	wait        func() // see WaitPast
	open        bool
	unwinding   bool
}

// Spend counts bytes that stay in use until the file is done. It may block, and
// past the limit it does not return, so the caller must hold no lock.
func (a *Account) Spend(bytes int) {
	if a != nil {
		if a.spent += int64(bytes); a.spent > a.alarm {
			a.ring()
		}
	}
}

// SpendOn is Spend for n values of type T.
func SpendOn[T any](a *Account, n int) {
	if a != nil {
		var value T
		if a.spent += int64(n) * int64(unsafe.Sizeof(value)); a.spent > a.alarm {
			a.ring()
		}
	}
}

func (a *Account) ring() {
	switch {
	case !a.open: // a result that outlives its stage may still allocate
	case a.spent > a.most:
		a.unwinding = true
		panic(a)
	default:
		a.alarm = a.most
		a.wait()
	}
}

// Spent returns the bytes counted so far.
func (a *Account) Spent() int64 {
	if a == nil {
		return 0
	}
	return a.spent
}

// WaitPast has the first Spend that passes a sum call wait. That is how
// files that are read side by side take turns to be large.
func (a *Account) WaitPast(bytes int, wait func()) {
	a.alarm, a.wait = min(int64(bytes), a.most), wait
}
