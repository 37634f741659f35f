// Package setup writes a component's scripts as code that declares Main.
//
// The user's code is copied with a list of edits, and never printed from its
// tree. Package script has found all faults before, so nothing here can fail.
package setup

import (
	"slices"

	"github.com/vuelex/vuelex/compiler/internal/output"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// Main is the constant that holds the component's options.
const Main = "_sfc_main"

// Job is a component, and what its other blocks add to its script.
type Job struct {
	*script.Component
	FileName        string // the name that the file gives the component, or ""
	Production, SSR bool

	// Inline says that setup() returns the render function, and not its variables.
	Inline bool
	Render *output.Buffer // that function, or nil if there is no template

	StyleVars *output.Buffer // the properties of an object of the styles' v-bind() values, or nil
	Helpers   []string       // what those need imported from Vue

	// Uses reports whether the template uses an imported name. If it is nil, all count as used.
	Uses func(name string) bool

	Runtime string // the module that Vue is imported from
}

// A Writer reuses its memory from one component to the next. The zero value is ready.
type Writer struct {
	Job
	src     string
	out     output.Buffer // all but the import of helpers, which is known last
	edits   []output.Edit
	helpers []string
	async   bool
}

// Write appends the code to out.
func (w *Writer) Write(out *output.Buffer, job Job) {
	w.Job, w.src, w.async = job, job.Blocks.Root.Source, false
	w.out.Reset(out.Mapped())
	w.helpers = append(w.helpers[:0], job.Helpers...)
	switch {
	case w.Setup != nil:
		w.withSetup()
	case w.Script != nil:
		w.plainScript()
	default:
		w.out.Write("const " + Main + " = {}\n")
	}
	w.importHelpers(out)
	out.Append(&w.out)
}

func (w *Writer) importHelpers(out *output.Buffer) {
	if len(w.helpers) == 0 {
		return
	}
	for i, name := range w.helpers {
		out.Write(pick(i == 0, "import { ", ", "))
		out.Write(name)
		out.Write(" as _")
		out.Write(name)
	}
	out.Write(" } from ")
	out.Quote(w.Runtime)
	out.Byte('\n')
}

// need imports one of Vue's functions, which the code then knows with "_" before its name.
func (w *Writer) need(helper string) {
	if !slices.Contains(w.helpers, helper) {
		w.helpers = append(w.helpers, helper)
	}
}

// open starts the call of a helper that a bundler may drop.
func (w *Writer) open(helper string) {
	w.need(helper)
	w.write("/*@__PURE__*/_", helper, "(")
}

func (w *Writer) write(code ...string) {
	for _, part := range code {
		w.out.Write(part)
	}
}

func (w *Writer) copy(r tree.Range) { w.out.Copy(w.src, r) }

// copyValue copies an expression, with parentheses only if it needs them as one item of a list.
func (w *Writer) copyValue(x js.Expr) {
	x = js.Unparen(x)
	_, commas := x.(*js.Sequence)
	w.write(pick(commas, "(", ""))
	w.copy(x.Span())
	w.write(pick(commas, ")", ""))
}

func (w *Writer) replace(start, end int32, text string) {
	w.edits = append(w.edits, output.Edit{Range: tree.Range{Start: start, End: end}, Text: text})
}

func (w *Writer) replaceNode(n js.Node, text string) { w.replace(n.Span().Start, n.Span().End, text) }
func (w *Writer) insert(at int32, text string)       { w.replace(at, at, text) }

// removeItem removes an item of a list that has others, and one comma with it.
func removeItem[T js.Node](w *Writer, list []T, i int) {
	if i+1 < len(list) {
		w.replace(list[i].Span().Start, list[i+1].Span().Start, "")
	} else {
		w.replace(list[i-1].Span().End, list[i].Span().End, "")
	}
}

// splice copies a script with the edits that have been made, and forgets them.
func (w *Writer) splice(module *js.Module) {
	output.Sort(w.edits)
	w.out.Splice(w.src, module.Range, w.edits)
	w.edits = w.edits[:0]
	w.out.Byte('\n') // the script may end in a line comment
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
