package spec

import (
	"slices"
	"unicode"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Item is one element of the sequence that a rule matches. An item takes as
// much as it can, and gives nothing back for the sake of the next.
type Item interface {
	// Then returns the sequence of this item and the others, as one item.
	Then(items ...Item) Item
	// Or returns a choice: of this item and the others, the first that matches
	// is taken, even if the rest of the rule then fails.
	Or(others ...Item) Item
	// Optional returns the choice of this item or else nothing.
	Optional() Item

	item() machine.Item
}

// Lit matches its text.
type Lit string

// Fold matches its text with ASCII letters in either case.
type Fold string

// Class is a set of characters, and matches one of them. A byte that is not
// UTF-8 counts as the character U+FFFD.
type Class interface {
	Needle
	class() machine.Class
}

// Needle is what Until can search for: a Lit or a Class.
type Needle interface {
	Item
	needle() machine.Item
}

type (
	builtin  machine.Op
	anyChar  uint8
	charSet  machine.Class
	compound machine.Item
	namedSet struct {
		charSet
		name string
	}
)

const (
	// Any is the class of all characters.
	Any anyChar = 0
	// EOF matches at the end of the input.
	EOF = builtin(machine.EOF)
	// TextCharRef matches an HTML character reference as it is read in text.
	TextCharRef = builtin(machine.CharRef)
	// AttrCharRef matches an HTML character reference as it is read in an attribute value.
	AttrCharRef = builtin(machine.AttrCharRef)
)

// Chars returns the class of the characters in the string.
func Chars(chars string) Class {
	var spans []machine.Span
	for _, r := range chars {
		spans = append(spans, machine.Span{Low: r, High: r})
	}
	return charSet(machine.NewClass(spans...))
}

// Between returns the class of the characters from low through high.
func Between(low, high rune) Class {
	return charSet(machine.NewClass(machine.Span{Low: low, High: high}))
}

// Unicode returns the class of the characters in any of the tables, such as unicode.Letter.
func Unicode(tables ...*unicode.RangeTable) Class {
	var spans []machine.Span
	add := func(low, high, stride rune) {
		for r := low; r <= high; r += stride {
			spans = append(spans, machine.Span{Low: r, High: r})
		}
	}
	for _, table := range tables {
		if table == nil {
			return nil
		}
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return charSet(machine.NewClass(spans...))
}

// Or returns the class of the characters in any of the classes.
func Or(classes ...Class) Class {
	var spans []machine.Span
	for _, c := range classes {
		if c == nil {
			return nil // for the checks to report
		}
		spans = append(spans, c.class()...)
	}
	return charSet(machine.NewClass(spans...))
}

// Not returns the class of the characters in none of the classes.
func Not(classes ...Class) Class {
	if union := Or(classes...); union != nil {
		return charSet(union.class().Not())
	}
	return nil
}

// Named returns the class with a name, which messages, traces and diagrams show in place of its characters.
func Named(name string, c Class) Class {
	if c == nil {
		return nil
	}
	return namedSet{charSet(c.class()), name}
}

// Many matches zero or more characters of the class.
func Many(c Class) Item { return repeated(machine.Many, c) }

// Some matches one or more characters of the class.
func Some(c Class) Item { return repeated(machine.Some, c) }

func repeated(op machine.Op, c Class) compound {
	item := itemOf(c)
	item.Op = op
	return compound(item)
}

// Until matches all that comes before the next occurrence of the needle, and
// fails if there is none. Generated code remembers where that is, so asking
// again and again takes linear time in all.
func Until(n Needle) Item {
	if n == nil {
		return nil
	}
	return compound(n.needle())
}

// RegisterItem is a Register, or a register with a looser way to compare it.
type RegisterItem interface {
	Item
	register()
}

type comparedRegister machine.Item

// Folded matches the register's text with ASCII letters in either case.
func (r Register) Folded() RegisterItem {
	return comparedRegister{Op: machine.Reg, Text: string(r), Compare: scan.Folded}
}

// Lowered matches input whose characters, with bit 0x20 set, are the register's
// text. Vue 3 compares end tags in this way; a capital in the register never matches.
func (r Register) Lowered() RegisterItem {
	return comparedRegister{Op: machine.Reg, Text: string(r), Compare: scan.Lowered}
}

// Part matches as much of the start of a register as the input has, and at least one character.
func Part(r RegisterItem) Item {
	if r == nil {
		return nil
	}
	item := r.item()
	item.Op = machine.RegPart
	return compound(item)
}

func (l Lit) item() machine.Item      { return machine.Item{Op: machine.Lit, Text: string(l)} }
func (f Fold) item() machine.Item     { return machine.Item{Op: machine.Fold, Text: string(f)} }
func (r Register) item() machine.Item { return machine.Item{Op: machine.Reg, Text: string(r)} }
func (b builtin) item() machine.Item  { return machine.Item{Op: machine.Op(b)} }
func (c compound) item() machine.Item { return machine.Item(c) }
func (c charSet) item() machine.Item  { return machine.Item{Op: machine.One, Class: c.class()} }
func (a anyChar) item() machine.Item  { return charSet(a.class()).item() }

func (c comparedRegister) item() machine.Item { return machine.Item(c) }
func (comparedRegister) register()            {}
func (Register) register()                    {}

func (l Lit) needle() machine.Item     { return machine.Item{Op: machine.UntilLit, Text: string(l)} }
func (c charSet) needle() machine.Item { return machine.Item{Op: machine.UntilClass, Class: c.class()} }
func (a anyChar) needle() machine.Item { return charSet(a.class()).needle() }

func (n namedSet) item() machine.Item {
	return machine.Item{Op: machine.One, Class: n.class(), Label: n.name}
}
func (n namedSet) needle() machine.Item { return machine.Item(repeated(machine.UntilClass, n)) }

func (c charSet) class() machine.Class { return machine.Class(c) }
func (anyChar) class() machine.Class   { return machine.Class(nil).Not() }

// itemOf takes nil for an empty class, which the checks report.
func itemOf(it Item) machine.Item {
	if it == nil {
		return machine.Item{Op: machine.One}
	}
	return it.item()
}

// appendItems never writes to the array of list, which other rules may share.
func appendItems(list []machine.Item, items []Item) []machine.Item {
	list = slices.Clip(list)
	for _, it := range items {
		if item := itemOf(it); item.Op == machine.Choice && len(item.Sequences) == 1 {
			list = append(list, item.Sequences[0]...)
		} else {
			list = append(list, item)
		}
	}
	return list
}
