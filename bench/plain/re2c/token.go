// Package re2c holds the lexers that re2c writes from lexers.re. After a change to that, run:
//
//	re2go -i --no-generation-date lexers.re -o lexers.go
//
// They use re2c's fastest way to find the end of the input, a zero byte that the caller adds.
package re2c

// Token has the layout of a generated package's Token.
type Token struct {
	Kind       uint8
	Start, End int
}

// The kinds, in the order of the specs.
const (
	comment = iota + 1
	keyword
	name
	number
	text
	operator
	other
)
