// Package fold computes JavaScript that is made of literals and the operators on
// them, and shows the result as Vue's runtime would. It runs nothing else.
package fold

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
)

// Value is a value of JavaScript. The zero Value is undefined.
type Value struct {
	kind   kind
	number float64 // a boolean is 0 or 1
	text   string
	items  []Value  // of an array or an object
	keys   []string // of an object
}

type kind uint8

const (
	undefined kind = iota
	null
	boolean
	number
	text
	array
	object
)

func booleanOf(b bool) Value {
	if b {
		return Value{kind: boolean, number: 1}
	}
	return Value{kind: boolean}
}

func numberOf(n float64) Value { return Value{kind: number, number: n} }

func textOf(s string) Value { return Value{kind: text, text: s} }

// objectOf returns the object that gets some properties in order: of two with one
// key the later value counts, and keys that are array indices come first.
func objectOf(keys []string, values []Value) Value {
	type property struct {
		key   string
		value Value
	}
	var list []property
	places := make(map[string]int, len(keys))
	for i, key := range keys {
		if at, twice := places[key]; twice {
			list[at].value = values[i]
		} else {
			places[key], list = len(list), append(list, property{key, values[i]})
		}
	}
	slices.SortStableFunc(list, func(a, b property) int { return jstext.CompareKeys(a.key, b.key) })
	v := Value{kind: object, keys: keys[:len(list)], items: values[:len(list)]}
	for i, p := range list {
		v.keys[i], v.items[i] = p.key, p.value
	}
	return v
}

// IsNothing reports whether v is null or undefined.
func (v Value) IsNothing() bool { return v.kind <= null }

// Truthy reports whether v counts as true.
func (v Value) Truthy() bool {
	switch v.kind {
	case boolean, number:
		return v.number != 0 && !math.IsNaN(v.number)
	case text:
		return v.text != ""
	}
	return v.kind >= array
}

// TurnsOn reports whether v sets a boolean attribute, as the empty string does too.
func (v Value) TurnsOn() bool { return v.Truthy() || v.kind == text }

// String is JavaScript's String(v).
func (v Value) String() string {
	switch v.kind {
	case undefined:
		return "undefined"
	case null:
		return "null"
	case boolean:
		return strconv.FormatBool(v.Truthy())
	case number:
		return formatNumber(v.number)
	case text:
		return v.text
	case array:
		items := make([]string, len(v.items))
		for i, item := range v.items {
			if !item.IsNothing() {
				items[i] = item.String()
			}
		}
		return strings.Join(items, ",")
	}
	return "[object Object]"
}

func formatNumber(n float64) string {
	switch size := math.Abs(n); {
	case math.IsInf(n, 0):
		return strings.TrimPrefix(strconv.FormatFloat(n, 'f', -1, 64), "+") + "inity"
	case n == 0:
		return "0"
	case size < 1e-6 || size >= 1e21:
		return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// primitive turns an array or an object into its text.
func (v Value) primitive() Value {
	if v.kind >= array {
		return textOf(v.String())
	}
	return v
}

// toNumber is JavaScript's Number(v).
func (v Value) toNumber() float64 {
	switch v = v.primitive(); v.kind {
	case undefined:
		return math.NaN()
	case text:
		return parseNumber(jstext.Trim(v.text))
	}
	return v.number
}

// parseNumber reads a number without separators, and gives NaN for anything else.
func parseNumber(s string) float64 {
	switch {
	case s == "":
		return 0
	case s == "Infinity" || s == "+Infinity":
		return math.Inf(1)
	case s == "-Infinity":
		return math.Inf(-1)
	case len(s) > 2 && s[0] == '0' && strings.IndexByte("xXoObB", s[1]) >= 0 && !strings.Contains(s, "_"):
		if n, err := strconv.ParseUint(s, 0, 64); err == nil {
			return float64(n)
		}
	case strings.Trim(s, "0123456789+-.eE") == "":
		if n, err := strconv.ParseFloat(s, 64); err == nil || math.IsInf(n, 0) {
			return n
		}
	}
	return math.NaN()
}

// toInt32 is what the bitwise operators make of v.
func (v Value) toInt32() int32 {
	n := v.toNumber()
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return 0
	}
	return int32(int64(math.Mod(n, 1<<32)))
}
