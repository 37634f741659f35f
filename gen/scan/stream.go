package scan

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"unicode/utf8"
)

// ErrLimit is in the error of a stream that has passed MaxTokenBytes or MaxDepth.
var ErrLimit = errors.New("past a limit")

const (
	defaultLimit = 8 << 20

	// A stream's buffer starts small, as a server may have thousands.
	firstBuffer = 4 << 10
	usualBuffer = 64 << 10

	mostEmptyReads = 100
)

// Stream gives the tokens of a reader's input, the same however the reads cut it.
// It reads only when the input so far leaves the next token open.
type Stream[K Number, T Token[K]] struct {
	// MaxTokenBytes bounds a token, together with what must be read beyond it to
	// settle it, and so the memory of the stream. It starts at 8 MiB; 0 means no limit.
	MaxTokenBytes int
	// MaxDepth bounds the entries in the spec's stacks and queues, in the same way.
	MaxDepth int

	machine Machine[T]
	reader  io.Reader
	buf     []byte // starts with the machine's Src
	readErr error  // comes after the tokens that buf settles
	err     error

	queue Queue[T] // with offsets in buf
	first int      // the index at which the queue's batch began
	held  int      // how many tokens follow the queue in its array
	last  token[K] // the latest token before that batch, with offsets in the stream
	aside Input    // its text, once buf has dropped that
}

// Open starts a stream on the machine of a new scanner.
func Open[K Number, T Token[K]](s *Stream[K, T], r io.Reader, m Machine[T]) {
	s.MaxTokenBytes, s.MaxDepth, s.machine, s.reader = defaultLimit, defaultLimit, m, r
	m.Input.More = true
}

// Next returns the next token, or false at the end of the input or after an error.
func (s *Stream[K, T]) Next() (T, bool) {
	t, ok := s.Peek()
	if ok {
		s.queue.Head++
	}
	return t, ok
}

// Peek returns what Next will.
func (s *Stream[K, T]) Peek() (t T, ok bool) {
	if s.queue.Empty() && !s.fill(false) {
		return t, false
	}
	return shifted[K](s.queue.Tokens[s.queue.Head], s.machine.Input.Base), true
}

// All returns the remaining tokens. It is faster than Next, as it scans in batches. A loop that breaks loses none.
func (s *Stream[K, T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for q, in := &s.queue, s.machine.Input; uint(q.Head) < uint(len(q.Tokens)) || s.fill(true); {
			t := token[K](q.Tokens[q.Head])
			q.Head++
			if !yield(T(token[K]{t.Kind, t.Start + in.Base, t.End + in.Base})) {
				return
			}
		}
	}
}

// Err returns what ended the stream early: the reader's own error, or one that
// has ErrLimit. Faults in the input end nothing, and are listed in Errors.
func (s *Stream[K, T]) Err() error { return s.err }

// Text returns a copy of a token's text. A stream keeps the text of the latest
// token and of the one that Peek shows. Asking for one that is gone ends the stream with an error.
func (s *Stream[K, T]) Text(t T) string { return string(s.AppendText(nil, t)) }

// AppendText appends a token's text to buf.
func (s *Stream[K, T]) AppendText(buf []byte, t T) []byte {
	start, end := token[K](t).Start, token[K](t).End
	if in := s.find(start, end); in != nil {
		return append(buf, in.Src[start-in.Base:end-in.Base]...)
	}
	return buf
}

// Position returns the line and column of an offset, in a token for which Text works.
func (s *Stream[K, T]) Position(offset int) Position {
	if in := s.find(offset, offset); in != nil {
		return in.Locate(offset - in.Base)
	}
	return Position{}
}

// find returns the Input that has some bytes.
func (s *Stream[K, T]) find(start, end int) *Input {
	for _, in := range [...]*Input{s.machine.Input, &s.aside} {
		if in.Base <= start && start <= end && end <= in.Base+len(in.Src) {
			return in
		}
	}
	if s.err == nil {
		s.err = fmt.Errorf("the stream no longer has byte %d: ask for a token's text and position before you take the next", start)
	}
	return nil
}

// fill scans until the queue has a token, and reports whether it has.
func (s *Stream[K, T]) fill(batch bool) bool {
	q, in := &s.queue, s.machine.Input
	if q.Head > s.first {
		s.last = token[K](shifted[K](q.Tokens[q.Head-1], in.Base))
	}
	for q.Empty() && s.err == nil && !in.Done && (!in.Waiting || s.feed()) {
		s.scan(batch)
	}
	return !q.Empty()
}

