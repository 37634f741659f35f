package setup

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree/js"
)

// editAwaits wraps each await outside a function, so that Vue knows the current component again after it.
func (w *Writer) editAwaits() {
	var path []js.Node // from the module down to the node in hand
	js.Inspect(w.Setup, func(node js.Node) bool {
		switch n := node.(type) {
		case nil:
			// On the way up, so that of two awaits that end in one place the inner one is closed first.
			if await, ok := path[len(path)-1].(*js.Unary); ok && await.Op == "await" {
				w.editAwait(await, path[:len(path)-1])
			}
			path = path[:len(path)-1]
			return false
		case *js.Function, *js.Type:
			return false
		case *js.ForEach:
			w.async = w.async || n.Await
		case *js.Declaration:
			w.async = w.async || n.Keyword == "await using"
		}
		path = append(path, node)
		return true
	})
}

func (w *Writer) editAwait(await *js.Unary, path []js.Node) {
	w.async = true
	operand := await.X.Span()
	braced := w.src[operand.Start] == '{'
	w.replace(await.Start, operand.Start, pick(startsListedStatement(await, path), ";", "")+
		"(\n  ([__temp, __restore] = "+w.Helpers.Use(code.WithAsyncContext)+"("+pick(hasAwait(operand.In(w.src)), "async ", "")+"() => "+pick(braced, "(", ""))
	w.insert(await.End, pick(braced, ")", "")+pick(isDiscarded(path),
		")),\n  await __temp,\n  __restore()\n)",
		")),\n  __temp = await __temp,\n  __restore(),\n  __temp\n)"))
}

// startsListedStatement reports whether a parenthesis in place of await could continue the statement before.
func startsListedStatement(await *js.Unary, path []js.Node) bool {
	for i := len(path) - 1; i > 0 && path[i].Span().Start == await.Start; i-- {
		if _, ok := path[i].(*js.Evaluate); ok {
			switch path[i-1].(type) {
			case *js.Module, *js.Block, *js.Case:
				return true
			}
		}
	}
	return false
}

// isDiscarded reports whether the expression below path is a statement of its own.
func isDiscarded(path []js.Node) bool {
	for i := len(path) - 1; ; i-- {
		if _, ok := path[i].(*js.Paren); !ok {
			_, discarded := path[i].(*js.Evaluate)
			return discarded
		}
	}
}

// hasAwait reports whether text has the word await. As in Vue, one in a string or a function counts too.
func hasAwait(text string) bool {
	const word = "await"
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || !casing.IsWordByte(text[start-1])) && (end == len(text) || !casing.IsWordByte(text[end])) {
			return true
		}
		from = end
	}
}
