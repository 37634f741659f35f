// Package batch runs a task over files and folders on all cores. The output
// comes in the order of the arguments, and memory does not grow with their number.
package batch

import (
	"bufio"
	"io"
	"runtime"
	"sync"
)

// backlog is how many paths are found ahead of the workers. Once it is full,
// every file costs a switch between threads.
const backlog = 4096

// A Task handles one file. The source is valid only until it returns.
type Task func(name, source string, out io.Writer) error

// Batch is what a run needs.
type Batch struct {
	Stdin    io.Reader // read for the path "-"
	Out      io.Writer
	MaxBytes int // a larger file is refused with tree.ErrLimit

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
	q := newQueue(bufio.NewWriterSize(b.Out, 64<<10), b.Done)
	inputs := make(chan input, backlog)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			b.work(inputs, q)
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

func (b *Batch) work(inputs <-chan input, q *queue) {
	r := reader{stdin: b.Stdin, maxBytes: b.MaxBytes}
	task, out := b.NewTask(), &turn{queue: q}
	for in := range inputs {
		out.begin(in.number)
		err := in.err
		if err == nil && !q.broken.Load() {
			var source string
			if source, err = r.read(in.path, out.wait); err == nil {
				err = task(in.path, source, out)
			}
		}
		if r.buf.Cap() > 2*largeFile {
			// Give the memory back before the next large file gets its turn.
			r, task = reader{stdin: b.Stdin, maxBytes: b.MaxBytes}, b.NewTask()
			runtime.GC()
		}
		out.end(in.path, err)
	}
}
