package edit_test

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
)

var (
	trials = flag.Int("trials", 1000, "random documents for each property")
	seed   = flag.Int64("seed", 1, "seed of the properties")
)

// A climate says what a trial may contain.
type climate struct {
	dangling  bool // the document has text such as "{" and "&am", which its neighbours could complete
	textOnly  bool // the only edit is to put in text
	anywhere  bool // edits go wherever they like, with any name, and may overlap
	mayRefuse bool
}

func TestEditsGiveTheIntendedTree(t *testing.T) {
	for name, c := range map[string]climate{
		"hostile strings in sound edits are escaped":   {},
		"new text never joins its neighbours":          {dangling: true, textOnly: true},
		"edits beside dangling text are right or fail": {dangling: true, mayRefuse: true},
		"any edits are right or fail":                  {dangling: true, anywhere: true, mayRefuse: true},
	} {
		t.Run(name, func(t *testing.T) {
			parameters := gopter.DefaultTestParametersWithSeed(*seed)
			parameters.MinSuccessfulTests = *trials
			parameters.MaxShrinkCount = 200
			properties := gopter.NewProperties(parameters)
			applied := 0
			properties.Property(name, prop.ForAll(func(choices []uint8) string {
				tr := trial{climate: c, choices: choices}
				problem := tr.run()
				if tr.applied {
					applied++
				}
				return problem
			}, gen.SliceOfN(400, gen.UInt8())))
			properties.TestingRun(t)
			if t.Failed() {
				return
			}
			t.Logf("%d of %d trials changed their document", applied, *trials)
			if applied < *trials/4 {
				t.Error("that is too few to prove much")
			}
		})
	}
}

// trial makes a document and its edits from a list of choices, which is what shrinks.
type trial struct {
	climate
	choices []uint8
	opts    tree.Options
	root    *tree.Root
	editor  *edit.Editor
	log     []string
	targets []tree.Range // the source that may change, besides whitespace
	fresh   int
	applied bool
}

func (tr *trial) below(n int) int {
	if len(tr.choices) == 0 {
		return 0
	}
	choice := int(tr.choices[0])
	tr.choices = tr.choices[1:]
	return choice % n
}

func pick[T any](tr *trial, options ...T) T { return options[tr.below(len(options))] }

func (tr *trial) run() string {
	tr.opts.Delimiters = pick(tr, tree.Delimiters{Open: "{{", Close: "}}"}, tree.Delimiters{Open: "{{", Close: "}}"},
		tree.Delimiters{Open: "[[", Close: "]]"}, tree.Delimiters{Open: "${", Close: "}"}, tree.Delimiters{Open: "«", Close: "»"})
	tr.opts.Whitespace = pick(tr, tree.Condense, tree.Preserve)
	tr.opts.CheckExpression = anyCode
	src := tr.document()
	var err error
	if tr.root, err = tree.Parse(src, tr.opts); tr.root == nil {
		return err.Error()
	} else if err != nil && !tr.mayRefuse {
		return "" // dangling texts have joined into a fault
	}
	tr.editor = edit.New(tr.root, tr.opts)
	want := modelOf(tr.root.Children)
	for _, m := range want {
		tr.visit(m, place{})
	}
	if problem := tr.judge(want); problem != "" {
		return fmt.Sprintf("%s\nsource %q\noptions %v\nedits\n  %s", problem, src, tr.opts.Delimiters, strings.Join(tr.log, "\n  "))
	}
	return ""
}

