package scan

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Input is a scanner's text, and its place in that.
type Input struct {
	_ noCopy

	Src             string
	Start, Pos      int // the section: consumed and not yet emitted
	Held, HeldStart int // the mark, in the buffer of tokens and in Src
	Done, Yielded   bool

	// More says that the input may go on after Src. A rule whose outcome depends
	// on that does not fire: the scan stops before it, and sets Waiting.
	More, Waiting bool
	// Awaited is the run that has reached the end of Src, as an index of Machine.Runs from 1; or 0.
	Awaited int
	// Base is the offset of Src in a stream.
	Base int

	automaton *DFA // that has reached the end of Src, if any
	state     int  // of the automaton
	reference bool // the digits of a character reference have reached it

	lines    lineCounter
	index    *lineIndex
	prefixes *[]prefix
}

// noCopy makes go vet report a copy of a scanner, which would share its stacks with the original.
type noCopy struct{}

func (*noCopy) Lock()   {}
func (*noCopy) Unlock() {}

// Reset starts over on all of src.
func (in *Input) Reset(src string) {
	in.Src, in.Start, in.Pos, in.Held, in.HeldStart = src, 0, 0, 0, 0
	in.Done, in.Yielded = false, false
	in.lines, in.index, in.prefixes = lineCounter{}, nil, nil
}

// Seek goes on from an offset, with an empty section.
func (in *Input) Seek(offset int) {
	in.Pos = min(max(offset, 0), len(in.Src))
	in.Start, in.Done = in.Pos, false
}

// String returns bytes as a string without a copy.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Machine is a generated scanner, as streams, snapshots and documents drive it.
type Machine[T any] struct {
	Input   *Input
	Window  *Window // or nil
	Scan    func([]T) []T
	Memory  func(*Codec) // visits all that decides how a scan goes on, but for Input
	Forget  func()       // drops what the scanner has noted about offsets
	Holding func() bool  // whether a waiting scanner holds tokens; nil if it never does
	Depth   func() int   // the length of its stacks and queues; nil if it has none
	Runs    []Run

	// Captures says that registers point into the input.
	Captures bool
}

// Run is a part of a rule that can read any number of characters.
type Run struct {
	Spans []rune // the characters that it takes, as for Char
	Until string // or else the text that ends it
}

func (m *Machine[T]) holding() bool { return m.Holding != nil && m.Holding() }

// resume lets a scan go on whose Src has grown.
func (m *Machine[T]) resume() {
	in := m.Input
	in.Waiting, in.Awaited, in.automaton, in.reference = false, 0, nil, false
	if m.Window != nil {
		m.Window.End = 0
	}
}

// drop moves the start of Src forward, to where nothing before it is needed.
func (m *Machine[T]) drop(n int) {
	in := m.Input
	in.Src, in.Start, in.Pos, in.HeldStart, in.prefixes = in.Src[n:], in.Start-n, in.Pos-n, max(in.HeldStart-n, 0), nil
	m.Forget()
}

// stillWaits reports whether what has reached the offset seen also takes all of Src
// after it. To try the rule again at each read would be quadratic in a token's length.
func (m *Machine[T]) stillWaits(seen int) bool {
	in := m.Input
	switch {
	case in.automaton != nil:
		at := place{seen, in.state}
		for at.offset < len(in.Src) && at.state != 0 {
			at = in.automaton.step(in.Src, at)
		}
		in.state = at.state
		return in.automaton.goesOn(at.state)
	case in.reference:
		return strings.TrimLeft(in.Src[seen:], referenceDigits[in.state]) == ""
	case in.Awaited == 0:
		return false
	}
	run := m.Runs[in.Awaited-1]
	if run.Until != "" {
		return !strings.Contains(in.Src[max(seen-len(run.Until)+1, 0):], run.Until)
	}
	for n := 0; n >= 0; n = Char(in.Src[seen:], run.Spans) {
		seen += n
	}
	return seen == len(in.Src)
}

// referenceDigits are those of a decimal and of a hexadecimal character reference.
var referenceDigits = [...]string{"0123456789", "0123456789abcdefABCDEF"}

// InCharRef reports whether Src ends before it shows if, or how far, the "&" at an offset is a character reference.
func (in *Input) InCharRef(at int) bool {
	const longestName = len("CounterClockwiseContourIntegral")
	digits, numeric := strings.CutPrefix(in.Src[at+1:], "#")
	if !numeric {
		isAlphanumeric := func(r rune) bool { return '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' }
		return len(digits) <= longestName && strings.TrimLeftFunc(digits, isAlphanumeric) == ""
	}
	base := 0
	if digits != "" && digits[0]|0x20 == 'x' {
		base, digits = 1, digits[1:]
	}
	in.reference, in.state = strings.TrimLeft(digits, referenceDigits[base]) == "", base
	return in.reference
}

// wholeChars returns the length of s without a character whose last bytes have yet to come.
func wholeChars(s string) int {
	for i := len(s) - 1; i >= 0 && i > len(s)-utf8.UTFMax; i-- {
		if !utf8.RuneStart(s[i]) {
			continue
		}
		if !utf8.FullRuneInString(s[i:]) {
			return i
		}
		break
	}
	return len(s)
}