// scan runs the machine once, and queues the tokens that it does not hold.
func (s *Stream[K, T]) scan(batch bool) {
	q, in := &s.queue, s.machine.Input
	tokens := q.Tokens[:q.Head+s.held]
	if s.held == 0 || q.Head > s.first { // held tokens move only once
		held := tokens[q.Head:]
		tokens, in.Held = append(q.Room(batch), held...), q.Head
	}
	tokens, s.first = s.machine.Scan(tokens), q.Head
	ready := len(tokens)
	if in.Waiting && s.machine.holding() {
		ready = min(max(in.Held, q.Head), ready)
	}
	q.Tokens, s.held = tokens[:ready], len(tokens)-ready

	if s.MaxTokenBytes <= 0 || len(in.Src) <= s.MaxTokenBytes {
		return
	}
	for i, t := range q.Tokens[q.Head:] {
		if t := token[K](t); t.End-t.Start > s.MaxTokenBytes {
			q.Tokens, s.err = q.Tokens[:q.Head+i], s.tooLong(t.Start)
			return
		}
	}
}

func (s *Stream[K, T]) tooLong(start int) error {
	return fmt.Errorf("%v: the token here is %w: it does not end within %d bytes (MaxTokenBytes)", s.machine.Input.Locate(start), ErrLimit, s.MaxTokenBytes)
}

// needed returns the offset in buf of the first byte that the machine may still put into a token.
func (s *Stream[K, T]) needed() int {
	in := s.machine.Input
	if s.machine.holding() {
		return min(in.Start, in.HeldStart)
	}
	return in.Start
}

// feed gives a waiting machine the input with which it can go on, or sets err.
func (s *Stream[K, T]) feed() bool {
	m, in := &s.machine, s.machine.Input
	if m.Depth != nil && s.MaxDepth > 0 && m.Depth() > s.MaxDepth {
		s.err = fmt.Errorf("%v: the nesting here is %w: it is deeper than %d (MaxDepth)", in.Locate(in.Pos), ErrLimit, s.MaxDepth)
	}
	for s.err == nil {
		// The machine never sees more than the limit allows, so the outcome does not depend on the reads.
		src, needed := String(s.buf), s.needed()
		limited := s.MaxTokenBytes > 0 && len(src)-needed-utf8.UTFMax > s.MaxTokenBytes
		if limited {
			src = src[:needed+s.MaxTokenBytes+utf8.UTFMax]
		}
		in.More = limited || s.readErr != io.EOF //nolint:errorlint // a wrapped EOF is a failure
		if in.More {
			src = src[:wholeChars(src)]
		}
		if seen := len(in.Src); len(src) > seen || !in.More {
			in.Src = src
			if !in.More || !m.stillWaits(seen) {
				m.resume()
				return true
			}
		}
		switch {
		case limited:
			s.err = s.tooLong(needed)
		case s.readErr != nil:
			s.err = s.readErr
		default:
			s.read()
		}
	}
	return false
}

// read adds at least one byte to buf, or sets readErr.
func (s *Stream[K, T]) read() {
	if len(s.buf) == cap(s.buf) {
		s.makeRoom()
	}
	if s.machine.Input.Base > math.MaxInt-cap(s.buf) {
		s.readErr = fmt.Errorf("the stream is %w: its offsets do not fit an int", ErrLimit)
		return
	}
	for range mostEmptyReads {
		free := s.buf[len(s.buf):cap(s.buf)]
		n, err := s.reader.Read(free)
		if n < 0 || n > len(free) {
			n, err = 0, fmt.Errorf("the reader says that it has put %d bytes into %d", n, len(free))
		}
		s.buf, s.readErr = s.buf[:len(s.buf)+n], err
		if n > 0 || err != nil {
			return
		}
	}
	s.readErr = io.ErrNoProgress
}

// makeRoom drops the bytes that are no longer needed, and leaves at least half of buf free.
func (s *Stream[K, T]) makeRoom() {
	m, in, n := &s.machine, s.machine.Input, s.needed()
	if start := s.last.Start - in.Base; 0 <= start && start < n {
		s.aside.Src, s.aside.Base, s.aside.lines = String(slices.Clone(s.buf[start:s.last.End-in.Base])), s.last.Start, in.linesFrom(start)
	}
	in.lines = in.linesFrom(n)
	in.Base += n
	m.drop(n)
	held := s.queue.Tokens[s.queue.Head : s.queue.Head+s.held]
	for i, t := range held {
		held[i] = shifted[K](t, -n)
	}

	rest := s.buf[n:]
	size := max(2*len(rest), min(2*cap(s.buf), usualBuffer), firstBuffer)
	if size > cap(s.buf) || size < cap(s.buf)/4 || m.Captures { // a register's text must never change
		s.buf = make([]byte, 0, size)
	}
	s.buf = append(s.buf[:0], rest...)
	in.Src = String(s.buf[:len(in.Src)])
}
