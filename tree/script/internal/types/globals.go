package types

// A global is what Vue knows of a type that needs no declaration.
type global struct{ values, keys rule }

// A rule gives kinds. The zero value gives the unknown.
type rule struct {
	always   kinds
	argument int     // if not 0, add the kinds of this type argument, counted from 1,
	of       subject // or those of its keys,
	never    kinds   // but for this one
}

func globalType(name string) global {
	object, byName, byIndex := rule{always: isObject}, rule{always: isString}, rule{always: isString + isNumber}
	switch name {
	case "Object":
		return global{object, byName}
	case "Function":
		return global{rule{always: isFunction}, byName}
	case "Date":
		return global{rule{always: isDate}, byName}
	case "Promise":
		return global{rule{always: isPromise}, byName}
	case "Error":
		return global{rule{always: isError}, byName}
	case "Set", "ReadonlySet":
		return global{rule{always: isSet}, byName}
	case "Map", "ReadonlyMap":
		return global{rule{always: isMap}, byName}
	case "WeakSet":
		return global{rule{always: isWeakSet}, byName}
	case "WeakMap":
		return global{rule{always: isWeakMap}, byName}
	case "Array", "ReadonlyArray", "Parameters", "ConstructorParameters":
		return global{rule{always: isArray}, byIndex}
	case "String", "ArrayLike":
		return global{keys: byIndex}

	case "Uppercase", "Lowercase", "Capitalize", "Uncapitalize":
		return global{rule{always: isString}, byName}
	case "Partial", "Required", "Readonly", "Record":
		return global{object, rule{argument: 1, of: ofKeys}}
	case "Pick":
		return global{object, rule{argument: 2}}
	case "Extract":
		return global{rule{argument: 2}, rule{argument: 2}}
	case "Exclude", "OmitThisParameter":
		return global{values: rule{argument: 1}}
	case "NonNullable":
		return global{values: rule{argument: 1, never: isNull}}
	case "Omit", "InstanceType":
		return global{values: object}
	}
	return global{values: refType(name)} // for when their import cannot be followed
}

// refType returns the rule for one of Vue's types of refs, or else the zero rule.
func refType(name string) rule {
	switch name {
	case "Ref", "ShallowRef", "ComputedRef", "WritableComputedRef":
		return rule{always: isObject}
	case "MaybeRef":
		return rule{always: isObject, argument: 1}
	case "MaybeRefOrGetter":
		return rule{always: isObject + isFunction, argument: 1}
	}
	return rule{}
}

// importedRefKinds judges a type of ref that is imported from Vue, whose declaration Vue's compiler does not read.
func (r *Resolver) importedRefKinds(t term, of subject) (k kinds, ok bool) {
	name, args := plainName(t.node)
	imported := t.file().links[name]
	if imported == nil || of == ofKeys {
		return "", false
	}
	rule := refType(imported.name)
	if rule.always == "" || !isVue(imported.source.Value()) {
		return "", false
	}
	switch _, hidden := r.parameter(t); {
	case hidden:
		return "", false
	case rule.argument == 0:
		return rule.always, true
	case len(args) == 0:
		return rule.always + isUnknown, true
	}
	return rule.always.with(r.runtimeOf(t.part(args[0]), ofValues)), true
}

func isVue(module string) bool {
	return module == "vue" || module == "@vue/reactivity" || module == "@vue/runtime-core" || module == "@vue/runtime-dom"
}
