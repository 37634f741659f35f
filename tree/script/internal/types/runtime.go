package types

import (
	"strings"

	"github.com/vuelex/vuelex/tree/js"
)

// kinds is an ordered set of constructors, a letter for each.
type kinds string

const (
	isString   kinds = "a"
	isNumber   kinds = "b"
	isBoolean  kinds = "c"
	isObject   kinds = "d"
	isArray    kinds = "e"
	isFunction kinds = "f"
	isSymbol   kinds = "g"
	isDate     kinds = "h"
	isPromise  kinds = "i"
	isError    kinds = "j"
	isSet      kinds = "k"
	isMap      kinds = "l"
	isWeakSet  kinds = "m"
	isWeakMap  kinds = "n"
	isNull     kinds = "o"
	isUnknown  kinds = "p"
)

var kindNames = [...]string{
	"String", "Number", "Boolean", "Object", "Array", "Function", "Symbol", "Date",
	"Promise", "Error", "Set", "Map", "WeakSet", "WeakMap", "null", "Unknown",
}

func (k kinds) appendNames(names []string) []string {
	for i := range len(k) {
		names = append(names, kindNames[k[i]-isString[0]])
	}
	return names
}

func (k kinds) with(more kinds) kinds {
	if k == "" {
		return more
	}
	for i := range len(more) {
		if strings.IndexByte(string(k), more[i]) < 0 {
			k += more[i : i+1]
		}
	}
	return k
}

func (k kinds) without(one kinds) kinds {
	return kinds(strings.Replace(string(k), string(one), "", 1))
}

// joined puts the kinds of a type's parts together. What is unknown of one part of an intersection, the others tell.
func (j combinator) joined(count int, part func(i int) kinds) (all kinds) {
	for i := range count {
		all = all.with(part(i))
	}
	if j == intersection {
		return all.without(isUnknown)
	}
	return all
}

// A fixedType is known only by its kinds.
type fixedType struct {
	js.Range
	kinds kinds
}

// A subject says whether it is a type's values or its keys that are asked about.
type subject bool

const (
	ofValues subject = false
	ofKeys   subject = true
)

type question struct {
	term
	subject
}

func (r *Resolver) runtimeOfMember(m *member) kinds {
	switch _, isBlend := m.value.node.(*combinedType); {
	case m.value.node == nil:
		return isUnknown
	case isBlend:
		return r.runtimeAt(m.value, ofValues)
	case m.declared.isIgnored():
		return isUnknown
	case m.isMethod:
		return isFunction
	}
	return r.runtimeOf(m.value, ofValues)
}

// runtimeAt is runtimeOf for a term that may be reached in more than one way.
func (r *Resolver) runtimeAt(t term, of subject) kinds {
	k, known := r.runtimes[question{t, of}]
	if !known {
		if r.runtimes == nil {
			r.runtimes = map[question]kinds{}
		}
		r.runtimes[question{t, of}] = isUnknown // which is what a cycle finds
		k = r.runtimeOf(t, of)
		r.runtimes[question{t, of}] = k
	}
	return k
}

// runtimeOf never fails: what cannot be worked out is unknown, and a prop of that type takes any value.
func (r *Resolver) runtimeOf(t term, of subject) kinds {
	if t.isIgnored() || !r.descend() {
		return isUnknown
	}
	defer r.ascend()
	switch n := t.node.(type) {
	case *js.KeywordType:
		return keywordKinds(n.Name, of)
	case *js.LiteralType:
		return literalKinds(n)
	case keyType:
		return isString
	case fixedType:
		return n.kinds
	case *js.ArrayType, *js.TupleType:
		return isArray
	case *js.FunctionType:
		if !n.New {
			return isFunction
		}
	case *js.ObjectType:
		return r.bodyKinds(t.env, of, n)
	case *symbol:
		return r.declaredKinds(t.env, of, n.types)

	case *js.ParenType:
		return r.runtimeOf(t.part(n.X), of)
	case *js.TypeOperator:
		return r.runtimeOf(t.part(n.X), n.Op == "keyof")
	case *js.UnionType:
		return union.joined(len(n.List), func(i int) kinds { return r.runtimeOf(t.part(n.List[i]), of) })
	case *js.IntersectionType:
		return intersection.joined(len(n.List), func(i int) kinds { return r.runtimeOf(t.part(n.List[i]), of) })
	case *combinedType:
		return n.join.joined(len(n.parts), func(i int) kinds { return r.runtimeOfMember(n.parts[i]) })
	case *js.IndexedType:
		r.lenient = true
		parts, failed := r.selection(t, n)
		r.lenient = false
		if failed == nil {
			return union.joined(len(parts), func(i int) kinds { return r.runtimeAt(parts[i], of) })
		}
	case *js.MappedType:
		if copied := copiedType(n); copied != nil && t.env.outer != nil { // Vue sees this only inside a generic type
			return r.runtimeOf(t.part(copied), ofValues)
		}

	case *js.TypeRef:
		if k, ok := r.importedRefKinds(t, of); ok {
			return k
		}
		if target, _ := r.expand(t, intoGenerics); target.node != nil {
			return r.runtimeAt(target, of)
		}
		return r.globalKinds(t, of)
	case *js.ImportType:
		if target, _ := r.expand(t, intoGenerics); target.node != nil {
			return r.runtimeAt(target, ofValues)
		}
	case *js.TypeQuery:
		if name, ok := n.Name.(*js.Ident); ok && t.file().links[name.Name] == nil {
			if target, _ := r.expand(t, upToGenerics); target.node != nil {
				return r.runtimeAt(target, of)
			}
		}
	}
	return isUnknown
}

