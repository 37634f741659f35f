package report

import "github.com/vuelex/vuelex/tree"

// NewWithCause is New for errors of which the first may explain the others. That one stays first.
func NewWithCause(name, source string, errors, warnings tree.ErrorList) File {
	if len(errors.Diagnostics) == 0 {
		return New(name, source, errors, warnings)
	}
	f := New(name, source, tree.ErrorList{Diagnostics: errors.Diagnostics[:1]}, warnings)
	errors.Diagnostics = errors.Diagnostics[1:]
	rest := New(name, source, errors, tree.ErrorList{}).errors
	f.errors.Diagnostics, f.errors.Omitted = append(f.errors.Diagnostics, rest.Diagnostics...), rest.Omitted
	return f
}
