package edit_test

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
)

const blanks = " \t\n\f\r"

// model is a tree that is edited as a tree, with no source and no escaping: what the editor should achieve.
type model struct {
	kind     string // "element", "text", "interpolation", "comment", or "group" for a mere list
	text     string // the tag, content, expression or body
	attrs    []*modelAttr
	children []*model

	// The rest is for nodes of the original.
	node          tree.Node
	lead, trail   string // a text's outer whitespace, which edits leave alone
	before, after []*model
	wrappers      []*model
	changed       bool
}

type modelAttr struct {
	name, value string
	removed     bool
}

func modelOf(nodes []tree.Node) []*model {
	var list []*model
	for _, node := range nodes {
		m := &model{node: node}
		switch n := node.(type) {
		case *tree.Element:
			m.kind, m.text, m.children = "element", n.Tag, modelOf(n.Children)
			for _, a := range n.Attrs {
				m.attrs = append(m.attrs, &modelAttr{name: a.Name, value: a.Value})
			}
		case *tree.Text:
			m.kind, m.text = "text", n.Content
			if core := strings.Trim(n.Content, blanks); core != "" {
				m.lead, m.trail, _ = strings.Cut(n.Content, core)
				m.text = core
			}
		case *tree.Interpolation:
			m.kind, m.text = "interpolation", n.Expression.Content
		case *tree.Comment:
			m.kind, m.text = "comment", n.Body.Content
		}
		list = append(list, m)
	}
	return list
}

func modelOfContent(content []edit.Content) []*model {
	var list []*model
	for _, c := range content {
		switch c := c.(type) {
		case edit.Text:
			list = append(list, &model{kind: "text", text: string(c)})
		case edit.Interpolation:
			list = append(list, &model{kind: "interpolation", text: string(c)})
		case edit.Comment:
			list = append(list, &model{kind: "comment", text: string(c)})
		case edit.Element:
			m := &model{kind: "element", text: c.Tag, children: modelOfContent(c.Children)}
			for _, a := range c.Attrs {
				m.attrs = append(m.attrs, &modelAttr{name: a.Name, value: a.Value})
			}
			list = append(list, m)
		case edit.Markup:
			list = append(list, markups[c]()...)
		}
	}
	return list
}

var markups = map[edit.Markup]func() []*model{
	`<i title='&lt;'>x</i>`: func() []*model {
		return []*model{{kind: "element", text: "i", attrs: []*modelAttr{{name: "title", value: "<"}}, children: []*model{{kind: "text", text: "x"}}}}
	},
}

// flatten carries out the insertions and wrappers, and joins texts that touch.
func flatten(list []*model) []*model {
	var flat []*model
	var add func(list ...*model)
	add = func(list ...*model) {
		for _, m := range list {
			last := len(flat) - 1
			switch {
			case m.node != nil:
				core := &model{kind: m.kind, text: m.text, attrs: m.attrs, children: m.children}
				for _, w := range m.wrappers {
					core = &model{kind: "element", text: w.text, attrs: w.attrs, children: []*model{core}}
				}
				add(&model{kind: "text", text: m.lead})
				add(m.before...)
				add(core)
				add(m.after...)
				add(&model{kind: "text", text: m.trail})
			case m.kind == "group":
				add(m.children...)
			case m.kind == "text" && last >= 0 && flat[last].kind == "text":
				flat[last] = &model{kind: "text", text: flat[last].text + m.text}
			default:
				flat = append(flat, m)
			}
		}
	}
	add(list...)
	return flat
}

// show writes a tree in one canonical form. Whitespace in text counts only
// directly inside <pre exact>, which outside HTML is no <pre>, and in values always.
func show(list []*model, exact, foreign bool) string {
	var b strings.Builder
	for _, m := range flatten(list) {
		text := strings.ReplaceAll(m.text, "\r\n", "\n")
		switch {
		case m.kind == "text" && !exact:
			text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(blanks, r) }), "")
		case m.kind == "interpolation":
			text = strings.Trim(text, blanks)
		}
		if m.kind == "text" && text == "" {
			continue
		}
		fmt.Fprintf(&b, "(%s %q", m.kind, text)
		marked := false
		for _, a := range m.attrs {
			if !a.removed {
				fmt.Fprintf(&b, " %q=%q", a.name, strings.ReplaceAll(a.value, "\r\n", "\n"))
				marked = marked || a.name == "exact"
			}
		}
		b.WriteString(show(m.children, marked && m.text == "pre" && !foreign, foreign || m.text == "svg") + ")")
	}
	return b.String()
}
