package explore

// effort counts the work of one search, in units of about 40 nanoseconds and at most 8 bytes.
type effort struct{ spent int }

const (
	budget = 20_000_000

	ruleCost      = 2
	nodeCost      = 8
	situationCost = 64
)

// spend reports whether the work is within the budget. From the first time that
// it is not, claims are no longer true, and only a confirmed witness counts.
func (e *effort) spend(units int) bool {
	e.spent += units
	return !e.exhausted()
}

func (e *effort) exhausted() bool { return e.spent > budget }
