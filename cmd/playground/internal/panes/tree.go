package panes

import (
	"github.com/vuelex/vuelex/cmd/playground/internal/colour"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

func (j *job) addNode(depth int, kind string, c colour.Colour, node, name tree.Range) {
	j.Tree.Add(depth, j.word(kind), int(c), j.at(node.Start), j.at(node.End), j.at(name.Start), j.at(name.End))
}

func qualified(is bool, quality, kind string) string {
	if is {
		return quality + " " + kind
	}
	return kind
}

func (j *job) listNodes(root *tree.Root) {
	depth := -1 // the root has no row
	tree.Inspect(root, func(node tree.Node) bool {
		switch n := node.(type) {
		case nil:
			depth--
			return true
		case *tree.Element:
			j.addNode(depth, qualified(n.Damaged, "damaged", n.Kind.String()), colour.Tag, n.Range, n.NameRange())
		case *tree.Attribute:
			kind, c := "attribute", colour.Attribute
			if n.Directive != nil {
				kind, c = "directive", colour.Directive
			}
			j.addNode(depth, qualified(n.Damaged, "damaged", kind), c, n.Range, n.Range)
		case *tree.Text:
			j.addNode(depth, "text", colour.Plain, n.Range, root.Trimmed(n))
		case *tree.Interpolation:
			j.addNode(depth, qualified(n.Damaged, "damaged", "interpolation"), colour.String, n.Range, n.Expression.Range)
		case *tree.Comment:
			j.addNode(depth, qualified(n.Damaged, "damaged", "comment"), colour.Faint, n.Range, n.Body.Range)
		}
		depth++
		return true
	})
}

func (j *job) listVue2Nodes(root *vue2.Root) {
	depth := -1
	vue2.Inspect(root, func(node vue2.Node) bool {
		switch n := node.(type) {
		case nil:
			depth--
			return true
		case *vue2.Element:
			name := tree.Range{Start: n.Start + 1, End: min(n.Start+1+int32(len(n.Tag)), n.End)}
			if n.Origin != vue2.Written {
				j.addNode(depth, "implied "+n.Tag, colour.Tag, n.Range, tree.Range{})
			} else {
				j.addNode(depth, qualified(n.Static, "static", "element"), colour.Tag, n.Range, name)
			}
		case *vue2.Attribute:
			j.addNode(depth, "attribute", colour.Attribute, n.Range, n.Range)
		case *vue2.DynamicText:
			j.addNode(depth, "expression", colour.String, n.Range, n.Range)
		case *vue2.Text:
			j.addNode(depth, "text", colour.Plain, n.Range, n.Range)
		}
		depth++
		return true
	})
}
