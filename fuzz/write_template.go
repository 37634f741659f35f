package fuzz

import (
	"slices"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/tree"
)

// CompilableTemplates generates an Input that is a Vue 3 template for the compiler: its
// directives stand where they may, and meet each other at random. A few hold a mistake that only compiling finds.
func CompilableTemplates() gopter.Gen {
	return fromChoices(func(c choices) Input {
		w := &templateWriter{choices: c}
		opts := tree.Options{Whitespace: tree.Whitespace(w.below(3))}
		if w.oneIn(4) {
			opts.IsCustomElement = func(tag string) bool { return tag == "x-dial" }
		}
		w.siblings(3)
		return Input{Source: w.String(), Options: opts, origin: &origin{choices: c}}
	})
}

// breakOuts are texts that try to call a function, in each way to leave a literal or a comment.
const breakOuts = `&quot;);intruder();(&quot; &#39;+intruder()+&#39; ${intruder()} ` + "`+intruder()+`" + ` \ */intruder()/* \u0022`

type templateWriter struct {
	strings.Builder
	choices
}

func (w *templateWriter) write(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *templateWriter) variable() string {
	return w.word("title row n shelf.books row.id shelf[n] $attrs.id größe slotted open")
}

func (w *templateWriter) target() string { return w.word("title open shelf.name row.id shelf[n]") }

func (w *templateWriter) constant() string {
	return w.pick("1", "'a'", "false", "null", "-0.5e3 / 7", "0x10 >>> 2", "'<' + 1", "!''", "[1, ['b'], {}]", "{ b: 1, 2: 'c', fontSize: 0 }",
		"`a${1 < 2}`", "1 ? '2' * 3 : 0", "null ?? typeof 1", "'1' == 1", "1e21 + 1", "undefined", `'\u00e9\n'`)
}

func (w *templateWriter) value() string {
	switch v := w.variable(); w.below(14) {
	case 1, 2, 3:
		return w.constant()
	case 4:
		return "format(" + v + ", Math.PI)"
	case 5:
		return "{ row, on: " + v + ", [n]: 1, ...open }"
	case 6:
		return "[" + v + " &amp;&amp; 'a', " + w.constant() + "]"
	case 7:
		return "shelf.books.find(row => row.id === " + v + ")?.n"
	case 8:
		return " new Date(" + v + ") "
	case 9:
		return "(" + v + " as string[])!"
	default:
		return v
	}
}

func (w *templateWriter) handler() string {
	t := w.target()
	return w.pick("close", "shelf.close", t+"--", t+" += $event", "close(); "+t+" = 0", "e => { const n = e; "+t+" = n }",
		"function () { close(arguments) }", "[, "+t+"] = $event", "() => 1", "shelf?.close", "")
}

func (w *templateWriter) text() string {
	return w.pick("word", " two\n words ", "&lt;&amp;", "😀", " ", w.word(breakOuts))
}

func (w *templateWriter) attribute() (name, value string) {
	switch w.below(9) {
	case 8:
		return w.pick("", ":", "@", "v-drag.") + w.word("a`b a@ a{ a^ a\\ 1a a·b ·a 😀 𝒜 ⸯ"), w.variable()
	case 0, 1:
		return w.word("id class title hidden data-x key ref lang"), w.text()
	case 2:
		return "style", w.pick("top: 0", "a:url(x;y); /* b */ fontSize : 1;", "", "content: "+w.word(breakOuts))
	case 3, 4:
		return w.word(":id :class :style :key :ref :hidden :checked :[title] :[row.id].camel :view-box.camel .volume :cols.attr v-bind v-on v-show"), w.value()
	case 5, 6:
		return w.word("@click @click.self @click.middle @keydown.left.shift @Shown.passive.once @update:open @[title] @[n].right.capture " +
			"@vue:before-update @vue:unmounted"), w.handler()
	}
	return w.pick("v-once", "v-cloak", ":open", "required", "v-memo", "v-drag", "v-drag:x.snap", "v-drag:[n]"), "[" + w.variable() + "]"
}

func (w *templateWriter) attributes(own ...string) {
	var names []string
	for range w.below(4) {
		name, value := w.attribute()
		if slices.Contains(names, name) || slices.ContainsFunc(own, func(a string) bool { return strings.HasPrefix(a, name+"=") }) {
			continue
		}
		names = append(names, name)
		if name == "v-once" || name == "v-cloak" || name == ":open" || name == "required" {
			w.write(" ", name)
		} else {
			w.write(" ", name, `="`, value, `"`)
		}
	}
	for _, a := range own {
		w.write(" ", a)
	}
}

