// Package lexer splits a Vue template or component into tokens, and converts
// between byte offsets, lines and columns.
//
// The tokens tile the input: each starts where the one before it ends, and none
// is empty. They are the tokens from which package tree builds.
package lexer

import (
	"iter"
	"math"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/track"
)

// Token is a piece of the source.
type Token struct {
	Range
	Kind Kind
}

// batchTokens is how many tokens fit on the stack. Only a tag with more needs the heap.
const batchTokens = 256

// Tokens returns the tokens of src. Any bytes will do; package tree reports what is wrong with them.
func Tokens(src string, opts Options) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		switch {
		case len(src) > math.MaxInt32:
			yield(Token{Kind: TooLarge})
		case opts.Dialect == Vue2:
			vue2Tokens(src, yield)
		default:
			vue3Tokens(src, opts, yield)
		}
	}
}

func vue3Tokens(src string, opts Options, yield func(Token) bool) {
	var (
		tracker track.Tracker
		memory  [batchTokens]vue3.Token
	)
	tracker.Reset(src, track.Config{
		Base: opts.Mode == Base, SFC: opts.Mode == SFC, Namespace: track.Namespace(opts.Namespace),
		Open: opts.Delimiters.Open, Close: opts.Delimiters.Close, IsVoidTag: opts.IsVoidTag,
	})
	for batch := memory[:0]; !tracker.Scanner.Done(); {
		batch = tracker.Next(batch)
		for _, t := range batch {
			if !yield(Token{Range{int32(t.Start), int32(t.End)}, Kind(t.Kind)}) {
				return
			}
		}
	}
}
