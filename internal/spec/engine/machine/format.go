package machine

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/vuelex/vuelex/gen/scan"
)

// String returns the name of the verb's method in package spec.
func (v Verb) String() string {
	return [...]string{
		"Flush", "Emit", "Skip", "Report", "ReportSection", "Set", "Clear", "Store", "Capture",
		"Hold", "Release", "Retract", "Yield", "Go", "Push", "Pop", "Insert", "Enqueue", "Dequeue",
		"Increment", "Decrement", "Zero", "Measure", "Indent", "Dedent",
	}[v]
}

// String returns the action much as it is written in a spec.
func (a Action) String() string {
	switch {
	case a.Verb == Store:
		return fmt.Sprintf("Store(%s, %q)", a.Name, a.Text)
	case a.Keywords != nil && a.Keywords.Folded:
		return fmt.Sprintf("EmitFoldedKeyword(%d words, %s)", len(a.Keywords.Kinds), a.Name)
	case a.Keywords != nil:
		return fmt.Sprintf("EmitKeyword(%d words, %s)", len(a.Keywords.Kinds), a.Name)
	}
	return fmt.Sprintf("%s(%s)", a.Verb, a.Name)
}

// String returns the guard as it is written in a spec.
func (n Need) String() string {
	test := "Unless"
	if n.Holds != (n.On == Counted) {
		test = "If"
	}
	return test + [...]string{"Queued", "Zero", "Pushed", "Deeper", "Shallower"}[n.On] + "(" + n.Register + ")"
}

// String returns the rule much as it is written in a spec, on one line.
func (r *Rule) String() string {
	parts := []string{r.Condition()}
	for _, a := range r.Actions {
		parts = append(parts, a.String())
	}
	return strings.Join(parts, ".")
}

// Subject returns what a message calls the rule.
func (r *Rule) Subject() string {
	if r.Implicit {
		return "the implied rule " + r.Condition()
	}
	return r.Condition()
}

// Condition returns the part of String that says when the rule fires.
func (r *Rule) Condition() string {
	var text string
	switch {
	case r.IsPattern():
		text = "Match(" + cmp.Or(r.Name, r.Consume[0].String()) + ")"
	case r.AtEOF():
		text = "AtEOF()"
	case len(r.Consume) == 0:
		text = "At(" + formatItems(r.Ahead) + ")"
	default:
		text = "On(" + formatItems(r.Consume) + ")"
	}
	if len(r.Consume) > 0 && len(r.Ahead) > 0 {
		text += ".Before(" + formatItems(r.Ahead) + ")"
	}
	if len(r.NotAhead) > 0 {
		text += ".NotBefore(" + formatItems(r.NotAhead) + ")"
	}
	if len(r.If) > 0 {
		text += ".If(" + strings.Join(r.If, ", ") + ")"
	}
	if len(r.Unless) > 0 {
		text += ".Unless(" + strings.Join(r.Unless, ", ") + ")"
	}
	for _, need := range r.Needs {
		text += "." + need.String()
	}
	return text
}

// formatChoice writes the first sequence with the others as its methods.
func formatChoice(sequences [][]Item) string {
	var text string
	for i, items := range sequences {
		if len(items) == 0 {
			text += ".Optional()"
			continue
		}
		sequence := items[0].String()
		if len(items) > 1 {
			sequence += ".Then(" + formatItems(items[1:]) + ")"
		}
		if i > 0 {
			sequence = ".Or(" + sequence + ")"
		}
		text += sequence
	}
	return text
}

func formatItems(items []Item) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = item.String()
	}
	return strings.Join(parts, ", ")
}

// String returns the item much as it is written in a spec.
func (it Item) String() string {
	class := cmp.Or(it.Label, it.Class.String())
	switch it.Op {
	case Lit:
		return strconv.Quote(it.Text)
	case Fold:
		return fmt.Sprintf("Fold(%q)", it.Text)
	case One:
		return class
	case Many:
		return fmt.Sprintf("Many(%s)", class)
	case Some:
		return fmt.Sprintf("Some(%s)", class)
	case UntilLit:
		return fmt.Sprintf("Until(%q)", it.Text)
	case UntilClass:
		return fmt.Sprintf("Until(%s)", class)
	case Reg, RegPart:
		text := it.Text + map[scan.Compare]string{scan.Folded: ".Folded()", scan.Lowered: ".Lowered()"}[it.Compare]
		if it.Op == RegPart {
			return "Part(" + text + ")"
		}
		return text
	case CharRef:
		return "CharRef"
	case AttrCharRef:
		return "AttrCharRef"
	case Pattern:
		if strconv.CanBackquote(it.Text) {
			return "`" + it.Text + "`"
		}
		return strconv.Quote(it.Text)
	case Choice:
		return formatChoice(it.Sequences)
	case Captured:
		return it.Text + ".Captures(" + formatItems(it.Sequences[0]) + ")"
	case EOF:
	}
	return "EOF"
}

// mostSpans is how much of a class String spells out.
const mostSpans = 10

// String returns the class in the manner of a regular expression, shortened if it is large.
func (c Class) String() string {
	if len(c.Not()) == 0 {
		return "Any"
	}
	text := "["
	if c.Has(unicode.MaxRune) {
		text, c = "[^", c.Not()
	}
	for i, s := range c {
		if i == mostSpans || i > 0 && s.Low > unicode.MaxASCII && len(c)-i > 2 {
			return text + "…]"
		}
		text += formatRune(s.Low)
		if s.High > s.Low+1 {
			text += "-"
		}
		if s.High > s.Low {
			text += formatRune(s.High)
		}
	}
	return text + "]"
}

func formatRune(r rune) string {
	switch {
	case strings.ContainsRune(`\]^-`, r):
		return `\` + string(r)
	case r == '\'':
		return "'"
	}
	return strings.Trim(strconv.QuoteRuneToASCII(r), "'")
}
