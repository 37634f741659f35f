package oracle

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Module is the subject of a script: whether Babel accepts it, as Vue sets it
// up for the question's language, and where its comments and most of its nodes are.
const Module Subject = "module"

func (q Question) writeModule(w *jsonw.Writer) error {
	m, err := js.Parse(q.Source, js.Options{Lang: q.Lang})
	if errors.Is(err, tree.ErrLimit) {
		return err
	} else if err != nil {
		w.Key("faulty").String(err.Error())
		return nil
	}
	var parts []string
	add := func(kind string, r js.Range) {
		if kind == "Array" || kind == "Object" {
			r.End = r.Start // in Babel's tree, a pattern takes in its type
		}
		parts = append(parts, fmt.Sprintf("%s %d %d", kind, w.Lines.ToUTF16(r.Start), w.Lines.ToUTF16(r.End)))
	}
	for _, c := range m.Comments {
		if !strings.HasPrefix(c.Text, "#!") {
			add("Comment", c.Range)
		}
	}
	for n := range js.Preorder(m) {
		add(strings.TrimPrefix(fmt.Sprintf("%T", n), "*js."), n.Span())
	}
	slices.Sort(parts)
	w.Key("parts").Open('[')
	for _, part := range parts {
		w.String(part)
	}
	w.Close(']')
	return nil
}
