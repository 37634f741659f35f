package batch

import (
	"bufio"
	"bytes"
	"sync"
	"sync/atomic"
)

const (
	window   = 256       // how far a worker may run ahead of the file being written
	heldBack = 256 << 10 // the most output kept for a file whose turn has not come
)

// queue puts the workers' output in order. Only the worker that has the file
// numbered head writes to out.
type queue struct {
	out    *bufio.Writer
	done   func(name string, err error, flush func())
	flush  func()
	hold   int         // the most output kept for one file
	broken atomic.Bool // a write has failed

	mu       sync.Mutex
	advanced sync.Cond
	head     int
	finished [window]outcome // of the files after head, by number modulo window
}

type outcome struct {
	ready  bool
	name   string
	output []byte
	err    error
}

func newQueue(out *bufio.Writer, done func(string, error, func()), hold int) *queue {
	q := &queue{out: out, done: done, hold: hold}
	q.advanced.L = &q.mu
	q.flush = func() { _ = out.Flush() } // the writer keeps the error for its last Flush
	return q
}

// waitFor blocks until the files before number are written.
func (q *queue) waitFor(number int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.head < number {
		q.advanced.Wait()
	}
}

func (q *queue) write(p []byte) (int, error) {
	n, err := q.out.Write(p)
	if err != nil {
		q.broken.Store(true)
	}
	return n, err
}

// turn is the output of one file: held back at first, and passed through once
// the files before it are written.
type turn struct {
	*queue
	number int
	held   []byte
	come   bool
}

func (t *turn) begin(number int) {
	t.number, t.held, t.come = number, t.held[:0], false
	t.waitFor(number - window + 1)
}

// wait blocks until it is this file's turn.
func (t *turn) wait() {
	if !t.come {
		t.waitFor(t.number)
		_, _ = t.write(t.held) // the writer keeps the error for its next call
		t.held, t.come = t.held[:0], true
	}
}

func (t *turn) Write(p []byte) (int, error) {
	if !t.come && len(t.held)+len(p) <= t.hold {
		t.held = append(t.held, p...)
		return len(p), nil
	}
	t.wait()
	return t.write(p)
}

// end leaves the file's outcome in the queue, and writes all that is then due.
func (t *turn) end(name string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.number != t.head {
		t.finished[t.number%window] = outcome{true, name, bytes.Clone(t.held), err}
		return
	}
	for due := (outcome{true, name, t.held, err}); due.ready; due = t.finished[t.head%window] {
		if _, err := t.write(due.output); err == nil {
			t.done(due.name, due.err, t.flush)
		}
		t.finished[t.head%window] = outcome{}
		t.head++
	}
	t.advanced.Broadcast()
}
