package types

import (
	"cmp"

	"github.com/vuelex/vuelex/tree/js"
)

// A term is a type with what its names mean. Equal terms are the same type, so
// they are the keys under which results are remembered.
type term struct {
	node node
	env  *env
}

// A node is a js.TypeExpr, the *symbol of a declaration, or one of the types
// that arise on the way: a keyType, a *combinedType or a fixedType.
type node interface{ Span() js.Range }

// A keyType is the string that a mapped type's variable stands for at one key.
type keyType struct {
	js.Range
	name string
}

// An env is a scope with values for type parameters, as a list. There is one
// env for each such list, so that pointers can be compared.
type env struct {
	scope *scope
	outer *env // nil for the scope's plain env
	name  string
	value term
	first *env // the first that has this one for its outer, unless this one is plain
}

// part returns a part of t's syntax as a term.
func (t term) part(n node) term { return term{n, t.env} }

// movedTo returns t as if it were written at another place, where its names may mean
// something else. Vue reads some types so, by a slip that shows in the compiled code.
func (t term) movedTo(place term) term {
	if t.node == nil || t.file() == place.file() {
		return t
	}
	here := new(scope).open(t.file(), nil)
	here.standsFor = cmp.Or(place.env.scope.standsFor, place.env.scope)
	return term{t.node, &here.plain}
}

func (t term) file() *file { return t.env.scope.file }

func (t term) text() string { return t.node.Span().In(t.file().source) }

func (t term) isIgnored() bool {
	ignored := t.file().ignored
	if ignored == nil {
		return false
	}
	_, isBlend := t.node.(*combinedType) // its parts are asked one by one
	return !isBlend && ignored[t.node.Span().Start]
}

// plainName returns the name and arguments of a reference such as Pick<A, B>. It returns "" for any other type.
func plainName(n node) (name string, args []js.TypeExpr) {
	if ref, ok := n.(*js.TypeRef); ok {
		if ident, ok := ref.Name.(*js.Ident); ok {
			return ident.Name, ref.Args
		}
	}
	return "", nil
}

func isKeyword(n node, name string) bool {
	keyword, ok := n.(*js.KeywordType)
	return ok && keyword.Name == name
}

// binding is an env as a key.
type binding struct {
	outer *env
	name  string
	value term
}

// bind returns the env that adds a parameter to outer.
func (r *Resolver) bind(outer *env, name string, value term) *env {
	// Most envs are continued in one way only, and then need no map. Plain ones are shared with other goroutines.
	if first := outer.first; first == nil && outer.outer != nil {
		outer.first = r.newEnv(outer, name, value)
		return outer.first
	} else if first != nil && first.name == name && first.value == value {
		return first
	}
	key := binding{outer, name, value}
	bound := r.envs[key]
	if bound == nil {
		if r.envs == nil {
			r.envs = map[binding]*env{}
		}
		bound = r.newEnv(outer, name, value)
		r.envs[key] = bound
	}
	return bound
}

func (r *Resolver) newEnv(outer *env, name string, value term) *env {
	r.spend(1)
	e := r.envSlab.New()
	e.scope, e.outer, e.name, e.value = outer.scope, outer, name, value
	return e
}

// parameter returns the value of t, if t is the name of a type parameter that has one.
func (r *Resolver) parameter(t term) (value term, ok bool) {
	name, _ := plainName(t.node)
	if name == "" || t.env.outer == nil {
		return term{}, false
	}
	e, steps := t.env, 1
	for ; e.outer != nil && e.name != name; e = e.outer {
		steps++
	}
	if !r.spend(steps) || e.outer == nil {
		return term{}, false
	}
	return e.value, true
}

// reach says whether a generic alias is expanded. Vue stops at one where it looks
// for keys, for events, for a function or for the element of an array.
type reach bool

const (
	intoGenerics reach = true
	upToGenerics reach = false
)

