package fuzz

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// writer makes up a well-formed document. It writes the source and, beside it,
// an outline of the tree that the source is meant to be.
type writer struct {
	choices
	vue2            bool
	opts            tree.Options
	newline         string
	source, outline strings.Builder
	bound           int // how many names the current piece of code has bound
}

// maxDepth is the depth from which elements are empty.
const maxDepth = 6

// write returns the input that some choices lead to, which remembers its outline.
func write(c choices, dialect lexer.Dialect, mode tree.Mode) Input {
	w := &writer{choices: c, vue2: dialect == lexer.Vue2}
	w.opts = tree.Options{Mode: mode, Whitespace: tree.Whitespace(w.below(3)), Comments: tree.KeepComments}
	if w.oneIn(3) {
		w.opts.Comments = tree.DropComments
	}
	if w.oneIn(4) {
		w.opts.Delimiters = delimiters()[w.below(soundDelimiters)]
	}
	w.newline = w.pick("\n", "\n", "\r\n")
	if w.oneIn(32) {
		w.source.WriteString("\uFEFF")
	}
	if mode == tree.SFC {
		w.component()
	} else {
		w.template()
	}
	in := Input{Source: w.source.String(), Dialect: dialect, Options: w.opts}
	in.origin = &origin{c, in.String(), w.outline.String() + outlineEnd}
	return in
}

// origin is how a well-formed input was made.
type origin struct {
	choices choices
	text    string // of the input as it was made
	outline string
}

func (w *writer) emit(written, meant string) {
	w.source.WriteString(written)
	w.outline.WriteString(meant)
}

// gap writes whitespace or nothing.
func (w *writer) gap() { w.source.WriteString(w.pick("", "", " ", w.newline+"  ", "\t ")) }

func (w *writer) template() {
	w.gap()
	if w.vue2 {
		w.element("div", w.attributes("div"), func() { w.children(1) })
	} else {
		w.children(0)
	}
	w.gap()
}

func (w *writer) children(depth int) {
	for depth < maxDepth && w.below(max(2, 7-2*depth)) > 0 {
		w.gap()
		w.child(depth + 1)
		w.gap()
	}
}

func (w *writer) child(depth int) {
	inside := func() { w.children(depth) }
	plain := func(tags string, content func(), more ...attribute) {
		tag := w.word(tags)
		w.element(tag, append(w.attributes(tag), more...), content)
	}
	const containers = "div span b ul section my-box Card"
	switch w.below(16) {
	case 0, 1:
		w.text()
	case 2, 3:
		w.interpolation()
	case 4:
		body := w.pick(" note ", "", "<b>-{{")
		if w.opts.Comments == tree.DropComments {
			w.emit("<!--"+body+"-->", "")
		} else {
			w.emit("<!--"+body+"-->", outlineComment(body))
		}
	case 5:
		tag := w.word("br img input")
		w.startTag(tag, w.attributes(tag), w.pick(">", " />"))
		w.emit("", outlineEnd)
	case 6:
		plain("p li textarea title pre", w.inline) // in Vue 2, some tags end the first two
	case 7:
		plain(containers, inside, w.directive("if", "", "§"))
		for w.gap(); w.oneIn(3); w.gap() {
			plain(containers, inside, w.directive("else-if", "", "§"))
		}
		if w.oneIn(2) {
			w.element(w.word("div template"), []attribute{w.directive("else", "", "")}, inside)
		}
	case 8:
		loop := w.pick("¤ in §", "(¤, ¤) in §", "(¤, ¤, ¤) of §", "{ ¤, a: [ ¤ ] } in §")
		plain(containers, inside, w.directive("for", "", loop), w.directive("bind", "key", "§"))
	case 9:
		w.slots(depth)
	case 10:
		w.element("svg", nil, func() { plain("g foreignObject desc", inside) })
	case 11:
		w.element("slot", w.attributes("slot"), inside)
	case 12:
		open, closing := delimitersOf(w.opts)
		w.element("span", []attribute{w.directive("pre", "", "")}, func() { w.emit(open+" a "+closing, open+"a"+closing) })
	default:
		plain(containers, inside)
	}
}

func (w *writer) slots(depth int) {
	inside := func() { w.children(depth) }
	if w.oneIn(3) {
		w.element("Card", []attribute{w.directive("slot", "default", "¶")}, inside)
		return
	}
	w.element("Card", w.attributes("Card"), func() {
		for _, name := range []string{"head", "[name]", "default"}[:1+w.below(3)] {
			w.gap()
			w.element("template", []attribute{w.directive("slot", name, w.pick("", "¶"))}, inside)
		}
	})
}

// inline writes text and interpolations.
func (w *writer) inline() {
	for w.below(3) > 0 {
		w.gap()
		if w.oneIn(2) {
			w.interpolation()
		} else {
			w.text()
		}
	}
}

func (w *writer) text() {
	written, meant, differs := strings.Cut(w.word("text é名😀 a&amp;b→a&b &lt;→< &#x41;&#66;→AB &copy;→© 1>0 it's \"q\" \\n"), "→")
	if !differs {
		meant = written
	}
	w.emit(written+w.pick("", " ", "  "+w.newline), meant)
}