func (tr *trial) judge(want []*model) string {
	src := tr.root.Source
	text, err := tr.editor.Apply()
	edits, listErr := tr.editor.Edits()
	if err != nil {
		expected := errors.Is(err, edit.ErrRefused) && tr.mayRefuse || errors.Is(err, edit.ErrOverlap) && tr.anywhere
		if !expected || text != "" || edits != nil || listErr == nil {
			return "refused: " + err.Error()
		}
		return ""
	}
	tr.applied = text != src
	result, _ := tree.Parse(text, tr.opts)
	if got := show(modelOf(result.Children), false, false); got != show(want, false, false) {
		return fmt.Sprintf("result %q\ngot  %s\nwant %s", text, got, show(want, false, false))
	}

	spliced, at := "", int32(0)
	for i, e := range edits {
		if e.Start < at || i > 0 && e.Start == at {
			return fmt.Sprintf("edits touch: %v", edits)
		}
		spliced, at = spliced+src[at:e.Start]+e.Text, e.End
		for offset := e.Start; offset < e.End; offset++ {
			targeted := slices.ContainsFunc(tr.targets, func(r tree.Range) bool { return r.Start <= offset && offset < r.End })
			if !targeted && !strings.Contains(blanks, src[offset:offset+1]) {
				return fmt.Sprintf("byte %d changes in %q", offset, text)
			}
		}
		if strings.Contains(src, "\r\n") && strings.Count(e.Text, "\n") != strings.Count(e.Text, "\r\n") {
			return fmt.Sprintf("a bare line feed in %q", text)
		}
	}
	if spliced += src[at:]; spliced != text {
		return fmt.Sprintf("the list gives %q, and Apply %q", spliced, text)
	}
	return ""
}

func (tr *trial) document() string {
	src := tr.siblings(0, "")
	if tr.below(4) == 3 {
		tr.opts.Mode = tree.SFC
		src = "<template>\n" + src + "\n</template>\n<script>\nlet a = b < c\n</script>\n"
	}
	if tr.anywhere && tr.below(4) == 3 {
		src = src[:tr.below(len(src)+1)] + pick(tr, "", "<b", "</i>", "<!doctype>")
	}
	return pick(tr, "", "", "\uFEFF") + strings.ReplaceAll(src, "\n", pick(tr, "\n", "\r\n"))
}

func (tr *trial) siblings(depth int, indent string) string {
	gap := pick(tr, "", " ", "\n"+indent, "\n"+indent)
	text := ""
	for range tr.below(4) + max(1-depth, 0) {
		text += gap + tr.source(depth, indent)
	}
	return text + strings.TrimSuffix(gap, "\t")
}

func (tr *trial) source(depth int, indent string) string {
	interpolation := tr.opts.Delimiters.Open + " a &amp;&amp; b " + tr.opts.Delimiters.Close
	switch tr.below(8) {
	case 0, 1:
		if tr.dangling {
			return pick(tr, "{", "[", "$", "&", "&am", "amp;", "p;", "&#3", "8", "&not", "in;", ";", "a <", "b", "x")
		}
		return pick(tr, "one", "two words", "&lt;名&gt;", "a < b", "😀")
	case 2:
		return pick(tr, interpolation, "<!-- note -->")
	case 3:
		return pick(tr, "<br"+tr.attrs()+">", "<Icon"+tr.attrs()+pick(tr, " />", " z/>", ` z=""/>`), "<style>a > b {}</style>",
			"<textarea>x &amp; <b> "+interpolation+"</textarea>", "<svg><title>t</title></svg>")
	}
	if depth > 2 {
		return "<hr>"
	}
	tag := pick(tr, "div", "p", "MyCard", "pre exact", "span v-pre")
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + tr.attrs() + ">" + tr.siblings(depth+1, indent+"\t") + "</" + name + ">"
}

func (tr *trial) attrs() string {
	text, gap := "", pick(tr, " ", "\n    ")
	for _, name := range []string{"id", ":b.sync", "@c"}[:tr.below(4)] {
		text += gap + name + pick(tr, `="v"`, `='a &amp; "b"'`, "=w", "", `=""`, ` = "v"`)
	}
	return text
}

func (tr *trial) hostile() string {
	text := ""
	for range 1 + tr.below(3) {
		text += pick(tr, "a", "{", "{{", "}}", "}", "[[", "]]", "[", "${", "$", "«", "»", "<", "<b>", "</textarea>", "</style>", "/", ">",
			"&", "amp;", "&amp;", "&lt", "&#60;", "#", "8", ";", "in;", `"`, "'", "`", "=", " ", "\n", "-->", "--", "<!--", "名", "\x00")
	}
	return text
}

