package fuzz_test

import (
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/sfc"
)

// The compiler is the judge here, since package edit has checks of its own.
func TestEditsAddNoSyntaxError(t *testing.T) {
	splinters := []string{"", "a", " ", "+", "((", ")", "}", "{", "'", `"`, "`", ";", ":", "/*", "['k']", " as T", "=>", "\n", "&amp;", "@"}
	applied, refused := 0, 0
	holds(t, fuzz.CompilableComponents(), func(in fuzz.Input) error {
		component, _ := sfc.Parse(in.Source, in.Options)
		before := syntaxErrorsOf(in.Source, in.Options)
		if component == nil || before != nil {
			return nil
		}
		places := editablePlaces(component.Root)
		hash := fnv.New64()
		hash.Write([]byte(in.Source))
		random := rand.New(rand.NewPCG(hash.Sum64(), 0)) // the same for an input, so that it shrinks
		for range min(len(places), 20) {
			r := places[random.IntN(len(places))]
			r.Start += random.Int32N(r.End - r.Start + 1)
			r.End = min(r.Start+random.Int32N(4), r.End)
			text := splinters[random.IntN(len(splinters))]
			editor := edit.New(component.Root, tree.Options{})
			editor.ReplaceRange(r, text)
			edited, err := editor.Apply()
			if err != nil {
				refused++
				continue
			}
			applied++
			if found := syntaxErrorsOf(edited, in.Options); found != nil {
				return fmt.Errorf("%q at %v gives %q with %v", text, r, edited, found)
			}
		}
		return nil
	})
	t.Logf("%d edits were applied, and %d refused", applied, refused)
	if applied < *trials || refused < *trials {
		t.Error("that is too few to prove much")
	}
}

// editablePlaces returns the texts, which include scripts and styles, and all expressions, names and values.
func editablePlaces(root *tree.Root) (places []tree.Range) {
	for node := range tree.Preorder(root) {
		switch n := node.(type) {
		case *tree.Text:
			places = append(places, n.Range, n.Range, n.Range)
		case *tree.Interpolation:
			places = append(places, n.Expression.Range)
		case *tree.Attribute:
			places = append(places, n.NameRange(), n.ValueRange)
		}
	}
	return places
}

func syntaxErrorsOf(src string, opts tree.Options) (found []tree.Diagnostic) {
	result, err := compiler.Component(src, compiler.Options{CheckOnly: true, Delimiters: opts.Delimiters})
	var list *tree.ErrorList
	if !errors.As(err, &list) {
		list = new(tree.ErrorList)
	}
	if result != nil {
		list.Diagnostics = append(list.Diagnostics, result.Warnings...)
	}
	for _, d := range list.Diagnostics {
		if slices.Contains([]tree.Code{
			tree.InvalidExpression, js.InvalidScript, compiler.InvalidStyle, "malformed-for",
			tree.MissingEndTag, tree.MissingQuote, tree.MissingTagEnd, tree.MissingInterpolationEnd, tree.MissingArgumentEnd,
			tree.DuplicateAttribute, tree.BadAttributeName, tree.BadUnquotedValue,
		}, d.Code) {
			found = append(found, d)
		}
	}
	return found
}
