package mend

import (
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/lexer/track"
)

// OpenQuote is a Mistake of the kind OpenValue, with the offset at which its closing quote belongs.
type OpenQuote struct {
	Mistake
	End int32
}

// OpenQuotes returns the values of src that seem to lack their closing quote, in order.
// It pairs no tags, and so serves Vue 2 too, where some end tags may be left out.
func OpenQuotes(src string, config track.Config, account *budget.Account) (quotes []OpenQuote) {
	m := newMender(src, config, account)
	m.unpaired = true
	m.read()
	damage := m.damage // which has a range for each such value, from its name to its end
	for _, mistake := range m.Mistakes {
		if mistake.Kind == OpenValue {
			for damage[0].Start != mistake.Culprit.Start {
				damage = damage[1:]
			}
			budget.SpendOn[[2]OpenQuote](account, 1)
			quotes = append(quotes, OpenQuote{mistake, damage[0].End})
		}
	}
	return quotes
}
