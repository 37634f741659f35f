package types

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/modules"
)

// Error says why a type's members cannot be listed.
type Error struct {
	// Range is in the component. If the cause is in another file, it is the
	// import that leads there, and Message names the place.
	js.Range
	Message string

	// Uninstalled is set if the cause is a module that is not found and whose
	// name is no path, or if there is no file name to start a search from.
	Uninstalled bool
}

func (e *Error) Error() string { return e.Message }

// A fault is an Error in the making. Most are never shown, since a prop's own
// type may be unknown, so its message is put together late.
type fault struct {
	file     *file // nil if the place is the import that asked for it
	at       js.Range
	format   string // with one %s, for culprit
	culprit  string
	cause    error
	entrance js.Range // in the component, if file is another
}

func (t term) fail(format string) *fault {
	return &fault{file: t.file(), at: t.node.Span(), format: format, culprit: t.text()}
}

func (l *link) fail(format, culprit string) *fault {
	return &fault{file: l.file, at: l.source.Range, format: format, culprit: culprit}
}

// unreadable is the fault of a module that l names. Without l it has no place yet.
func unreadable(l *link, cause error) *fault {
	f := &fault{}
	if l != nil {
		f = l.fail("the types of %s cannot be read", l.source.Raw)
	}
	f.cause = cause
	return f
}

const inCycle = "%s is defined by itself, in a cycle"

var errNoFilename = errors.New("the component has no file name to look from")

// unknown explains why the reference t leads nowhere.
func (t term) unknown() *fault {
	name, _ := rootOf(t.node).(*js.Ident)
	var l *link
	if name != nil {
		l = t.file().links[name.Name]
	}
	_, isQuery := t.node.(*js.TypeQuery)
	switch {
	case isQuery:
		return t.fail("Vue's compiler cannot see into %s: it knows the type only of a variable written with \"declare\"")
	case l != nil && l.name == "*":
		return l.fail("Vue's compiler does not follow types through \"import * as %s\": import the type by its name", name.Name)
	case l != nil:
		return l.fail("this module exports no type %s that Vue's compiler can find", l.name)
	}
	return t.fail("Vue's compiler cannot list the members of %s: it is neither declared, imported, nor one of the utility types that it knows")
}

// rootOf returns the a of a reference to a.b.c, or nil.
func rootOf(n node) js.Expr {
	var name js.Expr
	switch n := n.(type) {
	case *js.TypeRef:
		name = n.Name
	case *js.TypeQuery:
		name = n.Name
	}
	for member, ok := name.(*js.Member); ok; member, ok = name.(*js.Member) {
		name = member.X
	}
	return name
}

// through notes, of a fault in another file, that the reference t leads to it.
func (r *Resolver) through(t term, f *fault) *fault {
	if f == nil || f.file == &r.own || t.file() != &r.own || f.entrance.End > 0 {
		return f
	}
	noted := *f
	noted.entrance = t.node.Span()
	if name, ok := rootOf(t.node).(*js.Ident); ok && r.own.links[name.Name] != nil {
		noted.entrance = r.own.links[name.Name].source.Range
	}
	return &noted
}

// explain makes an Error of a fault that was met on the way from t.
func (r *Resolver) explain(t term, f *fault) *Error {
	e := &Error{Range: f.at, Message: fmt.Sprintf(f.format, message.Clip(f.culprit))}
	if f.cause != nil {
		e.Message += ": " + f.cause.Error()
		isPath := strings.HasPrefix(f.culprit[1:], ".") || strings.HasPrefix(f.culprit[1:], "/")
		e.Uninstalled = errors.Is(f.cause, modules.ErrNotFound) && !isPath || errors.Is(f.cause, errNoFilename)
	}
	if f.file != &r.own {
		e.Range, e.Message = r.through(t, f).entrance, f.file.place(f.at.Start)+": "+e.Message
	}
	e.Message = termtext.Line(e.Message)
	return e
}
