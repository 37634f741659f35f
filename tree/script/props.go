package script

import (
	"errors"
	"slices"

	"github.com/vuelex/vuelex/internal/base/nameindex"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/types"
)

func (r *Reader) defineProps(m *Macro) {
	t, value := r.typeOrValue(m)
	first := len(r.c.Props)
	if t != nil {
		r.readPropsType(t)
	} else if value != nil {
		r.readProps(value, ViaValue, true)
	}
	if m.WithDefaults != nil {
		r.withDefaults(m, r.c.Props[first:])
	} else if pattern := m.pattern(); pattern != nil {
		r.destructure(m, pattern, r.c.Props[first:])
	}
}

func (r *Reader) readPropsType(t js.TypeExpr) {
	members, err := r.typeResolver().Props(t)
	r.takeTypeError(err, t, "props")
	r.c.Props = slices.Grow(r.c.Props, len(members))
	for i := range members {
		member := &members[i]
		prop := Prop{Member: memberOf(member), Required: !member.Optional, Via: ViaType}
		prop.setRuntime(member.Runtime)
		r.c.Props = append(r.c.Props, prop)
		at := prop.Range
		if prop.File != "" {
			at = t.Span()
		}
		r.bind(Binding{Range: at, Name: prop.Name, Kind: BindingProps, Origin: FromMacro, Prop: prop.Name, rank: propRank})
	}
}

func memberOf(m *types.Member) Member {
	return Member{Range: m.NameRange, File: m.File, Name: m.Name, Type: m.Type, Doc: m.Doc}
}

// takeTypeError reports why the members of a type cannot be listed.
func (r *Reader) takeTypeError(err error, t js.TypeExpr, option string) {
	if err == nil {
		return
	}
	r.gap(t, option)
	fault := (*types.Error)(nil)
	if !errors.As(err, &fault) {
		r.take(err)
		return
	}
	code := UnresolvedType
	if fault.Uninstalled {
		code = PackageNotFound
	}
	r.errors.Add(tree.Diagnostic{Code: code, Range: fault.Range, Message: fault.Message}, r.limits)
}

// setRuntime keeps of the inferred constructors those that Vue can use. If a part
// of the type is unknown no value can be refused, and only booleans and functions still matter.
func (p *Prop) setRuntime(inferred []string) {
	const unknown = "Unknown"
	switch {
	case len(inferred) == 0:
		p.Runtime = []string{}
	case !slices.Contains(inferred, unknown):
		if len(inferred) != 1 || inferred[0] != "null" {
			p.Runtime = inferred
		}
	case slices.Contains(inferred, "Boolean") || slices.Contains(inferred, "Function"):
		p.Runtime = slices.DeleteFunc(slices.Clone(inferred), func(name string) bool { return name == unknown })
		p.SkipCheck = true
	}
}

// withDefaults gives props the defaults that are written in place.
func (r *Reader) withDefaults(m *Macro, props []Prop) {
	if len(m.Call.Args) > 0 && m.Call.TypeArgs == nil {
		r.fail(MacroMisuse, m.WithDefaults.Callee.Span(), "withDefaults() is for props that a type declares: give these their default option instead")
	}
	defaults := argument(m.WithDefaults, 1)
	if defaults == nil {
		r.fail(MacroMisuse, m.WithDefaults.Callee.Span(), "withDefaults() needs the defaults as its second argument")
		return
	}
	if m.Declarator != nil {
		if target, _ := splitDefault(m.Declarator); isObject(target) {
			r.warn(DefaultsDestructured, m.WithDefaults.Callee.Span(),
				"props that are destructured from withDefaults() do not update: write the defaults in the pattern, and call defineProps alone")
		}
	}
	object, ok := js.Unwrap(defaults).(*js.Object)
	if !ok {
		return
	}
	byName := indexOf(props)
	for _, part := range object.Properties {
		if p, ok := part.(*js.Property); ok {
			name, seen := keyOf(p)
			if prop := byName(name); seen && prop != nil && prop.Default == nil {
				prop.Default = valueOf(p)
			}
		}
	}
}

func isObject(x js.Expr) bool {
	_, ok := x.(*js.Object)
	return ok
}

// indexOf returns a function that finds a prop by its name, or returns nil.
func indexOf(props []Prop) func(name string) *Prop {
	var index nameindex.Index
	return func(name string) *Prop {
		if at, found := nameindex.Find(&index, props, func(p *Prop) string { return p.Name }, name); found {
			return &props[at]
		}
		return nil
	}
}

