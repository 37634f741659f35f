package budget

import "unsafe"

// Step is how many bytes a slab or a Gauge counts at a time. The first step of
// each is free, so most files never touch their account.
const Step = 16 << 10

// Gauge counts a stack or a buffer of T that grows by append, at its greatest length.
// The zero Gauge counts nothing.
type Gauge[T any] struct {
	account *Account
	room    int // the length that is paid for, or free
}

// Start makes g count for a new file.
func (g *Gauge[T]) Start(a *Account) { g.account, g.room = a, PerStep[T]() }

// Reach notes that the slice has n values, or is about to. Calling it once for
// each node is enough, if a node adds little or no more than its source.
func (g *Gauge[T]) Reach(n int) {
	if n > g.room {
		g.pay(n)
	}
}

//go:noinline
func (g *Gauge[T]) pay(n int) {
	step := PerStep[T]()
	due := (n+step-1)/step*step - g.room
	g.room += due
	SpendOn[[2]T](g.account, due) // while a slice grows, there are two copies of it
}

// PerStep returns how many values of type T make a Step.
func PerStep[T any]() int {
	var value T
	return max(Step/max(int(unsafe.Sizeof(value)), 1), 1)
}

// Unaffordable returns a length that Reach is sure to refuse, or 0 if there is no limit.
// It is for a slice that grows where Reach cannot be called.
func (g *Gauge[T]) Unaffordable() int {
	if g.account == nil {
		return 0
	}
	var both [2]T
	return int(g.account.most/int64(unsafe.Sizeof(both))) + 4*PerStep[T]()
}
