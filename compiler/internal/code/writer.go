package code

import (
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// Writer writes code that calls Vue's helpers, with the user's code in it.
type Writer struct {
	*output.Buffer
	Source   string
	Bindings *Bindings
	Helpers  *Helpers
}

// Helper writes the name of h.
func (w *Writer) Helper(h Helper) { w.Write(w.Helpers.Use(h)) }

// Call writes the name of h and an opening parenthesis.
func (w *Writer) Call(h Helper) { w.WriteStart(spellings[h].call, len(w.Helpers.Use(h))+len("(")) }

// Key writes the name of a property in an object literal.
func (w *Writer) Key(name string) {
	switch {
	case name == ProtoKey:
		w.Index(name)
	case IsIdentifier(name):
		w.Write(name)
	default:
		w.Quote(name)
	}
}

// Member writes what reads a property of the value before it.
func (w *Writer) Member(name string) {
	if IsIdentifier(name) {
		w.Byte('.')
		w.Write(name)
	} else {
		w.Index(name)
	}
}

// Index is Member, always with brackets.
func (w *Writer) Index(name string) {
	w.Byte('[')
	w.Quote(name)
	w.Byte(']')
}

// Operand writes resolved code as one value, wherever a value may stand between commas.
func (w *Writer) Operand(e *Expr) {
	switch {
	case e.Text == "":
		w.Write("undefined")
	case e.Loose:
		w.Wrapped(e)
	default:
		w.Expr(e)
	}
}

// Wrapped writes resolved code in parentheses.
func (w *Writer) Wrapped(e *Expr) {
	w.Byte('(')
	if e.Text == "" {
		w.Write("undefined")
	}
	w.enclosed(e)
	w.Byte(')')
}

// CallWith writes a call of h with resolved code for its arguments.
func (w *Writer) CallWith(h Helper, e *Expr) {
	w.Call(h)
	w.enclosed(e)
	w.Byte(')')
}

// enclosed writes code between parentheses that the caller writes.
func (w *Writer) enclosed(e *Expr) {
	if e.unbalanced {
		w.Byte('(')
	}
	w.Expr(e)
	if e.unbalanced {
		w.Byte(')')
	}
}

// Callee writes a Path or a Chain so that it can be called.
func (w *Writer) Callee(e *Expr) {
	if e.typed && (e.Shape == Path || e.endsInType) {
		w.Wrapped(e)
	} else {
		w.Operand(e)
	}
}

// Expr writes resolved code as it stands, as is right for parameters and statements.
func (w *Writer) Expr(e *Expr) { w.part(e, e.Names, 0, int32(len(e.Text))) }

// part writes a stretch of e, whose names are at the start of the given ones.
func (w *Writer) part(e *Expr, names []Name, at, end int32) {
	for i := range names {
		n := &names[i]
		if n.Start >= end {
			break
		}
		if n.home == asWritten {
			continue
		}
		if w.Bindings.Inline && n.kind == script.BindingSetupLet && (n.use == assigned || n.use == updated) {
			at = w.eitherWay(e, names[i:], at)
			continue
		}
		if at < n.Start {
			w.copy(e, at, n.Start)
		}
		if n.shorthand {
			w.Key(n.Text)
			w.Write(": ")
		}
		at = w.variable(e, n)
	}
	w.copy(e, at, end)
}

func (w *Writer) copy(e *Expr, from, to int32) {
	if e.verbatim {
		w.Copy(w.Source, tree.Range{Start: e.Start + from, End: e.Start + to})
	} else {
		w.copyDecoded(e, from, to)
	}
}

func (w *Writer) copyDecoded(e *Expr, from, to int32) {
	if from < to {
		w.Mark(e.Start)
		w.Write(e.Text[from:to])
	}
}

// variable writes what reaches a name of the component, and returns how far e is
// written. If nothing comes after the name, it is left to be copied with the code that follows.
func (w *Writer) variable(e *Expr, n *Name) int32 {
	inline := w.Bindings.Inline
	before, after := "", ""
	switch kind := n.kind; {
	case kind == 0 && !w.Mapped(): // most names, and a constant is written faster
		w.Write("_ctx.")
		return n.Start
	case kind == script.BindingPropsAliased:
		w.aliasedProp(e, n)
		return n.End
	case kind == script.BindingProps && inline:
		before = "__props."
	case kind == script.BindingProps:
		before = "$props."
	case !InSetup(kind):
		before = instanceOf(kind, inline)
	case !inline:
		before = "$setup."
	case isPlainConstant(kind), kind == script.BindingSetupLet && n.use != read:
	case kind == script.BindingSetupRef, n.use != read:
		after = ".value"
	case n.inNew:
		w.Byte('(')
		w.Call(Unref)
		after = "))"
	default:
		w.Call(Unref)
		after = ")"
	}
	if w.Mapped() && e.verbatim {
		w.Mark(e.Start + n.Start)
	}
	w.Write(before)
	if after == "" {
		return n.Start
	}
	w.copy(e, n.Start, n.End)
	w.Write(after)
	return n.End
}

func instanceOf(kind script.BindingKind, inline bool) string {
	switch {
	case kind == script.BindingData && !inline:
		return "$data."
	case kind == script.BindingOptions && !inline:
		return "$options."
	}
	return "_ctx."
}

func (w *Writer) aliasedProp(e *Expr, n *Name) {
	prop, known := w.Bindings.Aliases[n.Text]
	if !known {
		prop = n.Text
	}
	if e.verbatim {
		w.Mark(e.Start + n.Start)
	}
	if w.Bindings.Inline {
		w.Write("__props")
		w.Member(prop)
	} else {
		w.Write("$props")
		w.Index(prop)
	}
}

// eitherWay writes a change to a "let" variable, the first of the names. Only the
// running code can tell whether that holds a ref, so the operation is written
// for a ref first, and the caller goes on with it as it stands. It returns how far e is written.
func (w *Writer) eitherWay(e *Expr, names []Name, at int32) int32 {
	n := &names[0]
	start := min(n.Start, n.operation.Start)
	w.copy(e, at, start)
	w.Pay() // a = a = a = … doubles at each step
	w.Call(IsRef)
	w.Write(n.Text)
	w.Write(") ? ")
	w.copy(e, start, n.End)
	w.Write(".value")
	w.part(e, names[1:], n.End, n.operation.End)
	w.Write(" : ")
	w.copy(e, start, n.End)
	return n.End
}
