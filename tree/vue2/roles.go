package vue2

import (
	"cmp"
	"math/bits"
	"strings"
)

// role is an attribute name that has a meaning of its own. A name is looked at
// once, so that each of the many later questions is one test of a bit.
type role uint8

// The roles, in the order in which they are read. Those up to roleType can also be bound.
const (
	noRole role = iota
	roleKey
	roleRef
	roleIs
	roleName
	roleClass
	roleStyle
	roleSlot
	roleType
	roleScope
	roleSlotScope
	roleVSlot // in any form
	roleInlineTemplate
	roleFor
	roleIf
	roleElse
	roleElseIf
	roleOnce
	rolePre
	roleModel
	roleBindObject // v-bind without an argument

	short role = 32 // from a role to its ":" form
	long  role = 48 // from a role to its "v-bind:" form
)

// roleSet has a bit for each role.
type roleSet uint64

// unbound returns the set with each bound form turned into its role.
func (s roleSet) unbound() roleSet {
	const bindables = 1<<(roleType+1) - 1
	return s&(1<<short-1) | s>>short&bindables | s>>long
}

// first returns the lowest role of a set that is not empty.
func (s roleSet) first() role { return role(bits.TrailingZeros64(uint64(s))) }

func roleOf(name string) role {
	switch name[0] {
	case ':':
		return bindable(name[1:], short)
	case '#':
		return roleVSlot
	case '@':
		return noRole
	case 'v':
		return directiveRole(name)
	}
	switch name {
	case "scope":
		return roleScope
	case "slot-scope":
		return roleSlotScope
	case "inline-template":
		return roleInlineTemplate
	}
	return bindable(name, 0)
}

func directiveRole(name string) role {
	switch name {
	case "v-pre":
		return rolePre
	case "v-for":
		return roleFor
	case "v-if":
		return roleIf
	case "v-else":
		return roleElse
	case "v-else-if":
		return roleElseIf
	case "v-once":
		return roleOnce
	case "v-model":
		return roleModel
	case "v-bind":
		return roleBindObject
	case "v-slot":
		return roleVSlot
	}
	if arg, bound := strings.CutPrefix(name, "v-bind:"); bound {
		return bindable(arg, long)
	}
	if strings.HasPrefix(name, "v-slot:") {
		return roleVSlot
	}
	return noRole
}

func bindable(name string, form role) role {
	switch name {
	case "key":
		return roleKey + form
	case "ref":
		return roleRef + form
	case "slot":
		return roleSlot + form
	case "name":
		return roleName + form
	case "is":
		return roleIs + form
	case "class":
		return roleClass + form
	case "style":
		return roleStyle + form
	case "type":
		return roleType + form
	}
	return noRole
}

// roleIndex finds one element's attributes by their roles.
type roleIndex struct {
	attrs       []Attribute
	unread      int // how many of them are not consumed
	present     roleSet
	first, last [64]int32 // valid where present
}

func (x *roleIndex) add(r role, at int) {
	if r %= 64; !x.has(r) {
		x.present |= 1 << r
		x.first[r] = int32(at)
	}
	x.last[r] = int32(at)
}

func (x *roleIndex) has(r role) bool { return x.present&(1<<(r%64)) != 0 }

// find returns the attribute whose value counts, or nil.
func (x *roleIndex) find(r role) *Attribute {
	if !x.has(r) {
		return nil
	}
	return &x.attrs[x.last[r%64]]
}

func (x *roleIndex) value(r role) string { return x.find(r).value() }

// take is find, and consumes the role. Of duplicates, Vue reads the last and consumes the first.
func (x *roleIndex) take(r role) *Attribute {
	if !x.has(r) {
		return nil
	}
	x.attrs[x.first[r%64]].Consumed = true
	x.unread--
	return &x.attrs[x.last[r%64]]
}

// takeBound consumes a role's ":" form, and its "v-bind:" form too unless the first has a value.
func (x *roleIndex) takeBound(r role) *Attribute {
	if a := x.take(r + short); a.value() != "" {
		return a
	}
	return x.take(r + long)
}

// findAnyForm returns the attribute that Vue blames for a role that can be bound.
func (x *roleIndex) findAnyForm(r role) *Attribute {
	return cmp.Or(x.find(r+short), x.find(r+long), x.find(r))
}

func (x *roleIndex) isBound(r role) bool { return x.value(r+short) != "" || x.value(r+long) != "" }

// index loads el's attributes into b.roles, and marks and reports those that are repeated.
func (b *builder) index(el *Element) {
	x, attrs := &b.roles, el.Attrs
	x.attrs, x.present, x.unread = attrs, 0, 0
	var seen uint64 // a bit for a sketch of each name, so that most need no search
	repeats := false
	for i := range attrs {
		if attrs[i].Consumed { // by the element of which this is a TypeBranch
			continue
		}
		name := attrs[i].Name
		x.add(roleOf(name), i)
		x.unread++
		sketch := uint64(1) << ((uint(len(name))*5 + uint(name[len(name)/2]) + uint(name[len(name)-1])*3) % 64)
		repeats = repeats || seen&sketch != 0
		seen |= sketch
	}
	if repeats {
		b.markRepeats(el)
	}
}

func (b *builder) markRepeats(el *Element) {
	attrs := el.Attrs
	var latest map[string]int // by its index plus one
	if len(attrs) > 2*few {
		latest = map[string]int{}
	}
	for i := range attrs {
		a, earlier := &attrs[i], i-1
		if a.Consumed {
			continue
		}
		if latest != nil {
			earlier, latest[a.Name] = latest[a.Name]-1, i+1
		}
		for earlier >= 0 && attrs[earlier].Name != a.Name {
			earlier--
		}
		if earlier < 0 || attrs[earlier].Consumed {
			continue
		}
		attrs[earlier].Overridden = true
		if attrs[earlier].Value != "" && a.Len() > 0 {
			b.report(DuplicateAttribute, place{a.Range, attrs[earlier].Range, vueRangeOf(a)}, `<%s> has "%s" twice`, el.Tag, a.Name)
		}
	}
}
