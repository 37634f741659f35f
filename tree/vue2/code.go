package vue2

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/word"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

// code is JavaScript that is being written. Like append, each method returns the longer code.
type code []byte

func (c code) add(s string) code { return append(c, s...) }

func (c code) number(n int) code { return strconv.AppendInt(c, int64(n), 10) }

// field adds "key:value," unless the value is empty.
func (c code) field(key, value string) code {
	if value == "" {
		return c
	}
	return append(c.add(key).add(value), ',')
}

// endList takes off the last comma of a list, each of whose items is followed by one.
func (c code) endList() code {
	if last := len(c) - 1; c[last] == ',' {
		return c[:last]
	}
	return c
}

// needsEscape reports whether s has a byte that JSON escapes.
func needsEscape(s string) bool {
	for ; len(s) >= 8; s = s[8:] {
		if w := word.Load(s); word.Below(w, ' ')|word.Equal(w, '"')|word.Equal(w, '\\') != 0 {
			return true
		}
	}
	for i := range len(s) {
		if c := s[i]; c < ' ' || c == '"' || c == '\\' {
			return true
		}
	}
	return false
}

// quote adds s as JSON.stringify writes it.
func (c code) quote(s string) code { return jstext.AppendQuoted(c, s) }

var nameEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

// name adds s as a string literal. Vue puts a name between quotes as it is, so
// that one such as a\ makes code of the text after it. This differs only then.
func (c code) name(s string) code {
	if needsEscape(s) {
		s = nameEscapes.Replace(s)
	}
	return append(append(c, '"').add(s), '"')
}

var separatorEscapes = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`)

// withoutSeparators escapes U+2028 and U+2029, as older engines end a string literal at them.
func withoutSeparators(js string) string {
	if strings.IndexByte(js, "\u2028"[0]) < 0 {
		return js
	}
	return separatorEscapes.Replace(js)
}

// filtered adds an expression with the filters among its stages as calls.
func (c code) filtered(exp string, stages []syntax2.Part) code {
	for _, filter := range slices.Backward(stages[1:]) {
		name, _ := syntax2.CutFilter(filter.In(exp))
		c = c.add(`_f("`).add(name).add(`")(`)
	}
	c = c.add(stages[0].In(exp))
	for _, filter := range stages[1:] {
		if _, call := syntax2.CutFilter(filter.In(exp)); call == "" || call == "()" {
			c = c.add(")")
		} else {
			c = c.add(",").add(call[len("("):])
		}
	}
	return c
}

// assignTo starts an assignment. The value follows, and then endAssignment.
// A property is assigned with $set, which also makes a new one reactive.
func (c code) assignTo(t syntax2.Target) code {
	switch t.Kind {
	case syntax2.Property:
		return c.add("$set(").add(t.Object).add(`, "`).add(t.Key).add(`", `)
	case syntax2.Index:
		return c.add("$set(").add(t.Object).add(", ").add(t.Key).add(", ")
	default:
		return c.add(t.Object).add("=")
	}
}

func (c code) endAssignment(t syntax2.Target) code {
	if t.Kind == syntax2.Variable {
		return c
	}
	return c.add(")")
}

// text adds s as a string literal, withoutSeparators.
func (c code) text(s string) code {
	start := len(c)
	c = c.quote(s)
	if strings.IndexByte(s, "\u2028"[0]) >= 0 {
		return c[:start].add(withoutSeparators(string(c[start:])))
	}
	return c
}
