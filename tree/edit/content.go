package edit

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/tree"
)

// Content is something new for the template: a Text, Interpolation, Comment,
// Element or Markup. Its line ends are written as the file's.
type Content interface {
	write(w *rewriter, in context)
}

// Text is shown as it is, whatever characters it has. In a <script> or <style>
// nothing can be escaped, and a text that would end the element is refused.
type Text string

// Interpolation is an expression, to be written between the delimiters.
type Interpolation string

// Comment is the text between "<!--" and "-->". One that would end early is refused.
type Comment string

// Markup is template source, written with no escaping: it is not for text that
// comes from others. It must have no syntax errors.
type Markup string

// Element is a new element.
type Element struct {
	Tag      string
	Attrs    []Attr
	Children []Content
}

// Attr is a new attribute or directive. With an empty value it is a bare name.
type Attr struct {
	Name, Value string
}

// contents writes a list on the line l. Tags that follow each other get a line
// each, as Vue drops the whitespace between them.
func (w *rewriter) contents(list []Content, l line, in context) {
	for i, c := range list {
		if c == nil {
			w.fail(ErrRefused, w.at, "the content is nil")
			return
		}
		if i > 0 && isTag(list[i-1]) && isTag(c) {
			w.write(l.next())
		}
		c.write(w, in)
	}
}

func isTag(c Content) bool {
	switch c.(type) {
	case Element, Comment:
		return true
	}
	return false
}

func (t Text) write(w *rewriter, in context) {
	w.want.add(textMark, string(t), w.at)
	if in.raw {
		w.checkRaw(string(t), in, w.at)
		w.write(string(t))
	} else {
		w.writeEscaped(string(t), w.textEscaping())
	}
}

// checkRaw refuses an interpolation in a template such as Pug, where the parser
// sees none, but Vue will once the template is turned into HTML.
func (w *rewriter) checkRaw(text string, in context, at int32) {
	if in.preprocessed && strings.Contains(text, w.opts.Delimiters.Open) {
		w.fail(ErrRefused, at, "%q cannot be escaped in a template that is not HTML", message.Clip(text))
	}
}

func (i Interpolation) write(w *rewriter, _ context) {
	w.want.add(interpolationMark, string(i), w.at)
	w.write(w.opts.Delimiters.Open + " ")
	w.writeEscaped(string(i)+" ", w.expressionEscaping())
	w.write(w.opts.Delimiters.Close)
}

func (c Comment) write(w *rewriter, _ context) {
	if w.opts.Comments != tree.DropComments {
		w.want.add(commentMark, string(c), w.at)
	} else if strings.Contains("--"+string(c), "-->") { // the tree will not show it
		w.fail(ErrRefused, w.at, "the comment %q would end early", message.Clip(string(c)))
	}
	w.write("<!--" + string(c) + "-->")
}

func (m Markup) write(w *rewriter, in context) {
	if in.preprocessed {
		w.want.add(textMark, string(m), w.at)
		w.write(string(m))
		return
	}
	opts := w.opts
	if opts.Mode == tree.SFC && !in.top {
		opts.Mode = tree.HTML
	}
	opts.Namespace = in.namespace
	root, err := tree.Parse(string(m), opts)
	if err != nil {
		w.fail(ErrRefused, w.at, "the markup %q is faulty: %v", message.Clip(string(m)), err)
		return
	}
	w.want.addNodes(root.Children, w.at)
	w.write(string(m))
}

func (e Element) write(w *rewriter, in context) {
	if len(e.Children) > 0 {
		w.checkNotVoid(e.Tag, w.at)
	}
	inside := w.startTag(e, in)
	w.contents(e.Children, line{}, inside)
	w.endTag(e)
}

// startTag writes that of a new element, and returns the context inside it.
func (w *rewriter) startTag(e Element, in context) context {
	w.checkName(e.Tag, w.at)
	w.want.open(e.Tag, false, w.at)
	w.write("<" + e.Tag)
	lang := ""
	for _, a := range e.Attrs {
		w.newAttr(" ", a)
		if a.Name == "lang" {
			lang = a.Value
		}
	}
	w.write(">")
	if e.Tag == "svg" {
		in.namespace = tree.NamespaceSVG
	}
	if w.dropsNewline(e.Tag, in.namespace) {
		w.swallowed = len(w.text)
	}
	return w.enter(in, e.Tag, lang, in.namespace)
}

func (w *rewriter) endTag(e Element) {
	w.want.close(w.at)
	if !w.isVoid(e.Tag) {
		w.write("</" + e.Tag + ">")
	}
}

func (w *rewriter) newAttr(separator string, a Attr) {
	w.checkName(a.Name, w.at)
	w.want.add(newNameMark, a.Name, w.at)
	w.want.add(valueMark, a.Value, w.at)
	w.write(separator + a.Name)
	if a.Value != "" {
		w.write("=")
		w.writeValue(a.Value, w.quote)
	}
}

// writeValue writes a value with its quotes. It adds the file's own if an unquoted value needs some.
func (w *rewriter) writeValue(value string, q tree.Quote) {
	if q == tree.Unquoted && (value == "" || strings.ContainsAny(value, specialUnquoted)) {
		q = w.quote
	}
	quote := [...]string{tree.SingleQuoted: `'`, tree.DoubleQuoted: `"`}[q]
	w.write(quote)
	w.writeEscaped(value, valueEscaping(q))
	w.write(quote)
}

// checkName refuses what no name can hold, as names have no escapes.
func (w *rewriter) checkName(name string, at int32) {
	if name == "" || strings.ContainsAny(name, blanks+"/>") {
		w.fail(ErrRefused, at, "%q cannot be the name of a tag or an attribute", message.Clip(name))
	}
}

func (w *rewriter) checkNotVoid(tag string, at int32) {
	if w.isVoid(tag) {
		w.fail(ErrRefused, at, "<%s> cannot have content", message.Clip(tag))
	}
}

// context is what new content must know about its place. It is a forecast:
// the parser has the last word, when the result is verified.
type context struct {
	top          bool
	raw          bool // references are not decoded
	preprocessed bool // a template in a language such as Pug
	verbatim     bool // whitespace is content
	namespace    tree.Namespace
}

// enter returns the context inside an element.
func (ed *Editor) enter(outside context, tag, lang string, namespace tree.Namespace) context {
	in := context{namespace: namespace, verbatim: outside.verbatim}
	switch {
	case ed.opts.Mode == tree.SFC && outside.top:
		in.preprocessed = tag == "template" && lang != "" && lang != "html"
		in.raw = tag != "template" || in.preprocessed
	case ed.opts.Mode != tree.Base && namespace == tree.NamespaceHTML:
		in.raw = tag == "script" || tag == "style"
		in.verbatim = in.verbatim || tag == "pre" || tag == "textarea" || tag == "title"
	}
	in.verbatim = in.verbatim || in.raw || ed.opts.IsPreTag != nil && ed.opts.IsPreTag(tag)
	return in
}

func (w *rewriter) isVoid(tag string) bool {
	if w.opts.IsVoidTag != nil {
		return w.opts.IsVoidTag(tag)
	}
	return w.opts.Mode != tree.Base && tag != "" && htmltag.Of(tag)&htmltag.Void != 0
}

func (w *rewriter) dropsNewline(tag string, namespace tree.Namespace) bool {
	if namespace != tree.NamespaceHTML {
		return false
	}
	if w.opts.IsIgnoreNewlineTag != nil {
		return w.opts.IsIgnoreNewlineTag(tag)
	}
	return w.opts.Mode != tree.Base && (tag == "pre" || tag == "textarea")
}
