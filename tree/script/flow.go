package script

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// A value is something that Vue hands to a component's code, and through which that reaches its props and events.
type value uint8

const (
	unknownValue value = iota
	propsValue
	instanceValue
	contextValue // the second parameter of setup()
	emitValue
)

// flow follows those values through the code: from where they come in (flow_sources.go),
// through variables and patterns, to the members that are read. Where one is passed on, it notes a gap.
type flow struct {
	*joiner
	parents   func() *js.Parents // of the code at hand
	variables map[*js.Symbol]value
	pending   []*js.Symbol // variables whose uses are still to be followed; a chain of them has no limit
}

// follow looks at what is done with an expression that has a value.
func (f *flow) follow(x js.Expr, v value) {
	parent := f.parents().Of(x)
	for isWrapper(parent) {
		x = parent.(js.Expr)
		parent = f.parents().Of(x)
	}
	switch p := parent.(type) {
	case *js.Evaluate:
		return
	case *js.Member:
		if name, known := keyName(p.Property, p.Computed); p.X == x && known {
			if member := f.member(v, p.Property.Span(), name, expr.Plain); member != unknownValue {
				f.follow(p, member)
			} else if name == "$watch" && v == instanceValue {
				f.watchCall(p)
			}
			return
		}
	case *js.Assign:
		if p.Value == x {
			f.assign(p.Target, v)
			return
		}
	case *js.Call:
		if f.call(p, x, v) {
			return
		}
	}
	f.lose(x, v)
}

func isWrapper(n js.Node) bool {
	switch n.(type) {
	case *js.Paren, *js.Cast:
		return true
	}
	return false
}

// keyName returns the name after a dot, or the string in brackets.
func keyName(key js.Expr, computed bool) (name string, known bool) {
	return (&js.Property{Key: key, Computed: computed}).Name()
}

// lose notes a place past which a value cannot be followed.
func (f *flow) lose(at js.Node, v value) {
	options := [...]string{propsValue: "props", instanceValue: "", contextValue: "emits", emitValue: "emits"}
	budget.SpendOn[Gap](f.account, 2)
	f.Gaps = append(f.Gaps, Gap{at.Span(), options[v]})
}

// member notes that a member of a value is named, and returns the member's own value.
func (f *flow) member(v value, key tree.Range, name string, spelling expr.Spelling) value {
	at := f.unquoted(key, name)
	switch {
	case name == "": // a hole in half-typed code
	case v == instanceValue && name == "$props":
		return propsValue
	case v == instanceValue && name == "$emit", v == contextValue && name == "emit":
		return emitValue
	case v == emitValue: // as in emit.call(…)
		f.lose(&js.Ident{Range: key}, v)
	case v == propsValue, v == instanceValue && f.props[name] != nil:
		f.addPropUse(at, name, spelling)
	case v == instanceValue:
		if b := f.Component.Binding(name); b != nil && b.Origin == FromOptions {
			f.addOther(at, f.ofBinding(b))
		}
	}
	return unknownValue
}

func (j *joiner) addPropUse(at tree.Range, name string, spelling expr.Spelling) {
	budget.SpendOn[PropUse](j.account, 3) // with the room that append leaves, and its place in a list by prop
	j.PropUses = append(j.PropUses, PropUse{at, name, j.props[name], spelling})
}

// assign follows a value into a variable or a pattern.
func (f *flow) assign(target js.Expr, v value) {
	target, _ = splitDefault(target)
	switch target := target.(type) {
	case *js.Ident:
		symbol := f.Scopes.SymbolOf(target)
		if symbol == nil {
			f.lose(target, v)
		} else if f.variables[symbol] == unknownValue {
			f.variables[symbol], f.pending = v, append(f.pending, symbol)
		}
	case *js.Object:
		for _, part := range target.Properties {
			f.assignPart(part, v)
		}
	default:
		f.lose(target, v)
	}
}

