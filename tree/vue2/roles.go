package vue2

import (
	"cmp"
	"strings"
)

// role is an attribute name that has a meaning of its own. Names are looked at
// once, so that each of the many later questions is one test of a bit.
type role uint8

// A role that can be bound is followed by its ":" form and its "v-bind:" form.
const (
	noRole role = iota
	roleKey
	_
	_
	roleRef
	_
	_
	roleSlot
	_
	_
	roleName
	_
	_
	roleIs
	_
	_
	roleClass
	_
	_
	roleStyle
	_
	_
	roleType
	_
	_
	rolePre
	roleFor
	roleIf
	roleElse
	roleElseIf
	roleOnce
	roleModel
	roleBindObject // v-bind without an argument
	roleVSlot      // v-slot in any form
	roleScope
	roleSlotScope
	roleInlineTemplate
	roleCount

	short role = 1 // from a role to its ":" form
	long  role = 2 // from a role to its "v-bind:" form
)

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
	present     uint64           // a bit for each role
	first, last [roleCount]int32 // valid where present
}

func (x *roleIndex) load(attrs []Attribute) {
	x.attrs, x.present = attrs, 0
	for i := range attrs {
		r := attrs[i].role
		if !x.has(r) {
			x.present |= 1 << r
			x.first[r] = int32(i)
		}
		x.last[r] = int32(i)
	}
}

func (x *roleIndex) has(r role) bool { return x.present&(1<<r) != 0 }

// hasAnyForm reports whether r is present, bound or not.
func (x *roleIndex) hasAnyForm(r role) bool { return x.present&(7<<r) != 0 }

// find returns the attribute whose value counts, or nil.
func (x *roleIndex) find(r role) *Attribute {
	if !x.has(r) {
		return nil
	}
	return &x.attrs[x.last[r]]
}

func (x *roleIndex) value(r role) string { return x.find(r).value() }

// take is find, and consumes the role. Of duplicates, Vue reads the last and consumes the first.
func (x *roleIndex) take(r role) *Attribute {
	if !x.has(r) {
		return nil
	}
	x.attrs[x.first[r]].Consumed = true
	return &x.attrs[x.last[r]]
}

// findAnyForm returns the attribute that Vue blames for a role that can be bound.
func (x *roleIndex) findAnyForm(r role) *Attribute {
	return cmp.Or(x.find(r+short), x.find(r+long), x.find(r))
}

func (x *roleIndex) isBound(r role) bool { return x.value(r+short) != "" || x.value(r+long) != "" }
