package compiler

import (
	"errors"
	"slices"

	"github.com/vuelex/vuelex/tree"
)

// explain takes the error of a parse, and parses again with recovery to find the
// typing mistakes behind it. If there are none, it returns the same error.
func explain[T any](t *templateStages, parse func(string, tree.Options) (*T, error), src string, opts tree.Options, faults error) (mistyped bool, _ error) {
	var vue, meant *tree.ErrorList
	if !errors.As(faults, &vue) {
		return false, faults
	}
	opts.Recover, opts.CheckExpression = true, func(src string, code tree.Piece, place tree.Place) (*tree.Diagnostic, error) {
		_, fault, refusal := t.code.Parse(src, code, place) // which adds nothing to the table
		return fault, refusal
	}
	_, err := parse(src, opts)
	if !errors.As(err, &meant) || slices.Equal(meant.Diagnostics, vue.Diagnostics) {
		return false, faults
	}
	return true, err
}
