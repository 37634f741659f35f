// Package engine runs a project's JavaScript and TypeScript, with no Node.
//
// esbuild bundles a module, and goja evaluates it. Node's modules are small stand-ins
// that read files, and that can neither write one, start a program nor open a socket.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/dop251/goja"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// The limits of one call.
const (
	defaultTimeLimit = 10 * time.Second
	memoryLimit      = 1 << 30
	callDepthLimit   = 3000
)

// Options configure an Engine.
type Options struct {
	Dir       string   // the working folder
	Environ   []string // as from os.Environ
	Skip      []string // the refused functions of Node that the code is to go on without
	TimeLimit time.Duration

	// Replace, unless nil, returns the CommonJS source that stands in for a package, or "".
	// It has the variable host, as the files in the folder node do. dir is that of the importer.
	Replace func(specifier, dir string) string

	// Host has more Go functions for that variable.
	Host map[string]any
}

// An Engine is one JavaScript runtime. Calls from several goroutines take turns.
type Engine struct {
	opts Options
	turn sync.Mutex

	vm       *goja.Runtime
	host     *goja.Object
	standIns map[string]goja.Value // by source
	packages map[string]goja.Value // the files of packages that require has run
	bundles  []*bundle
	refused  []error // within the call in hand; the code may have caught what was thrown
	stopped  error   // once a limit is passed, the runtime is of no more use

	mu     sync.Mutex // for what esbuild's goroutines and other callers reach
	files  map[string]bool
	onRead func(file string)
	kept   error
}

// New returns an engine, which starts with its first call.
func New(opts Options) *Engine {
	opts.TimeLimit = cmp.Or(opts.TimeLimit, defaultTimeLimit)
	return &Engine{opts: opts, standIns: map[string]goja.Value{}, packages: map[string]goja.Value{}, files: map[string]bool{}}
}

// Files returns the files and folders that the code has read or looked for.
func (e *Engine) Files() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Sorted(maps.Keys(e.files))
}

// OnRead has a function called for each file and folder that the code reads from now on.
func (e *Engine) OnRead(f func(file string)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.onRead = f
}

func (e *Engine) note(file string) {
	e.mu.Lock()
	e.files[file] = true
	onRead := e.onRead
	e.mu.Unlock()
	if onRead != nil {
		onRead(file)
	}
}

// Import runs a module, named as in an import from the folder dir, and returns its exports.
// With names, it returns only those, and what they do not need is not run.
func (e *Engine) Import(ctx context.Context, specifier, dir string, names ...string) (*Object, error) {
	b, err := e.bundle(specifier, dir, names)
	if err != nil {
		return nil, err
	}
	exports, err := e.do(ctx, func() (goja.Value, error) { return e.evaluate(b) })
	object, _ := exports.(*Object)
	return object, err
}

// Run runs CommonJS source that has the variable host, and returns its exports.
func (e *Engine) Run(ctx context.Context, source string) (*Object, error) {
	exports, err := e.do(ctx, func() (goja.Value, error) { return e.runStandIn("vuelex", source) })
	object, _ := exports.(*Object)
	return object, err
}

// do runs JavaScript within the limits, awaits its result, and copies that.
func (e *Engine) do(ctx context.Context, run func() (goja.Value, error)) (any, error) {
	e.turn.Lock()
	defer e.turn.Unlock()
	if e.stopped != nil {
		return nil, e.stopped
	}
	if e.vm == nil {
		e.vm = goja.New()
		e.vm.SetMaxCallStackSize(callDepthLimit)
	}
	type outcome struct {
		value any
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := e.attempt(run)
		done <- outcome{value, err}
	}()

	const pause = 100 * time.Millisecond
	tick := time.NewTicker(pause)
	defer tick.Stop()
	start, heap := time.Now(), uint64(0)
	for e.stopped == nil {
		select {
		case o := <-done:
			return o.value, o.err
		case <-ctx.Done():
			e.stopped = ctx.Err()
		case <-tick.C:
			heap = cmp.Or(heap, heapSize())
			if time.Since(start) > e.opts.TimeLimit {
				e.stopped = fmt.Errorf("the code is still running at the limit of %v", e.opts.TimeLimit)
			} else if exceeds(heap + memoryLimit) {
				e.stopped = errors.New("the code has passed the limit of 1 GiB of memory")
			}
		}
	}
	e.vm.Interrupt(e.stopped)
	select {
	case o := <-done:
		if o.err != nil && ctx.Err() == nil {
			e.stopped = o.err // which has the place
		}
	case <-time.After(time.Second): // a regular expression cannot be interrupted
	}
	return nil, e.stopped
}

func heapSize() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

// exceeds reports whether the heap is past a size even without its garbage.
func exceeds(size uint64) bool {
	if heapSize() <= size {
		return false
	}
	runtime.GC()
	return heapSize() > size
}

func (e *Engine) attempt(run func() (goja.Value, error)) (result any, err error) {
	defer func() {
		switch thrown := recover().(type) { // outside a function, such as in a getter, goja throws by a panic
		case nil:
		case error:
			err = thrown
		default:
			err = fmt.Errorf("%v", thrown)
		}
		if len(e.refused) > 0 {
			result, err, e.refused = nil, errors.Join(e.refused...), nil
		} else if err != nil {
			err = e.explain(err)
		}
	}()
	if e.host == nil {
		e.host = e.newHost()
		if _, err := e.builtin("globals"); err != nil {
			return nil, err
		}
	}
	value, err := run()
	if err == nil {
		value, err = e.await(value)
	}
	if err != nil {
		return nil, err
	}
	return (&copier{engine: e, seen: map[*goja.Object]any{}}).copy(value, nil, 0), nil
}

// await returns what a promise comes to. Timers fire in their order, without their delay.
func (e *Engine) await(value goja.Value) (goja.Value, error) {
	object, ok := value.(*goja.Object)
	if !ok || !isPromise(object) {
		return value, nil
	}
	promise, _ := object.Export().(*goja.Promise)
	nextTimer, _ := goja.AssertFunction(e.host.Get("nextTimer"))
	for promise.State() == goja.PromiseStatePending {
		fired, err := nextTimer(nil)
		if err != nil {
			return nil, err
		}
		if !fired.ToBoolean() {
			return nil, &plugin.Error{Text: "the code waits for a promise that nothing will settle"}
		}
	}
	if promise.State() == goja.PromiseStateRejected {
		return nil, rejection{promise.Result()}
	}
	return promise.Result(), nil
}
