// Package setup writes a component's scripts as code that declares Main.
//
// The user's code is copied with a list of edits, and never printed from its
// tree. Package script has found all faults before, so nothing here can fail.
package setup

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/tree/output"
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
	CustomElement   bool

	// Inline says that setup() returns the render function, and not its variables.
	Inline bool
	Render *output.Buffer // that function, or nil if there is no template

	StyleVars *output.Buffer // the properties of an object of the styles' v-bind() values, or nil

	Used    map[string]bool // the imports that setup() returns, or nil for all
	Helpers *code.Helpers   // takes those that the code needs imported
}

// A Writer reuses its memory from one component to the next. The zero value is ready.
type Writer struct {
	Job
	src   string
	out   *output.Buffer
	edits []output.Edit
	paid  budget.Gauge[output.Edit]
	async bool
}

// ExportOf returns where the plain script exports the component, if it does.
func ExportOf(c *script.Component) (r tree.Range, ok bool) {
	if c.Script != nil {
		if s := defaultExportOf(c.Script).statement; s != nil {
			return s.Span(), true
		}
	}
	return r, false
}

// OpensWithDirective reports whether the component has only a plain script, and that starts with a string like 'use client'.
func OpensWithDirective(c *script.Component) bool {
	if c.Setup != nil || c.Script == nil || len(c.Script.Body) == 0 {
		return false
	}
	if s, ok := c.Script.Body[0].(*js.Evaluate); ok {
		literal, ok := s.X.(*js.Literal)
		return ok && literal.Kind == js.String
	}
	return false
}

// Write appends the code to out.
func (w *Writer) Write(out *output.Buffer, job Job, account *budget.Account) {
	w.Job, w.src, w.out, w.edits, w.async = job, job.Blocks.Root.Source, out, w.edits[:0], false
	w.paid.Start(account)
	switch {
	case w.Setup != nil:
		w.withSetup()
	case w.Blocks.Script != nil:
		w.plainScript()
	default:
		w.write("const " + Main + " = {}\n")
	}
}

// open starts the call of a helper that a bundler may drop.
func (w *Writer) open(helper code.Helper) { w.write("/*@__PURE__*/", w.Helpers.Use(helper), "(") }

func (w *Writer) write(parts ...string) {
	for _, part := range parts {
		w.out.Write(part)
	}
	w.out.Pay()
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
	w.paid.Reach(len(w.edits))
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
	if c := module.Comments; len(c) > 0 && w.src[c[0].Start] == '#' {
		w.replace(c[0].Start, c[0].Start+int32(len("#!")), "//") // only the first line of a file may start so
	}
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
