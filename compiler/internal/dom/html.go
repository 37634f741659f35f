package dom

import (
	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/fold"
	"github.com/vuelex/vuelex/compiler/internal/htmlattr"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/tree"
)

// A run of constant siblings becomes one string of HTML, which a browser parses
// faster than Vue makes its nodes, if it has this many nodes or elements with attributes.
const worthNodes, worthAttributed = 20, 5

// cursor steps through a list, a node or a run of HTML at a time.
type cursor struct {
	nodes    []plan.Node
	next     int
	tooSmall int  // the nodes before this index are known to be in no run
	asHTML   bool // the last step was a run
}

// advance returns the next node, or the next run.
func (w *Writer) advance(c *cursor) []plan.Node {
	start, end := c.next, c.next
	var total size
	// A slot may be rendered anywhere, such as inside a table, where HTML is parsed otherwise.
	for start >= c.tooSmall && w.components == 0 && end < len(c.nodes) && cacheable(c.nodes[end]) {
		with := total
		if !startsHTML(c.nodes[end]) || !w.measure(c.nodes[end], &with) {
			break
		}
		total, end = with, end+1
	}
	c.asHTML = total.nodes >= worthNodes || total.attributed >= worthAttributed
	if c.asHTML {
		c.next = end
	} else {
		c.next, c.tooSmall = start+1, max(c.tooSmall, end)
	}
	return c.nodes[start:c.next]
}

type size struct{ nodes, attributed int }

// startsHTML reports whether a browser would parse n by itself as it is meant. It drops the parts of a table.
func startsHTML(n plan.Node) bool {
	if e, ok := n.(*plan.Element); ok {
		switch e.Tag.Name {
		case "caption", "col", "colgroup", "tbody", "td", "tfoot", "th", "thead", "tr":
			return false
		}
	}
	return true
}

// measure adds a constant node to a size, and reports whether HTML can say all of it.
func (w *Writer) measure(n plan.Node, total *size) bool {
	total.nodes++
	switch n := n.(type) {
	case *plan.Text:
		for _, part := range n.Parts {
			if part.Expr != nil && !w.canFold(part.Expr) {
				return false
			}
		}
	case *plan.Element:
		if n.HasAttrs {
			total.attributed++
		}
		for i := range n.Props.List {
			if !w.fitsHTML(&n.Props.List[i], n.Source) {
				return false
			}
		}
		for _, child := range n.Children {
			if !w.measure(child, total) {
				return false
			}
		}
	}
	return true
}

// longestFolded bounds the code that is computed, whose values take many times its size.
const longestFolded = 64 << 10

func (w *Writer) canFold(e *code.Expr) bool {
	if len(e.Text) > longestFolded {
		return false
	}
	_, ok := fold.Evaluate(w.Plan.Code.Tree(e))
	return ok
}

func (w *Writer) folded(e *code.Expr) fold.Value {
	v, _ := fold.Evaluate(w.Plan.Code.Tree(e))
	return v
}

// htmlName returns the attribute that a prop stands for, or "" if it is none.
func htmlName(prop *plan.Prop) string {
	switch d := prop.Source.Directive; {
	case d == nil || d.Name == "":
		return prop.Source.Name
	case d.Name == "bind":
		return prop.Key.Name // as its modifiers make it
	}
	return ""
}

func (w *Writer) fitsHTML(prop *plan.Prop, e *tree.Element) bool {
	name := htmlName(prop)
	switch {
	case prop.Form == plan.Handler:
		return true
	case name == "":
		return w.canFold(prop.Expr)
	case !htmlattr.IsKnown(name, e.Namespace), prop.Constness() < code.Foldable:
		return false
	case prop.Form == plan.Bound: // the value of an option may be of any type, and HTML would make it a string
		return (name != "value" || e.Tag != "option" || e.Namespace != tree.NamespaceHTML) && w.canFold(prop.Expr)
	}
	return true
}

// html writes a run as one node.
func (w *Writer) html(run []plan.Node) {
	w.Mark(run[0].Span().Start)
	w.Call(code.CreateStaticVNode)
	w.Byte('"')
	for _, n := range run {
		w.htmlNode(n)
	}
	w.Write(`", `)
	w.Int(len(run))
	w.Byte(')')
}

func (w *Writer) htmlText(text string) { w.Escaped(htmlattr.Escape(text)) }

func (w *Writer) htmlNode(n plan.Node) {
	w.Pay()
	switch n := n.(type) {
	case *plan.Text:
		for _, part := range n.Parts {
			if part.Expr != nil {
				part.Text = w.folded(part.Expr).Display()
			}
			w.htmlText(part.Text)
		}
	case *plan.Comment:
		w.Write("<!--")
		w.htmlText(n.Text)
		w.Write("-->")
	case *plan.Element:
		w.htmlElement(n)
	}
}

func (w *Writer) htmlElement(e *plan.Element) {
	w.Byte('<')
	w.Escaped(e.Tag.Name)
	inner := ""
	for i := range e.Props.List {
		switch prop := &e.Props.List[i]; {
		case htmlName(prop) != "":
			w.htmlAttribute(prop)
		case prop.Key.Name == "textContent":
			inner = htmlattr.Escape(w.folded(prop.Expr).Display())
		case prop.Key.Name == "innerHTML":
			inner = ""
			if !w.folded(prop.Expr).IsNothing() {
				inner = w.folded(prop.Expr).String()
			}
		}
	}
	if w.Plan.ScopeID != "" {
		w.Byte(' ')
		w.Escaped(w.Plan.ScopeID)
	}
	w.Byte('>')
	w.Escaped(inner)
	for _, child := range e.Children {
		w.htmlNode(child)
	}
	if htmltag.Of(e.Tag.Name)&htmltag.Void == 0 {
		w.Write("</")
		w.Escaped(e.Tag.Name)
		w.Byte('>')
	}
}

func (w *Writer) htmlAttribute(prop *plan.Prop) {
	name, text := htmlName(prop), prop.Text
	switch prop.Form {
	case plan.Style:
		text = fold.ParseStyle(text).Style()
	case plan.Bound:
		switch v := w.folded(prop.Expr); {
		case v.IsNothing(), (htmlattr.IsBoolean(name) || name == "hidden") && !v.TurnsOn():
			return
		case name == "class":
			text = v.Class()
		case name == "style":
			text = v.Style()
		default:
			text = v.String()
		}
	}
	w.Byte(' ')
	w.Escaped(name)
	if prop.Source.Quote == tree.NoValue {
		return
	}
	w.Write(`=\"`)
	if prop.Form == plan.Asset && (len(prop.Extra.URL.Parts) > 1 || prop.Extra.URL.Parts[0].Import >= 0) {
		w.Write(`" + `)
		w.url(prop.Extra.URL)
		w.Write(` + "`)
	} else if prop.Form != plan.Asset {
		w.htmlText(text)
	}
	w.Write(`\"`)
}
