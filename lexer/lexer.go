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
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/lexer/standin"
	"github.com/vuelex/vuelex/internal/lexer/track"
)

// Token is a piece of the source.
type Token struct {
	Range
	Kind Kind
}

// batchTokens is the size of a reader's buffer, of which a scanner fills half at a time.
const batchTokens = 512

// mostTokens keeps Tokens within the default limit on memory. The tokens of a tag are
// held until its end, in a buffer that doubles, and each open element takes about as much as one.
const mostTokens = 1 << 21

// Tokens returns the tokens of src. Any bytes will do; package tree reports what is wrong with them.
func Tokens(src string, opts Options) iter.Seq[Token] {
	// This is kept small, with one call of yield, so that Go inlines it and the caller's loop body.
	return func(yield func(Token) bool) {
		r := newReader(src, &opts)
	batches:
		for !r.done {
			for _, t := range r.next() {
				if !yield(Token{Range{Start: int32(t.Start), End: int32(t.End)}, Kind(t.Kind)}) {
					break batches
				}
			}
		}
		readers.Return(r, len(src))
	}
}

// reader gives the tokens of either dialect in batches.
type reader struct {
	vue3    track.Tracker
	vue2    vue2Reader
	dialect Dialect
	size    int // of the input
	done    bool
	memory  [batchTokens]vue3.Token
}

var readers slab.Pool[reader]

func newReader(src string, opts *Options) *reader {
	r := readers.Borrow()
	r.dialect, r.size, r.done = opts.Dialect, len(src), false
	if r.dialect == Vue2 {
		r.vue2.start(src)
		return r
	}
	config := track.Config{Mode: opts.Mode, Namespace: opts.Namespace, Delimiters: opts.Delimiters, IsVoidTag: opts.IsVoidTag}
	config.TokensOnly, config.Tokenizer = true, (*standin.Tokenizer)(opts.Tokenizer)
	r.vue3.Reset(src, &config)
	return r
}

func (r *reader) next() []vue3.Token {
	batch, fits := r.memory[:0], true
	switch {
	case r.size > math.MaxInt32:
		batch, r.done = append(batch, vue3.Token{Kind: vue3.Kind(TooLarge)}), true
	case r.dialect == Vue2:
		batch, r.done = r.vue2.next(batch)
		fits = len(batch) < mostTokens
	default:
		batch, fits = r.vue3.Fill(batch, batchTokens/2, mostTokens)
		r.done = r.vue3.Scanner.Done()
	}
	if !fits {
		batch, r.done = append(r.memory[:0], vue3.Token{Kind: vue3.Kind(TooLarge), Start: batch[0].Start, End: r.size}), true
	}
	return batch
}
