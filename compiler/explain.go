package compiler

import (
	"errors"
	"slices"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

// explain takes the error of a parse, and parses again with recovery to find the
// typing mistakes behind it. If that tells no more, it returns nil and the same error.
// The code in what it returns is not in t.code, so no plan can be made of it.
func explain[T any](t *templateStages, parse func(string, tree.Options) (*T, error), src string, opts tree.Options, faults error) (*T, error) {
	var vue, meant *tree.ErrorList
	if !errors.As(faults, &vue) {
		return nil, faults
	}
	opts.Recover, opts.CheckExpression = true, func(src string, code tree.Piece, place tree.Place) (*tree.Diagnostic, error) {
		_, fault, refusal := t.code.Parse(src, code, place) // which adds nothing to the table
		return fault, refusal
	}
	recovered, err := parse(src, opts)
	if !errors.As(err, &meant) || slices.Equal(meant.Diagnostics, vue.Diagnostics) {
		return nil, faults
	}
	return recovered, err
}

// hasGuessedBlock reports whether recovery had to guess where a block other than the template starts or ends.
func hasGuessedBlock(blocks *sfc.Descriptor) bool {
	return slices.ContainsFunc(blocks.Root.Children, func(n tree.Node) bool {
		e, ok := n.(*tree.Element)
		return ok && e.Tag != "template" && (e.Damaged || slices.ContainsFunc(e.Attrs, func(a tree.Attribute) bool { return a.Damaged }))
	})
}
