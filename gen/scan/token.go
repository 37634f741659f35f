package scan

import (
	"strconv"

	"github.com/vuelex/vuelex/internal/base/word"
)

// Number is a generated package's type Kind, Fault or State.
type Number interface{ ~uint8 | ~uint16 }

// Token is a generated package's type of that name.
type Token[K Number] interface {
	~struct {
		Kind       K
		Start, End int
	}
}

// Error is a generated package's type of that name.
type Error[F Number] interface {
	~struct {
		Fault                    F
		Start, End, Line, Column int
	}
}

// A type parameter has no fields, so tokens and errors are converted to these.
type (
	token[K Number] struct {
		Kind       K
		Start, End int
	}
	fault[F Number] struct {
		Fault                    F
		Start, End, Line, Column int
	}
)

func shifted[K Number, T Token[K]](t T, by int) T {
	moved := token[K](t)
	moved.Start += by
	moved.End += by
	return T(moved)
}

// Name returns the text of a constant that counts from 1, or else its type and number.
func Name(texts []string, typeName string, n int) string {
	if n < 1 || n > len(texts) {
		return typeName + "(" + strconv.Itoa(n) + ")"
	}
	return texts[n-1]
}

// Numbers returns the first n constants of a type that counts from 1.
func Numbers[N Number](n int) []N {
	list := make([]N, n)
	for i := range list {
		list[i] = N(i + 1)
	}
	return list
}

// Queue has the tokens that are scanned and not yet given: those from Head on.
type Queue[T any] struct {
	Tokens []T
	Head   int
}

// queueTokens is the size of a Queue's first buffer.
const queueTokens = 128

// Empty reports whether all tokens have been given.
func (q *Queue[T]) Empty() bool { return q.Head >= len(q.Tokens) }

// Clear drops the tokens.
func (q *Queue[T]) Clear() { q.Head = len(q.Tokens) }

// Drain moves the tokens to the end of buf.
func (q *Queue[T]) Drain(buf []T) []T {
	buf = append(buf, q.Tokens[q.Head:]...)
	q.Clear()
	return buf
}

// Room returns the buffer into which Scan is to put the next Tokens. Scan stops
// when that is half full, so to get one token and no batch, it starts just short of that.
func (q *Queue[T]) Room(batch bool) []T {
	if q.Tokens == nil {
		q.Tokens = make([]T, 0, queueTokens)
	}
	q.Head = 0
	if !batch {
		q.Head = (cap(q.Tokens) - 1) / 2
	}
	q.Tokens = q.Tokens[:q.Head]
	return q.Tokens
}

// Word is a slot in a hash table of keywords. Its key has up to seven bytes of
// the word, and above them its length. A Kind of 0 leaves the word to a switch.
type Word struct {
	Key  uint64
	Kind int
}

// Head returns the first eight bytes of s, from which a key is made.
func Head(s string) uint64 { return word.Load(s) }

// KeyMasks has the bits of a word that go into its key, by its length modulo 16.
var KeyMasks = [16]uint64{0, 1<<8 - 1, 1<<16 - 1, 1<<24 - 1, 1<<32 - 1, 1<<40 - 1, 1<<48 - 1, seven, seven, seven, seven, seven, seven, seven, seven, seven}

const seven = 1<<56 - 1