// place is what the elements around a node allow.
type place struct{ raw, rcdata, pre bool }

func (tr *trial) content(in place) []edit.Content {
	var list []edit.Content
	for range 1 + tr.below(2) {
		c := edit.Content(edit.Text(tr.hostile()))
		switch kind := tr.below(6); {
		case tr.textOnly, in.rcdata && kind > 1 && !tr.anywhere:
		case kind == 1 && (!in.pre || tr.anywhere):
			c = edit.Interpolation("x" + tr.hostile())
		case kind == 2:
			c = edit.Element{Tag: tr.tag(), Attrs: []edit.Attr{{Name: "t", Value: tr.hostile()}}, Children: []edit.Content{edit.Text(tr.hostile())}}
		case kind == 3 && tr.anywhere:
			c = edit.Comment(tr.hostile())
		case kind == 3:
			c = edit.Comment(" <b> ")
		case kind == 4:
			c = edit.Markup(`<i title='&lt;'>x</i>`)
		}
		list = append(list, c)
	}
	return list
}

func (tr *trial) tag() string {
	if tr.anywhere && tr.below(3) == 2 {
		return pick(tr, "br", "textarea", "script", "svg", "1", "a b", "", tr.hostile())
	}
	return pick(tr, "em", "x-y", "NewOne")
}

func (tr *trial) attrName() string {
	if tr.anywhere && tr.below(3) == 2 {
		return pick(tr, "v-", "=", "a=b", "n1", "x"+tr.hostile())
	}
	tr.fresh++
	return fmt.Sprint(pick(tr, "n", ":n", "v-model:n", "@n"), tr.fresh)
}

func (tr *trial) note(edit string, n tree.Node, arguments string, targets ...tree.Range) {
	tr.log = append(tr.log, fmt.Sprintf("%s %v %s", edit, n.Span(), arguments))
	tr.targets = append(tr.targets, targets...)
}

// visit edits m and the nodes below it, in both the editor and the model.
func (tr *trial) visit(m *model, in place) {
	e, _ := m.node.(*tree.Element)
	block := e != nil && e.Parent == nil && tr.opts.Mode == tree.SFC
	children := m.children
	if tr.anywhere || !in.raw && !block && (tr.opts.Mode != tree.SFC || tr.root.ParentOf(m.node) != nil) {
		for range pick(tr, 0, 0, 0, 1, 1, 2) {
			tr.editNode(m, in)
		}
	}
	gone := slices.Contains(tr.targets, m.node.Span())
	if e == nil || gone && (!tr.anywhere || tr.below(8) < 7) {
		return
	}
	in = place{e.Tag == "style" || e.Tag == "script", e.Tag == "textarea", in.pre || e.Attr("v-pre") != nil}
	if !tr.textOnly && (m.kind == "element" || tr.anywhere && tr.below(8) == 7) {
		tr.editAttrs(m, e)
	}
	for _, child := range children {
		tr.visit(child, in)
	}
	if (tr.anywhere || !in.raw && e.Tag != "br" && e.Tag != "hr") && tr.below(6) == 5 {
		content := tr.content(in)
		tr.note("append", e, fmt.Sprintf("%#v", content), tree.Range{Start: e.StartTag.End - 2, End: e.StartTag.End - 1})
		tr.editor.Append(e, content...)
		m.children = append(m.children, modelOfContent(content)...)
	}
}

