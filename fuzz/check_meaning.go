package fuzz

import (
	"strings"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/vue2"
)

// meaning claims that a generated input parses, without errors, to the tree that it was written from.
func (j *judge) meaning(in Input) {
	if in.origin == nil || in.origin.text != in.String() { // the caller has changed it
		return
	}
	var (
		out strings.Builder
		err error
	)
	if in.Dialect == lexer.Vue2 {
		err = outlineVue2(&out, in)
	} else {
		in.Options.CheckExpression = new(expr.Parser).Check
		var root *tree.Root
		if root, err = tree.Parse(in.Source, in.Options); root != nil {
			outlineVue3(&out, root)
		}
	}
	j.claim(err == nil, roundTrip, "a well-formed input has an error: %v", err)
	j.claim(out.String() == in.origin.outline, roundTrip, "the tree %s was written, and %s read", in.origin.outline, out.String())
}

func outlineVue3(out *strings.Builder, root *tree.Root) {
	tree.Inspect(root, func(node tree.Node) bool {
		switch n := node.(type) {
		case *tree.Root:
			return true
		case *tree.Element:
			out.WriteString(outlineStart(n.Tag))
			return true
		case nil:
			out.WriteString(outlineEnd)
		case *tree.Attribute:
			out.WriteString(outlineAttribute(longName(n), n.Value))
		case *tree.Text:
			out.WriteString(withoutSpace(n.Content))
		case *tree.Comment:
			out.WriteString(outlineComment(n.Body.Content))
		case *tree.Interpolation:
			out.WriteString(outlineCode(n.Expression.Content))
		}
		return false
	})
}

// longName puts a directive's name together from its parts.
func longName(a *tree.Attribute) string {
	d := a.Directive
	if d == nil {
		return a.Name
	}
	name := "v-" + d.Name
	if d.Dynamic {
		name += ":[" + d.Arg.Content + "]"
	} else if d.Arg.Content != "" {
		name += ":" + d.Arg.Content
	}
	for _, modifier := range d.Modifiers {
		name += "." + modifier.Content
	}
	return name
}

func outlineVue2(out *strings.Builder, in Input) error {
	result, err := vue2.Compile(in.Source, in.Vue2Options())
	if err != nil {
		return err
	}
	defer out.WriteString(outlineEnd)
	if in.Options.Mode != tree.SFC {
		outlineVue2Tree(out, result.Root)
		return nil
	}
	component, err := vue2.ParseComponent(in.Source, in.Options.Limits) // which takes a <br> for an error
	if component == nil {
		return err
	}
	for _, b := range component.Blocks {
		out.WriteString(outlineStart(b.Tag))
		for _, a := range b.Attrs {
			out.WriteString(outlineAttribute(a.Name, a.Value))
		}
		if b == component.Template {
			outlineVue2Tree(out, result.Root)
		} else {
			out.WriteString(withoutSpace(b.Content))
		}
		out.WriteString(outlineEnd)
	}
	return nil
}

func outlineVue2Tree(out *strings.Builder, root *vue2.Root) {
	var ends []string
	vue2.Inspect(root, func(node vue2.Node) bool {
		end := ""
		switch n := node.(type) {
		case nil:
			out.WriteString(ends[len(ends)-1])
			ends = ends[:len(ends)-1]
			return true
		case *vue2.Element:
			if n.Origin == vue2.Written {
				out.WriteString(outlineStart(n.Tag))
				end = outlineEnd
			}
		case *vue2.Attribute:
			out.WriteString(outlineAttribute(n.Name, n.Value))
		case *vue2.Text:
			out.WriteString(withoutSpace(n.Content))
		case *vue2.Comment:
			out.WriteString(outlineComment(n.Content))
		case *vue2.DynamicText:
			for _, t := range n.Tokens {
				if t.Binding {
					out.WriteString(outlineCode(t.Text))
				} else {
					out.WriteString(withoutSpace(t.Text))
				}
			}
		}
		ends = append(ends, end)
		return true
	})
}
