// Package batch runs a task over files and folders on all cores. The output
// comes in the order of the arguments, and memory does not grow with their number.
package batch

import (
	"bufio"
	"bytes"
	"io"
	"runtime"
	"sync"
)

// backlog is how many paths are found ahead of the workers. Once it is full,
// every file costs a switch between threads.
const backlog = 4096

// A Task handles one file.
type Task func(File) error

// File is what a Task gets.
type File struct {
	Name   string
	Source string // valid only until the task returns
	Out    io.Writer

	// A task that needs more than Share bytes of memory calls WaitForMore, which
	// blocks until the files before it are done. So one file at a time is large,
	// and each can have the whole limit, whatever its neighbours are.
	Share       int
	WaitForMore func()
}

// largestShare bounds what a worker keeps from one file to the next.
const largestShare = 64 << 20

// The part of MaxMemory that all the workers' shares make up, and that all held output does.
const (
	sharesPart = 8
	outputPart = 16
)

// Batch is what a run needs.
type Batch struct {
	Stdin     io.Reader // read for the path "-"
	Out       io.Writer
	MaxBytes  int // a larger file is refused with tree.ErrLimit
	MaxMemory int // what the files in hand divide among them

	// NewTask is called for each worker, so a task can reuse memory between files.
	NewTask func() Task

	// Done gets each file's outcome, after its output and one call at a time:
	// the error of the task, or why the file could not be read. A function that
	// writes elsewhere calls flush first, to keep the two streams in order.
	Done func(name string, err error, flush func())
}

// Run handles every file named by paths or found in them. It stops early only
// if writing fails, and returns that error.
func (b *Batch) Run(paths []string) error {
	q := newQueue(bufio.NewWriterSize(b.Out, 64<<10), b.Done, min(heldBack, b.MaxMemory/outputPart/window))
	inputs := make(chan input, backlog)
	var workers sync.WaitGroup
	cores := runtime.GOMAXPROCS(0)
	for range cores {
		workers.Add(1)
		go func() {
			defer workers.Done()
			b.work(inputs, q, min(b.MaxMemory/sharesPart/cores, largestShare))
		}()
	}
	number := 0
	for in := range walk(paths) {
		if q.broken.Load() {
			break
		}
		in.number = number
		inputs <- in
		number++
	}
	close(inputs)
	workers.Wait()
	return q.out.Flush()
}

func (b *Batch) work(inputs <-chan input, q *queue, share int) {
	fresh := reader{stdin: b.Stdin, maxBytes: b.MaxBytes, maxMemory: b.MaxMemory, share: share}
	r, task, out, large := fresh, b.NewTask(), &turn{queue: q}, false
	waitForMore := func() {
		large = true
		out.wait()
	}
	for in := range inputs {
		out.begin(in.number)
		err := in.err
		if err == nil && !q.broken.Load() {
			var source string
			if source, err = r.read(in.path, out.wait); err == nil {
				err = task(File{in.path, source, out, share, waitForMore})
			}
		}
		if large || r.buf.Cap() > 2*share+bytes.MinRead {
			// Give the memory back before the next large file gets its turn.
			r, task, large = fresh, b.NewTask(), false
			runtime.GC()
		}
		out.end(in.path, err)
	}
}
