// Package cssref finds the addresses in a style sheet: those of url() and of @import.
package cssref

import (
	"strings"

	"github.com/vuelex/vuelex/generated/css"
)

// Ref is an address as it is written, without quotes.
type Ref struct {
	Start, End int
	Quoted     bool
	Import     bool // it follows @import
}

// All returns the addresses in their order.
func All(sheet string) (refs []Ref) {
	scanner := css.NewScanner(sheet)
	inURL, inImport := false, false // what the tokens before have opened
	for t := range scanner.All() {
		text := scanner.Text(t)
		switch t.Kind {
		case css.Whitespace, css.Comment:
			continue
		case css.URL:
			const blanks = " \t\r\n\f"
			rest := strings.TrimLeft(text[len("url("):len(text)-1], blanks)
			start := t.End - 1 - len(rest)
			refs = append(refs, Ref{start, start + len(strings.TrimRight(rest, blanks)), false, inImport})
		case css.String:
			if inURL || inImport {
				refs = append(refs, Ref{t.Start + 1, t.End - 1, true, inImport})
			}
		}
		inURL = t.Kind == css.Function && strings.EqualFold(text, "url(")
		inImport = inImport && inURL || t.Kind == css.AtKeyword && strings.EqualFold(text, "@import")
	}
	return refs
}