// readProps reads the list or the object of a run-time declaration. Seen says whether Vue's compiler looks at it.
func (r *Reader) readProps(value js.Expr, via Via, seen bool) {
	origin, rank := FromMacro, propRank
	if via == ViaOption {
		origin, rank = FromOptions, optionRank
	}
	r.eachEntry(value, "props", seen, func(e entry) {
		prop := Prop{Member: Member{Range: e.Range, Name: e.Name}, Via: via, spelling: spellingOfKey(e.property)}
		if !r.c.runtimeOnly {
			prop.Doc = r.docBefore(e.start)
			r.readPropOptions(&prop, e.Value)
		}
		r.c.Props = append(r.c.Props, prop)
		r.bindEntry(e, BindingProps, origin, rank)
	})
}

// readPropOptions reads what follows a prop's name: its constructors, or an object with type, required and default.
func (r *Reader) readPropOptions(prop *Prop, value js.Expr) {
	options, ok := js.Unwrap(value).(*js.Object)
	if !ok {
		r.readConstructors(prop, value)
		return
	}
	for _, part := range options.Properties {
		p, ok := part.(*js.Property)
		if !ok {
			continue
		}
		switch name, _ := p.Name(); name {
		case "type":
			r.readConstructors(prop, p.Value)
		case "required":
			literal, ok := js.Unwrap(p.Value).(*js.Literal)
			prop.Required = ok && literal.Raw == "true"
		case "default":
			prop.Default = valueOf(p)
		}
	}
}

// readConstructors reads String, [String, Number] or Object as PropType<T>.
func (r *Reader) readConstructors(prop *Prop, value js.Expr) {
	if value == nil {
		return
	}
	prop.Type, prop.Runtime = value.Span().In(r.src), nil
	if t := castArgument(value, "PropType"); t != nil {
		prop.Type = t.Span().In(r.src)
	}
	list := []js.Expr{value}
	if array, ok := js.Unwrap(value).(*js.Array); ok {
		list = array.Elements
	}
	for _, x := range list {
		switch x := js.Unwrap(x).(type) {
		case *js.Ident:
			if x.Name != "undefined" {
				prop.Runtime = append(prop.Runtime, x.Name)
			}
		case *js.Literal:
			if x.Kind == js.Null && len(list) > 1 {
				prop.Runtime = append(prop.Runtime, "null")
			}
		}
	}
}

// castArgument returns the T of "x as Wrapper<T>" and of "x as () => T", or nil.
func castArgument(x js.Expr, wrapper string) js.TypeExpr {
	cast, ok := js.Unparen(x).(*js.Cast)
	if !ok || cast.Type == nil {
		return nil
	}
	switch t := cast.Type.X.(type) {
	case *js.TypeRef:
		if name, ok := t.Name.(*js.Ident); ok && name.Name == wrapper && len(t.Args) > 0 {
			return t.Args[0]
		}
	case *js.FunctionType:
		return t.Result
	}
	return nil
}

func (r *Reader) defineModel(m *Macro) {
	model := Model{Call: m.Call, Options: argument(m.Call, 0)}
	model.Range, model.Name, model.Via = m.Call.Callee.Span(), "modelValue", ViaModel
	if name, named := stringOf(js.Unwrap(model.Options)); named {
		model.Range, model.Name, model.Options = model.Options.Span(), name, argument(m.Call, 1)
	}
	if r.models == nil {
		r.models = map[string]tree.Range{}
	}
	if first, taken := r.models[model.Name]; taken {
		r.failBeside(DuplicateMacro, model.Range, first, "there is a model named %s already: give this one another name", model.Name)
		return
	}
	r.models[model.Name] = model.Range
	if !r.c.runtimeOnly {
		model.Doc = r.docBefore(m.Statement.Span().Start)
		if isObject(js.Unwrap(model.Options)) {
			r.readPropOptions(&model.Prop, model.Options)
		}
	}
	if t := typeArgument(m.Call); t != nil {
		model.Type, model.Runtime = t.Span().In(r.src), nil
		model.setRuntime(r.typeResolver().Runtime(t))
	}
	event := model.Member
	event.Name = "update:" + model.Name
	r.c.Models, r.c.Props, r.c.Emits = append(r.c.Models, model), append(r.c.Props, model.Prop), append(r.c.Emits, Emit{event, ViaModel})
	r.bind(Binding{Range: model.Range, Name: model.Name, Kind: BindingProps, Origin: FromMacro, Prop: model.Name, rank: aliasRank})
}
