package report

import (
	"slices"

	"github.com/vuelex/vuelex/tree"
)

// NewWithCause is New for errors of which the first may explain the others. That one stays first.
func NewWithCause(name, source string, errors, warnings tree.ErrorList) File {
	return newWithFirst(min(len(errors.Diagnostics), 1), name, source, errors, warnings)
}

// NewWithMarkupFirst is New for the errors of Vue 3's compiler, which start with
// those of the markup. If something is left open there, they stay before those of other blocks.
func NewWithMarkupFirst(name, source string, errors, warnings tree.ErrorList) File {
	n := 0
	for i, d := range errors.Diagnostics {
		if slices.Contains([]tree.Code{
			tree.MissingQuote, tree.MissingTagEnd, tree.MissingInterpolationEnd, tree.MissingCommentEnd, tree.MissingEndTag, tree.StrayEndTag,
		}, d.Code) {
			n = i + 1
		}
	}
	return newWithFirst(n, name, source, errors, warnings)
}

// newWithFirst keeps the first n errors before the others.
func newWithFirst(n int, name, source string, errors, warnings tree.ErrorList) File {
	if n == 0 {
		return New(name, source, errors, warnings)
	}
	f := New(name, source, tree.ErrorList{Diagnostics: errors.Diagnostics[:n]}, warnings)
	errors.Diagnostics = errors.Diagnostics[n:]
	rest := New(name, source, errors, tree.ErrorList{}).errors
	f.errors.Diagnostics, f.errors.Omitted = append(f.errors.Diagnostics, rest.Diagnostics...), rest.Omitted
	return f
}