func (f *flow) assignPart(part js.Expr, v value) {
	switch part := part.(type) {
	case *js.Spread:
		f.assign(part.X, v)
	case *js.Property:
		if name, known := part.Name(); !known {
			f.lose(part.Key, v)
		} else if member := f.member(v, part.Key.Span(), name, spellingOfKey(part)); member != unknownValue {
			f.assign(part.Value, member)
		}
	}
}

// drain follows the uses of the variables that have got a value.
func (f *flow) drain() {
	for len(f.pending) > 0 {
		last := len(f.pending) - 1
		symbol := f.pending[last]
		f.pending = f.pending[:last]
		for _, use := range symbol.Uses {
			if use.Read {
				f.follow(use.Ident, f.variables[symbol])
			}
		}
	}
}

// call reports whether it is known what a call does with x, which is its callee or an argument.
func (f *flow) call(call *js.Call, x js.Expr, v value) bool {
	if call.Callee == x {
		if v == emitValue {
			f.emit(call, argument(call, 0))
		}
		return v == emitValue
	}
	if call.Args[0] != x || v != propsValue && v != instanceValue {
		return false
	}
	callee := calleeName(call)
	if imported := f.importNamed(callee); imported != nil {
		callee = imported.Imported
	}
	switch callee {
	case "toRefs", "toRaw", "reactive", "readonly", "shallowReactive", "shallowReadonly", "unref":
		f.follow(call, v)
		return true
	case "toRef", "useModel":
		key := js.Unwrap(argument(call, 1))
		name, known := stringOf(key)
		if known {
			f.member(v, key.Span(), name, expr.Plain)
		}
		return known
	}
	return false
}

// emit notes the events that a call's first argument may name.
func (f *flow) emit(call *js.Call, event js.Expr) {
	event = js.Unwrap(event)
	if choice, ok := event.(*js.Conditional); ok {
		f.emit(call, choice.Then)
		f.emit(call, choice.Else)
		return
	}
	name, known := stringOf(event)
	if !known {
		f.lose(cmp.Or[js.Node](event, call), emitValue)
		return
	}
	budget.SpendOn[EmitCall](f.account, 2)
	f.EmitCalls = append(f.EmitCalls, EmitCall{f.unquoted(event.Span(), name), name, f.emits[casing.Camel(name)], call})
}

// watchCall reads this.$watch("a.b", …).
func (f *flow) watchCall(callee *js.Member) {
	if call, ok := f.parents().Of(callee).(*js.Call); ok && call.Callee == js.Expr(callee) {
		source := js.Unwrap(argument(call, 0))
		if path, known := stringOf(source); known {
			f.watch(source.Span(), path, expr.Plain)
		}
	}
}

// watch notes the member with which a path such as "a.b" begins.
func (f *flow) watch(key tree.Range, path string, spelling expr.Spelling) {
	at := f.unquoted(key, path)
	name, rest, dotted := strings.Cut(path, ".")
	if name == "$props" {
		at.Start = min(at.Start+int32(len("$props.")), at.End)
		name, _, dotted = strings.Cut(rest, ".")
	}
	if dotted {
		at.End = min(at.Start+int32(len(name)), at.End)
	}
	f.member(instanceValue, at, name, spelling)
}

// finish puts the findings in the order of the source.
func (f *flow) finish() {
	sortByStart(f.PropUses)
	sortByStart(f.EmitCalls)
	sortByStart(f.Gaps)
	f.PropUses, f.Gaps = slices.Compact(f.PropUses), slices.Compact(f.Gaps) // one option may lie within another
	f.EmitCalls = slices.Compact(f.EmitCalls)
	f.byProp = map[*Prop][]*PropUse{}
	for i := range f.PropUses {
		if use := &f.PropUses[i]; use.Prop != nil {
			f.byProp[use.Prop] = append(f.byProp[use.Prop], use)
		}
	}
}