func (w *writer) interpolation() {
	open, closing := delimitersOf(w.opts)
	code := w.expression("§")
	// Vue 2 finds tags before it finds interpolations, and in <textarea> Vue 3 stumbles over "<".
	written := strings.ReplaceAll(code, "<", "&lt;")
	if w.vue2 && !strings.ContainsAny(code, "/`") && w.oneIn(4) { // its search for filters knows little of JavaScript
		written, code = written+" | upper", `_f("upper")(`+code+")"
	}
	w.emit(open+" "+written+" "+closing, outlineCode(code))
}

func (w *writer) element(tag string, attrs []attribute, content func()) {
	if tag != "textarea" && w.oneIn(8) {
		w.startTag(tag, attrs, " />")
	} else {
		w.startTag(tag, attrs, ">")
		content()
		w.emit("</"+tag+w.pick("", "", "", " ")+">", "")
	}
	w.emit("", outlineEnd)
}

// attribute is one as it is written, and its outline.
type attribute struct{ written, meant string }

func (w *writer) startTag(tag string, attrs []attribute, closer string) {
	w.emit("<"+tag, outlineStart(tag))
	for _, a := range attrs {
		w.emit(w.pick(" ", " ", w.newline+"\t")+a.written, a.meant)
	}
	w.emit(closer, "")
}

// attributes returns some that suit the tag, and no two of one name.
func (w *writer) attributes(tag string) (attrs []attribute) {
	for next := 0; w.below(5) > 1; next++ {
		var a attribute
		switch next += w.below(4); next {
		case 0:
			a = w.plain("class", w.pick("a", "a b", ""))
		case 1:
			a = w.directive("bind", w.word("title class style data-x [name] view-box.camel text.prop"), "§")
		case 2:
			a = w.directive("on", w.word("click click.stop.prevent keyup.enter [name] scroll.once"), w.pick("(§)", "go", "go(§)", `i++\ ‡`))
		case 3:
			a = w.plain(w.word("id style hidden data-名"), w.pick("x", "", "color: red", `a<b & "c"`, "it's"))
		case 4:
			a = w.directive("show", "", "§")
			if tag == "input" || tag == "textarea" || tag == "Card" {
				a = w.directive("model", w.pick("", ".trim", ".number.lazy"), w.pick("a", "a.b", "a[ § ]"))
			}
		case 5:
			a = w.directive("focus", w.pick("", "arg", "arg.a.b"), w.pick("", "§"))
		case 6:
			a = w.plain("ref", "x")
		default:
			return attrs
		}
		attrs = append(attrs, a)
	}
	return attrs
}

func (w *writer) plain(name, value string) attribute {
	return attribute{name + w.value(value), outlineAttribute(name, value)}
}

// directive writes a directive in one of its spellings. The argument may have modifiers after it.
func (w *writer) directive(name, argument, form string) attribute {
	long := "v-" + name + argument
	if argument != "" && argument[0] != '.' {
		long = "v-" + name + ":" + argument
	}
	written := long
	if short := map[string]string{"bind": ":", "on": "@", "slot": "#"}[name]; short != "" && !w.oneIn(4) {
		written = short + argument
	}
	if w.vue2 {
		long = written
	}
	value := w.expression(form)
	return attribute{written + w.value(value), outlineAttribute(long, value)}
}

// value writes "=" and a value, in whichever quoting.
func (w *writer) value(value string) string {
	switch quoting := w.below(6); {
	case value == "" && quoting < 5:
		return ""
	case quoting == 4 && !strings.ContainsAny(value, " \"'`<>=&/"):
		return "=" + value
	case quoting == 3:
		return "='" + strings.NewReplacer("&", "&amp;", "'", "&#39;", "<", "&lt;").Replace(value) + "'"
	}
	return `="` + strings.ReplaceAll(value, `"`, "&quot;") + `"`
}

func (w *writer) component() {
	block := func(tag, content string, attrs ...attribute) {
		w.startTag(tag, attrs, ">")
		w.emit(content+"</"+tag+">", withoutSpace(content)+outlineEnd)
		w.gap()
	}
	if w.oneIn(2) {
		block("script", w.pick("export default {}", "if (a<b) c = '<p>{{'"), w.plain(w.word("setup lang"), w.pick("", "ts")))
	}
	w.startTag("template", nil, ">")
	w.template()
	w.emit("</template>", outlineEnd)
	for w.gap(); w.oneIn(2); {
		rule := w.pick("a > b { c: d }", "a { b: v-bind(c) }", `:slotted(a) { b: v-bind('c.d') /* v-bind(e) */ }`)
		block("style", w.newline+rule+w.newline, w.plain(w.word("scoped module lang"), w.pick("", "scss")))
	}
	if w.oneIn(4) {
		block(w.word("i18n docs"), `{ "a": "&amp;" }`)
	}
}

// An outline is a tree without its spelling and its whitespace.

const outlineEnd = "⟩"

func outlineStart(tag string) string             { return "⟨" + tag + "|" }
func outlineAttribute(name, value string) string { return fmt.Sprintf("%s=%q|", name, value) }
func outlineComment(body string) string          { return fmt.Sprintf("⟨!%q⟩", body) }
func outlineCode(code string) string             { return "⟦" + withoutSpace(code) + "⟧" }
