// Package types resolves the types that a component gives its macros, exactly as
// far as Vue's compiler does: to lists of props, events and slots, and to the
// constructors that a value is checked against when the code runs.
//
// Nothing is rewritten. A type is a [term]: a piece of syntax, in whatever file,
// with values for its type parameters. Three questions are asked of terms: which
// members it has (members.go), which strings it stands for (keys.go), and what
// it is at run time (runtime.go). Each remembers its answers, so that a type
// which doubles at every step costs no more than its text, and a cycle is seen.
package types

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Component is the file whose macros are resolved.
type Component struct {
	Filename string // without one, no other file is read
	Source   string
	Scripts  []*js.Module
	Limits   tree.Limits

	RuntimeOnly bool // leave out each member's Type and Doc
}

// A Resolver answers for one component, and one goroutine. Its results do not point into it.
type Resolver struct {
	Component
	project *Project
	wiring  *wiring
	own     file

	opened   map[*js.Literal]opened
	used     map[*module]bool
	read     []string
	missed   []*fault // the warnings of the question at hand
	warnings []*Error
	omitted  int // warnings past the limit

	envs     map[binding]*env
	envSlab  slab.Slab[env]
	shapes   map[shapeKey]*shape
	keyLists map[term]*keyList
	runtimes map[question]kinds

	// lenient is set while a shape is wanted only for a run-time type, as in HTMLAttributes['class'].
	// Vue then passes over a base of an interface that it cannot resolve.
	lenient bool

	depth, allowance int
	imported         int64 // the size of the modules used
	account          *budget.Account
	refusal          error
}

// Generics can make any amount of work from a few lines. So a component is
// allowed a fixed number of steps, and more for each byte that it has or imports.
const (
	baseSteps    = 1 << 18
	stepsPerByte = 2
	bytesPerStep = 64 // about the memory that a step takes

	// depthFactor times Limits.ExpressionDepth is how many types may lead one into the next.
	depthFactor = 10
)

// New returns a Resolver, which spends from the account that c.Limits carry.
// Without a project, files are read from disk and kept by no one else.
func New(project *Project, c Component) *Resolver {
	c.Limits = c.Limits.WithDefaults()
	r := &Resolver{Component: c, project: project, own: file{source: c.Source, scripts: c.Scripts}}
	r.account = budget.In(&c.Limits).Account()
	r.allow(baseSteps/stepsPerByte + len(c.Source))
	r.envSlab.Reset(16)
	r.own.index()
	return r
}

// Member is a prop, an event or a slot.
type Member struct {
	Name     string
	Optional bool
	Type     string // as written; for an event that a call signature declares, that signature
	Doc      string

	File      string   // empty for the component's own
	Range     js.Range // of its declaration, in File
	NameRange js.Range

	// Runtime, for a prop, names the constructors that Vue infers. It may hold
	// "null" and "Unknown", and it is empty for a type that no value has.
	Runtime []string
}

// Props lists the members of a type in Vue's order. An *Error comes with those
// that could be found. An error that wraps tree.ErrLimit comes alone.
func (r *Resolver) Props(t js.TypeExpr) ([]Member, error) {
	s := r.shapeOf(r.term(t))
	members := s.ordered()
	props := r.describe(members)
	names := make([]string, 0, 2*len(members))
	for i, m := range members {
		start := len(names)
		names = r.runtimeOfMember(m).appendNames(names)
		props[i].Runtime = slices.Clip(names[start:])
	}
	return r.finish(t, props, s.fault)
}

// Slots is like Props, without the constructors.
func (r *Resolver) Slots(t js.TypeExpr) ([]Member, error) {
	s := r.shapeOf(r.term(t))
	return r.finish(t, r.describe(s.ordered()), s.fault)
}

// Runtime returns what Member.Runtime has for a prop of type t. After it, see Err.
func (r *Resolver) Runtime(t js.TypeExpr) []string {
	return r.runtimeOf(r.term(t), ofValues).appendNames(nil)
}

// Err returns the error of a limit that has been passed, if any. No result counts then.
func (r *Resolver) Err() error { return r.refusal }

// Warnings lists the props and events that the types declare and Vue's compiler misses, and counts those past the limit.
func (r *Resolver) Warnings() (kept []*Error, omitted int) { return r.warnings, r.omitted }

// Files lists, sorted, the other files that the results rest on: those with
// types, and the tsconfig.json and package.json files that led to them.
func (r *Resolver) Files() []string {
	slices.Sort(r.read)
	r.read = slices.Compact(r.read)
	lists := [][]string{r.read}
	for m := range r.used {
		lists = append(lists, m.read)
	}
	return merge(lists)
}

