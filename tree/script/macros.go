package script

import "github.com/vuelex/vuelex/tree/js"

const withDefaults = "withDefaults"

func macroNamed(name string) (kind MacroKind, ok bool) {
	if len(name) > len("define") && name[0] == 'd' {
		for kind := range DefineOptions + 1 {
			if name == kind.String() {
				return kind, true
			}
		}
	}
	return 0, false
}

func isMacroName(name string) bool {
	_, ok := macroNamed(name)
	return ok || name == withDefaults
}

// findMacros lists the macro calls of <script setup>, and refuses its exports.
func (r *Reader) findMacros() {
	var first [DefineOptions + 1]*js.Call
	consider := func(x js.Expr, statement js.Stmt, declarator *js.Assign) {
		m, ok := r.macroIn(js.Unwrap(x))
		if !ok || m.Kind == DefineExpose && declarator != nil { // Vue leaves that call as it is
			return
		}
		if earlier := first[m.Kind]; earlier != nil {
			r.failBeside(DuplicateMacro, m.Call.Callee.Span(), earlier.Callee.Span(),
				"%s() is called a second time: merge this call into the first", m.Kind.String())
			return
		}
		if m.Kind != DefineModel && (m.Kind != DefineOptions || len(m.Call.Args) > 0) {
			first[m.Kind] = m.Call
		}
		m.Statement, m.Declarator = statement, declarator
		r.c.Macros = append(r.c.Macros, m)
	}
	for _, statement := range r.c.Setup.Body {
		switch s := statement.(type) {
		case *js.Evaluate:
			consider(s.X, s, nil)
		case *js.Declaration:
			for _, declarator := range s.List {
				if assign, ok := declarator.(*js.Assign); ok && !s.Ambient {
					consider(assign.Value, s, assign)
				}
			}
		default:
			if exportsValue(s) {
				keyword := js.Range{Start: s.Span().Start, End: s.Span().Start + int32(len("export"))}
				r.fail(ExportInSetup, keyword, "<script setup> can export only types: move this to a plain <script>, or use defineExpose()")
			}
		}
	}
}

func (r *Reader) macroIn(x js.Expr) (Macro, bool) {
	name := calleeName(x)
	call, _ := x.(*js.Call)
	if name != withDefaults {
		kind, ok := macroNamed(name)
		return Macro{Kind: kind, Call: call}, ok
	}
	inner := argument(call, 0)
	if calleeName(inner) != DefineProps.String() {
		r.fail(MacroMisuse, call.Range, "withDefaults() takes a call of defineProps first, and then the defaults")
		return Macro{}, false
	}
	m := Macro{Kind: DefineProps, WithDefaults: call}
	m.Call, _ = inner.(*js.Call)
	return m, true
}

// exportsValue reports whether a statement is an export that Vue does not take for one of types.
func exportsValue(statement js.Stmt) bool {
	switch s := statement.(type) {
	case *js.ExportDefault:
		return true
	case *js.ExportAll:
		return !s.TypeOnly || s.As == nil
	case *js.ExportList:
		return !s.TypeOnly
	case *js.Export:
		switch d := s.Declaration.(type) {
		case *js.Declaration:
			return !d.Ambient
		case *js.Function:
			return !d.Ambient
		case *js.Class:
			return !d.Ambient
		case *js.Enum:
			return !d.Ambient
		case *js.Namespace:
			return !d.Ambient
		}
	}
	return false
}

func (r *Reader) readMacro(m *Macro) {
	if m.Kind != DefineExpose && m.Kind != DefineSlots {
		for _, x := range m.Call.Args[:min(len(m.Call.Args), 2)] {
			if spread, ok := x.(*js.Spread); ok {
				r.fail(MacroMisuse, spread.Range, "the arguments of %s() cannot be spread: write them out", m.Kind.String())
			}
		}
	}
	switch m.Kind {
	case DefineProps:
		r.defineProps(m)
	case DefineEmits:
		r.defineEmits(m)
	case DefineModel:
		r.defineModel(m)
	case DefineSlots:
		r.defineSlots(m)
	case DefineExpose:
		r.defineExpose(m)
	case DefineOptions:
		r.defineOptions(m)
	}
}

// typeOrValue returns whichever of the two a macro is given, and refuses both together.
func (r *Reader) typeOrValue(m *Macro) (js.TypeExpr, js.Expr) {
	t, value := typeArgument(m.Call), argument(m.Call, 0)
	if t != nil && value != nil {
		r.failBeside(MacroMisuse, value.Span(), t.Span(), "%s() takes a type or an argument, and this has both: remove one", m.Kind.String())
		return t, nil
	}
	return t, value
}

func (r *Reader) defineEmits(m *Macro) {
	t, value := r.typeOrValue(m)
	if t != nil {
		members, err := r.typeResolver().Events(t)
		r.takeTypeError(err, t, "emits")
		for i := range members {
			r.c.Emits = append(r.c.Emits, Emit{memberOf(&members[i]), ViaType})
		}
	} else if value != nil && !r.c.runtimeOnly {
		r.readEmits(value, ViaValue)
	}
}

func (r *Reader) defineSlots(m *Macro) {
	if len(m.Call.Args) > 0 {
		r.fail(MacroMisuse, m.Call.Args[0].Span(), "defineSlots() takes only a type: remove the argument")
	}
	if t := typeArgument(m.Call); t != nil && !r.c.runtimeOnly {
		r.readSlots(t, ViaType)
	}
}

func (r *Reader) defineExpose(m *Macro) {
	if value := argument(m.Call, 0); value != nil && !r.c.runtimeOnly {
		r.addEntries(&r.c.Exposed, value, "expose")
	}
}

func (r *Reader) defineOptions(m *Macro) {
	if m.Declarator != nil {
		r.fail(MacroMisuse, m.Call.Callee.Span(), "defineOptions() returns nothing: make the call a statement of its own")
	}
	if m.Call.TypeArgs != nil {
		r.fail(MacroMisuse, m.Call.TypeArgs.Range, "defineOptions() takes no type: remove it")
	}
	value := argument(m.Call, 0)
	if options, ok := js.Unwrap(value).(*js.Object); ok {
		for _, part := range options.Properties {
			if p, ok := part.(*js.Property); ok {
				r.refuseMacroOption(p.Key)
			}
		}
	}
	if value != nil && !r.c.runtimeOnly {
		r.readOptions(value, false)
	}
}

// refuseMacroOption reports a key of defineOptions that has a macro of its own.
func (r *Reader) refuseMacroOption(key js.Expr) {
	name, ok := key.(*js.Ident)
	if !ok {
		return
	}
	var instead MacroKind
	switch name.Name {
	case "props":
		instead = DefineProps
	case "emits":
		instead = DefineEmits
	case "expose":
		instead = DefineExpose
	case "slots":
		instead = DefineSlots
	default:
		return
	}
	r.fail(MacroMisuse, name.Range, "%s has a macro of its own: move it from defineOptions() to %s()", name.Name, instead.String())
}
