package machine

import (
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/engine/dfa"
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
}

// Nullable reports whether the item can match without taking a byte.
func (it Item) Nullable() bool {
	return it.Op == Many || it.Op == UntilLit || it.Op == UntilClass || it.Op == EOF
}

// ReadsRegister reports whether the item is matched against a register.
func (it Item) ReadsRegister() bool { return it.Op == Reg || it.Op == RegPart }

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
	case EOF:
	case Many, UntilLit, UntilClass, Reg, RegPart:
		return set.Not()
	}
	return set
}

// Match returns how many bytes the item takes from the start of rest, or -1.
// It is the definition that generated code is tested against, and favours
// plainness over speed.
func (it Item) Match(rest string, registers []string) int {
	switch it.Op {
	case Lit:
		return lengthIf(strings.HasPrefix(rest, it.Text), len(it.Text))
	case Fold:
		return scan.Whole(rest, it.Text, scan.Folded)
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
	case Reg:
		return scan.Whole(rest, registers[it.Index], it.Compare)
	case RegPart:
		return scan.Part(rest, registers[it.Index], it.Compare)
	case CharRef:
		return scan.CharRef(rest)
	case AttrCharRef:
		return scan.AttrCharRef(rest)
	case Pattern:
		winner, n := it.DFA.Longest(rest)
		return lengthIf(winner == it.Index, n)
	case EOF:
		return lengthIf(rest == "", 0)
	}
	return -1
}

func lengthIf(matches bool, n int) int {
	if matches {
		return n
	}
	return -1
}