func (tr *trial) editNode(m *model, in place) {
	e, _ := m.node.(*tree.Element)
	ordinary := e != nil && slices.Contains([]string{"div", "p", "MyCard", "Icon"}, e.Tag)
	untouched := !m.changed || tr.anywhere
	kind := tr.below(8)
	if tr.textOnly {
		kind %= 2
	}
	switch content := tr.content(in); {
	case kind == 0:
		tr.note("insert before", m.node, fmt.Sprintf("%#v", content))
		tr.editor.InsertBefore(m.node, content...)
		m.before = append(m.before, modelOfContent(content)...)
	case kind == 1:
		tr.note("insert after", m.node, fmt.Sprintf("%#v", content))
		tr.editor.InsertAfter(m.node, content...)
		m.after = append(m.after, modelOfContent(content)...)
	case kind == 2 && (!in.rcdata || tr.anywhere):
		tag, value := tr.tag(), tr.hostile()
		tr.note("wrap", m.node, fmt.Sprintf("%q %q", tag, value))
		tr.editor.Wrap(m.node, tag, edit.Attr{Name: "w", Value: value})
		m.wrappers = append(m.wrappers, &model{text: tag, attrs: []*modelAttr{{name: "w", value: value}}})
	case !untouched:
	case kind == 3:
		tr.note("remove", m.node, "", m.node.Span())
		tr.editor.Remove(m.node)
		m.kind, m.children = "group", nil
	case kind == 4:
		tr.note("replace", m.node, fmt.Sprintf("%#v", content), m.node.Span())
		tr.editor.Replace(m.node, content...)
		m.kind, m.children = "group", modelOfContent(content)
	case kind == 5 && (ordinary || e != nil && tr.anywhere):
		tr.note("unwrap", e, "", e.StartTag, e.EndTag)
		tr.editor.Unwrap(e)
		m.kind = "group"
	case kind == 6 && (ordinary || e != nil && tr.anywhere):
		m.text = tr.tag()
		tr.note("rename", e, m.text, e.NameRange(), e.EndName)
		tr.editor.Rename(e, m.text)
	case kind == 7 && m.kind == "interpolation" && strings.HasPrefix(m.text, "a &&"):
		n, _ := m.node.(*tree.Interpolation)
		text := "y" + tr.hostile()
		first := tree.Range{Start: n.Expression.Start, End: n.Expression.Start + 1}
		tr.note("replace range", n, fmt.Sprintf("%q", text), first)
		tr.editor.ReplaceRange(first, text)
		m.text = text + m.text[1:]
	}
	m.changed = m.changed || kind > 2
}

func (tr *trial) editAttrs(m *model, e *tree.Element) {
	for i := range e.Attrs {
		a, want := &e.Attrs[i], m.attrs[i]
		if a.Name == "v-pre" || a.Name == "exact" {
			continue
		}
		switch value := tr.hostile(); tr.below(10) {
		case 6:
			tr.note("remove", a, "", a.Range)
			tr.editor.Remove(a)
			want.removed = true
		case 7:
			want.name = tr.attrName()
			tr.note("rename", a, want.name, a.NameRange())
			tr.editor.RenameAttr(a, want.name)
			if a.Directive != nil && a.Directive.Name == "bind" && a.Quote == tree.NoValue {
				want.value = a.Directive.Arg.Content
			}
		case 8:
			want.value = pick(tr, value, value, "", "u")
			tr.note("set", a, fmt.Sprintf("%q", want.value), a.QuotedRange())
			tr.editor.SetAttr(e, a.Name, want.value)
		case 9:
			if a.ValueRange.Len() > 0 && a.Value[0] != '&' {
				tr.note("insert in", a, fmt.Sprintf("%q", value))
				tr.editor.ReplaceRange(tree.Range{Start: a.ValueRange.Start + 1, End: a.ValueRange.Start + 1}, value)
				want.value = a.Value[:1] + value + a.Value[1:]
			}
		}
	}
	if tr.below(5) == 4 {
		a := &modelAttr{name: tr.attrName(), value: pick(tr, tr.hostile(), "")}
		tr.note("add to", e, fmt.Sprintf("%q=%q", a.name, a.value))
		tr.editor.SetAttr(e, a.name, a.value)
		m.attrs = append(m.attrs, a)
	}
}
