package forms

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/tree/js"
)

// foldedPath returns a path that is put together from constants, if it names a file beside the script.
func (r *rewriter) foldedPath(x js.Expr) (string, bool) {
	const mostSteps = 100
	steps := mostSteps
	path, ok := r.fold(x, &steps)
	return path, ok && resolve.IsRelative(path) && r.fileAt(path) != ""
}

func (r *rewriter) fold(x js.Expr, steps *int) (text string, ok bool) {
	*steps--
	if *steps < 0 {
		return "", false
	}
	switch x := js.Unwrap(x).(type) {
	case *js.Binary:
		left, isLeft := r.fold(x.X, steps)
		right, isRight := r.fold(x.Y, steps)
		return left + right, x.Op == "+" && isLeft && isRight
	case *js.Template:
		var whole strings.Builder
		for i, part := range x.Exprs {
			if text, ok = r.fold(part, steps); !ok {
				return "", false
			}
			whole.WriteString(x.Texts[i].Value() + text)
		}
		return whole.String() + x.Texts[len(x.Exprs)].Value(), x.Tag == nil
	case *js.Ident:
		if value := r.valueOf(x); value != nil {
			return r.fold(value, steps)
		}
	}
	return constant(x)
}

// valueOf returns what a constant is declared with, or nil.
func (r *rewriter) valueOf(name *js.Ident) js.Expr {
	scopes, err := r.scopes()
	if err != nil {
		return nil
	}
	symbol := scopes.SymbolOf(name)
	if symbol == nil {
		return nil
	}
	if d, ok := symbol.Declaration.(*js.Declaration); ok && d.Keyword == "const" {
		for _, declarator := range d.List {
			if a, ok := declarator.(*js.Assign); ok && a.Start == symbol.Ident.Start {
				return a.Value
			}
		}
	}
	return nil
}