func keywordKinds(name string, of subject) kinds {
	switch name {
	case "string":
		return isString
	case "number":
		return isNumber
	case "boolean":
		return isBoolean
	case "object":
		return isObject
	case "symbol":
		return isSymbol
	case "null":
		return isNull
	case "any":
		if of == ofKeys {
			return isString + isNumber + isSymbol
		}
	}
	return isUnknown
}

func literalKinds(n *js.LiteralType) kinds {
	switch {
	case n.Negative:
		return isUnknown
	case n.Value.Kind == js.String:
		return isString
	case n.Value.Kind == js.Boolean:
		return isBoolean
	}
	return isNumber
}

// copiedType returns the T of {[K in keyof T]: T[K]}, or nil.
func copiedType(n *js.MappedType) js.TypeExpr {
	keys, isOperator := n.Keys.(*js.TypeOperator)
	value, isIndexed := n.Value.(*js.IndexedType)
	if !isOperator || !isIndexed || keys.Op != "keyof" {
		return nil
	}
	source, _ := plainName(keys.X)
	object, _ := plainName(value.X)
	if index, _ := plainName(value.Index); source == "" || object != source || index != n.Key.Name {
		return nil
	}
	return keys.X
}

// bodyKinds looks at the members that are written, and not at what an interface extends.
func (r *Resolver) bodyKinds(e *env, of subject, bodies ...*js.ObjectType) (all kinds) {
	for _, body := range bodies {
		r.spend(len(body.Members))
		for _, m := range body.Members {
			k := isObject
			if of == ofKeys {
				k = r.keyKind(e, m)
			} else if m.Kind == js.CallSignature || m.Kind == js.ConstructSignature {
				k = isFunction
			}
			if k == isUnknown {
				return k
			}
			all = all.with(k)
		}
	}
	switch {
	case all != "":
		return all
	case of == ofKeys:
		return isUnknown
	}
	return isObject
}

func (r *Resolver) keyKind(e *env, m *js.TypeMember) kinds {
	switch key := m.Key.(type) {
	case *js.Literal:
		if key.Kind == js.Number && m.Kind == js.PropertySignature {
			return isNumber
		}
	case *js.Typed:
		if key.Type != nil {
			return (r.runtimeOf(term{key.Type.X, e}, ofValues) + isUnknown)[:1]
		}
	}
	return isString
}

func (r *Resolver) declaredKinds(e *env, of subject, declarations []js.Node) (all kinds) {
	var bodies []*js.ObjectType
	for _, d := range declarations {
		switch d := d.(type) {
		case *js.Class:
			return isObject
		case *js.Interface:
			bodies = append(bodies, d.Body)
		case *js.Enum:
			for _, m := range d.Members {
				if value, ok := m.Value.(*js.Literal); ok && value.Kind == js.String {
					all = all.with(isString)
				} else if ok && value.Kind == js.Number {
					all = all.with(isNumber)
				}
			}
		}
	}
	switch {
	case len(bodies) > 0:
		return r.bodyKinds(e, of, bodies...)
	case all == "":
		return isNumber
	}
	return all
}

// globalKinds judges a name that nothing declares by the table of global types.
func (r *Resolver) globalKinds(t term, of subject) kinds {
	name, args := plainName(t.node)
	global := globalType(name)
	rule := global.values
	if of == ofKeys {
		rule = global.keys
	}
	k := rule.always
	if 0 < rule.argument && rule.argument <= len(args) {
		return k.with(r.runtimeOf(t.part(args[rule.argument-1]), rule.of).without(rule.never))
	}
	if k == "" {
		return isUnknown
	}
	return k
}
