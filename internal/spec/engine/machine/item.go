package machine

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
)

// Op is the kind of an item.
type Op uint8

// The kinds of item. Package spec documents them.
const (
	Lit         Op = iota // Text
	Fold                  // Text, in any ASCII letter case
	One                   // a character of Class
	Many                  // zero or more of Class
	Some                  // one or more of Class
	UntilLit              // all before the next Text
	UntilClass            // all before the next character of Class
	Reg                   // the text of the register named Text
	RegPart               // as much of that as there is, and at least a character
	CharRef               // a character reference in text
	AttrCharRef           // a character reference in an attribute value
	Pattern               // the regular expression Text, if it wins among its neighbours
	EOF
	Choice   // the first of Sequences that matches
	Captured // the only one of Sequences, whose text goes into the register named Text
)

// Item is one element of the sequence that a rule matches. Items never backtrack.
type Item struct {
	Op      Op
	Text    string
	Class   Class
	Label   string       // what people call Class, if it has a name
	Compare scan.Compare // of a register with the input
	Index   int          // of the register, or of the pattern in DFA
	DFA     *dfa.DFA

	Sequences [][]Item
}

// Within yields the items of some sequences, and each item within those.
func Within(sequences ...[]Item) iter.Seq[*Item] {
	return func(yield func(*Item) bool) { walk(sequences, yield) }
}

func walk(sequences [][]Item, yield func(*Item) bool) bool {
	for _, items := range sequences {
		for i := range items {
			if !yield(&items[i]) || !walk(items[i].Sequences, yield) {
				return false
			}
		}
	}
	return true
}

func cloneItems(items []Item) []Item {
	items = slices.Clone(items)
	for i := range items {
		items[i].Sequences = slices.Clone(items[i].Sequences)
		for j, sequence := range items[i].Sequences {
			items[i].Sequences[j] = cloneItems(sequence)
		}
	}
	return items
}

// Same reports whether two items are written to match alike.
func (it Item) Same(other Item) bool {
	return it.Op == other.Op && it.Text == other.Text && it.Compare == other.Compare &&
		slices.Equal(it.Class, other.Class) && slices.EqualFunc(it.Sequences, other.Sequences, sameItems)
}

func sameItems(a, b []Item) bool { return slices.EqualFunc(a, b, Item.Same) }

func allNullable(items []Item) bool {
	return !slices.ContainsFunc(items, func(item Item) bool { return !item.Nullable() })
}

// Nullable reports whether the item can match without taking a byte.
func (it Item) Nullable() bool {
	return it.Op == Many || it.Op == UntilLit || it.Op == UntilClass || it.Op == EOF || slices.ContainsFunc(it.Sequences, allNullable)
}

// ReadsRegister reports whether the item is matched against a register.
func (it Item) ReadsRegister() bool { return it.Op == Reg || it.Op == RegPart }

// Opaque reports whether the item, or one within it, matches something that the spec alone does not fix.
func (it Item) Opaque() bool {
	return it.ReadsRegister() || it.Op == CharRef || it.Op == AttrCharRef ||
		slices.ContainsFunc(it.Sequences, func(items []Item) bool { return slices.ContainsFunc(items, Item.Opaque) })
}

// First returns the bytes at which the item can match, or more of them.
func (it Item) First() ByteSet {
	var set ByteSet
	switch it.Op {
	case Lit:
		set[it.Text[0]] = true
	case Fold:
		set[it.Text[0]] = true
		if lower := it.Text[0] | 0x20; 'a' <= lower && lower <= 'z' {
			set[it.Text[0]^0x20] = true
		}
	case One, Some:
		return it.Class.First()
	case CharRef, AttrCharRef:
		set['&'] = true
	case Pattern:
		return firstOfPattern(it.DFA)
	case Choice, Captured:
		for _, items := range it.Sequences {
			if len(items) == 0 {
				return ByteSet{}.Not()
			}
			set = set.Or(items[0].First())
		}
	case EOF:
	case Many, UntilLit, UntilClass, Reg, RegPart:
		return set.Not()
	}
	return set
}

// match returns how many bytes a simple item takes from the start of rest, or -1.
// It is the definition that generated code is tested against, and favours
// plainness over speed.
func (it *Item) match(rest string) int {
	switch it.Op {
	case Lit:
		return lengthIf(strings.HasPrefix(rest, it.Text), len(it.Text))
	case Fold:
		return lengthIf(scan.Common(rest, it.Text, scan.Folded) == len(it.Text), len(it.Text))
	case One:
		r, size := utf8.DecodeRuneInString(rest)
		return lengthIf(size > 0 && it.Class.Has(r), size)
	case Many, Some:
		n := len(rest) - len(strings.TrimLeftFunc(rest, it.Class.Has))
		return lengthIf(n > 0 || it.Op == Many, n)
	case UntilLit:
		return strings.Index(rest, it.Text)
	case UntilClass:
		return strings.IndexFunc(rest, it.Class.Has)
	case CharRef:
		return scan.CharRef(rest)
	case AttrCharRef:
		return scan.AttrCharRef(rest)
	case EOF:
		return lengthIf(rest == "", 0)
	case Reg, RegPart, Pattern, Choice, Captured: // Run matches these
	}
	return -1
}

func lengthIf(matches bool, n int) int {
	if matches {
		return n
	}
	return -1
}
