// Package given completes the options that a caller gives along with a tree.
package given

import (
	"cmp"

	"github.com/vuelex/vuelex/tree"
)

// Options returns opts, with each zero field as it was when root was parsed.
func Options(root *tree.Root, opts tree.Options) tree.Options {
	parsed := root.Options()
	fill(&opts.Mode, parsed.Mode)
	fill(&opts.Whitespace, parsed.Whitespace)
	fill(&opts.Comments, parsed.Comments)
	fill(&opts.Namespace, parsed.Namespace)
	fill(&opts.Delimiters, parsed.Delimiters)
	fill(&opts.BlocksOnly, parsed.BlocksOnly)
	fill(&opts.Tokenizer, parsed.Tokenizer)
	fill(&opts.Recover, parsed.Recover)

	fill(&opts.Limits.InputBytes, parsed.Limits.InputBytes)
	fill(&opts.Limits.ElementDepth, parsed.Limits.ElementDepth)
	fill(&opts.Limits.ExpressionDepth, parsed.Limits.ExpressionDepth)
	fill(&opts.Limits.Diagnostics, parsed.Limits.Diagnostics)
	fill(&opts.Limits.MemoryBytes, parsed.Limits.MemoryBytes)

	fillPredicate(&opts.IsCustomElement, parsed.IsCustomElement)
	fillPredicate(&opts.IsNativeTag, parsed.IsNativeTag)
	fillPredicate(&opts.IsBuiltInComponent, parsed.IsBuiltInComponent)
	fillPredicate(&opts.IsVoidTag, parsed.IsVoidTag)
	fillPredicate(&opts.IsPreTag, parsed.IsPreTag)
	fillPredicate(&opts.IsIgnoreNewlineTag, parsed.IsIgnoreNewlineTag)
	return opts
}

func fill[T comparable](field *T, otherwise T) { *field = cmp.Or(*field, otherwise) }

func fillPredicate(field *func(string) bool, otherwise func(string) bool) {
	if *field == nil {
		*field = otherwise
	}
}
