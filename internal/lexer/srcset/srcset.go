// Package srcset reads the value of a srcset attribute, by the states in internal/spec/values.
package srcset

import (
	"iter"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/generated/values"
)

// Candidate is one image of the list.
type Candidate struct {
	Address    string
	Start      int    // of the address in the value
	Descriptor string // such as "2x", or ""
}

// All yields the candidates as a browser reads them, for which an address may have commas inside it.
func All(value string) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) {
		read(value, 0, func(c Candidate) bool { return c.Address == "" || yield(c) })
	}
}

// AtEveryComma yields the candidates as Vue's compiler reads them: one more than there are commas, empty ones included.
func AtEveryComma(value string) iter.Seq[Candidate] {
	return func(yield func(Candidate) bool) { read(value, values.FlagEveryComma, yield) }
}

func read(value string, flags values.Flags, yield func(Candidate) bool) {
	scanner := values.NewScanner(value)
	scanner.Seek(0, values.StateBeforeAddress)
	scanner.Flags = flags
	var c Candidate
	for t := range scanner.All() {
		switch word := jstext.TrimEnd(value[t.Start:t.End]); {
		case t.Kind == values.Comma:
			if !yield(c) {
				return
			}
			c = Candidate{}
		case t.Kind == values.Address:
			c.Address, c.Start = word, t.Start
		case c.Descriptor == "":
			c.Descriptor = word
		}
	}
	yield(c)
}
