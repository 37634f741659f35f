package explore

// Budget is the work that one search may take, in units of about 50 nanoseconds and at most 10 bytes.
type Budget int

// FullBudget is what the checks of a spec get.
const FullBudget Budget = 20_000_000

const (
	ruleCost      = 2
	nodeCost      = 8
	situationCost = 64
)

// effort is what is left of a search's budget.
type effort struct{ left Budget }

// spend reports whether the work is within the budget. From the first time that
// it is not, claims are no longer true, and only a confirmed witness counts.
func (e *effort) spend(units int) bool {
	e.left = max(e.left-Budget(units), -1)
	return !e.exhausted()
}

func (e *effort) giveUp()         { e.left = -1 }
func (e *effort) exhausted() bool { return e.left < 0 }