// merge joins sorted lists into a new one. That of a barrel is long, and sorting it again for each component would cost more than its types.
func merge(lists [][]string) []string {
	if len(lists) == 1 {
		return slices.Clone(lists[0])
	}
	short, long := merge(lists[:len(lists)/2]), merge(lists[len(lists)/2:])
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) == 0 {
		return long
	}
	merged := make([]string, 0, len(short)+len(long))
	for _, name := range short {
		i, found := slices.BinarySearch(long, name)
		merged, long = append(merged, long[:i]...), long[i:]
		if !found {
			merged = append(merged, name)
		}
	}
	return append(merged, long...)
}

func (r *Resolver) term(t js.TypeExpr) term { return term{t, &r.own.top.plain} }

func (r *Resolver) finish(t js.TypeExpr, members []Member, failed *fault) ([]Member, error) {
	for _, missed := range r.missed {
		if len(r.warnings) < r.Limits.Diagnostics {
			r.warnings = append(r.warnings, r.explain(r.term(t), missed))
		} else {
			r.omitted++
		}
	}
	r.missed = nil
	switch {
	case r.refusal != nil:
		return nil, r.refusal
	case failed != nil:
		return members, r.explain(r.term(t), failed)
	}
	return members, nil
}

func (r *Resolver) describe(members []*member) []Member {
	list := make([]Member, len(members))
	for i, m := range members {
		in := m.declared.file()
		list[i] = Member{Name: m.name, Optional: m.optional, Range: m.declared.node.Span(), NameRange: m.key}
		if in != &r.own {
			list[i].File = in.path
		}
		if r.RuntimeOnly {
			continue
		}
		// One mapped type or signature can make many members, and whoever prints them repeats its text.
		list[i].Type = r.written(m)
		if i > 0 && members[i-1].declared == m.declared {
			list[i].Doc = list[i-1].Doc
		} else {
			list[i].Doc = in.doc(list[i].Range.Start)
		}
		if !r.spend((len(list[i].Type) + len(list[i].Doc)) / bytesPerStep) {
			break
		}
	}
	return list
}

// opened is the outcome of one import.
type opened struct {
	module *module
	fault  *fault
}

// open returns the module that a link points to.
func (r *Resolver) open(l *link) (*module, *fault) {
	o, ok := r.opened[l.source]
	if !ok {
		if r.opened == nil {
			r.opened, r.used = map[*js.Literal]opened{}, map[*module]bool{}
		}
		o = r.openAnew(l)
		r.opened[l.source] = o
	}
	return o.module, o.fault
}

func (r *Resolver) openAnew(l *link) opened {
	if r.Filename == "" {
		return opened{fault: unreadable(l, errNoFilename)}
	}
	if r.wiring == nil {
		if r.project == nil {
			r.project = new(Project)
		}
		r.wiring, r.own.path = r.project.wired(), r.project.System.Name(r.Filename)
	}
	found := r.wiring.finder.Find(l.file.path, l.source.Value())
	r.read = append(r.read, found.Consulted...)
	if found.Err != nil {
		return opened{fault: unreadable(l, found.Err)}
	}
	m := r.project.module(r.wiring, found.Path, r.Limits)
	if !r.used[m] {
		r.used[m] = true
		r.allow(len(m.file.source))
		r.imported += m.size
		r.refuse(checkSize(r.imported, r.Limits))
	}
	switch {
	case m.fault == nil:
	case errors.Is(m.fault.cause, tree.ErrLimit):
		r.refuse(m.fault.cause)
	case m.fault.file == nil:
		return opened{fault: unreadable(l, m.fault.cause)}
	}
	return opened{m, m.fault}
}

func (r *Resolver) allow(bytes int) {
	r.allowance = int(min(int64(r.allowance)+stepsPerByte*int64(bytes), math.MaxInt32))
}

func (r *Resolver) refuse(err error) {
	if r.refusal == nil {
		r.refusal = err
	}
}

// spend counts steps, and reports whether work may go on.
func (r *Resolver) spend(steps int) bool {
	if r.refusal == nil {
		r.account.Spend(steps * bytesPerStep)
		if r.allowance -= steps; r.allowance < 0 {
			r.refuse(fmt.Errorf("%w: the types expand to far more than their text", tree.ErrLimit))
		}
	}
	return r.refusal == nil
}

// descend reports whether work may go one level deeper. If so, ascend must follow.
func (r *Resolver) descend() bool {
	if r.depth/depthFactor >= r.Limits.ExpressionDepth {
		r.refuse(fmt.Errorf("%w: more than %d types lead one into the next", tree.ErrLimit, r.depth))
	}
	if !r.spend(1) {
		return false
	}
	r.depth++
	return true
}

func (r *Resolver) ascend() { r.depth-- }
