package setup

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// placeOf returns where a member's name is in this file, or an empty range.
func placeOf(m *script.Member) tree.Range {
	if m.File != "" {
		return tree.Range{}
	}
	return m.Range
}

// key writes a property's name, in quotes if it needs them.
func (w *Writer) key(name string, from tree.Range) {
	_, isIndex := jstext.ArrayIndex(name)
	switch at, inSource := w.spelled(name, from); {
	case name == code.ProtoKey:
		w.write("[")
		w.quoted(name, from)
		w.write("]")
	case !isIndex && !code.IsIdentifier(name):
		w.quoted(name, from)
	case inSource:
		w.copy(at)
	default:
		w.write(name)
	}
}

func (w *Writer) quoted(name string, from tree.Range) {
	if at, ok := w.spelled(name, from); ok && !strings.ContainsAny(name, "\"\\\r\n") {
		w.out.Byte('"')
		w.copy(at)
		w.out.Byte('"')
	} else {
		w.out.Quote(name)
	}
}

// spelled returns where a range of the source has name, with or without quotes, so that the source map can lead there.
func (w *Writer) spelled(name string, r tree.Range) (at tree.Range, ok bool) {
	if r.Len() == len(name)+len(`""`) {
		r.Start, r.End = r.Start+1, r.End-1
	}
	return r, r.In(w.src) == name
}

// inKeyOrder returns a list in the order of an object's keys: indexes by their
// size, and then all other names as they come. It leaves list itself unchanged.
func inKeyOrder[T any](list []T, nameOf func(*T) string) []T {
	for i := range list {
		if _, ok := jstext.ArrayIndex(nameOf(&list[i])); ok {
			return slices.SortedStableFunc(slices.Values(list), func(a, b T) int { return jstext.CompareKeys(nameOf(&a), nameOf(&b)) })
		}
	}
	return list
}

// destructuredProps returns a new list with each prop of a pattern once, as it is destructured last.
func destructuredProps(m *script.Macro) []script.Destructured {
	var list []script.Destructured
	places := map[string]int{}
	for _, d := range m.Destructured {
		if i, seen := places[d.Prop]; seen {
			list[i] = d
		} else {
			places[d.Prop], list = len(list), append(list, d)
		}
	}
	return inKeyOrder(list, func(d *script.Destructured) string { return d.Prop })
}
