package fold

import (
	"iter"
	"math"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// Display returns v as an interpolation shows it.
func (v Value) Display() string {
	switch {
	case v.IsNothing():
		return ""
	case v.kind >= array:
		return string(v.appendJSON(nil, "\n"))
	}
	return v.String()
}

func (v Value) appendJSON(b []byte, newline string) []byte {
	switch {
	case v.kind == text:
		return jstext.AppendQuoted(b, v.text)
	case v.IsNothing() || math.IsNaN(v.number) || math.IsInf(v.number, 0):
		return append(b, "null"...)
	case v.kind < array:
		return append(b, v.String()...)
	}
	brackets := "[]"
	if v.kind == object {
		brackets = "{}"
	}
	b = append(b, brackets[0])
	empty, inner := len(b), newline+"  "
	for i, item := range v.items {
		if v.kind == object && item.kind == undefined {
			continue
		}
		if len(b) > empty {
			b = append(b, ',')
		}
		b = append(b, inner...)
		if v.kind == object {
			b = append(jstext.AppendQuoted(b, v.keys[i]), ": "...)
		}
		b = item.appendJSON(b, inner)
	}
	if len(b) > empty {
		b = append(b, newline...)
	}
	return append(b, brackets[1])
}

// Class returns the class attribute that v makes.
func (v Value) Class() string {
	var names []string
	for i, item := range v.items {
		if v.kind == object && item.Truthy() {
			names = append(names, v.keys[i])
		} else if class := item.Class(); v.kind == array && class != "" {
			names = append(names, class)
		}
	}
	return jstext.Trim(v.text + strings.Join(names, " "))
}

// Style returns the style attribute that v makes.
func (v Value) Style() string {
	if v.kind == array {
		v = objectOf(v.appendDeclarations(nil, nil))
	}
	var b strings.Builder
	for i, key := range v.keys {
		if !strings.HasPrefix(key, "--") {
			key = casing.Kebab(key)
		}
		if value := v.items[i]; value.kind == text || value.kind == number {
			b.WriteString(key + ":" + value.String() + ";")
		}
	}
	return v.text + b.String()
}

func (v Value) appendDeclarations(keys []string, values []Value) ([]string, []Value) {
	if v.kind == text {
		v = ParseStyle(v.text)
	}
	if v.kind == array {
		for _, item := range v.items {
			keys, values = item.appendDeclarations(keys, values)
		}
		return keys, values
	}
	return append(keys, v.keys...), append(values, v.items...)
}

// Properties yields the keys of an object, with their values as text.
func (v Value) Properties() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i, key := range v.keys {
			if !yield(key, v.items[i].String()) {
				return
			}
		}
	}
}
