// Package dom writes a plan as a render function for the browser. On its way
// down the plan it decides what is cached, hoisted, or turned into HTML.
package dom

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/internal/tree/output"
)

// Writer writes the calls that make virtual nodes. The server's writer uses it too.
type Writer struct {
	code.Writer
	Plan   *plan.Plan
	Hoists *output.Buffer // for what stands before the function: the imports of assets, and constants

	hoisted    int  // how many constants there are
	cacheSlots int  // how many slots of the instance's cache are taken
	optimizing bool // what is constant here is not yet part of something cached
	components int  // how many are open
	depth      int  // of indentation
}

// Render writes the parameters and the body of the render function, with an arrow between them if it is inline.
func (w *Writer) Render() {
	w.Begin("_ctx, _cache")
	w.optimizing = true
	w.Line()
	w.Write("return ")
	w.root(w.Plan.Nodes)
	w.End("}")
}

// Begin starts the function, and declares what its code refers to.
func (w *Writer) Begin(params string) {
	w.hoisted, w.cacheSlots, w.optimizing, w.components, w.depth = 0, 0, false, 0, 0
	w.assets()
	w.Byte('(')
	w.Write(params)
	switch {
	case w.Bindings.Inline:
		w.Open(") => {")
	case w.Bindings.Kinds != nil:
		w.Open(", $props, $setup, $data, $options) {")
	default:
		w.Open(") {")
	}
	for _, l := range w.Plan.Lookups {
		w.lookup(l)
	}
}

func (w *Writer) lookup(l *plan.Lookup) {
	w.Line()
	w.Write("const ")
	w.Write(l.Variable)
	w.Write(" = ")
	if l.Directive {
		w.Call(code.ResolveDirective)
	} else {
		w.Call(code.ResolveComponent)
	}
	w.Quote(l.Name)
	if l.MaybeSelf {
		w.Write(", true")
	}
	w.Byte(')')
}

func (w *Writer) assets() {
	body := w.Buffer
	w.Buffer = w.Hoists
	for i, file := range w.Plan.Imports {
		w.Mark(w.Plan.ImportedAt[i])
		w.Write("import _imports_")
		w.Int(i)
		w.Write(" from ")
		w.Quote(file)
		w.Byte('\n')
	}
	w.Buffer = body
	for _, u := range w.Plan.URLs {
		w.hoist(func() { w.joinURL(u) }, false)
	}
}

// hoist declares what write writes as a constant of the module, and uses that here if asked to.
func (w *Writer) hoist(write func(), use bool) {
	body := w.Buffer
	w.Buffer = w.Hoists
	w.hoisted++
	w.Write("const ")
	w.constant(w.hoisted)
	w.Write(" = ")
	write()
	w.Byte('\n')
	w.Pay()
	w.Buffer = body
	if use {
		w.constant(w.hoisted)
	}
}

func (w *Writer) constant(number int) {
	w.Write("_hoisted_")
	w.Int(number)
}

// indents is the deepest indentation. Without a bound, the code would grow with the square of the depth.
const indents = "\n                                "

// Line starts a line.
func (w *Writer) Line() {
	w.Pay()
	w.WriteStart(indents, min(1+2*w.depth, len(indents)))
}

// Open writes the code that opens a block or a list, whose lines are indented.
func (w *Writer) Open(code string) {
	w.Write(code)
	w.depth++
}

// End closes what Open opened, on a line of its own.
func (w *Writer) End(code string) {
	w.depth--
	w.Line()
	w.Write(code)
}

// item starts the line of the nth item of a list.
func (w *Writer) item(n int) {
	if n > 0 {
		w.Byte(',')
	}
	w.Line()
}

func (w *Writer) takeSlot() int {
	w.cacheSlots++
	return w.cacheSlots - 1
}

func (w *Writer) cacheSlot(slot int) {
	w.Write("_cache[")
	w.Int(slot)
	w.Byte(']')
}

// openCache starts a value that is made once for each instance. A parenthesis ends it.
func (w *Writer) openCache() {
	slot := w.takeSlot()
	w.cacheSlot(slot)
	w.Write(" || (")
	w.cacheSlot(slot)
	w.Write(" = ")
}

// openOnce starts the node of a v-once, which no block tracks.
func (w *Writer) openOnce() (slot int) {
	slot = w.takeSlot()
	w.cacheSlot(slot)
	w.Write(" || (")
	w.Call(code.SetBlockTracking)
	w.Write("-1, true), (")
	w.cacheSlot(slot)
	w.Write(" = ")
	return slot
}

func (w *Writer) closeOnce(slot int) {
	w.Write(").cacheIndex = ")
	w.Int(slot)
	w.Write(", ")
	w.Call(code.SetBlockTracking)
	w.Write("1), ")
	w.cacheSlot(slot)
	w.Byte(')')
}
