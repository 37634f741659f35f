package budget

// Carrier takes an Account from stage to stage. A tree.Limits embeds one
// under an unexported name. It has no exported method, as that would become public API.
type Carrier struct{ load Load }

// Load is what a Carrier holds.
type Load struct{ account *Account }

func (c *Carrier) carried() *Load { return &c.load }

// In returns the Load of a *tree.Limits.
func In(limits interface{ carried() *Load }) *Load { return limits.carried() }

// Account returns the account of the stage that is under way, or nil.
func (c *Load) Account() *Account {
	if c.account != nil && c.account.open {
		return c.account
	}
	return nil
}

// Drop forgets the account, for limits that are kept or used for another file.
func (c *Load) Drop() { c.account = nil }

// Meter begins stages, and reuses the memory of its account. The zero Meter is ready.
type Meter struct{ own *Account }

// Stage is one call that spends from an account.
type Stage struct {
	Account *Account
	first   bool // the account was opened for this stage
}

// Begin joins the account in c. If there is none, it opens one of
// most bytes, or of Default if most is not positive, and puts it in c.
func (m *Meter) Begin(c *Load, most int) Stage {
	if account := c.Account(); account != nil {
		return Stage{Account: account}
	}
	if most <= 0 {
		most = Default
	}
	if m.own == nil {
		m.own = new(Account)
	}
	*m.own = Account{most: int64(most), alarm: int64(most), open: true}
	c.account = m.own
	return Stage{Account: m.own, first: true}
}

// End must be deferred, directly. If the limit was passed it sets *err to an *Error.
func (s Stage) End(err *error) {
	a := s.Account
	if s.first {
		a.open = false
	}
	if a.unwinding {
		a.unwinding = false
		if thrown := recover(); thrown != nil && thrown != a {
			panic(thrown)
		}
		*err = &Error{a.most}
	}
}
