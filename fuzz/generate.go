package fuzz

import (
	"iter"
	"slices"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// Templates generates an Input that is a template without errors, in its markup
// or its expressions. Its options vary too. It shrinks to smaller such templates.
func Templates(dialect lexer.Dialect) gopter.Gen { return wellFormed(dialect, tree.HTML) }

// Components is like Templates, for whole .vue files.
func Components(dialect lexer.Dialect) gopter.Gen { return wellFormed(dialect, tree.SFC) }

// choicesPerSize scales gopter's size, which is 100 at most by default, to a few hundred bytes of source.
const choicesPerSize = 3

func wellFormed(dialect lexer.Dialect, mode tree.Mode) gopter.Gen {
	return fromChoices(func(c choices) Input { return write(c, dialect, mode) })
}

func fromChoices(write func(choices) Input) gopter.Gen {
	return func(p *gopter.GenParameters) *gopter.GenResult {
		c := make(choices, 8+choicesPerSize*p.Rng.Intn(max(p.MaxSize, 0)+1))
		for i := 0; i < len(c); i += 8 { // Rng.Read is not safe for gopter's workers
			for k, bits := i, p.Rng.Uint64(); k < min(i+8, len(c)); k, bits = k+1, bits>>8 {
				c[k] = byte(bits)
			}
		}
		return gopter.NewGenResult(write(c), shrinker(func(in Input) iter.Seq[Input] { return simpler(in, write) }))
	}
}

// simpler yields the well-formed inputs that fewer or smaller choices give, if they are shorter.
func simpler(in Input, write func(choices) Input) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		if in.origin == nil {
			return
		}
		from := in.origin.choices
		try := func(c choices) bool {
			next := write(c)
			return len(next.Source) >= len(in.Source) || yield(next)
		}
		for start, end := range cuts(len(from)) {
			zeroed := slices.Clone(from)
			clear(zeroed[start:end])
			if !try(slices.Concat(from[:start], from[end:])) || !try(zeroed) {
				return
			}
		}
	}
}

// smaller yields an input without each of its options, and without parts of its source.
func smaller(in Input) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for i := range setOptions(&in.Options) {
			next := in
			setOptions(&next.Options)[i].clear()
			if !yield(next) {
				return
			}
		}
		var offsets []int
		for offset := range in.Source {
			offsets = append(offsets, offset)
		}
		offsets = append(offsets, len(in.Source))
		for start, end := range cuts(len(offsets) - 1) {
			next := in
			next.Source, next.origin = in.Source[:offsets[start]]+in.Source[offsets[end]:], nil
			if !yield(next) {
				return
			}
		}
	}
}

// cuts yields parts of a sequence of length n to leave out: halves, quarters and so on, and then all short ones.
func cuts(n int) iter.Seq2[int, int] {
	const short = 8
	return func(yield func(int, int) bool) {
		for size := n; size > 0; {
			step, next := size, max(size/2, short)
			if size <= short {
				step, next = 1, size-1
			}
			for end := n; end >= size; end -= step {
				if !yield(end-size, end) {
					return
				}
			}
			size = next
		}
	}
}

// shrinker hands gopter the candidates in growing batches, as it mostly takes an
// early one and cannot stop an iterator.
func shrinker(candidates func(Input) iter.Seq[Input]) gopter.Shrinker {
	return func(value any) gopter.Shrink {
		var made []Input
		taken := 0
		return func() (any, bool) {
			if taken == len(made) {
				made = nil
				for in := range candidates(value.(Input)) {
					if made = append(made, in); len(made) > 4*taken+8 {
						break
					}
				}
			}
			if taken == len(made) {
				return nil, false
			}
			taken++
			return made[taken-1], true
		}
	}
}
