package script

import (
	"slices"

	"github.com/vuelex/vuelex/internal/tree/js/hoist"
	"github.com/vuelex/vuelex/tree/js"
)

// rank decides between two declarations of one name: the higher wins, and of equals the later.
type rank uint8

const (
	dynamicRank rank = iota
	propRank
	aliasRank // a model's prop too
	optionRank
	importRank
	variableRank
)

func (r *Reader) bind(b Binding) {
	c := &r.c
	if b.Name == "" && b.Ident != nil { // a hole in half-typed code
		return
	}
	if i, taken := c.index[b.Name]; !taken {
		c.index[b.Name] = int32(len(c.Bindings))
		c.Bindings = append(c.Bindings, b)
		r.count()
	} else if earlier := &c.Bindings[i]; earlier.rank <= b.rank {
		*earlier = b
	}
}

// variables binds what one script declares at its top.
type variables struct {
	*Reader
	origin Origin

	// literals is whether a constant that is made of literals counts as one.
	// Beside a plain script, those of <script setup> do not.
	literals bool
	hoisted  bool // the statement at hand
}

func (r *Reader) bindVariables() {
	if script := r.c.Script; script != nil {
		v := variables{Reader: r, origin: FromScript, literals: true}
		for _, statement := range script.Body {
			if export, ok := statement.(*js.Export); ok {
				statement = export.Declaration
			}
			v.statement(statement)
		}
	}
	if setup := r.c.Setup; setup != nil {
		v := variables{Reader: r, origin: FromSetup, literals: r.c.Blocks.Script == nil}
		for _, statement := range setup.Body {
			v.hoisted = v.literals && hoist.IsConstant(statement)
			v.statement(statement)
		}
	}
}

func (v variables) add(name *js.Ident, kind BindingKind) {
	v.bind(Binding{Range: name.Range, Name: name.Name, Kind: kind, Origin: v.origin, Ident: name, rank: variableRank, hoisted: v.hoisted})
}

func (v variables) statement(statement js.Stmt) {
	switch s := statement.(type) {
	case *js.Declaration:
		if !s.Ambient {
			for _, declarator := range s.List {
				v.declarator(declarator, s.Keyword == "const")
			}
		}
	case *js.Function:
		if s.Body != nil {
			v.add(s.Name, BindingSetupConst)
		}
	case *js.Class:
		if !s.Ambient {
			v.add(s.Name, BindingSetupConst)
		}
	case *js.Enum:
		if hoist.IsConstant(s) {
			v.add(s.Name, BindingLiteralConst)
		} else if !s.Ambient {
			v.add(s.Name, BindingSetupConst)
		}
	}
}

func (v variables) declarator(declarator js.Expr, constant bool) {
	target, value := splitDefault(declarator)
	value = js.Unwrap(value)
	callee := calleeName(value)
	if name, ok := target.(*js.Ident); ok {
		if constant {
			v.add(name, v.kindOfConstant(value, callee))
		} else {
			v.add(name, BindingSetupLet)
		}
		return
	}
	if object, ok := target.(*js.Object); ok && callee == DefineProps.String() {
		if rest := restOf(object); rest != nil && v.origin == FromSetup {
			v.add(rest, BindingSetupReactiveConst)
		}
		return // the other names stand for the props themselves
	}
	switch {
	case !constant:
		v.pattern(target, BindingSetupLet)
	case returnsConstant(callee):
		v.pattern(target, BindingSetupConst)
	default:
		v.pattern(target, BindingSetupMaybeRef)
	}
}

// pattern binds the names in a pattern. Among constants, a rest is never a ref, and what lies inside a default may be one.
func (v variables) pattern(pattern js.Expr, kind BindingKind) {
	switch p := pattern.(type) {
	case *js.Ident:
		v.add(p, kind)
	case *js.Spread:
		if kind != BindingSetupLet {
			kind = BindingSetupConst
		}
		v.pattern(p.X, kind)
	case *js.Property:
		v.pattern(p.Value, kind)
	case *js.Assign:
		if _, named := p.Target.(*js.Ident); !named && kind != BindingSetupLet {
			kind = BindingSetupMaybeRef
		}
		v.pattern(p.Target, kind)
	case *js.Object:
		for _, part := range p.Properties {
			v.pattern(part, kind)
		}
	case *js.Array:
		for _, part := range p.Elements {
			v.pattern(part, kind)
		}
	}
}

func (v variables) kindOfConstant(value js.Expr, callee string) BindingKind {
	switch {
	case callee == "":
		if v.literals && hoist.IsLiteral(value) {
			return BindingLiteralConst
		}
		if v.isNeverRef(value) {
			return BindingSetupConst
		}
	case callee == v.vue.reactive, callee == DefineProps.String():
		return BindingSetupReactiveConst
	case returnsConstant(callee):
		return BindingSetupConst
	case callee == v.vue.toRef, callee == DefineModel.String(), slices.Contains(v.vue.refMakers[:], callee):
		return BindingSetupRef
	}
	return BindingSetupMaybeRef
}

// returnsConstant reports whether a function is a macro whose result is no ref.
func returnsConstant(callee string) bool {
	kind, ok := macroNamed(callee)
	return callee == withDefaults || ok && (kind == DefineProps || kind == DefineEmits || kind == DefineSlots)
}

// isNeverRef reports whether the form of x alone shows that its value is no ref.
func (r *Reader) isNeverRef(x js.Expr) bool {
	switch x := js.Unparen(x).(type) {
	case *js.Array, *js.Object, *js.Function, *js.Class, *js.Template:
		return true
	case *js.Literal:
		return x.Kind != js.Keyword
	case *js.Unary:
		return x.Op != "await"
	case *js.Binary:
		return x.Op != "&&" && x.Op != "||" && x.Op != "??"
	case *js.Sequence:
		return r.isNeverRef(x.List[len(x.List)-1])
	case *js.Call:
		return r.vue.reactive != "" && calleeName(x) == r.vue.reactive
	}
	return false
}
