package style

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/vuelex/vuelex/internal/tree/css/cssvar"
	"github.com/vuelex/vuelex/tree"
)

// Variable returns the name, without "--", of the custom property that carries
// the expression of a v-bind(). In a sheet it needs EscapeName.
func Variable(id, expression string, production bool) string {
	if !production {
		return id + "-" + expression
	}
	// This is the sum that the package hash-sum gives a string, which hashes its type before its text.
	name := fmt.Sprintf("%08x", fold(fold(fold(0, "[object String]"), "string"), id+expression))
	if name[0] <= '9' {
		return "v" + name
	}
	return name
}

// fold adds text to a hash, in UTF-16 units, and makes the result positive.
func fold(sum int64, text string) int64 {
	if text == "" {
		return sum
	}
	hash := int32(sum)
	for _, unit := range utf16.Encode([]rune(text)) {
		hash = hash*31 + int32(unit)
	}
	if hash < 0 {
		return int64(hash) * -2
	}
	return int64(hash)
}

// EscapeName spells any text as the rest of a CSS name.
func EscapeName(name string) string {
	const signs = " !\"#$%&'()*+,./:;<=>?@[\\]^`{|}~"
	isControl := func(c byte) bool { return c < ' ' || c == 0x7F }
	var escaped []byte
	from := 0
	for i := range len(name) {
		switch c := name[i]; {
		case isControl(c):
			escaped, from = fmt.Appendf(append(escaped, name[from:i]...), `\%x `, c), i+1
		case strings.IndexByte(signs, c) >= 0:
			escaped, from = append(append(escaped, name[from:i]...), '\\'), i
		}
	}
	if escaped == nil {
		return name
	}
	return string(escaped) + name[from:]
}

// bind replaces each v-bind() in a value, unless it lies inside another.
func (r *reader) bind(value tree.Range) {
	done := 0
	for _, call := range cssvar.Find(value.In(r.Source), r.account) {
		if call.Start >= done {
			done = call.End
			r.edit(tree.Range{Start: value.Start + int32(call.Start), End: value.Start + int32(call.End)},
				"var(--"+EscapeName(Variable(r.opts.ID, call.Expression, r.opts.Production))+")")
		}
	}
}
