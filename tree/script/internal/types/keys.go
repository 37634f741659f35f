package types

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/tree/js"
)

// A keyList is the strings that a type stands for.
type keyList struct {
	nameindex.Set
	fault *fault
}

func (r *Resolver) keysOf(t term) *keyList {
	list := new(keyList)
	r.addKeys(list, t)
	return list
}

func (r *Resolver) addKey(list *keyList, name string) bool {
	list.Add(name)
	return r.spend(1 + len(name)/bytesPerStep)
}

func (r *Resolver) addKeys(list *keyList, t term) {
	if !r.descend() {
		return
	}
	defer r.ascend()
	switch n := t.node.(type) {
	case keyType:
		r.addKey(list, n.name)
		return
	case *js.LiteralType:
		if n.Value.Kind == js.String {
			r.addKey(list, n.Value.Value())
			return
		}
	case *js.UnionType:
		for _, part := range n.List {
			r.addKeys(list, t.part(part))
		}
		return
	case *js.TemplateType:
		r.addAll(list, r.spellings(t, n), nil)
		return
	case *js.TypeRef:
		target, failed := r.expand(t, upToGenerics)
		if target.node != nil {
			named := r.keysAt(target, t)
			list.fault = cmp.Or(list.fault, r.through(t, named.fault))
			r.addAll(list, named, nil)
			return
		}
		list.fault = cmp.Or(list.fault, r.through(t, failed))
		if failed == nil && r.addDerivedKeys(list, t) {
			return
		}
	}
	list.fault = cmp.Or(list.fault, t.fail("Vue's compiler cannot list the keys that %s stands for: write them as a union of strings"))
}

// addAll adds the keys of another list, each as change makes it, if there is a change.
func (r *Resolver) addAll(list, other *keyList, change func(string) string) {
	list.fault = cmp.Or(list.fault, other.fault)
	for _, name := range other.Names {
		if change != nil {
			name = change(name)
		}
		if !r.addKey(list, name) {
			return
		}
	}
}

// keysAt is keysOf for a term that may be reached in more than one way.
func (r *Resolver) keysAt(t, from term) *keyList {
	list, known := r.keyLists[t]
	if !known {
		if r.keyLists == nil {
			r.keyLists = map[term]*keyList{}
		}
		r.keyLists[t] = nil
		list = r.keysOf(t)
		r.keyLists[t] = list
	}
	if list == nil {
		return &keyList{fault: from.fail(inCycle)}
	}
	return list
}

// spellings returns every string that a template literal type can be.
func (r *Resolver) spellings(t term, n *js.TemplateType) *keyList {
	starts := &keyList{Set: nameindex.Set{Names: []string{n.Texts[0].Raw}}}
	for i, part := range n.Types {
		choices, longer := r.keysOf(t.part(part)), &keyList{fault: starts.fault}
		for _, start := range starts.Names {
			r.addAll(longer, choices, func(choice string) string { return start + choice + n.Texts[i+1].Raw })
			if r.refusal != nil {
				break
			}
		}
		starts = longer
	}
	return starts
}

// addDerivedKeys applies one of TypeScript's own types to keys, and reports whether t is one that Vue knows.
func (r *Resolver) addDerivedKeys(list *keyList, t term) bool {
	name, args := plainName(t.node)
	switch change := changeOfCase(name); {
	case change != nil && len(args) > 0:
		r.addAll(list, r.keysOf(t.part(args[0])), change)
	case name == "Extract" && len(args) > 1:
		r.addKeys(list, t.part(args[1]))
	case name == "Exclude" && len(args) > 1:
		all, excluded := r.keysOf(t.part(args[0])), r.keysOf(t.part(args[1]))
		all.Names, all.fault = slices.DeleteFunc(all.Names, excluded.Has), cmp.Or(all.fault, excluded.fault)
		r.addAll(list, all, nil)
	default:
		return false
	}
	return true
}

func changeOfCase(name string) func(string) string {
	switch name {
	case "Uppercase":
		return func(key string) string { return strings.ToUpper(strings.ReplaceAll(key, "ß", "SS")) }
	case "Lowercase":
		return jstext.Lower
	case "Capitalize":
		return casing.Capital
	case "Uncapitalize":
		return func(key string) string {
			_, size := utf8.DecodeRuneInString(key)
			return jstext.Lower(key[:size]) + key[size:]
		}
	}
	return nil
}
