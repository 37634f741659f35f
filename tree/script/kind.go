package script

import "fmt"

// BindingKind says how a template reaches a name that the component's scripts
// declare. The zero value stands for a name of which nothing is known.
type BindingKind uint8

// The kinds of binding.
const (
	BindingData               BindingKind = iota + 1 // returned from data()
	BindingProps                                     // a prop
	BindingPropsAliased                              // a prop that is destructured under another name
	BindingSetupLet                                  // a variable that may be assigned, and may hold a ref
	BindingSetupConst                                // a constant that is never a ref
	BindingSetupReactiveConst                        // a constant whose properties may change
	BindingSetupMaybeRef                             // a constant that may be a ref
	BindingSetupRef                                  // a constant that is a ref
	BindingOptions                                   // from another option, such as computed or inject
	BindingLiteralConst                              // a constant made of literals
)

// String returns Vue's name for the kind, such as "setup-ref", or "" for the zero value.
func (k BindingKind) String() string {
	names := [...]string{
		BindingData:               "data",
		BindingProps:              "props",
		BindingPropsAliased:       "props-aliased",
		BindingSetupLet:           "setup-let",
		BindingSetupConst:         "setup-const",
		BindingSetupReactiveConst: "setup-reactive-const",
		BindingSetupMaybeRef:      "setup-maybe-ref",
		BindingSetupRef:           "setup-ref",
		BindingOptions:            "options",
		BindingLiteralConst:       "literal-const",
	}
	if int(k) < len(names) {
		return names[k]
	}
	return ""
}

// MarshalText gives Vue's name for the kind, so that bindings look in JSON as Vue's do.
func (k BindingKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText takes Vue's name for a kind.
func (k *BindingKind) UnmarshalText(name []byte) error {
	for kind := range BindingLiteralConst + 1 {
		if kind.String() == string(name) {
			*k = kind
			return nil
		}
	}
	return fmt.Errorf("%q is no kind of binding", name)
}