func (w *templateWriter) loop() string {
	return `v-for="` + w.pick("row in shelf.books", "(row, n) of shelf", "n in 4", "({ id, n = title }, , k) in row", "row in [1, 2]") + `"`
}

func (w *templateWriter) siblings(depth int) {
	for range 1 + w.below(3) {
		switch choice := w.below(10); {
		case choice == 0 || depth == 0 && choice > 3:
			w.write(w.text())
		case choice == 1:
			w.write("{{ ", w.value(), " }}")
		case choice == 2:
			w.write("<!--", w.text(), "-->")
		case choice == 3:
			w.constantRun()
		case choice == 4:
			w.wrapper(depth, w.loop())
		case choice == 5:
			w.wrapper(depth, `v-if="`+w.value()+`"`)
			for _, branch := range []string{`v-else-if="` + w.variable() + `"`, "v-else"}[w.below(3):] {
				w.write(w.pick("", " ", "<!---->"))
				w.wrapper(depth, branch)
			}
		default:
			w.element(depth, "")
		}
	}
}

func (w *templateWriter) constantRun() {
	for range w.below(7) {
		w.write("<li ", w.pick(`title="`+w.text()+`"`, `:class="`+w.constant()+`"`, `:style="`+w.constant()+`"`, `:open="`+w.constant()+`"`, "inert"), ">",
			w.pick(w.text(), "{{ "+w.constant()+" }}", `<img src="./a.png">`, "<br><!--c-->"), "</li>")
	}
}

// wrapper writes an element or a <template> with a directive that repeats or chooses it.
func (w *templateWriter) wrapper(depth int, directive string) {
	if !w.oneIn(3) {
		w.element(depth, directive)
		return
	}
	w.write("<template ", directive, w.pick("", "", ` :key="row.id"`), ">")
	w.siblings(depth - 1)
	w.write("</template>")
}

func (w *templateWriter) element(depth int, directive string) {
	model := `v-model="` + w.target() + `"`
	inner := func() { w.siblings(depth - 1) }
	none, one := func() {}, func() { w.element(0, w.pick("", `v-if="open"`)) }
	if depth <= 0 {
		inner, one = func() { w.write(w.text()) }, func() { w.write("<b/>") }
	}
	slots := func() { w.slots(depth, inner) }
	forms := []struct {
		tag, own string
		content  func()
	}{
		{"div", "", inner}, {"ul", "", inner}, {"p", "", inner}, {"svg", "", inner}, {"x-dial", "", inner},
		{"div", w.word("v-html v-text") + `="` + w.value() + `"`, none},
		{"input", w.pick("", `type="radio" :value="n" `, `type="checkbox" true-value="y" `, `:type="title" `) + model, none},
		{"textarea", w.pick(model, `:value="title"`, ""), none},
		{"select", model, func() { w.write(`<option>a</option><optgroup><option `, w.loop(), ` :value="n"/></optgroup>`) }},
		{"img", w.pick(`src="@/a b.png"`, `src="~kit/a.svg#b"`, `srcset="./a.png 2x, /b.png"`, `src="./&quot;);intruder(&quot;"`), none},
		{"slot", w.pick("", `name="top"`, `:name="title"`, `row-id="1"`), inner},
		{"Shelf", w.pick("", model, `v-model:[title].trim="open"`, `v-model:first-row.lazy="open"`), slots},
		{"book-card", w.pick("", `v-slot="{ row }"`, "#[title]"), inner},
		{"component", w.pick(`:is="row"`, `is="b"`), slots},
		{"Transition", w.pick("", "appear"), one}, {"KeepAlive", "", one}, {"Suspense", "", slots},
		{"Teleport", w.pick(`to="body"`, `:to="row" disabled`), inner}, {"TransitionGroup", w.pick("", `tag="ol"`, `:tag="title"`), inner},
	}
	f := forms[w.below(len(forms))]
	w.write("<", f.tag)
	w.attributes(directive, f.own)
	w.write(">")
	if f.tag != "input" && f.tag != "img" {
		f.content()
		w.write("</", f.tag, ">")
	}
}

func (w *templateWriter) slots(depth int, content func()) {
	for _, name := range []string{"#top", "#[title]", "v-slot:foot.note"}[w.below(4):] {
		if depth > 0 {
			w.write("<template ", name, w.pick("", `="slotted"`, `="{ n, row = title }"`), " ", w.pick("", "", `v-if="open"`, w.loop()), ">")
			content()
			w.write("</template>")
		}
	}
	if w.oneIn(2) {
		content()
	}
}
