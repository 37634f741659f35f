package main

import (
	"cmp"
	"io"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/outline"
	"github.com/vuelex/vuelex/internal/view/vuejson"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// vue2Options returns the flags as options for Vue 2's compiler.
func (j *job) vue2Options() vue2.Options {
	return vue2.Options{
		SFC:        j.fileMode() == tree.SFC,
		Comments:   j.keepsComments(),
		Whitespace: j.whitespace,
		Delimiters: j.delimiters,
		Limits:     j.limits,
	}
}

// withCodeErrors adds the errors in the file's JavaScript, if they are asked for, to those of package vue2.
func (j *job) withCodeErrors(found error) error {
	if _, refusal := syntaxErrors(found); refusal != nil || !j.expressions {
		return found
	}
	_, inCode := j.js.parser.AnalyzeVue2(j.source, j.vue2Options())
	return j.joinErrors(found, inCode)
}

func (j *job) compileVue2() error {
	result, found := vue2.Compile(j.source, j.vue2Options())
	list, err := syntaxErrors(j.withCodeErrors(found))
	if err != nil {
		return err
	}
	w := j.openJSON()
	vuejson.Vue2Render(w, result)
	vuejson.Vue2Errors(w, list, found)
	return cmp.Or(w.Close('}').End(), list.Err())
}

// parseVue2 writes the tree, as formatJSON or formatTree.
func (j *job) parseVue2(as format) error {
	root, found := vue2.Parse(j.source, j.vue2Options())
	list, err := syntaxErrors(j.withCodeErrors(found))
	if err != nil {
		return err
	}
	vue2.Optimize(root)
	if as == formatTree {
		w := outline.New(j.out, j.name, j.source)
		outlineVue2(w, root)
		return cmp.Or(w.End(list), list.Err())
	}
	w := j.openJSON()
	vuejson.Vue2Tree(w.Key("ast"), root)
	vuejson.Vue2Errors(w, list, found)
	return cmp.Or(w.Close('}').End(), list.Err())
}

func outlineVue2(w *outline.Writer, root *vue2.Root) {
	depth := -1 // the root has no line
	vue2.Inspect(root, func(node vue2.Node) bool {
		if node == nil {
			depth--
			return true
		}
		if depth >= 0 {
			w.Line(depth, vue2Label(node), node.Span())
		}
		depth++
		return true
	})
}

func vue2Label(node vue2.Node) string {
	switch n := node.(type) {
	case *vue2.Element:
		switch label := "element <" + n.Tag + ">"; {
		case n.Origin != vue2.Written:
			return "implied " + label
		case n.Static:
			return "static " + label
		default:
			return label
		}
	case *vue2.Attribute:
		if n.Value == "" {
			return "attribute " + n.Name
		}
		return "attribute " + n.Name + "=" + outline.Quote(n.Value)
	case *vue2.DynamicText:
		return "expression " + outline.Quote(n.Expression)
	case *vue2.Text:
		return "text " + outline.Quote(n.Content)
	case *vue2.Comment:
		return "comment " + outline.Quote(n.Content)
	}
	return ""
}

// sfcVue2 writes the descriptor.
func (j *job) sfcVue2() error {
	component, found := vue2.ParseComponent(j.source, j.limits)
	list, err := syntaxErrors(found)
	if err != nil {
		return err
	}
	w := j.openJSON()
	vuejson.Vue2Descriptor(w.Key("descriptor"), component)
	vuejson.Vue2Errors(w, list, found)
	return cmp.Or(w.Close('}').End(), found)
}

// diagnoseVue2 compiles the file for its errors alone, as Vue finds some of them only when it writes code.
func (j *job) diagnoseVue2() error {
	result, err := vue2.Compile(j.source, j.vue2Options())
	if result != nil && result.Root.Element == nil {
		// A template in another language cannot be compiled, and that is no fault of the file's.
		_, err = vue2.Parse(j.source, j.vue2Options())
	}
	return j.withCodeErrors(err)
}

// printVue2 writes the source from its parts, and returns its syntax errors.
func (j *job) printVue2(w io.Writer) error {
	root, found := vue2.Parse(j.source, j.vue2Options())
	if root == nil {
		return found
	}
	_, err := syntaxErrors(vue2.Print(w, j.source, j.vue2Options()))
	return cmp.Or(err, j.withCodeErrors(found))
}

// templateBlockVue2 returns the content of a component's <template>, or an empty range.
func (j *job) templateBlockVue2() tree.Range {
	if component, _ := vue2.ParseComponent(j.source, j.limits); component != nil && component.Template != nil {
		return component.Template.Range
	}
	return tree.Range{}
}
