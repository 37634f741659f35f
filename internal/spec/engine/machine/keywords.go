package machine

import (
	"maps"
	"slices"

	"github.com/vuelex/vuelex/gen/scan"
)

// Keywords is a table of texts, each with a kind of token.
type Keywords struct {
	Kinds  map[string]string // by text; once resolved, a folded table has its texts in lower case
	Folded bool              // ASCII letters match in either case

	indexes map[string]int // of Kinds
}

// Words returns the texts in order.
func (k *Keywords) Words() []string { return slices.Sorted(maps.Keys(k.Kinds)) }

func (k *Keywords) key(text string) string {
	if k.Folded {
		return string(scan.Lower(nil, text))
	}
	return text
}

// kindOf returns the kind of token that an Emit makes of a text.
func (a Action) kindOf(text string) int {
	if a.Keywords != nil {
		if index, ok := a.Keywords.indexes[a.Keywords.key(text)]; ok {
			return index
		}
	}
	return a.Index
}

// keywords returns a resolved copy of a rule's table.
func (r *resolver) keywords(rule *Rule, table *Keywords) *Keywords {
	resolved := &Keywords{map[string]string{}, table.Folded, map[string]int{}}
	for _, word := range table.Words() {
		key, kind := table.key(word), table.Kinds[word]
		r.literal(rule, "keyword", word)
		if other, twice := resolved.Kinds[key]; twice && other != kind {
			r.reportRule("bad-rule", rule, "but for letter case, the keyword %q is in the table as both %s and %s", word, other, kind)
		}
		resolved.Kinds[key], resolved.indexes[key] = kind, r.index(rule, "token kind", r.Kinds, kind)
	}
	return resolved
}