// expand replaces a name, an import("…").Name or a typeof by what it stands for.
// The result's node is nil if nothing is declared so.
func (r *Resolver) expand(t term, generics reach) (term, *fault) {
	if value, ok := r.parameter(t); ok {
		return value, nil
	}
	var found *symbol
	var args []js.TypeExpr
	var failed *fault
	switch n := t.node.(type) {
	case *js.TypeRef:
		found, failed = r.lookUp(t.env.scope, n.Name, asType)
		args = n.Args
	case *js.ImportType:
		// Vue looks at the top of that file, and so not at what "export *" adds.
		var m *module
		if m, failed = r.open(&link{file: t.file(), source: n.Source}); failed == nil {
			found, failed = r.lookUp(&m.file.top, n.Name, asType)
		}
		args = n.Args
	case *js.TypeQuery:
		if found, failed = r.lookUp(t.env.scope, n.Name, asValue); found != nil {
			return term{found.value, &found.scope.plain}, nil
		}
	}
	if found == nil {
		return term{}, failed
	}
	result := term{found, &found.scope.plain}
	var params []*js.TypeParam
	switch d := found.types[0].(type) {
	case *js.TypeAlias:
		if params = d.TypeParams; generics == intoGenerics || len(params) == 0 {
			result.node = d.Type
		}
	case *js.Interface:
		params = d.TypeParams
	}
	for i, param := range params {
		name, value := param.Name.Name, result.part(param.Default)
		if i < len(args) {
			value = t.part(args[i])
		} else if param.Default == nil {
			name, value = "", term{} // the name keeps its outer meaning
		}
		// Passing a parameter on makes no new type, so that A<T> | A<T> is one piece of work.
		if passed, ok := r.parameter(value); ok {
			value = passed
		}
		result.env = r.bind(result.env, name, value)
	}
	return result, nil
}

// A meaning is what a name is wanted as.
type meaning uint8

const (
	asType meaning = iota
	asValue
	asNamespace
)

func (s *symbol) serves(wanted meaning) bool {
	return [...]bool{asType: len(s.types) > 0, asValue: s.value != nil, asNamespace: s.inner != nil}[wanted]
}

// lookUp finds a name such as a.b.c in a scope.
func (r *Resolver) lookUp(in *scope, name js.Expr, wanted meaning) (*symbol, *fault) {
	if !r.descend() {
		return nil, nil
	}
	defer r.ascend()
	switch name := name.(type) {
	case *js.Member:
		outer, failed := r.lookUp(in, name.X, asNamespace)
		if last, ok := name.Property.(*js.Ident); ok && outer != nil {
			if s := outer.inner.symbols[last.Name]; s != nil && s.exported && s.serves(wanted) {
				return s, nil
			}
		}
		return nil, failed
	case *js.Ident:
		in = cmp.Or(in.standsFor, in)
		if l := in.file.links[name.Name]; l != nil {
			return r.follow(l, wanted)
		}
		for ; in != nil; in = in.outer {
			if s := in.symbols[name.Name]; s != nil && s.serves(wanted) {
				return s, nil
			}
		}
	}
	return nil, nil
}

// follow goes from module to module until it meets a declaration.
func (r *Resolver) follow(l *link, wanted meaning) (*symbol, *fault) {
	// A walk that is in a cycle comes back to a mark that is moved at ever longer intervals.
	var mark *link
	for hops := 1; r.spend(1); hops++ {
		m, failed := r.open(l)
		if failed != nil {
			return nil, failed
		}
		next := m.file.links[l.name]
		if next == nil {
			s := m.exports[l.name]
			if s == nil || s.link == nil && !s.serves(wanted) {
				break
			}
			if next = s.link; next == nil {
				if wanted == asValue && (!s.exported || s.scope.file != m.file) {
					break // Vue passes no variable through "export *" or a plain "export { }"
				}
				return s, nil
			}
		}
		if l = next; l == mark {
			return nil, l.fail("%s is passed from module to module in a cycle, and none declares it", l.name)
		}
		if hops&(hops-1) == 0 {
			mark = l
		}
	}
	return nil, nil
}
