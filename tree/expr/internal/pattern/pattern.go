// Package pattern finds the errors for which a JavaScript engine refuses a
// regular expression when it reads the code. Babel does not look for them, so
// they matter only to Vue 2, whose code goes straight to the engine.
package pattern

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/generated/values"
)

// Fault says what is wrong with the pattern of a literal such as /a+/g, or returns "".
// A pattern with the flag u or v has another grammar, and is not checked.
func Fault(literal string) string {
	end := strings.LastIndexByte(literal, '/')
	if strings.ContainsAny(literal[end:], "uv") {
		return ""
	}
	c := checker{source: literal[1:end]}
	scanner := values.NewScanner(c.source)
	scanner.Seek(0, values.StateInPattern)
	for token := range scanner.All() {
		if fault := c.read(token.Kind, scanner.Text(token), token.End); fault != "" {
			return fault
		}
	}
	if len(c.groups) > 0 {
		return `a "(" is never closed`
	}
	// Until a group has a name, \k is the letter.
	for name := range c.references {
		if len(c.names) > 0 && !c.names[name] {
			return `a \k names no group`
		}
	}
	return ""
}

type checker struct {
	source            string
	repeatable        bool   // a quantifier may come next
	groups            []bool // for each open one, whether it will be repeatable
	names, references map[string]bool

	// In a class: the latest atom, if it may start a range, and whether a dash has followed it.
	low  string
	dash bool
}

func (c *checker) read(kind values.Kind, text string, end int) string {
	repeatable := c.repeatable
	c.repeatable = kind == values.Atom
	if text == `\k` {
		c.refer(kind, c.source[end:])
	}
	switch {
	case kind == values.ClassAtom:
		return c.classAtom(text)
	case kind == values.GroupStart:
		return c.open(text)
	case kind == values.Quantifier && !repeatable:
		return "a quantifier has nothing to repeat"
	case kind == values.Quantifier && isReversed(text):
		return "the numbers of a quantifier are out of order"
	case text == ")" && len(c.groups) == 0:
		return `a ")" closes nothing`
	case text == ")":
		c.repeatable, c.groups = c.groups[len(c.groups)-1], c.groups[:len(c.groups)-1]
	}
	c.low, c.dash = "", false
	return ""
}

func (c *checker) open(opener string) string {
	c.groups = append(c.groups, opener != "(?<=" && opener != "(?<!")
	if opener == "(?" {
		return `"(?" starts no kind of group`
	}
	name, named := strings.CutSuffix(strings.TrimPrefix(opener, "(?<"), ">")
	if !named {
		return ""
	}
	if c.names[name] || !isName(name) {
		return "a group needs a name of its own, spelled like a variable's"
	}
	c.names = added(c.names, name)
	return ""
}

// isName lets a name with an escape pass.
func isName(s string) bool {
	for i, r := range s {
		starts := r == '$' || r == '_' || unicode.In(r, unicode.L, unicode.Nl)
		if !starts && (i == 0 || !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Join_Control)) {
			return strings.HasPrefix(s[i:], `\u`)
		}
	}
	return true
}

// refer notes the name after a \k, or "" if there is none.
func (c *checker) refer(kind values.Kind, rest string) {
	name := ""
	if rest, opens := strings.CutPrefix(rest, "<"); opens && kind == values.Atom {
		// No name has a "<", so the searches for two names never overlap.
		if end := strings.IndexAny(rest, "<>"); end >= 0 && rest[end] == '>' {
			name = rest[:end]
		}
	}
	c.references = added(c.references, name)
}

func added(set map[string]bool, name string) map[string]bool {
	if set == nil {
		set = map[string]bool{}
	}
	set[name] = true
	return set
}

// isReversed reports whether a quantifier such as {2,1} has its larger number first.
func isReversed(quantifier string) bool {
	least, most, _ := strings.Cut(strings.Trim(quantifier, "{}?"), ",")
	count := func(digits string) int64 {
		n, _ := strconv.ParseInt(digits, 10, 32) // a larger one counts as the largest
		return n
	}
	return most != "" && count(least) > count(most)
}

func (c *checker) classAtom(atom string) string {
	switch {
	case c.dash:
		_, from := units(c.low)
		to, last := units(atom)
		c.low, c.dash = "", false
		if last != to { // the second half of a pair is an atom of its own
			c.low = `\u` + strconv.FormatInt(int64(last), 16)
		}
		if from != anySet && to != anySet && from > to {
			return "a range in a class is out of order"
		}
	case atom == "-" && c.low != "":
		c.dash = true
	default:
		c.low = atom
	}
	return ""
}

// anySet stands for an escape such as \d, beside which a dash is only a dash.
const anySet = math.MinInt32

// units returns the first and the last UTF-16 unit that an atom in a class stands for.
func units(atom string) (first, last rune) {
	escaped := cmp.Or(strings.TrimPrefix(atom, `\`), atom)
	r, size := utf8.DecodeRuneInString(escaped)
	number := func(digits string, base int) rune {
		n, _ := strconv.ParseInt(digits, base, 32)
		return rune(n)
	}
	switch control := strings.IndexRune("btnvfr", r); {
	case r > 0xFFFF:
		return utf16.EncodeRune(r)
	case escaped == atom:
	case '0' <= r && r <= '7':
		r = number(escaped, 8)
	case r == 'c':
		r = rune(escaped[1] % 32)
	case size < len(escaped):
		r = number(escaped[1:], 16)
	case control >= 0:
		r = '\b' + rune(control)
	case strings.ContainsRune("dDsSwW", r):
		r = anySet
	}
	return r, r
}
